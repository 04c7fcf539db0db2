/* COCO boxes: `"bbox":[x,y,width,height]`, one to a record as in a results list, or under `annotations`. */
#include "formats/formats.h"
#include "formats/members.h"

bool format_is_coco(const cJSON *object) {
    return json_member(object, "bbox") || cJSON_IsArray(json_member(object, "annotations"));
}

static bool read_bbox(const cJSON *bbox, collide_spec *spec, problem *why) {
    if (!bbox || !cJSON_IsArray(bbox))
        return json_expected(bbox, "[x, y, width, height]", why);
    int length = cJSON_GetArraySize(bbox);
    if (length != 4)
        return json_refuse(bbox, why, "must be [x, y, width, height], found %d values", length);
    *spec = collide_spec_rect(0, 0, 0, 0);
    size_t i = 0;
    for (const cJSON *number = bbox->child; number; number = number->next, i++)
        if (!json_read_number(number, &spec->values[i], why))
            return problem_in_item(why, i);
    return true;
}

static bool read_annotation(reading *in, const cJSON *annotation, shape_input *shape) {
    if (!cJSON_IsObject(annotation))
        return json_expected(annotation, "an object", &in->why);
    if (!member_id(annotation, in->memory, &shape->id, &in->why))
        return false;
    const cJSON *bbox = json_member(annotation, "bbox");
    if (read_bbox(bbox, &shape->spec, &in->why))
        return true;
    in->why.lines_down = json_lines_down(bbox ? bbox : annotation);
    return problem_in_key(&in->why, "bbox");
}

static void warn_of_turn(const scene_source *source, const scene_item *item) {
    static const word turns[] = {{"angle"}, {"rotation"}};
    for (size_t i = 0; i < COUNT_OF(turns); i++)
        if (json_member(item->properties, turns[i].text) && report_is_new_topic(source->in.log, &turns[i]))
            report_warning(source->in.log, item->where, &turns[i], "\"%s\" does not turn a COCO box",
                           turns[i].text);
}

static void add_annotation(scene_source *source, const cJSON *annotation, const json_step *path) {
    static const char *const used[] = {"id", "bbox", NULL};
    source->objects++;
    shape_input shape = {0};
    if (!read_annotation(&source->in, annotation, &shape)) {
        source_refuse(source, shape.id, path);
        return;
    }
    scene_item *item = source_add(source, &shape, annotation, path);
    item->properties = object_without(source->in.memory, annotation, used);
    warn_of_turn(source, item);
}

void format_read_coco(scene_source *source, const cJSON *object) {
    const cJSON *list = json_member(object, "annotations");
    if (!list || !cJSON_IsArray(list) || json_member(object, "bbox")) {
        add_annotation(source, object, NULL);
        return;
    }
    json_step path = {NULL, "annotations", 0};
    for (const cJSON *annotation = list->child; annotation; annotation = annotation->next, path.index++)
        add_annotation(source, annotation, &path);
}
