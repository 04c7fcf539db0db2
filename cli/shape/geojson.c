/* RFC 7946. */
#include "shape/input.h"

/* A height or a measure may follow x and y. */
static collide_vec read_position(task *in, const cJSON *position) {
    if (position->type != cJSON_Array || !position->child || !position->child->next)
        json_expected(in, position, "[x, y]");
    double x = json_number(in, position->child);
    return (collide_vec){x, json_number(in, position->child->next)};
}

static collide_ring read_positions(task *in, const cJSON *list) {
    size_t count = (size_t)cJSON_GetArraySize(json_require(in, list, cJSON_Array, "a list of positions"));
    collide_vec *points = arena_take(in->memory, count, sizeof *points), *next = points;
    FOR_EACH (position, list)
        *next++ = read_position(in, position);
    return (collide_ring){points, count};
}

static void read_part(task *in, const cJSON *coordinates, geometry_kind kind, shape_list *parts) {
    const cJSON *first = coordinates->child;
    if (cJSON_IsArray(coordinates) && (!first || (cJSON_IsArray(first) && !first->child && !first->next)))
        return;
    LIST(collide_ring) rings = {0};
    collide_vec point = kind == GEOMETRY_POINT ? read_position(in, coordinates) : (collide_vec){0, 0};
    if (kind == GEOMETRY_LINE)
        APPEND(in->memory, rings, read_positions(in, coordinates));
    FOR_EACH (ring,
              kind == GEOMETRY_POLYGON ? json_require(in, coordinates, cJSON_Array, "a list of rings") : NULL)
        APPEND(in->memory, rings, read_positions(in, ring));
    collide_kind ours = kind == GEOMETRY_LINE ? COLLIDE_POLYLINE : COLLIDE_POLYGON;
    APPEND(in->memory, *parts,
           (shape_input){.spec = rings.count ? spec_of_rings(ours, rings.items, rings.count)
                                             : collide_spec_point(point.x, point.y)});
}

static void read_geometry(task *in, const cJSON *geometry, shape_list *parts) {
    if (json_require(in, geometry, cJSON_Object | cJSON_NULL, "a geometry")->type == cJSON_NULL)
        return;
    const geometry_type *type = geometry_type_named(slice_of(member_text(geometry, "type")));
    if (!type || type->is_only_wkt)
        json_expected(in, member(in, geometry, "type"), "a GeoJSON geometry type");
    const cJSON *list = member_list(in, geometry, type->kind == GEOMETRY_ANY ? "geometries" : "coordinates");
    if (!type->is_multi)
        read_part(in, list, type->kind, parts);
    FOR_EACH (element, type->is_multi ? list : NULL)
        if (type->kind == GEOMETRY_ANY)
            read_geometry(in, element, parts);
        else
            read_part(in, element, type->kind, parts);
}

/* Many writers leave the id among the properties. There it is just data, so one too large for a numeric id is
 * no fault: its digits become a string. GeoJSON's drafts had a `crs` on any object, and PostGIS still writes
 * one. */
static void read_members(task *in, const keyed_record *object, shape_input *shape) {
    const cJSON *properties = keyed_member(object, KEY_PROPERTIES), *grow = keyed_member(object, KEY_GROW);
    const cJSON *crs = keyed_member(object, KEY_CRS);
    shape->keys = cJSON_IsObject(properties) ? without_ignored(in, properties) : NULL;
    shape->id = json_id(in, keyed_member(object, KEY_ID));
    const cJSON *inner = shape->id.text ? NULL : json_member(shape->keys, "id");
    if (inner && inner->type & (cJSON_String | cJSON_Number))
        shape->id = (ident){json_spelling(in->memory, inner).text,
                            inner->type == cJSON_Number && fabs(inner->valuedouble) < 0x1p53};
    if (object->present & KEY_RANGE(KEY_ANGLE, KEY_SPIN))
        refuse_unapplied(in, object->object, KEY_RANGE(KEY_ANGLE, KEY_SPIN), GEOJSON_POSE_ADVICE);
    shape->grow = grow ? json_number(in, grow) : 0;
    shape->space = crs_read(in, crs ? crs : json_member(keyed_member(object, KEY_GEOMETRY), "crs"), NULL);
}

static void read_feature(task *in, const cJSON *feature, shape_input *whole, shape_list *parts) {
    if (json_require(in, feature, cJSON_Object | cJSON_NULL, "a feature")->type == cJSON_NULL)
        return;
    keyed_record keyed;
    keyed_sort(in, feature, &keyed);
    read_members(in, &keyed, whole);
    if (json_member(keyed.object, "geometry") || member_is(feature, "type", "Feature")) {
        read_geometry(in, member(in, keyed.object, "geometry"), parts);
    } else if (member_is(feature, "type", "FeatureCollection")) {
        whole->space = key_is_in(KEY_CRS, keyed.present) ? whole->space : &space_of_geojson;
        FOR_EACH (element, member_list(in, feature, "features"))
            read_feature(in, element, &(shape_input){0}, parts);
    } else {
        read_geometry(in, feature, parts);
    }
}

void shape_read_geojson(task *in, const cJSON *value, shape_input *shape) {
    shape_list parts = {0};
    *shape = (shape_input){0};
    read_feature(in, value, shape, &parts);
    shape->spec = shape_of_parts(parts.items, parts.count).spec;
    shape->parts = parts.items;
    shape->part_count = parts.count == 1 ? 0 : parts.count;
    shape->is_multi = parts.count != 1 && shape->grow == 0;
}
