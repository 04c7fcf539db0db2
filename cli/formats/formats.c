#include "formats/formats.h"

/* An XML format is known by its root element. */
static void read_xml(scene_source *source, slice text) {
    const xml_element *root = xml_parse(source->in, NULL, text);
    if (strcmp(root->name, "svg") == 0)
        format_read_svg(source, root);
    else if (is_among(root->name, "map tileset template"))
        format_read_tiled(source, tiled_from_xml(source->in, NULL, root));
    else
        refuse(source->in, NULL, "this is XML with the root <%s>; " FORMATS_READ, SHOWN(root->name));
}

static void add_feature(scene_source *source, const cJSON *feature, bool in_collection) {
    shape_input *shape = &source->pending;
    shape_read_geojson(source->in, feature, shape);
    shape->space = in_collection && !shape->space ? &space_of_geojson : shape->space;
    source_add(source, member(source->in, feature, "geometry"), shape);
}

/* A member of a collection that holds no shapes. */
static void read_other_member(scene_source *source, const char *key, const cJSON *value) {
    task *in = source->in;
    cJSON *collection = json_new(in->memory, NULL, NULL, cJSON_Object);
    json_add(in->memory, collection, key, value)->prev = NULL;
    if (names_include(in->given->ignored, key))
        return;
    if (strcmp(key, "crs") == 0)
        source->crs = crs_read(in, value, source->crs);
    if (strcmp(key, "type") == 0 && !is_among(member_text(collection, key), "FeatureCollection instances"))
        json_expected(in, value, "\"FeatureCollection\" beside a list of features");
    refuse_unapplied(in, collection, POSE_KEYS, GEOJSON_POSE_ADVICE);
}

/* A record whose keys give a whole shape is that shape, unless it is a map with layers, or has a `bbox`. */
static bool read_document(scene_source *source, const cJSON *object, const record_form *form) {
    bool may_be_level = form->kind <= FORM_GIVEN ||
                        (form->kind < FORM_TYPED && form->keyed.is_nested && json_member(object, "layers"));
    const cJSON *features = form->kind == FORM_GEOJSON && member_is(object, "type", "FeatureCollection")
                                ? json_member(object, "features")
                                : NULL;
    void (*read)(scene_source *, const cJSON *) =
        may_be_level && format_is_ldtk(object)            ? format_read_ldtk
        : may_be_level && format_is_tiled(object)         ? format_read_tiled
        : form->kind < FORM_TYPED && format_is_coco(form) ? format_read_coco
                                                          : NULL;
    if (!read &&
        (!cJSON_IsArray(features) || first_child(features))) /* a collection with any comes in pieces */
        return false;
    source->objects--; /* it is no object itself */
    source->in_array &= read == format_read_coco;
    if (read)
        read(source, read == format_read_coco ? form->keyed.object : object);
    return true;
}

static void read_object(scene_source *source, const cJSON *object) {
    task *in = source->in;
    record_form form;
    record_form_find(in, object, &form);
    if (read_document(source, object, &form))
        return;
    if (form.kind == FORM_GEOJSON) {
        add_feature(source, object, false);
        return;
    }
    if (form.kind < FORM_TYPED && key_is_in(KEY_BBOX, form.keyed.present) && !form_is_geographic(&form)) {
        in->id = json_id(in, keyed_member(&form.keyed, KEY_ID));
        refuse(in, NULL,
               "this has a \"bbox\" but is not plainly COCO, so that may be two corners; add an \"image_id\" "
               "if it is [x, y, width, height], or give --ignore bbox");
    }
    if (form.kind == FORM_UNKNOWN && form.keyed.is_nested && !source->in_array) {
        TRY (in)
            shape_read_form(in, &form, &source->pending);
        else
            refuse_further(in, FORMATS_READ);
    }
    shape_read_form(in, &form, &source->pending);
    source_add(source, NULL, &source->pending);
}

static void read_record(scene_source *source, const record *from, bool is_object) {
    task *in = source->in;
    shape_input *shape = &source->pending;
    const cJSON *value = from->kind == RECORD_XML || from->kind == RECORD_TEXT ? NULL : record_tree(in, from);
    if (from->kind == RECORD_XML) {
        read_xml(source, from->text);
    } else if (!is_object) {
        read_other_member(source, from->member.text, value);
    } else if (from->in_collection && from->member.text[0] == 'f') {
        add_feature(source, value, true);
    } else if (!from->in_collection && value && value->type == cJSON_Object) {
        read_object(source, value);
    } else {
        if (from->in_collection)
            coco_read_annotation(in, value, NULL, shape);
        else if (value)
            shape_read_json(in, value, shape);
        else
            shape_read_line(in, from->text, shape);
        source_add(source, from->in_collection ? value : NULL, shape);
    }
}

void formats_read_record(scene_source *source, const record *from) {
    const bool is_object =
        from->kind != RECORD_XML && from->kind != RECORD_STRAY &&
        (!from->in_collection || (from->in_list && is_among(from->member.text, "features annotations")));
    const size_t before = source->objects;
    source->in->where = from->where;
    source->in_array = from->in_list && !from->in_collection;
    source->type_is_class = false;
    if (is_object)
        source_begin(source);
    TRY (source->in)
        read_record(source, from, is_object);
    else if (is_object && source->objects > before)
        source_refuse(source);
    else
        source_refuse_stray(source);
}
