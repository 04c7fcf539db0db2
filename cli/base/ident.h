/* The id of a pair or a shape, kept as the text to echo. */
#ifndef CLI_BASE_IDENT_H
#define CLI_BASE_IDENT_H

#include <stdbool.h>

typedef struct ident {
    const char *text; /* valid UTF-8, unquoted; NULL if there is no id */
    bool is_number;
} ident;

#endif
