/* Formats that are recognised only to be refused by name, so that none is taken for one that is read. */
#ifndef CLI_FORMATS_UNREAD_H
#define CLI_FORMATS_UNREAD_H

#include "formats/scene_source.h"

bool format_is_unread(const cJSON *object);
void format_refuse_unread(scene_source *source, const cJSON *object);

/* Says what an XML file with this root element seems to be. */
void unread_explain_xml(const char *root, problem *why);

#endif
