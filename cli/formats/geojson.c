/* GeoJSON (RFC 7946), read as planar coordinates. A feature is one object, whatever number of parts it has.
 */
#include "formats/formats.h"
#include "formats/members.h"

typedef struct geometry_type {
    const char *name;
    collide_kind kind;
    bool is_multi;
} geometry_type;

static const geometry_type geometry_types[] = {
    {"Point", COLLIDE_POINT, false},         {"MultiPoint", COLLIDE_POINT, true},
    {"LineString", COLLIDE_POLYLINE, false}, {"MultiLineString", COLLIDE_POLYLINE, true},
    {"Polygon", COLLIDE_POLYGON, false},     {"MultiPolygon", COLLIDE_POLYGON, true},
};

static bool has_type(const cJSON *object, const char *name) {
    return names_equal(member_text(object, "type"), name);
}

static const geometry_type *geometry_type_of(const cJSON *object) {
    for (size_t i = 0; i < COUNT_OF(geometry_types); i++)
        if (has_type(object, geometry_types[i].name))
            return &geometry_types[i];
    return NULL;
}

bool format_is_geojson(const cJSON *object) {
    return json_member(object, "type") &&
           (has_type(object, "Feature") || has_type(object, "FeatureCollection") ||
            has_type(object, "GeometryCollection") || geometry_type_of(object));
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
    *spec = collide_spec_polygon(rings[0].points, rings[0].count);
    spec->holes = rings + 1;
    spec->hole_count = count - 1;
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

/* Empty coordinates are an empty geometry, which like a null one has no shape. */
static void add_part(scene_source *source, const cJSON *coordinates, collide_kind kind, ident id,
                     const json_step *path) {
    shape_input shape = {.id = id};
    if (cJSON_IsArray(coordinates) && !coordinates->child)
        return;
    if (read_coordinates(&source->in, coordinates, kind, &shape.spec))
        source_add(source, &shape, coordinates, path);
    else
        source_refuse(source, id, path);
}

static bool refuse_geometry(const cJSON *geometry, problem *why) {
    if (!cJSON_IsObject(geometry))
        return json_expected(geometry, "a geometry", why);
    json_expected(json_member(geometry, "type"), "a GeoJSON geometry type", why);
    why->lines_down = json_lines_down(geometry);
    return problem_in_key(why, "type");
}

static void add_geometry(scene_source *source, const cJSON *geometry, ident id, const json_step *outer) {
    if (cJSON_IsNull(geometry))
        return;
    const geometry_type *type = geometry_type_of(geometry);
    json_step path = {outer, type ? "coordinates" : "geometries", 0};
    const cJSON *element = NULL;
    bool is_known =
        type || has_type(geometry, "GeometryCollection") || refuse_geometry(geometry, &source->in.why);
    if (!is_known || !member_list(geometry, path.key, &element, &source->in.why)) {
        source_refuse(source, id, outer);
    } else if (type && !type->is_multi) {
        path.index = NO_INDEX;
        add_part(source, json_member(geometry, path.key), type->kind, id, &path);
    } else {
        for (; element; element = element->next, path.index++)
            if (type)
                add_part(source, element, type->kind, id, &path);
            else
                add_geometry(source, element, id, &path);
    }
}

/* Many writers leave the id among the properties. */
static bool read_feature_id(reading *in, const cJSON *feature, ident *id) {
    if (!member_id(feature, in->memory, id, &in->why))
        return false;
    const cJSON *properties = json_member(feature, "properties"), *inner = json_member(properties, "id");
    if (id->text || !(cJSON_IsString(inner) || cJSON_IsNumber(inner)))
        return true;
    return member_id(properties, in->memory, id, &in->why) || problem_in_key(&in->why, "properties");
}

/* Also takes a bare geometry. */
static void add_feature(scene_source *source, const cJSON *feature, const json_step *outer) {
    source->objects++;
    scene_item *before = source->last;
    const cJSON *geometry = json_member(feature, "geometry"),
                *properties = json_member(feature, "properties");
    ident id = {0};
    if (!read_feature_id(&source->in, feature, &id)) {
        source_refuse(source, id, outer);
    } else if (geometry) {
        add_geometry(source, geometry, id, &(json_step){outer, "geometry", NO_INDEX});
    } else if (has_type(feature, "Feature")) {
        json_refuse(feature, &source->in.why, "is missing");
        source_refuse(source, id, &(json_step){outer, "geometry", NO_INDEX});
    } else {
        add_geometry(source, feature, id, outer);
    }
    scene_item *first = before ? before->next : source->first;
    size_t part = 0;
    for (scene_item *item = first; item; item = item->next) {
        item->properties = cJSON_IsObject(properties) ? properties : NULL;
        item->part = first->next ? ++part : 0;
    }
}

void format_read_geojson(scene_source *source, const cJSON *object) {
    if (!has_type(object, "FeatureCollection")) {
        add_feature(source, object, NULL);
        return;
    }
    const cJSON *feature;
    if (!member_list(object, "features", &feature, &source->in.why))
        source_refuse_stray(source, NULL);
    for (json_step path = {NULL, "features", 0}; feature; feature = feature->next, path.index++)
        add_feature(source, feature, &path);
}
