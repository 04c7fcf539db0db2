/* GeoJSON as a scene. A feature is one object, whatever number of parts it has, and a bad part loses no
 * other. */
#include "formats/formats.h"
#include "records/json.h"
#include "shape/shape_geojson.h"

typedef struct scene_walk {
    geojson_walk walk; /* first, so that its functions can find the rest */
    scene_source *source;
} scene_walk;

static void add_part(geojson_walk *walk, const collide_spec *part, const cJSON *coordinates,
                     const json_step *path) {
    source_add(((scene_walk *)walk)->source, &(shape_input){.spec = *part, .id = walk->id}, coordinates,
               path);
}

static bool refuse_part(geojson_walk *walk, const json_step *path) {
    source_refuse(((scene_walk *)walk)->source, walk->id, path);
    return true;
}

void format_read_feature(scene_source *source, const cJSON *feature, const json_step *path) {
    source->objects++;
    scene_item *before = source->last;
    scene_walk into = {{&source->in, add_part, refuse_part, {0}}, source};
    geojson_walk_feature(&into.walk, feature, path);

    const cJSON *properties = json_member(feature, "properties");
    scene_item *first = before ? before->next : source->first;
    size_t part = 0;
    for (scene_item *item = first; item; item = item->next) {
        item->input.keys = cJSON_IsObject(properties) ? properties : NULL;
        item->part = first->next ? ++part : 0;
    }
}

void format_read_geojson(scene_source *source, const cJSON *object) {
    if (!member_is(object, "type", "FeatureCollection")) {
        format_read_feature(source, object, NULL);
        return;
    }
    const cJSON *feature;
    if (!member_list(object, "features", &feature, &source->in.why))
        source_refuse_stray(source, NULL);
    for (json_step path = {NULL, "features", 0}; feature; feature = feature->next, path.index++)
        format_read_feature(source, feature, &path);
}
