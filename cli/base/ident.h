/* The id of a pair or a shape, or the value of one of its keys, kept as the text to echo. */
#ifndef CLI_BASE_IDENT_H
#define CLI_BASE_IDENT_H

#include <stdbool.h>

#include "base/arena.h"

typedef struct ident {
    const char *text; /* valid UTF-8, unquoted; NULL if there is none */
    bool is_number;   /* or, of a key's value, any other JSON but a string */
} ident;

ident ident_copy(arena *memory, ident id);

typedef struct position_text {
    char digits[24];
} position_text;

/* What answers call a shape: its id, or else its position, which is spelt into `spelt`. */
ident id_or_position(ident id, size_t position, position_text *spelt);

#endif
