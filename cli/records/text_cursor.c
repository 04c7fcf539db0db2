#include "records/text_cursor.h"

outcome cursor_pass(text_cursor *cursor, size_t bytes) {
    const char *at = cursor_rest(cursor).start, *end = at + bytes;
    cursor_advance(cursor, bytes);
    while ((at = memchr(at, '\n', (size_t)(end - at)))) {
        cursor->line++;
        cursor->column = (size_t)(end - ++at);
    }
    return MOVED_ON;
}

size_t bare_word_length(slice rest, size_t known, const char *enders) {
    while (known < slice_length(rest) && !(rest.start[known] && strchr(enders, rest.start[known])))
        known++;
    return known;
}

outcome cursor_refuse(text_cursor *cursor, record *next, record_kind kind, const problem *why) {
    buffer_clear(&cursor->made);
    problem_write(&cursor->made, why);
    *next = (record){.kind = kind,
                     .text = slice_of(buffer_text(&cursor->made)),
                     .where = {cursor->name, cursor->line + why->lines_down}};
    return FOUND;
}
