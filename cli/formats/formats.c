#include "formats/formats.h"

#include "formats/svg/svg.h"
#include "shape/geometry.h"

/* An XML format is known by its root element. */
static void read_xml(scene_source *source, slice text) {
    const xml_element *root = xml_parse(text, source->in.memory, &source->in.why);
    const char *name = root ? root->name : "";
    if (strcmp(name, "svg") == 0) {
        format_read_svg(source, root);
    } else if (strcmp(name, "map") == 0 || strcmp(name, "tileset") == 0 || strcmp(name, "template") == 0) {
        format_read_tiled_xml(source, root);
    } else {
        if (root)
            problem_set(&source->in.why, "this is XML with the root <%s>; " FORMATS_READ,
                        excerpt_of(slice_of(name)).text);
        source_refuse_stray(source, NULL);
    }
}

static void add_object(scene_source *source, bool is_read, const shape_input *shape, const json_step *path) {
    source->objects++;
    if (is_read)
        source_add(source, shape, NULL, path);
    else
        source_refuse(source, shape->id, path);
}

static void read_feature(scene_source *source, const cJSON *feature, const json_step *path) {
    shape_input shape;
    bool is_read = shape_read_geojson(&source->in, feature, &shape);
    if (path && !shape.space)
        shape.space = &space_of_geojson;
    add_object(source, is_read, &shape, is_read ? &(json_step){path, "geometry", NO_INDEX} : path);
}

/* A member of a collection that holds no shapes. */
static bool read_other_member(scene_source *source, const char *key, const cJSON *value) {
    reading *in = &source->in;
    if (names_include(in->options.ignored, key))
        return true;
    if (strcmp(key, "crs") == 0)
        return crs_read(in, value, &source->crs);
    if (strcmp(key, "type") == 0)
        return (cJSON_IsString(value) && (names_equal(value->valuestring, "FeatureCollection") ||
                                          names_equal(value->valuestring, "instances"))) ||
               json_expected(value, "\"FeatureCollection\" beside a list of features", &in->why);
    cJSON *collection = json_new_object(in->memory, value);
    object_add(in->memory, collection, key, value);
    return keyed_refuse_unapplied(in, collection, POSE_KEYS, GEOJSON_POSE_ADVICE);
}

static void read_element(scene_source *source, const record *from, const cJSON *value) {
    json_step path = {NULL, from->member, from->index};
    bool is_feature = from->index != NO_INDEX && strcmp(from->member, "features") == 0;
    if (!is_feature && (from->index == NO_INDEX || strcmp(from->member, "annotations") != 0)) {
        if (!value || !read_other_member(source, from->member, value))
            source_refuse_stray(source, &path);
    } else if (!value) {
        add_object(source, false, &(shape_input){.id = record_salvage_id(from, source->in.memory)}, &path);
    } else if (is_feature) {
        read_feature(source, value, &path);
    } else {
        format_read_annotation(source, value, NULL, &path);
    }
}

/* A record whose keys give a whole shape is that shape, unless it is a map with layers, or has a `bbox`. */
static bool read_document(scene_source *source, const cJSON *object, const record_form *form) {
    bool may_be_level = form->kind <= FORM_GIVEN || (form->keyed.is_nested && json_member(object, "layers"));
    if (may_be_level && format_is_ldtk(object))
        format_read_ldtk(source, object);
    else if (may_be_level && format_is_tiled(object))
        format_read_tiled(source, object);
    else if (format_is_coco(form))
        format_read_coco(source, form->keyed.object);
    else
        return false;
    return true;
}

static void read_object(scene_source *source, const cJSON *object) {
    reading *in = &source->in;
    record_form form;
    record_form_find(in, object, &form);
    if (form.kind < FORM_TYPED && read_document(source, object, &form))
        return;
    const cJSON *features = form.kind == FORM_GEOJSON && member_is(object, "type", "FeatureCollection")
                                ? json_member(object, "features")
                                : NULL;
    if (features && cJSON_IsArray(features)) {
        json_step path = {NULL, "features", 0};
        for (const cJSON *feature = features->child; feature; feature = feature->next, path.index++)
            read_feature(source, feature, &path);
        return;
    }
    if (form.kind == FORM_GEOJSON) {
        read_feature(source, object, NULL);
        return;
    }
    shape_input shape;
    bool is_read = shape_read_form(in, &form, &shape);
    if (form.kind < FORM_TYPED && key_is_in(KEY_BBOX, form.keyed.present) && !form_is_geographic(&form)) {
        is_read = problem_set(&in->why,
                              "this has a \"bbox\" but is not plainly COCO, so that may be two corners; add "
                              "an \"image_id\" if it is [x, y, width, height], or give --ignore bbox");
    } else if (form.kind == FORM_UNKNOWN && form.keyed.is_nested && !source->in_array) {
        problem_add(&in->why, FORMATS_READ);
    }
    add_object(source, is_read, &shape, NULL);
}

void formats_read_record(scene_source *source, const record *from) {
    reading *in = &source->in;
    in->where = from->where;
    source->in_array = from->in_array;
    if (from->kind == RECORD_XML) {
        read_xml(source, from->text);
        return;
    }
    shape_input shape;
    if (from->kind == RECORD_TEXT) {
        add_object(source, shape_read_line(in, from->text, &shape), &shape, NULL);
        return;
    }
    const cJSON *value = record_tree(from, in->memory, &in->why);
    if (from->kind == RECORD_STRAY)
        source_refuse_stray(source, NULL);
    else if (from->member)
        read_element(source, from, value);
    else if (!value)
        add_object(source, false, &(shape_input){.id = record_salvage_id(from, in->memory)}, NULL);
    else if (value->type == cJSON_Object)
        read_object(source, value);
    else
        add_object(source, shape_read_json(in, value, &shape), &shape, NULL);
}
