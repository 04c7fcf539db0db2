#include "base/ident.h"

#include "base/decimal.h"

ident ident_copy(arena *memory, ident id) {
    id.text = id.text ? arena_text(memory, id.text, strlen(id.text)) : NULL;
    return id;
}

ident id_or_position(ident id, size_t position, position_text *spelt) {
    if (id.text)
        return id;
    char *end = spelt->digits + sizeof spelt->digits - 1;
    *end = '\0';
    return (ident){decimal_spell_before(end, position), true};
}
