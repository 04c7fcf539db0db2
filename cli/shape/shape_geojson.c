#include "shape/shape_geojson.h"

#include "records/json.h"
#include "shape/geometry.h"
#include "shape/shape_untyped.h"

static const char *contents_key(const geometry_type *type) {
    return type->kind == COLLIDE_UNION ? "geometries" : "coordinates";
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
        return is_meant(object, contents_key(type));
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

static bool read_coordinates(reading *in, const cJSON *coordinates, collide_kind kind, collide_spec *spec) {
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

/* `[]` or `[[]]` */
static bool is_empty(const cJSON *coordinates) {
    return is_empty_list(coordinates) ||
           (cJSON_IsArray(coordinates) && is_empty_list(coordinates->child) && !coordinates->child->next);
}

/* Many writers leave the id among the properties. There it is just data, so one too large for a numeric id is
 * no fault: its digits become a string. */
static bool read_id(reading *in, const cJSON *feature, ident *id) {
    if (!member_id(feature, in->memory, id, &in->why))
        return false;
    const cJSON *inner = json_member(json_member(feature, "properties"), "id");
    problem ignored;
    if (!id->text && inner && !json_read_id(inner, in->memory, id, &ignored) && cJSON_IsNumber(inner))
        *id = (ident){inner->valuestring, false};
    return true;
}

static bool walk_part(geojson_walk *walk, const cJSON *coordinates, collide_kind kind,
                      const json_step *path) {
    collide_spec spec;
    if (is_empty(coordinates))
        return true;
    if (!read_coordinates(walk->in, coordinates, kind, &spec))
        return walk->refuse(walk, path);
    walk->add(walk, &spec, coordinates, path);
    return true;
}

static bool walk_geometry(geojson_walk *walk, const cJSON *geometry, const json_step *outer) {
    problem *why = &walk->in->why;
    if (cJSON_IsNull(geometry))
        return true;
    const geometry_type *type = geometry_type_named(slice_of(member_text(geometry, "type")));
    if (!cJSON_IsObject(geometry))
        return json_expected(geometry, "a geometry", why) || walk->refuse(walk, outer);
    if (!type)
        return member_expected(geometry, "type", "a GeoJSON geometry type", why) || walk->refuse(walk, outer);
    const char *key = contents_key(type);
    const cJSON *element;
    if (!member_list(geometry, key, &element, why))
        return walk->refuse(walk, outer);
    if (!type->is_multi)
        return walk_part(walk, json_member(geometry, key), type->kind, &(json_step){outer, key, NO_INDEX});
    for (json_step path = {outer, key, 0}; element; element = element->next, path.index++)
        if (!(type->kind == COLLIDE_UNION ? walk_geometry(walk, element, &path)
                                          : walk_part(walk, element, type->kind, &path)))
            return false;
    return true;
}

static void warn_of_pose(reading *in, const cJSON *object) {
    static const word pose[] = {{"angle"}, {"pivot"}, {"move"}, {"spin"}};
    for (const cJSON *member = object->child; member; member = member->next) {
        word key = word_of_key(member->string);
        if (word_is_among(pose, COUNT_OF(pose), &key))
            report_warning_once(in->log, in->where, "geojson pose",
                                "the key \"%s\" is ignored in GeoJSON; write {\"geometry\":...,\"%s\":...}",
                                key.text, key.text);
    }
}

bool geojson_walk_feature(geojson_walk *walk, const cJSON *feature, const json_step *path) {
    problem *why = &walk->in->why;
    walk->id = (ident){0};
    if (cJSON_IsNull(feature))
        return true;
    if (!cJSON_IsObject(feature))
        return json_expected(feature, "a feature", why) || walk->refuse(walk, path);
    warn_of_pose(walk->in, feature);
    if (!read_id(walk->in, feature, &walk->id))
        return walk->refuse(walk, path);
    const cJSON *geometry = json_member(feature, "geometry");
    json_step inner = {path, "geometry", NO_INDEX};
    if (geometry)
        return walk_geometry(walk, geometry, &inner);
    if (member_is(feature, "type", "Feature"))
        return json_refuse(feature, why, "is missing") || walk->refuse(walk, &inner);
    return walk_geometry(walk, feature, path);
}

/* ---- As one shape ---- */

typedef struct gathering {
    geojson_walk walk; /* first, so that its functions can find the rest */
    geometry_parts parts;
} gathering;

static void gather(geojson_walk *walk, const collide_spec *part, const cJSON *coordinates,
                   const json_step *path) {
    (void)coordinates;
    (void)path;
    geometry_add_part(walk->in->memory, &((gathering *)walk)->parts)->spec = *part;
}

static bool give_up(geojson_walk *walk, const json_step *path) {
    return problem_along(&walk->in->why, path);
}

static bool walk_collection(geojson_walk *walk, const cJSON *collection) {
    const cJSON *feature;
    if (!member_list(collection, "features", &feature, &walk->in->why))
        return false;
    for (json_step path = {NULL, "features", 0}; feature; feature = feature->next, path.index++)
        if (!geojson_walk_feature(walk, feature, &path))
            return false;
    warn_of_pose(walk->in, collection);
    return true;
}

bool shape_read_geojson(reading *in, const cJSON *object, shape_input *shape) {
    gathering all = {.walk = {in, gather, give_up, {0}}};
    *shape = (shape_input){0};
    if (!read_id(in, object, &shape->id) ||
        !(member_is(object, "type", "FeatureCollection") ? walk_collection(&all.walk, object)
                                                         : geojson_walk_feature(&all.walk, object, NULL)))
        return false;
    ident id = shape->id;
    *shape = geometry_of_parts(&all.parts);
    shape->id = id;
    const cJSON *properties = json_member(object, "properties");
    if (cJSON_IsObject(properties)) {
        cJSON *extras = json_new_object(in->memory, object);
        json_append(in->memory, extras, properties);
        shape->keys = extras;
    }
    return true;
}
