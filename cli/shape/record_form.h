/* Tells by its keys how a record gives its shape. */
#ifndef CLI_SHAPE_RECORD_FORM_H
#define CLI_SHAPE_RECORD_FORM_H

#include "shape/keyed.h"

typedef enum form_kind {
    FORM_UNKNOWN,
    FORM_GIVEN, /* only --as gives it a type */
    FORM_LAYOUT,
    FORM_GEOMETRY, /* one of its values is a shape */
    FORM_TYPED,
    FORM_GEOJSON,
} form_kind;

typedef struct record_form {
    form_kind kind;
    const shape_type *type;   /* that it names, or else that of --as; or NULL */
    const key_layout *layout; /* or NULL */
    keyed_record keyed;       /* its KEY_GEOMETRY is the value that is the shape */
} record_form;

void record_form_find(const reading *in, const cJSON *object, record_form *form);

/* Whether its shape is a geometry, or a longitude and a latitude. */
static inline bool form_is_geographic(const record_form *form) {
    return form->kind == FORM_GEOMETRY || (form->kind == FORM_LAYOUT && form->layout->keys[0] == KEY_LON);
}

/* Refuses a layout if other keys suggest another shape. */
bool record_form_check_layout(reading *in, const record_form *form);

/* Says why a record is of FORM_UNKNOWN. */
bool record_form_refuse(reading *in, const record_form *form);

/* Whether text is written as a shape that names its type: `{...`, a known type and a colon, or WKT. */
bool shape_is_text(slice text);

static inline bool value_is_blank(const cJSON *value) {
    return !value || cJSON_IsNull(value) ||
           (cJSON_IsString(value) && !value->valuestring[strspn(value->valuestring, " \t")]);
}

#endif
