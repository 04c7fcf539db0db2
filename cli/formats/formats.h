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

bool format_is_coco(const record_form *form);
void format_read_coco(scene_source *source, const cJSON *object);

/* An element of `annotations`, which may be any value. It also gets `image_keys`, unless that is NULL. */
void format_read_annotation(scene_source *source, const cJSON *annotation, const cJSON *image_keys,
                            const json_step *path);

void format_read_tiled_xml(scene_source *source, const xml_element *root);

#endif
