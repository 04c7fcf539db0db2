#include "shape/geometry.h"
#include "shape/keyed.h"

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

static bool read_coordinates(reading *in, const cJSON *coordinates, geometry_kind kind, collide_spec *spec) {
    if (kind == GEOMETRY_POLYGON)
        return read_rings(in, coordinates, spec);
    collide_ring line = {0};
    collide_vec point = {0};
    bool is_read = kind == GEOMETRY_POINT ? read_position(coordinates, &point, &in->why)
                                          : read_positions(in, coordinates, &line);
    *spec = kind == GEOMETRY_POINT ? collide_spec_point(point.x, point.y)
                                   : collide_spec_polyline(line.points, line.count);
    return is_read;
}

static bool is_empty_list(const cJSON *value) {
    return cJSON_IsArray(value) && !value->child;
}

/* `[]` or `[[]]` */
static bool is_empty(const cJSON *coordinates) {
    return is_empty_list(coordinates) ||
           (cJSON_IsArray(coordinates) && is_empty_list(coordinates->child) && !coordinates->child->next);
}

static bool read_part(reading *in, const cJSON *coordinates, geometry_kind kind, geometry_parts *parts) {
    return is_empty(coordinates) ||
           read_coordinates(in, coordinates, kind, &geometry_add_part(in->memory, parts)->spec);
}

static bool read_geometry(reading *in, const cJSON *geometry, geometry_parts *parts) {
    if (cJSON_IsNull(geometry))
        return true;
    if (!cJSON_IsObject(geometry))
        return json_expected(geometry, "a geometry", &in->why);
    const geometry_type *type = geometry_type_named(slice_of(member_text(geometry, "type")));
    if (!type || type->is_only_wkt)
        return member_expected(geometry, "type", "a GeoJSON geometry type", &in->why);
    const char *key = type->kind == GEOMETRY_ANY ? "geometries" : "coordinates";
    const cJSON *list = json_member(geometry, key);
    if (!cJSON_IsArray(list))
        return member_expected(geometry, key, "a list", &in->why);
    if (!type->is_multi)
        return read_part(in, list, type->kind, parts) || problem_in_key(&in->why, key);
    size_t index = 0;
    for (const cJSON *element = list->child; element; element = element->next, index++)
        if (!(type->kind == GEOMETRY_ANY ? read_geometry(in, element, parts)
                                         : read_part(in, element, type->kind, parts)))
            return problem_along(&in->why, &(json_step){NULL, key, index});
    return true;
}

/* Many writers leave the id among the properties. There it is just data, so one too large for a numeric id is
 * no fault: its digits become a string. */
static bool read_id(reading *in, const keyed_record *feature, shape_input *shape) {
    if (!json_read_id(keyed_member(feature, KEY_ID), in->memory, &shape->id, &in->why))
        return problem_in_key(&in->why, "id");
    const cJSON *inner = shape->id.text ? NULL : json_member(shape->keys, "id");
    problem ignored;
    if (inner && !json_read_id(inner, in->memory, &shape->id, &ignored) && cJSON_IsNumber(inner))
        shape->id = (ident){inner->valuestring, false};
    return true;
}

/* GeoJSON's drafts had a `crs` on any object, and PostGIS still writes one. */
static bool read_members(reading *in, const keyed_record *object, shape_input *shape) {
    const cJSON *properties = keyed_member(object, KEY_PROPERTIES), *grow = keyed_member(object, KEY_GROW);
    const cJSON *crs = keyed_member(object, KEY_CRS);
    crs = crs ? crs : json_member(keyed_member(object, KEY_GEOMETRY), "crs");
    shape->keys = cJSON_IsObject(properties) ? without_ignored(in, properties) : NULL;
    return read_id(in, object, shape) &&
           (!(object->present & KEY_RANGE(KEY_ANGLE, KEY_SPIN)) ||
            keyed_refuse_unapplied(in, object->object, KEY_RANGE(KEY_ANGLE, KEY_SPIN),
                                   GEOJSON_POSE_ADVICE)) &&
           (!grow || json_read_number(grow, &shape->grow, &in->why) || problem_in_key(&in->why, "grow")) &&
           (!crs || crs_read(in, crs, &shape->space) || problem_in_key(&in->why, "crs"));
}

static bool read_feature(reading *in, const cJSON *feature, shape_input *whole, geometry_parts *parts) {
    if (cJSON_IsNull(feature))
        return true;
    if (!cJSON_IsObject(feature))
        return json_expected(feature, "a feature", &in->why);
    keyed_record keyed;
    keyed_sort(in, feature, &keyed);
    if (!read_members(in, &keyed, whole))
        return false;
    const cJSON *geometry = json_member(keyed.object, "geometry"), *element;
    if (geometry)
        return read_geometry(in, geometry, parts) || problem_in_key(&in->why, "geometry");
    if (member_is(feature, "type", "Feature"))
        return member_expected(keyed.object, "geometry", "a geometry", &in->why);
    if (!member_is(feature, "type", "FeatureCollection"))
        return read_geometry(in, feature, parts);
    if (!member_list(feature, "features", &element, &in->why))
        return false;
    whole->space = key_is_in(KEY_CRS, keyed.present) ? whole->space : &space_of_geojson;
    for (size_t index = 0; element; element = element->next, index++)
        if (!read_feature(in, element, &(shape_input){0}, parts))
            return problem_along(&in->why, &(json_step){NULL, "features", index});
    return true;
}

bool shape_read_geojson(reading *in, const cJSON *value, shape_input *shape) {
    geometry_parts parts = {0};
    *shape = (shape_input){0};
    if (!read_feature(in, value, shape, &parts))
        return false;
    if (parts.count == 1) {
        shape->spec = parts.items[0].spec;
        return true;
    }
    shape->spec.kind = COLLIDE_UNION;
    shape->parts = parts.items;
    shape->part_count = parts.count;
    shape->is_multi = shape->grow == 0;
    return true;
}
