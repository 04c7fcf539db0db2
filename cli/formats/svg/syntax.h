/* The pieces that CSS is written in. Each `take` function cuts one off the front of `rest`. */
#ifndef CLI_FORMATS_SVG_SYNTAX_H
#define CLI_FORMATS_SVG_SYNTAX_H

#include "base/text.h"

/* The next of the words that blanks separate; it is empty at the end. */
slice take_word(slice *rest);

/* Letters, digits, hyphens and underscores; it may be empty. */
slice take_name(slice *rest);

/* What stands before the first of `stops` outside quotes and brackets, trimmed. It takes that stop too. */
slice take_until(slice *rest, const char *stops);

/* `name(arguments)`. False, and nothing is taken, if `rest` starts otherwise. */
bool take_call(slice *rest, slice *name, slice *arguments);

/* What is inside `url(...)`. */
bool take_url(slice *rest, slice *address);

slice unquoted(slice text);

/* Which of the words of `list` it is, in any letter case; or -1. */
int place_among(slice text, const char *list);

static inline bool slices_equal(slice a, slice b) {
    return slice_length(a) == slice_length(b) &&
           (a.start == a.end || memcmp(a.start, b.start, slice_length(a)) == 0);
}

#endif
