/* The scene formats. Each is recognised from the content of one record. */
#ifndef CLI_FORMATS_FORMATS_H
#define CLI_FORMATS_FORMATS_H

#include "source/source.h"

/* Adds the record's shapes to the source, and reports its faults. */
void formats_read_record(scene_source *source, const record *from);

/* Each reader takes a JSON object, which it need not have recognised. It reports the faults of the objects
 * in it, and refuses what it cannot read at all. */

bool format_is_tiled(const cJSON *object);
void format_read_tiled(scene_source *source, const cJSON *object);

/* XML is turned into the form of JSON, so one reader serves both. A bad value is passed on as text, for the
 * reader to refuse. Most numbers stay text too, and so does a layer's CSV. */
const cJSON *tiled_from_xml(task *in, const cJSON *parent, const xml_element *root);

/* A project, or one of its levels in a file of its own. */
bool format_is_ldtk(const cJSON *object);
void format_read_ldtk(scene_source *source, const cJSON *object);

bool format_is_coco(const record_form *form);
void format_read_coco(scene_source *source, const cJSON *object);

/* An element of `annotations`, which may be any value. It also gets the keys of `image`, if any. */
void coco_read_annotation(task *in, const cJSON *annotation, const cJSON *image, shape_input *shape);

/* Adds polygons that cover just the set pixels of a run-length mask, each of which is a unit square. */
void coco_read_mask(task *in, const cJSON *encoded, shape_list *parts);

/* A shape for each element that is painted, or under --cut for each part. */
void format_read_svg(scene_source *source, const xml_element *root);

#endif
