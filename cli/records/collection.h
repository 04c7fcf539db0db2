/* Cuts a GeoJSON feature collection or a COCO file into the elements of its list of shapes, so that no more
 * than one of them is held. The other members are checked and dropped in the same way. */
#ifndef CLI_RECORDS_COLLECTION_H
#define CLI_RECORDS_COLLECTION_H

#include "records/text_cursor.h"

/* What a JSON object is, by its start. `is_whole` says that `head` is all of it, and balanced. */
collection_kind collection_kind_of(slice head, bool is_whole);

typedef enum collection_state {
    BEFORE_KEY,
    BEFORE_COLON,
    BEFORE_VALUE, /* of a member, or an element of a member's list */
    IN_KEY,
    IN_BRACKETS_OR_QUOTES,
    IN_BARE_WORD,
    AFTER_VALUE,
    LOST, /* after unbalanced text, until something is recognised again */
    COLLECTION_CLOSED,
    COLLECTION_CUT_OFF,
} collection_state;

typedef struct collection {
    collection_kind kind;
    collection_state state;
    size_t margin; /* the column of its opening brace */
    excerpt key;   /* of the current member */
    bool in_list, in_shapes, has_shapes, is_first;
    size_t index;       /* in the list */
    size_t last_line;   /* of `last` */
    char last;          /* LOST: the latest character, blanks aside */
    uint64_t rescanned; /* bytes that broken values have taken for their own */
    json_scan scan;
} collection;

/* The cursor is at the opening brace. */
void collection_start(collection *reader, collection_kind kind, text_cursor *cursor);

/* Until the state is COLLECTION_CLOSED or COLLECTION_CUT_OFF. */
outcome collection_step(collection *reader, text_cursor *cursor, record *next);

#endif
