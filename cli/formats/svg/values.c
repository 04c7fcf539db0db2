#include "formats/svg/values.h"

#include <math.h>
#include <strings.h>

#include "base/decimal.h"

slice take_word(slice *rest) {
    *rest = slice_trim(*rest);
    const char *start = rest->start;
    while (rest->start < rest->end && !is_blank(*rest->start))
        rest->start++;
    return (slice){start, rest->start};
}

slice take_name(slice *rest) {
    const char *start = rest->start, *at = start;
    while (at < rest->end &&
           (is_letter(*at) || is_digit(*at) || *at == '-' || *at == '_' || (unsigned char)*at >= 0x80))
        at++;
    rest->start = at;
    return (slice){start, at};
}

slice take_until(slice *rest, const char *stops) {
    const char *start = rest->start, *at = start;
    size_t depth = 0;
    for (char quote = 0; at < rest->end && (quote || depth > 0 || is_letter(*at) || !strchr(stops, *at));
         at++) {
        if (*at == '\\' && at + 1 < rest->end)
            at++;
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? 0 : *at);
        else if (!quote && (*at == '(' || *at == '[' || *at == '{'))
            depth++;
        else if (!quote && depth > 0 && (*at == ')' || *at == ']' || *at == '}'))
            depth--;
    }
    rest->start = at < rest->end ? at + 1 : at;
    return slice_trim((slice){start, at});
}

bool take_call(slice *rest, slice *name, slice *arguments) {
    slice text = *rest;
    *name = take_name(&text);
    text = slice_trim_start(text);
    if (!slice_starts_with(text, "("))
        return false;
    text.start++;
    *arguments = take_until(&text, ")");
    *rest = text;
    return true;
}

bool take_url(slice *rest, slice *address) {
    slice name, text = *rest;
    if (!take_call(&text, &name, address) || !slice_is_name(name, "url"))
        return false;
    *address = slice_trim(unquoted(*address));
    *rest = slice_trim(text);
    return true;
}

slice unquoted(slice text) {
    bool is_quoted =
        slice_length(text) >= 2 && (*text.start == '"' || *text.start == '\'') && text.end[-1] == *text.start;
    return is_quoted ? (slice){text.start + 1, text.end - 1} : text;
}

int place_among(slice text, const char *list) {
    for (int index = 0; *list; index++) {
        size_t length = strcspn(list, " ");
        if (length == slice_length(text) && strncasecmp(list, text.start, length) == 0)
            return index;
        list += length + (list[length] == ' ');
    }
    return -1;
}

/* ---- Numbers ---- */

/* A number as written, with its unit in lower case. */
typedef struct quantity {
    double number;
    word unit;
} quantity;

/* A unit is `times / over` of the base unit. The two stay apart so that 25.4mm is 96. */
typedef struct unit {
    word name;
    double times, over;
} unit;

bool svg_expected(slice text, const char *wanted, problem *why) {
    return problem_set(why, "must be %s, found \"%s\"", wanted, excerpt_of(text).text);
}

static bool take_quantity(slice *rest, quantity *value) {
    slice text = slice_trim(*rest);
    text.start = decimal_scan(text, &value->number);
    if (!text.start || !isfinite(value->number))
        return false;
    slice letters = {text.start, text.start};
    while (text.start < text.end && (is_letter(*text.start) || *text.start == '%'))
        letters.end = ++text.start;
    value->unit = word_of(letters);
    if (slice_length(letters) > 0 && !value->unit.text[0])
        return false;
    slice_take_mark(&text, ',');
    *rest = slice_trim(text);
    return true;
}

bool svg_take_number(slice *rest, double *number) {
    slice after = *rest;
    quantity value;
    if (!take_quantity(&after, &value) || value.unit.text[0])
        return false;
    *rest = after;
    *number = value.number;
    return true;
}

static bool convert(quantity value, const unit *units, size_t count, double *result, problem *why) {
    for (size_t i = 0; i < count; i++) {
        if (!words_equal(&value.unit, &units[i].name))
            continue;
        *result = value.number / units[i].over * units[i].times;
        return !isnan(*result) ||
               problem_set(why,
                           "the size that \"%s\" refers to is not known; for %% the root needs a viewBox",
                           value.unit.text);
    }
    return problem_set(why, "cannot use the unit \"%s\" here", value.unit.text);
}

static bool to_length(quantity value, const length_basis *basis, length_axis axis, double *length,
                      problem *why) {
    collide_vec size = basis->viewport;
    double whole = axis == ALONG_X ? size.x : axis == ALONG_Y ? size.y : hypot(size.x, size.y) / sqrt(2);
    const unit units[] = {
        {{""}, 1, 1},
        {{"px"}, 1, 1},
        {{"%"}, whole, 100},
        {{"mm"}, 96, 25.4},
        {{"cm"}, 96, 2.54},
        {{"in"}, 96, 1},
        {{"pt"}, 4, 3},
        {{"pc"}, 16, 1},
        {{"q"}, 96, 101.6},
        {{"em"}, basis->font_size, 1},
        {{"ex"}, basis->font_size, 2},
        {{"rem"}, basis->root_font_size, 1},
    };
    return convert(value, units, COUNT_OF(units), length, why);
}

bool svg_read_length(slice text, const length_basis *basis, length_axis axis, double *length, problem *why) {
    slice rest = text;
    quantity value;
    if (!take_quantity(&rest, &value) || slice_length(rest) > 0)
        return svg_expected(text, "a length", why);
    return to_length(value, basis, axis, length, why);
}

bool svg_take_length(slice *rest, const length_basis *basis, length_axis axis, double *length, problem *why) {
    quantity value;
    return take_quantity(rest, &value) ? to_length(value, basis, axis, length, why)
                                       : svg_expected(*rest, "a length", why);
}

double svg_millimetres(slice text, bool *is_measured) {
    static const unit measured[] = {{{"mm"}, 1, 1}, {{"cm"}, 10, 1}, {{"in"}, 25.4, 1}};
    quantity value;
    double size = NAN;
    problem ignored;
    if (!take_quantity(&text, &value) || slice_length(text) > 0 || value.number <= 0)
        return NAN;
    if (convert(value, measured, COUNT_OF(measured), &size, &ignored))
        *is_measured = true;
    else if (to_length(value, &(length_basis){{NAN, NAN}, NAN, NAN}, ALONG_X, &size, &ignored))
        size *= MILLIMETRES_PER_PIXEL;
    return size;
}

/* ---- Transforms ---- */

enum {
    MAX_ARGUMENTS = 6
};

typedef enum function_kind {
    MATRIX,
    TRANSLATE,
    SCALE,
    ROTATE,
    SKEW,
} function_kind;

typedef struct function {
    const char *name;
    const char *arguments; /* a letter for each: n is a number, a an angle, x and y are lengths */
    function_kind kind;
    unsigned required; /* the rest come all together, or not at all */
    bool is_for_y;     /* its one argument takes the second place */
} function;

static const function functions[] = {
    {"matrix", "nnnnnn", MATRIX, 6, false},
    {"translate", "xy", TRANSLATE, 1, false},
    {"translatex", "x", TRANSLATE, 1, false},
    {"translatey", "y", TRANSLATE, 1, true},
    {"translate3d", "xyx", TRANSLATE, 3, false},
    {"scale", "nn", SCALE, 1, false},
    {"scalex", "n", SCALE, 1, false},
    {"scaley", "n", SCALE, 1, true},
    {"rotate", "axy", ROTATE, 1, false},
    {"skew", "aa", SKEW, 1, false},
    {"skewx", "a", SKEW, 1, false},
    {"skewy", "a", SKEW, 1, true},
};

static bool to_argument(quantity value, char kind, const length_basis *basis, double *number, problem *why) {
    static const unit angles[] = {
        {{""}, 1, 1}, {{"deg"}, 1, 1}, {{"rad"}, 180, M_PI}, {{"grad"}, 90, 100}, {{"turn"}, 360, 1}};
    static const unit factors[] = {{{""}, 1, 1}, {{"%"}, 1, 100}};
    if (kind == 'x' || kind == 'y')
        return to_length(value, basis, kind == 'x' ? ALONG_X : ALONG_Y, number, why);
    return kind == 'a' ? convert(value, angles, COUNT_OF(angles), number, why)
                       : convert(value, factors, COUNT_OF(factors), number, why);
}

static double slope_of(double degrees) {
    collide_affine turn = collide_affine_rotation(degrees, (collide_vec){0, 0});
    return turn.b / turn.a;
}

static collide_affine map_of(function_kind kind, const double *v) {
    switch (kind) {
    case TRANSLATE:
        return translation((collide_vec){v[0], v[1]});
    case SCALE:
        return (collide_affine){v[0], 0, 0, v[1], 0, 0};
    case ROTATE:
        return collide_affine_rotation(v[0], (collide_vec){v[1], v[2]});
    case SKEW:
        return (collide_affine){1, slope_of(v[1]), slope_of(v[0]), 1, 0, 0};
    default:
        return (collide_affine){v[0], v[1], v[2], v[3], v[4], v[5]};
    }
}

bool svg_read_transform_function(slice name, slice arguments, const length_basis *basis, collide_affine *map,
                                 problem *why) {
    const function *known = functions;
    while (known < functions + COUNT_OF(functions) && !slice_is_name(name, known->name))
        known++;
    if (known == functions + COUNT_OF(functions))
        return svg_expected(name, "a matrix, translate, scale, rotate, skewX or skewY", why);
    double neutral = known->kind == SCALE, values[MAX_ARGUMENTS] = {neutral, neutral};
    size_t count = 0, most = strlen(known->arguments);
    slice rest = arguments;
    for (quantity value; count < most && take_quantity(&rest, &value); count++)
        if (!to_argument(value, known->arguments[count], basis, &values[count + known->is_for_y], why))
            return false;
    if ((count != known->required && count != most) || slice_length(rest) > 0)
        return problem_set(why, "wrong arguments in \"%s(%s)\"", known->name, excerpt_of(arguments).text);
    if (known->kind == SCALE && count < most)
        values[1] = values[0];
    *map = map_of(known->kind, values);
    return true;
}

bool svg_read_transform(slice text, const length_basis *basis, collide_affine *map, problem *why) {
    *map = IDENTITY_MAP;
    for (slice rest = slice_trim(text), name, arguments; slice_length(rest) > 0; rest = slice_trim(rest)) {
        collide_affine next = IDENTITY_MAP;
        if (!take_call(&rest, &name, &arguments))
            return svg_expected(rest, "a function with its arguments", why);
        if (!svg_read_transform_function(name, arguments, basis, &next, why))
            return false;
        *map = collide_affine_compose(*map, next);
        slice_take_mark(&rest, ',');
    }
    return true;
}

bool svg_read_transform_origin(slice text, const length_basis *basis, collide_vec *origin, problem *why) {
    static const char *const keywords[][2] = {
        {"left", "0"}, {"top", "0"}, {"center", "50%"}, {"right", "100%"}, {"bottom", "100%"}};
    slice x = take_word(&text), y = take_word(&text);
    y = slice_length(y) > 0 ? y : slice_of("center");
    bool is_swapped =
        slice_is(x, "top") || slice_is(x, "bottom") || slice_is(y, "left") || slice_is(y, "right");
    slice parts[] = {is_swapped ? y : x, is_swapped ? x : y};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (size_t k = 0; k < COUNT_OF(keywords); k++)
            parts[i] = slice_is(parts[i], keywords[k][0]) ? slice_of(keywords[k][1]) : parts[i];
    return svg_read_length(parts[0], basis, ALONG_X, &origin->x, why) &&
           svg_read_length(parts[1], basis, ALONG_Y, &origin->y, why);
}
