/* The readers of level editors' files, beside format_read_tiled. */
#ifndef CLI_FORMATS_LEVELS_H
#define CLI_FORMATS_LEVELS_H

#include "formats/scene_source.h"
#include "input/xml.h"

void format_read_tiled_xml(scene_source *source, const xml_element *root);

/* A project, or one of its levels in a file of its own. */
bool format_is_ldtk(const cJSON *object);
void format_read_ldtk(scene_source *source, const cJSON *object);

#endif
