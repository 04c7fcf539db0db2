#include "run/operands.h"

#include <unistd.h>

#include "shape/read.h"

/* A word, a colon and a number: a short form, even if its type is misspelt. */
static bool resembles_short_form(const char *operand) {
    size_t letters = 0;
    while (is_letter(operand[letters]))
        letters++;
    return letters > 0 && operand[letters] == ':' && strspn(operand + letters + 1, "+-.0123456789") > 0 &&
           strchr(operand, ',');
}

bool operand_is_shape(const char *operand) {
    return (shape_is_argument(operand) || resembles_short_form(operand)) && access(operand, F_OK) != 0;
}

size_t standard_inputs(text_list paths) {
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++)
        count += strcmp(paths.items[i], "-") == 0 || strcmp(paths.items[i], "@-") == 0;
    return count;
}

void require_one_standard_input(const options *given) {
    if (standard_inputs(given->operands) + standard_inputs(given->allow) > 1)
        fatal("only one of the inputs can be standard input");
}

const char *operand_title(const char *operand, const char *role) {
    const char *slash = strrchr(operand, '/');
    if (operand[0] != '@' && operand_is_shape(operand))
        return "argument";
    if (strcmp(operand, "-") == 0 || slice_starts_with(slice_of(operand), "/dev/"))
        return role;
    return slash ? slash + 1 : operand;
}
