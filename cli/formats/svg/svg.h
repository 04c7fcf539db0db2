/* An SVG drawing as a scene: a shape for each element that is painted, or under --cut for each part. */
#ifndef CLI_FORMATS_SVG_SVG_H
#define CLI_FORMATS_SVG_SVG_H

#include "formats/scene_source.h"
#include "records/xml.h"

void format_read_svg(scene_source *source, const xml_element *root);

#endif
