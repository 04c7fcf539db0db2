/* The scene formats. Each is recognised from the content of one record. */
#ifndef CLI_FORMATS_FORMATS_H
#define CLI_FORMATS_FORMATS_H

#include "formats/scene_source.h"
#include "records/xml.h"

/* Adds the record's shapes to the source, and reports its faults. */
void formats_read_record(scene_source *source, const record *from);

/* Each reader takes a JSON object, which it need not have recognised. */

bool format_is_tiled(const cJSON *object);
void format_read_tiled(scene_source *source, const cJSON *object);

/* A project, or one of its levels in a file of its own. */
bool format_is_ldtk(const cJSON *object);
void format_read_ldtk(scene_source *source, const cJSON *object);

void format_read_geojson(scene_source *source, const cJSON *object);

bool format_has_coco_ids(const cJSON *object);
bool format_is_coco(const cJSON *object);
void format_read_coco(scene_source *source, const cJSON *object);

/* A page rect, a row of a table, or any other record whose keys tell its shape. */
void format_read_untyped(scene_source *source, const cJSON *object);

/* One element of a collection, which may be any value. `path` leads to it. */
void format_read_feature(scene_source *source, const cJSON *feature, const json_step *path);
void format_read_annotation(scene_source *source, const cJSON *annotation, const json_step *path);

void format_read_tiled_xml(scene_source *source, const xml_element *root);

#endif
