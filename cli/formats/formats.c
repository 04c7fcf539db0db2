#include "formats/formats.h"

#include "base/shape_types.h"
#include "formats/svg/svg.h"
#include "formats/unread.h"
#include "records/json.h"
#include "records/xml.h"
#include "shape/shape_geojson.h"
#include "shape/shape_keys.h"
#include "shape/shape_untyped.h"

typedef void json_reader(scene_source *source, const cJSON *object);

typedef struct format {
    bool (*recognises)(const cJSON *object);
    json_reader *read;
} format;

/* After GeoJSON and untyped records, the first that recognises an object reads it. */
static const format foreign_formats[] = {
    {format_is_ldtk, format_read_ldtk},
    {format_is_tiled, format_read_tiled},
    {format_is_coco, format_read_coco},
    {format_is_unread, format_refuse_unread},
};

/* An XML format is known by its root element. */
typedef struct xml_format {
    const char *root;
    void (*read)(scene_source *source, const xml_element *root);
} xml_format;

static const xml_format xml_formats[] = {
    {"map", format_read_tiled_xml},
    {"tileset", format_read_tiled_xml},
    {"template", format_read_tiled_xml},
    {"svg", format_read_svg},
    {NULL, NULL},
};

static void read_xml(scene_source *source, slice text) {
    const xml_element *root = xml_parse(text, source->in.memory, &source->in.why);
    for (const xml_format *known = xml_formats; root && known->root; known++) {
        if (strcmp(known->root, root->name) == 0) {
            known->read(source, root);
            return;
        }
    }
    if (root)
        unread_explain_xml(root->name, &source->in.why);
    source_refuse_stray(source, NULL);
}

/* GeoJSON has a Point and a Polygon too. */
static bool is_our_shape(const cJSON *object) {
    word type = word_of(slice_of(member_text(object, "type")));
    const shape_type *known = shape_type_named(&type);
    return known &&
           ((known->kind != COLLIDE_POINT && known->kind != COLLIDE_POLYGON) || !geojson_is_shape(object));
}

void format_read_untyped(scene_source *source, const cJSON *object) {
    source->objects++;
    shape_input shape = {0};
    bool is_read = shape_read_untyped(&source->in, object, &shape);
    shape_settle_keys(source->in.memory, &shape);
    if (is_read)
        source_add(source, &shape, NULL, NULL);
    else
        source_refuse(source, shape.id, NULL);
}

/* A record whose keys give a whole shape is that shape, unless it is a Tiled map with layers, or has a
 * `bbox`. Only in a geographic record is a `bbox` passed over, being two corners around the geometry. */
static bool is_untyped_record(reading *in, const cJSON *object) {
    if (!json_member(object, "bbox"))
        return shape_has_layout(object, in->options.as) &&
               !(json_member(object, "layers") && format_is_tiled(object));
    if (format_has_coco_ids(object) || !shape_is_geographic(object) || !shape_is_untyped(object))
        return false;
    report_warning_once(in->log, in->where, "bbox",
                        "the key \"bbox\" is ignored beside a geometry, or a longitude and a latitude");
    return true;
}

/* NULL for our own form. */
static json_reader *reader_of(reading *in, const cJSON *value) {
    if (!cJSON_IsObject(value) || is_our_shape(value))
        return NULL;
    if (geojson_is_shape(value))
        return format_read_geojson;
    if (is_untyped_record(in, value))
        return format_read_untyped;
    for (size_t i = 0; i < COUNT_OF(foreign_formats); i++)
        if (foreign_formats[i].recognises(value))
            return foreign_formats[i].read;
    return NULL;
}

/* The first member that may be a list of shapes, as in {"shapes":[...]}; or NULL. */
static const cJSON *wrapped_list(const cJSON *object) {
    for (const cJSON *member = object->child; member; member = member->next)
        if (cJSON_IsArray(member) && !shape_key_is_known(member->string) &&
            (cJSON_IsObject(member->child) ||
             (cJSON_IsString(member->child) && shape_starts_with_type(slice_of(member->child->valuestring)))))
            return member;
    return NULL;
}

static bool read_our_shape(reading *in, const record *from, const cJSON *value, shape_input *shape) {
    if (from->kind == RECORD_TEXT)
        return shape_read_line(in, from->text, shape);
    if (from->kind != RECORD_JSON)
        return record_refuse(from, &in->why);
    if (!value) {
        shape->id = json_salvage_id(from, in->memory);
        return false;
    }
    bool is_unknown =
        cJSON_IsObject(value) && !json_member(value, "type") && !in->options.as && !shape_is_untyped(value);
    if (is_unknown && json_member(value, "a") && json_member(value, "b"))
        return problem_set(&in->why, "this is a pair, not a shape; `collide batch` reads pairs");
    const cJSON *list = is_unknown ? wrapped_list(value) : NULL;
    if (list)
        return problem_set(
            &in->why,
            "type: is missing; if the shapes are the list under \"%s\", pick it out first, as with jq",
            excerpt_of(slice_of(list->string)).text);
    return shape_read_json(in, value, shape);
}

static void read_element(scene_source *source, const record *from, const cJSON *value) {
    json_step path = {NULL, collection_key(from->element_of), from->index};
    if (!value) {
        source->objects++;
        source_refuse(source, json_salvage_id(from, source->in.memory), &path);
    } else if (from->element_of == OF_FEATURES) {
        format_read_feature(source, value, &path);
    } else {
        format_read_annotation(source, value, &path);
    }
}

void formats_read_record(scene_source *source, const record *from) {
    reading *in = &source->in;
    in->where = from->where;
    source->in_array = from->in_array;
    if (from->kind == RECORD_STRAY) {
        record_refuse(from, &in->why);
        source_refuse_stray(source, NULL);
        return;
    }
    if (from->kind == RECORD_XML) {
        read_xml(source, from->text);
        return;
    }
    const cJSON *value = from->kind == RECORD_JSON ? json_parse(from, in->memory, &in->why) : NULL;
    if (from->element_of) {
        read_element(source, from, value);
        return;
    }
    json_reader *read = reader_of(in, value);
    if (read) {
        read(source, value);
        return;
    }
    source->objects++;
    shape_input shape = {0};
    bool is_read = read_our_shape(in, from, value, &shape);
    shape_settle_keys(in->memory, &shape);
    if (is_read)
        source_add(source, &shape, NULL, NULL);
    else
        source_refuse(source, shape.id, NULL);
}
