/* Turns Tiled's XML (.tmx, .tsx, .tx) into the form of its JSON, so that one reader serves both. */
#ifndef CLI_FORMATS_TILED_XML_H
#define CLI_FORMATS_TILED_XML_H

#include "records/reading.h"
#include "records/xml.h"

/* Never fails: a bad value is passed on as text, for the reader to refuse. Most numbers stay text too, which
 * it takes as well, and so does a layer's CSV. An element that might hold shapes but is unknown gets a
 * warning. */
const cJSON *tiled_from_xml(reading *in, const xml_element *root);

#endif
