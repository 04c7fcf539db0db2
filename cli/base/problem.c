#include "base/problem.h"

#include <stdio.h>

#include "base/text.h"

bool problem_vset(problem *why, const char *format, va_list arguments) {
    vsnprintf(why->cause, sizeof why->cause, format, arguments);
    why->field[0] = '\0';
    why->lines_down = 0;
    why->was_reported = false;
    return false;
}

bool problem_set(problem *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_vset(why, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_set_status(problem *why, collide_status status) {
    return problem_set(why, "%s", collide_status_text(status));
}

/* A path that is too long keeps its outer end. */
static bool prepend(problem *why, const char *step) {
    char joined[2 * sizeof why->field];
    bool needs_dot = why->field[0] != '\0' && why->field[0] != '[';
    snprintf(joined, sizeof joined, "%s%s%s", step, needs_dot ? "." : "", why->field);
    copy_shortened(why->field, sizeof why->field, slice_of(joined));
    return false;
}

bool problem_in_key(problem *why, const char *key) {
    return key[0] != '\0' && prepend(why, excerpt_of(slice_of(key)).text);
}

bool problem_in_item(problem *why, size_t index) {
    char step[32];
    snprintf(step, sizeof step, "[%zu]", index);
    return prepend(why, step);
}

void problem_write(buffer *out, const problem *why) {
    buffer_printf(out, "%s%s%s", why->field, why->field[0] ? ": " : "", why->cause);
}
