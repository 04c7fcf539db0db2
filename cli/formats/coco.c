/* COCO: `"bbox":[x,y,width,height]`, one to a record as in a results list, or under `annotations`. */
#include "base/extent.h"
#include "formats/coco_mask.h"
#include "formats/formats.h"

static bool has_coco_ids(const cJSON *object) {
    return json_member(object, "image_id") || json_member(object, "category_id") ||
           json_member(object, "bbox_mode");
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

bool format_is_coco(const record_form *form) {
    const cJSON *object = form->keyed.object;
    if (key_is_in(KEY_BBOX, form->keyed.present))
        return has_coco_ids(object) || (!form_is_geographic(form) && is_plain_box(object));
    return form->kind <= FORM_GIVEN &&
           (cJSON_IsArray(json_member(object, "annotations")) ||
            (has_coco_ids(object) && (json_member(object, "segmentation") ||
                                      json_member(object, "keypoints") || json_member(object, "caption"))));
}

/* `bbox_mode` is Detectron2's. */
static bool read_bbox(const cJSON *annotation, const cJSON *bbox, collide_spec *spec, problem *why) {
    const cJSON *mode = json_member(annotation, "bbox_mode");
    double number = is_absent(mode) ? 1 : number_or_nan(mode);
    if (number != 0 && number != 1)
        return member_expected(annotation, "bbox_mode", "0, for two corners, or 1, for a corner and a size",
                               why);
    if (!cJSON_IsArray(bbox) || cJSON_GetArraySize(bbox) != 4)
        return member_expected(annotation, "bbox", number == 0 ? "[x1, y1, x2, y2]" : "[x, y, width, height]",
                               why);
    *spec = (collide_spec){.kind = number == 0 ? COLLIDE_BOX : COLLIDE_RECT};
    for (const cJSON *item = bbox->child; item; item = item->next, spec->value_count++)
        if (!json_read_number(item, &spec->values[spec->value_count], why))
            return problem_along(why, &(json_step){NULL, "bbox", spec->value_count});
    return true;
}

/* CVAT turns a box clockwise on the screen, about its centre: our own angle and pivot. */
static bool read_turn(reading *in, const keyed_record *annotation, collide_spec *rect) {
    key_set poses = POSE_KEYS | KEY_BIT(KEY_LIKE_ANGLE);
    if ((annotation->present & poses) &&
        !keyed_refuse_unapplied(in, annotation->object, poses, "a COCO box has none, so write it as a rect"))
        return false;
    const cJSON *rotation = json_member(json_member(annotation->object, "attributes"), "rotation");
    return is_absent(rotation) || names_include(in->options.ignored, "rotation") ||
           json_read_number(rotation, &rect->angle, &in->why) ||
           problem_in_key(&in->why, "attributes.rotation");
}

/* A list of polygons, or a run-length mask. */
static bool read_segmentation(reading *in, const cJSON *value, geometry_parts *parts) {
    if (cJSON_IsObject(value))
        return coco_read_mask(in, value, parts) || problem_in_key(&in->why, "segmentation");
    for (const cJSON *polygon = value && cJSON_IsArray(value) ? value->child : NULL; polygon;
         polygon = polygon->next) {
        collide_spec *spec = &geometry_add_part(in->memory, parts)->spec;
        spec->kind = COLLIDE_POLYGON;
        if (!json_read_vertices(polygon, in->memory, spec, &in->why))
            return problem_along(&in->why, &(json_step){NULL, "segmentation", parts->count - 1});
    }
    return true;
}

/* Each is x, y and a visibility, which is 0 if the point is not labelled. */
static bool include_keypoints(reading *in, const cJSON *list, extent *box) {
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) % 3 != 0)
        return json_expected(list, "a list of x, y and visibility for each point", &in->why);
    double point[3];
    size_t index = 0;
    for (const cJSON *number = list->child; number; number = number->next, index++) {
        if (!json_read_number(number, &point[index % 3], &in->why))
            return problem_in_item(&in->why, index);
        if (index % 3 == 2 && point[2] > 0)
            extent_add(box, (collide_vec){point[0], point[1]});
    }
    return true;
}

/* The results of segmentation and pose models have no `bbox`. */
static bool read_extent(reading *in, const cJSON *annotation, const cJSON *segmentation, shape_input *shape) {
    const cJSON *keypoints = json_member(annotation, "keypoints");
    geometry_parts parts = {0};
    extent box = EMPTY_EXTENT;
    if (!read_segmentation(in, segmentation, &parts))
        return false;
    for (size_t part = 0; part < parts.count; part++)
        for (size_t i = 0; i < parts.items[part].spec.point_count; i++)
            extent_add(&box, parts.items[part].spec.points[i]);
    if (parts.count == 0 && !is_absent(keypoints) && !include_keypoints(in, keypoints, &box))
        return problem_in_key(&in->why, "keypoints");
    if (box.min.x > box.max.x) {
        json_refuse(annotation, &in->why, "is missing, and no COCO segmentation or keypoints give a box");
        return problem_in_key(&in->why, "bbox");
    }
    collide_rect bounds = extent_rect(box);
    shape->spec = collide_spec_rect(bounds.x, bounds.y, bounds.w, bounds.h);
    return true;
}

static bool read_shape(reading *in, const keyed_record *annotation, shape_input *shape) {
    const cJSON *bbox = keyed_member(annotation, KEY_BBOX), *segmentation = NULL;
    bool has_box = !is_absent(bbox) && (bbox->child || !cJSON_IsArray(bbox));
    if (in->options.segmentation || !has_box)
        segmentation = json_member(annotation->object, "segmentation");
    if (in->options.segmentation && segmentation &&
        (segmentation = json_unpack(segmentation, in->memory, &in->why)) && segmentation->child) {
        geometry_parts parts = {0};
        bool is_read = read_segmentation(in, segmentation, &parts);
        *shape = geometry_of_parts(&parts);
        shape->is_multi = parts.count == 0;
        return is_read;
    }
    if (in->options.segmentation)
        report_warning_once(in->log, in->where, "coco box",
                            "a COCO annotation without a segmentation is its box");
    if (!has_box)
        return read_extent(in, annotation->object, segmentation, shape);
    return read_bbox(annotation->object, bbox, &shape->spec, &in->why) &&
           read_turn(in, annotation, &shape->spec);
}

void format_read_annotation(scene_source *source, const cJSON *annotation, const cJSON *image_keys,
                            const json_step *path) {
    static const char *const used[] = {"id", "bbox", NULL};
    reading *in = &source->in;
    source->objects++;
    shape_input shape = {0};
    ident id = {0};
    keyed_record keyed;
    bool is_read = cJSON_IsObject(annotation) || json_expected(annotation, "an object", &in->why);
    if (is_read)
        keyed_sort(in, annotation, &keyed);
    if (!is_read || !member_id(keyed.object, in->memory, &id, &in->why) || !read_shape(in, &keyed, &shape)) {
        source_refuse(source, id, path);
        return;
    }
    shape.id = id;
    shape.keys = objects_joined(in->memory, object_without(in->memory, keyed.object, used), image_keys);
    json_step polygons = {path, "segmentation", NO_INDEX};
    source_add(source, &shape, annotation, shape.spec.value_count ? path : &polygons);
}

/* Detectron2 has a record for each image, whose annotations do not name it again. */
void format_read_coco(scene_source *source, const cJSON *object) {
    const cJSON *list = json_member(object, "annotations"), *image = json_member(object, "image_id");
    if (!cJSON_IsArray(list) || json_member(object, "bbox")) {
        format_read_annotation(source, object, NULL, NULL);
        return;
    }
    cJSON *image_keys = json_new_object(source->in.memory, object);
    object_add_missing(source->in.memory, image_keys, "image_id", image);
    json_step path = {NULL, "annotations", 0};
    for (const cJSON *annotation = list->child; annotation; annotation = annotation->next, path.index++)
        format_read_annotation(source, annotation, json_member(annotation, "image_id") ? NULL : image_keys,
                               &path);
}
