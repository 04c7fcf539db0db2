#include "input/shape_geojson.h"

#include "input/members.h"
#include "input/shape_untyped.h"

const geometry_type *geojson_type_of(const cJSON *object) {
    return geometry_type_named(slice_of(member_text(object, "type")));
}

/* A table may name the type of a geometry that it gives as WKT. */
static bool is_meant(const cJSON *object, const char *contents) {
    return json_member(object, contents) || !shape_has_layout(object, NULL);
}

bool geojson_is_shape(const cJSON *object) {
    const char *name = member_text(object, "type");
    const geometry_type *type = geometry_type_named(slice_of(name));
    if (!type)
        return (names_equal(name, "Feature") && is_meant(object, "geometry")) ||
               (names_equal(name, "FeatureCollection") && is_meant(object, "features"));
    if (type->is_multi || type->kind == COLLIDE_POLYLINE)
        return is_meant(object, geojson_contents_key(type));
    const cJSON *coordinates = json_member(object, "coordinates");
    bool has_their_form = coordinates && cJSON_IsArray(coordinates) &&
                          (type->kind == COLLIDE_POINT || cJSON_IsArray(coordinates->child));
    return coordinates && ((has_their_form && strcmp(name, type->name) == 0) ||
                           (!json_member(object, "x") && !json_member(object, "points")));
}

/* A height or a measure may follow x and y. */
static bool read_position(const cJSON *position, collide_vec *point, problem *why) {
    if (!cJSON_IsArray(position) || !position->child || !position->child->next)
        return json_expected(position, "[x, y]", why);
    return (json_read_number(position->child, &point->x, why) || problem_in_item(why, 0)) &&
           (json_read_number(position->child->next, &point->y, why) || problem_in_item(why, 1));
}

static bool read_positions(reading *in, const cJSON *list, collide_ring *ring) {
    if (!cJSON_IsArray(list))
        return json_expected(list, "a list of positions", &in->why);
    collide_vec *points = arena_take(in->memory, (size_t)cJSON_GetArraySize(list), sizeof *points);
    *ring = (collide_ring){points, 0};
    for (const cJSON *position = list->child; position; position = position->next, ring->count++)
        if (!read_position(position, &points[ring->count], &in->why))
            return problem_in_item(&in->why, ring->count);
    return true;
}

static bool read_rings(reading *in, const cJSON *list, collide_spec *spec) {
    if (!cJSON_IsArray(list) || !list->child)
        return json_expected(list, "a list of rings", &in->why);
    collide_ring *rings = arena_take(in->memory, (size_t)cJSON_GetArraySize(list), sizeof *rings);
    size_t count = 0;
    for (const cJSON *ring = list->child; ring; ring = ring->next, count++)
        if (!read_positions(in, ring, &rings[count]))
            return problem_in_item(&in->why, count);
    *spec = geometry_polygon(rings, count);
    return true;
}

bool geojson_read_coordinates(reading *in, const cJSON *coordinates, collide_kind kind, collide_spec *spec) {
    if (kind == COLLIDE_POLYGON)
        return read_rings(in, coordinates, spec);
    collide_ring line = {0};
    collide_vec point = {0};
    bool is_read = kind == COLLIDE_POINT ? read_position(coordinates, &point, &in->why)
                                         : read_positions(in, coordinates, &line);
    *spec = kind == COLLIDE_POINT ? collide_spec_point(point.x, point.y)
                                  : collide_spec_polyline(line.points, line.count);
    return is_read;
}

static bool is_empty_list(const cJSON *value) {
    return cJSON_IsArray(value) && !value->child;
}

bool geojson_is_empty(const cJSON *coordinates) {
    return is_empty_list(coordinates) ||
           (cJSON_IsArray(coordinates) && is_empty_list(coordinates->child) && !coordinates->child->next);
}

bool geojson_refuse_geometry(const cJSON *value, problem *why) {
    if (!cJSON_IsObject(value))
        return json_expected(value, "a geometry", why);
    json_expected(json_member(value, "type"), "a GeoJSON geometry type", why);
    why->lines_down = json_lines_down(value);
    return problem_in_key(why, "type");
}

/* A property is just data, so one too large for a numeric id is no fault: its digits become a string. */
bool geojson_read_id(reading *in, const cJSON *feature, ident *id) {
    if (!member_id(feature, in->memory, id, &in->why))
        return false;
    const cJSON *inner = json_member(json_member(feature, "properties"), "id");
    problem ignored;
    if (!id->text && inner && !json_read_id(inner, in->memory, id, &ignored) && cJSON_IsNumber(inner))
        *id = (ident){inner->valuestring, false};
    return true;
}

static bool add_part(reading *in, const cJSON *coordinates, collide_kind kind, geometry_parts *parts) {
    return geojson_is_empty(coordinates) ||
           geojson_read_coordinates(in, coordinates, kind, &geometry_add_part(in->memory, parts)->spec);
}

static bool add_object(reading *in, const cJSON *object, geometry_parts *parts);

/* With COLLIDE_UNION for `kind`, each element names its own type. */
static bool add_list(reading *in, const cJSON *list, collide_kind kind, geometry_parts *parts) {
    if (!list || !cJSON_IsArray(list))
        return json_expected(list, "a list", &in->why);
    size_t index = 0;
    for (const cJSON *element = list->child; element; element = element->next, index++)
        if (!(kind == COLLIDE_UNION ? add_object(in, element, parts) : add_part(in, element, kind, parts)))
            return problem_in_item(&in->why, index);
    return true;
}

static bool add_object(reading *in, const cJSON *object, geometry_parts *parts) {
    if (cJSON_IsNull(object))
        return true;
    if (names_equal(member_text(object, "type"), "Feature"))
        return add_object(in, json_member(object, "geometry"), parts) || problem_in_key(&in->why, "geometry");
    if (names_equal(member_text(object, "type"), "FeatureCollection"))
        return add_list(in, json_member(object, "features"), COLLIDE_UNION, parts) ||
               problem_in_key(&in->why, "features");
    const geometry_type *type = geojson_type_of(object);
    if (!type)
        return geojson_refuse_geometry(object, &in->why);
    const char *key = geojson_contents_key(type);
    return (type->is_multi ? add_list : add_part)(in, json_member(object, key), type->kind, parts) ||
           problem_in_key(&in->why, key);
}

void geojson_warn_of_pose(reading *in, const cJSON *object) {

    static const word pose[] = {{"angle"}, {"pivot"}, {"move"}, {"spin"}};
    for (const cJSON *member = cJSON_IsObject(object) ? object->child : NULL; member; member = member->next) {
        word key = word_of_key(member->string);
        if (word_is_among(pose, COUNT_OF(pose), &key))
            report_warning_once(in->log, in->where, "geojson pose",
                                "the key \"%s\" is ignored in GeoJSON; write {\"geometry\":...,\"%s\":...}",
                                key.text, key.text);
    }
}

bool shape_read_geojson(reading *in, const cJSON *object, shape_input *shape) {
    geometry_parts parts = {0};
    *shape = (shape_input){0};
    if (!geojson_read_id(in, object, &shape->id) || !add_object(in, object, &parts))
        return false;
    ident id = shape->id;
    *shape = geometry_of_parts(&parts);
    shape->id = id;
    const cJSON *properties = json_member(object, "properties");
    if (cJSON_IsObject(properties)) {
        cJSON *extras = json_new_object(in->memory, object);
        json_append(in->memory, extras, properties);
        shape->extras = extras;
    }
    geojson_warn_of_pose(in, object);
    return true;
}
