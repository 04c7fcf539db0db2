/* COCO: `"bbox":[x,y,width,height]`, one to a record as in a results list, or under `annotations`. */
#include "formats/formats.h"

static bool has_coco_ids(const cJSON *object) {
    return json_member(object, "image_id") || json_member(object, "category_id") ||
           json_member(object, "bbox_mode");
}

/* In most other formats a `bbox` is two corners, around the data that stands beside it. */
static bool is_plain_box(const cJSON *object) {
    FOR_EACH (item, object)
        if (item->child && !(cJSON_IsArray(item) && cJSON_IsString(item->child)) &&
            !is_among(item->string, "bbox segmentation keypoints attributes"))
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

/* `bbox_mode` is Detectron2's. CVAT turns a box clockwise on the screen, about its centre: our own angle and
 * pivot. */
static collide_spec read_box(task *in, const cJSON *object, const cJSON *bbox) {
    const cJSON *mode = json_member(object, "bbox_mode");
    double number = is_absent(mode) ? 1 : number_or_nan(mode);
    if (number != 0 && number != 1)
        json_expected(in, mode, "0, for two corners, or 1, for a corner and a size");
    if (!cJSON_IsArray(bbox) || cJSON_GetArraySize(bbox) != 4)
        json_expected(in, bbox, number == 0 ? "[x1, y1, x2, y2]" : "[x, y, width, height]");
    collide_spec box = {.kind = number == 0 ? COLLIDE_BOX : COLLIDE_RECT};
    FOR_EACH (item, bbox)
        box.values[box.value_count++] = json_number(in, item);
    const cJSON *rotation = json_member(json_member(object, "attributes"), "rotation");
    box.angle =
        is_absent(rotation) || names_include(in->given->ignored, "rotation") ? 0 : json_number(in, rotation);
    return box;
}

/* A list of polygons, or a run-length mask. */
static shape_list read_segmentation(task *in, const cJSON *value) {
    shape_list parts = {0};
    if (cJSON_IsObject(value))
        coco_read_mask(in, value, &parts);
    FOR_EACH (polygon, cJSON_IsArray(value) ? value : NULL) {
        collide_ring ring = json_points(in, polygon);
        APPEND(in->memory, parts, (shape_input){.spec = spec_of_rings(COLLIDE_POLYGON, &ring, 1)});
    }
    return parts;
}

/* The results of segmentation and pose models have no `bbox`. A keypoint is x, y and a visibility, which is 0
 * if it is not labelled. */
static collide_spec read_extent(task *in, const cJSON *annotation, shape_list parts) {
    const cJSON *keypoints = parts.count ? NULL : json_member(annotation, "keypoints");
    extent box = EMPTY_EXTENT;
    for (size_t part = 0; part < parts.count; part++)
        for (size_t i = 0; i < parts.items[part].spec.point_count; i++)
            extent_add(&box, parts.items[part].spec.points[i]);
    if (!is_absent(keypoints) && (!cJSON_IsArray(keypoints) || cJSON_GetArraySize(keypoints) % 3 != 0))
        json_expected(in, keypoints, "a list of x, y and visibility for each point");
    for (const cJSON *x = first_child(keypoints); x; x = x->next->next->next) {
        collide_vec point = {json_number(in, x), json_number(in, x->next)};
        if (json_number(in, x->next->next) > 0)
            extent_add(&box, point);
    }
    if (box.min.x > box.max.x)
        refuse(in, member(in, annotation, "bbox"),
               "is missing, and no COCO segmentation or keypoints give a box");
    return collide_spec_rect(box.min.x, box.min.y, extent_rect(box).w, extent_rect(box).h);
}

void coco_read_annotation(task *in, const cJSON *annotation, const cJSON *image, shape_input *shape) {
    keyed_record keyed;
    keyed_sort(in, json_require(in, annotation, cJSON_Object, "an object"), &keyed);
    in->id = json_id(in, keyed_member(&keyed, KEY_ID));
    if (keyed.present & (POSE_KEYS | KEY_BIT(KEY_LIKE_ANGLE)))
        refuse_unapplied(in, keyed.object, POSE_KEYS | KEY_BIT(KEY_LIKE_ANGLE),
                         "a COCO annotation has none, so write it as a shape");
    const cJSON *bbox = json_of_cell(in, keyed_member(&keyed, KEY_BBOX));
    bool has_box = !is_absent(bbox) && (bbox->child || !cJSON_IsArray(bbox));
    const cJSON *outline =
        in->given->segmentation || !has_box ? json_member(keyed.object, "segmentation") : NULL;
    shape_list parts = read_segmentation(in, outline = outline ? json_unpack(in, outline) : NULL);
    if (in->given->segmentation && first_child(outline)) {
        *shape = shape_of_parts(parts.items, parts.count);
        shape->is_multi = parts.count == 0;
    } else {
        if (in->given->segmentation && warns_once(in, "coco box"))
            warn(in, in->where, "a COCO annotation without a segmentation is its box");
        *shape = (shape_input){.spec = has_box ? read_box(in, keyed.object, bbox)
                                               : read_extent(in, keyed.object, parts)};
    }
    shape->id = in->id;
    shape->keys = objects_joined(in->memory, object_without(in->memory, keyed.object, "id bbox"),
                                 json_member(annotation, "image_id") ? NULL : image);
}

static void add_annotation(scene_source *source, const cJSON *annotation, const cJSON *image) {
    source_begin(source);
    TRY (source->in) {
        coco_read_annotation(source->in, annotation, image, &source->pending);
        source_add(source, image ? annotation : NULL, &source->pending);
    } else {
        source_refuse(source);
    }
}

/* Detectron2 has a record for each image, whose annotations do not name it again. */
void format_read_coco(scene_source *source, const cJSON *object) {
    const cJSON *list = json_member(object, "annotations");
    if (!cJSON_IsArray(list) || json_member(object, "bbox")) {
        add_annotation(source, object, NULL);
        return;
    }
    cJSON *image = json_new(source->in->memory, object, NULL, cJSON_Object);
    json_add_missing(source->in->memory, image, "image_id", json_member(object, "image_id"));
    FOR_EACH (annotation, list)
        add_annotation(source, annotation, image);
}
