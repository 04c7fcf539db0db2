#include "formats/unread.h"

#include "records/file_marks.h"
#include "records/json.h"

/* An object is of the format if it has this type, or none where that is "", and these keys. */
static const struct {
    const char *type, *keys[2], *name, *advice;
} unread_json[] = {
    {"Topology", {NULL}, "TopoJSON", "; convert it to GeoJSON, as with topo2geo"},
    {"CityJSON", {NULL}, "CityJSON", ""},
    {"excalidraw", {NULL}, "an Excalidraw drawing", "; export it as SVG"},
    {"world", {"maps"}, "a Tiled world", "; give one of its maps"},
    {"", {"geometryType", "features"}, "Esri JSON", TO_GEOJSON},
    {"", {"osm3s", "elements"}, "OpenStreetMap JSON", "; convert it to GeoJSON, as with osmtogeojson"},
    {"", {"imagePath", "shapes"}, "a Labelme file", "; convert it to COCO"},
    {"", {"ogmoVersion", "layers"}, "an Ogmo level", ""},
    {"", {"asset", "meshes"}, "a glTF model", ""},
    {"", {"fr", "layers"}, "a Lottie animation", ""},
    {"", {"frames", "meta"}, "a sprite sheet's data", ""},
};

static const struct {
    const char *root, *name, *advice;
} unread_xml[] = {
    {"html", "an HTML page", ""},
    {"kml", "KML", TO_GEOJSON},
    {"gpx", "GPX", TO_GEOJSON},
    {"osm", "OpenStreetMap XML", TO_GEOJSON},
    {"FeatureCollection", "GML", TO_GEOJSON},
    {"annotation", "a Pascal VOC annotation", "; convert it to COCO"},
    {"annotations", "CVAT's XML", "; export it as COCO"},
    {"Workbook", "a spreadsheet", "; save it as CSV"},
    {"mxfile", "a draw.io diagram", "; export it as SVG"},
};

static void explain(const char *name, const char *advice, problem *why) {
    problem_set(why, "this seems to be %s, which is not read%s", name, advice);
}

static size_t json_format_of(const cJSON *object) {
    const char *type = member_text(object, "type");
    size_t i = 0;
    for (; i < COUNT_OF(unread_json); i++) {
        const char *const *keys = unread_json[i].keys;
        if (strcmp(type, unread_json[i].type) == 0 &&
            (!keys[0] || cJSON_GetObjectItemCaseSensitive(object, keys[0])) &&
            (!keys[1] || cJSON_GetObjectItemCaseSensitive(object, keys[1])))
            break;
    }
    return i;
}

bool format_is_unread(const cJSON *object) {
    return json_format_of(object) < COUNT_OF(unread_json) || json_member(object, "bbox");
}

void format_refuse_unread(scene_source *source, const cJSON *object) {
    size_t i = json_format_of(object);
    if (i < COUNT_OF(unread_json))
        explain(unread_json[i].name, unread_json[i].advice, &source->in.why);
    else
        problem_set(&source->in.why,
                    "this has a \"bbox\" but is not plainly COCO, so that may be two corners and "
                    "is not read; if it is [x, y, width, height], add an \"image_id\"");
    source->objects++;
    ident id = {0};
    problem ignored;
    member_id(object, source->in.memory, &id, &ignored);
    source_refuse(source, id, NULL);
}

void unread_explain_xml(const char *root, problem *why) {
    const char *prefix_end = strrchr(root, ':');
    problem_set(why, "this is XML with the root <%s>, which is not read: only Tiled and SVG are",
                excerpt_of(slice_of(root)).text);
    for (size_t i = 0; i < COUNT_OF(unread_xml); i++)
        if (names_equal(prefix_end ? prefix_end + 1 : root, unread_xml[i].root))
            explain(unread_xml[i].name, unread_xml[i].advice, why);
}
