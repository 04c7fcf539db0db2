/* Rects without a type, as a browser's DOMRect has them: `x y width height`, or `left top right bottom`. */
#include "formats/formats.h"
#include "formats/members.h"

static const char *const sides[] = {"left", "top", "right", "bottom", NULL};

static bool has_size(const cJSON *object) {
    return json_member(object, "width") || json_member(object, "height") || json_member(object, "w") ||
           json_member(object, "h");
}

bool format_is_rect(const cJSON *object) {
    return is_absent(json_member(object, "type")) &&
           (has_size(object) || json_member(object, "left") || json_member(object, "top"));
}

/* Puts the first `count` sides under our keys. They are checked first, so that a message uses their names. */
static bool rename_sides(reading *in, const cJSON *object, const char *const *keys, size_t count,
                         cJSON *ours) {
    for (size_t i = 0; i < count; i++) {
        double side;
        if (!member_number(object, sides[i], &side, &in->why))
            return false;
        object_add(in->memory, ours, keys[i], json_member(object, sides[i]));
    }
    return true;
}

static bool read_rect(reading *in, const cJSON *object, shape_input *shape) {
    static const char *const corners[] = {"x1", "y1", "x2", "y2"};
    static const char *const origin[] = {"x", "y", NULL};
    if (!member_id(object, in->memory, &shape->id, &in->why))
        return false;
    bool has_corner = json_member(object, "left") || json_member(object, "top");
    bool has_origin = json_member(object, "x") || json_member(object, "y");
    if (!has_corner)
        return shape_read_json_as(in, object, COLLIDE_RECT, shape);
    cJSON *ours = object_without(in->memory, object, sides);
    if (has_size(object))
        return (has_origin || rename_sides(in, object, origin, 2, ours)) &&
               shape_read_json_as(in, ours, COLLIDE_RECT, shape);
    ours = object_without(in->memory, ours, origin);
    return rename_sides(in, object, corners, 4, ours) && shape_read_json_as(in, ours, COLLIDE_BOX, shape);
}

void format_read_rect(scene_source *source, const cJSON *object) {
    source->objects++;
    shape_input shape = {0};
    if (read_rect(&source->in, object, &shape))
        source_add(source, &shape, NULL, NULL);
    else
        source_refuse(source, shape.id, NULL);
}
