/* Writes strings, ids and cJSON trees as compact JSON. Numbers read back exactly. */
#ifndef CLI_OUTPUT_JSON_OUT_H
#define CLI_OUTPUT_JSON_OUT_H

#include <cJSON.h>

#include "base/buffer.h"
#include "base/ident.h"

/* Quoted, and with every control character escaped. A byte that is not UTF-8 becomes U+FFFD. */
void json_write_string(buffer *out, const char *text);

void json_write_id(buffer *out, ident id);
void json_write_value(buffer *out, const cJSON *value);

#endif
