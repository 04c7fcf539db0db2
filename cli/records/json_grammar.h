/* A recursive descent over the tokens of json_scan, to learn what cJSON does not tell: why and where a text
 * is wrong, and where values stand. */
#ifndef CLI_RECORDS_JSON_GRAMMAR_H
#define CLI_RECORDS_JSON_GRAMMAR_H

#include <cJSON.h>
#include <math.h>
#include <stdbool.h>

#include "base/arena.h"
#include "base/messages.h"
#include "base/text.h"

#define TOO_MANY_VERTICES "has more than the limit of 1,000,000 vertices"

/* False and the reason if the text is not strict JSON. `tree` is what cJSON made of it, or NULL; its values
 * get their lines and spellings. `id` gets the text of the outermost "id", if that stands before any fault.
 */
bool json_grammar_check(slice text, cJSON *tree, arena *memory, slice *id, problem *why);

/* The same for a text that is only checked. */
static inline bool json_check_text(slice text, problem *why) {
    slice id;
    return json_grammar_check(text, NULL, NULL, &id, why);
}

/* Whether a number may be printed again, and its double may have lost digits. */
static inline bool json_needs_spelling(const cJSON *number) {
    if (fabs(number->valuedouble) >= 0x1p53)
        return true;
    const char *key = number->string;
    return key && ((key[0] | 0x20) == 'i' || is_blank(key[0])) &&
           number->valuedouble != (double)(long long)number->valuedouble && names_equal(key, "id");
}

#endif
