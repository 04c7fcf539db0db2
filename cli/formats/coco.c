/* COCO: `"bbox":[x,y,width,height]`, one to a record as in a results list, or under `annotations`. */
#include "formats/coco_extent.h"
#include "formats/formats.h"
#include "records/json.h"

bool format_has_coco_ids(const cJSON *object) {
    return json_member(object, "image_id") || json_member(object, "category_id");
}

static bool is_coco_detail(const cJSON *member) {
    return !member->child || (cJSON_IsArray(member) && cJSON_IsString(member->child)) ||
           names_equal(member->string, "bbox") || names_equal(member->string, "segmentation") ||
           names_equal(member->string, "keypoints") || names_equal(member->string, "attributes");
}

/* In most other formats a `bbox` is two corners, around the data that stands beside it. */
static bool is_plain_box(const cJSON *object) {
    for (const cJSON *member = object->child; member; member = member->next)
        if (!is_coco_detail(member))
            return false;
    return is_absent(json_member(object, "type"));
}

static bool is_result_without_box(const cJSON *object) {
    return (json_member(object, "segmentation") || json_member(object, "keypoints") ||
            json_member(object, "caption")) &&
           format_has_coco_ids(object) && !json_member(object, "type") && !json_member(object, "x") &&
           !json_member(object, "left");
}

bool format_is_coco(const cJSON *object) {
    if (json_member(object, "bbox"))
        return format_has_coco_ids(object) || is_plain_box(object);
    return cJSON_IsArray(json_member(object, "annotations")) || is_result_without_box(object);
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

/* CVAT turns a box clockwise on the screen, about its centre: our own angle and pivot. */
static void read_turn(reading *in, const cJSON *annotation, collide_spec *rect) {
    static const char *const turns[] = {"angle", "rotation"};
    for (size_t i = 0; i < COUNT_OF(turns); i++)
        if (json_member(annotation, turns[i]))
            report_warning_once(in->log, in->where, turns[i], "\"%s\" does not turn a COCO box", turns[i]);

    const cJSON *rotation = json_member(json_member(annotation, "attributes"), "rotation");
    problem why;
    double degrees = 0;
    if (is_absent(rotation) || json_read_number(rotation, &degrees, &why))
        rect->angle = degrees;
    else
        report_warning_once(in->log, in->where, "coco rotation", "attributes.rotation is ignored: it %s",
                            why.cause);
}

static bool read_box(reading *in, const cJSON *annotation, collide_spec *rect) {
    const cJSON *bbox = json_member(annotation, "bbox"), *mode = json_member(annotation, "bbox_mode");
    if (is_absent(bbox) || (cJSON_IsArray(bbox) && !bbox->child)) {
        bool is_read = coco_extent(in, annotation, rect);
        if (is_read && !in->options.segmentation)
            report_warning_once(
                in->log, in->where, "coco extent",
                "a COCO annotation without a bbox is the box around its segmentation or keypoints");
        return is_read;
    }
    if (cJSON_IsNumber(mode) && mode->valuedouble != 1) /* Detectron2's name for COCO's own form */
        report_warning_once(in->log, in->where, "coco mode",
                            "\"bbox_mode\" is not 1, so this box may be misread: a bbox is always read as "
                            "[x, y, width, height]");
    if (read_bbox(bbox, rect, &in->why)) {
        read_turn(in, annotation, rect);
        return true;
    }
    return problem_in_member(&in->why, annotation, "bbox");
}

static bool read_shape(reading *in, const cJSON *annotation, shape_input *shape) {
    const cJSON *polygons = in->options.segmentation ? json_member(annotation, "segmentation") : NULL;
    if (polygons && cJSON_IsArray(polygons) && polygons->child) {
        if (!coco_read_polygons(in, polygons, shape))
            return problem_in_key(&in->why, "segmentation");
        *shape = shape->part_count == 1 ? shape->parts[0] : *shape;
        return true;
    }
    if (in->options.segmentation)
        report_warning_once(in->log, in->where, "coco mask",
                            "a COCO annotation with a mask, or without polygons, is read as its box");
    return read_box(in, annotation, &shape->spec);
}

void format_read_annotation(scene_source *source, const cJSON *annotation, const json_step *path) {
    static const char *const used[] = {"id", "bbox", NULL};
    reading *in = &source->in;
    source->objects++;
    shape_input shape = {0};
    ident id = {0};
    if (!(cJSON_IsObject(annotation) || json_expected(annotation, "an object", &in->why)) ||
        !member_id(annotation, in->memory, &id, &in->why) || !read_shape(in, annotation, &shape)) {
        source_refuse(source, id, path);
        return;
    }
    shape.id = id;
    json_step polygons = {path, "segmentation", NO_INDEX};
    shape.keys = object_without(in->memory, annotation, used);
    source_add(source, &shape, annotation, shape.spec.kind == COLLIDE_RECT ? path : &polygons);
}

void format_read_coco(scene_source *source, const cJSON *object) {
    const cJSON *list = json_member(object, "annotations");
    if (!list || !cJSON_IsArray(list) || json_member(object, "bbox")) {
        format_read_annotation(source, object, NULL);
        return;
    }
    json_step path = {NULL, "annotations", 0};
    for (const cJSON *annotation = list->child; annotation; annotation = annotation->next, path.index++)
        format_read_annotation(source, annotation, &path);
}
