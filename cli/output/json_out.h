/* Writes strings, ids and cJSON trees as compact JSON. Numbers read back exactly. */
#ifndef CLI_OUTPUT_JSON_OUT_H
#define CLI_OUTPUT_JSON_OUT_H

#include <cJSON.h>

#include "base/buffer.h"
#include "base/ident.h"
#include "collide.h"

/* Quoted, and with every control character escaped. A byte that is not UTF-8 becomes U+FFFD. */
void json_write_string(buffer *out, const char *text);

void json_write_id(buffer *out, ident id);
void json_write_value(buffer *out, const cJSON *value);

/* `"type":"rect","x":0,...` without braces, so that the caller can add an id and other keys. */
void json_write_spec_members(buffer *out, const collide_spec *spec);

#endif
