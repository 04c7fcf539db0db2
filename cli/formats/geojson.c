/* GeoJSON (RFC 7946), read as planar coordinates. A feature is one object, whatever number of parts it has.
 */
#include "formats/formats.h"
#include "input/members.h"
#include "input/shape_geojson.h"

static bool has_type(const cJSON *object, const char *name) {
    return names_equal(member_text(object, "type"), name);
}

/* An empty geometry, like a null one, has no shape. */
static void add_part(scene_source *source, const cJSON *coordinates, collide_kind kind, ident id,
                     const json_step *path) {
    shape_input shape = {.id = id};
    if (geojson_is_empty(coordinates))
        return;
    if (geojson_read_coordinates(&source->in, coordinates, kind, &shape.spec))
        source_add(source, &shape, coordinates, path);
    else
        source_refuse(source, id, path);
}

static void add_geometry(scene_source *source, const cJSON *geometry, ident id, const json_step *outer) {
    if (cJSON_IsNull(geometry))
        return;
    const geometry_type *type = geojson_type_of(geometry);
    bool is_collection = type && type->kind == COLLIDE_UNION;
    json_step path = {outer, geojson_contents_key(type), 0};
    const cJSON *element = NULL;
    if (!type)
        geojson_refuse_geometry(geometry, &source->in.why);
    if (!type || !member_list(geometry, path.key, &element, &source->in.why)) {
        source_refuse(source, id, outer);
    } else if (!type->is_multi) {
        path.index = NO_INDEX;
        add_part(source, json_member(geometry, path.key), type->kind, id, &path);
    } else {
        for (; element; element = element->next, path.index++)
            if (is_collection)
                add_geometry(source, element, id, &path);
            else
                add_part(source, element, type->kind, id, &path);
    }
}

/* Also takes a bare geometry. */
void format_read_feature(scene_source *source, const cJSON *feature, const json_step *path) {
    source->objects++;
    scene_item *before = source->last;
    const cJSON *geometry = json_member(feature, "geometry"),
                *properties = json_member(feature, "properties");
    ident id = {0};
    bool is_object = cJSON_IsObject(feature) || cJSON_IsNull(feature) ||
                     json_expected(feature, "a feature", &source->in.why);
    if (!is_object || !geojson_read_id(&source->in, feature, &id)) {
        source_refuse(source, id, path);
    } else if (geometry) {
        add_geometry(source, geometry, id, &(json_step){path, "geometry", NO_INDEX});
    } else if (has_type(feature, "Feature")) {
        json_refuse(feature, &source->in.why, "is missing");
        source_refuse(source, id, &(json_step){path, "geometry", NO_INDEX});
    } else {
        add_geometry(source, feature, id, path);
    }
    geojson_warn_of_pose(&source->in, feature);

    scene_item *first = before ? before->next : source->first;
    size_t part = 0;
    for (scene_item *item = first; item; item = item->next) {
        item->properties = cJSON_IsObject(properties) ? properties : NULL;
        item->part = first->next ? ++part : 0;
    }
}

void format_read_geojson(scene_source *source, const cJSON *object) {
    if (!has_type(object, "FeatureCollection")) {
        format_read_feature(source, object, NULL);
        return;
    }
    const cJSON *feature;
    if (!member_list(object, "features", &feature, &source->in.why))
        source_refuse_stray(source, NULL);
    for (json_step path = {NULL, "features", 0}; feature; feature = feature->next, path.index++)
        format_read_feature(source, feature, &path);
}
