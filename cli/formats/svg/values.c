#include "formats/svg/values.h"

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

/* A number as written, with its unit in lower case. */
typedef struct quantity {
    double number;
    word unit;
} quantity;

void svg_expected(const length_basis *basis, slice text, const char *wanted) {
    refuse(basis->in, place_of_key(basis), "must be %s, found \"%s\"", wanted, SHOWN(text));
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

/* `kind` is n for a factor, a for an angle, and else that of a length: x, y, or d along the diagonal. NaN if
 * the size of the unit is not known, and infinite if it is no such unit. */
static double convert(quantity value, char kind, const length_basis *basis) {
    collide_vec size = basis->viewport;
    double whole = kind == 'x'   ? size.x
                   : kind == 'y' ? size.y
                   : kind == 'd' ? hypot(size.x, size.y) / sqrt(2)
                                 : 1;
    const double times[] = {
        1, whole, 1,  96, 96, 96, 4, 16, 96, basis->font_size, basis->font_size, basis->root_font_size,
        1, 180,   90, 360};
    static const double over[] = {1,     100, 1, 25.4, 2.54, 1,    3,   1,
                                  101.6, 1,   2, 1,    1,    M_PI, 100, 1}; /* apart, so that 25.4mm is 96 */
    enum {
        PERCENT = 1,
        FIRST_ANGLE = 12
    };
    /* The list starts with the empty unit. */
    int unit = place_among(slice_of(value.unit.text), " % px mm cm in pt pc q em ex rem deg rad grad turn");
    bool fits = unit == 0 || (kind == 'a' ? unit >= FIRST_ANGLE
                                          : unit > 0 && unit < (kind == 'n' ? PERCENT + 1 : FIRST_ANGLE));
    return fits ? value.number / over[unit] * times[unit] : INFINITY;
}

static double converted(quantity value, char kind, const length_basis *basis) {
    double number = convert(value, kind, basis);
    if (!isfinite(number))
        refuse(basis->in, place_of_key(basis),
               isnan(number) ? "the size that \"%s\" refers to is not known; for %% the root needs a viewBox"
                             : "cannot use the unit \"%s\" here",
               value.unit.text);
    return number;
}

double svg_length_or_nan(slice text, const length_basis *basis, length_axis axis) {
    quantity value;
    double length =
        take_quantity(&text, &value) && text.start == text.end ? convert(value, "xyd"[axis], basis) : NAN;
    return isfinite(length) ? length : NAN;
}

double svg_take_length(slice *rest, const length_basis *basis, length_axis axis) {
    quantity value;
    if (!take_quantity(rest, &value))
        svg_expected(basis, *rest, "a length");
    return converted(value, "xyd"[axis], basis);
}

double svg_length(slice text, const length_basis *basis, length_axis axis) {
    slice rest = text;
    double length = svg_take_length(&rest, basis, axis);
    if (rest.start < rest.end)
        svg_expected(basis, text, "a length");
    return length;
}

double svg_millimetres(slice text, bool *is_measured) {
    static const double sizes[] = {1, 10, 25.4};
    double pixels = svg_length_or_nan(text, &(length_basis){.viewport = {NAN, NAN}, NAN, NAN}, ALONG_X);
    quantity value;
    int unit =
        pixels > 0 && take_quantity(&text, &value) ? place_among(slice_of(value.unit.text), "mm cm in") : -1;
    *is_measured |= unit >= 0;
    return unit >= 0 ? value.number * sizes[unit] : pixels > 0 ? pixels * MILLIMETRES_PER_PIXEL : NAN;
}

/* ---- Transforms ---- */

static double slope_of(double degrees) {
    collide_affine turn = collide_affine_rotation(degrees, (collide_vec){0, 0});
    return turn.b / turn.a;
}

/* The arguments after the required ones come all together, or not at all. */
collide_affine svg_transform_function(slice name, slice arguments, const length_basis *basis) {
    static const char *const kinds[] = {"xy", "x", "y", "nn",  "n",      "n",
                                        "aa", "a", "a", "axy", "nnnnnn", "xyx"};
    enum {
        TRANSLATE,
        SCALE = 3,
        SKEW = 6,
        ROTATE = 9,
        MATRIX,
        TRANSLATE_3D
    }; /* each of the first three is followed by its forms for x and for y */
    int function = place_among(
        name,
        "translate translateX translateY scale scaleX scaleY skew skewX skewY rotate matrix translate3d");
    if (function < 0)
        svg_expected(basis, name, "a matrix, translate, scale, rotate, skewX or skewY");
    int family = function < ROTATE ? function - function % 3 : function;
    double v[6] = {family == SCALE, family == SCALE};
    size_t count = 0, most = strlen(kinds[function]), first = function < ROTATE && function % 3 == 2;
    slice rest = arguments;
    for (quantity value; count < most && take_quantity(&rest, &value); count++)
        v[first + count] = converted(value, kinds[function][count], basis);
    if ((count != most && (count != 1 || function > ROTATE)) || rest.start < rest.end)
        refuse(basis->in, place_of_key(basis), "wrong arguments in \"%s(%s)\"", SHOWN(name),
               SHOWN(arguments));
    if (family == SCALE || family == SKEW)
        return family == SCALE ? (collide_affine){v[0], 0, 0, v[count == most], 0, 0}
                               : (collide_affine){1, slope_of(v[1]), slope_of(v[0]), 1, 0, 0};
    return family == ROTATE   ? collide_affine_rotation(v[0], (collide_vec){v[1], v[2]})
           : family == MATRIX ? (collide_affine){v[0], v[1], v[2], v[3], v[4], v[5]}
                              : translation((collide_vec){v[0], v[1]});
}

collide_affine svg_transform(slice text, const length_basis *basis) {
    collide_affine map = IDENTITY_MAP;
    for (slice rest = slice_trim(text), name, arguments; rest.start < rest.end;
         slice_take_mark(&rest, ','), rest = slice_trim(rest)) {
        if (!take_call(&rest, &name, &arguments))
            svg_expected(basis, rest, "a function with its arguments");
        map = collide_affine_compose(map, svg_transform_function(name, arguments, basis));
    }
    return map;
}

static double read_offset(slice text, const length_basis *basis, length_axis axis) {
    static const char *const shares[] = {"0",    "0",   "100%",
                                         "100%", "50%", "50%"}; /* the fifth is for no word */
    int keyword = place_among(text, "left top right bottom  center");
    return svg_length(keyword < 0 ? text : slice_of(shares[keyword]), basis, axis);
}

collide_vec svg_transform_origin(slice text, const length_basis *basis) {
    slice x = take_word(&text), y = take_word(&text);
    bool is_swapped = place_among(x, "top bottom") >= 0 || place_among(y, "left right") >= 0;
    return (collide_vec){read_offset(is_swapped ? y : x, basis, ALONG_X),
                         read_offset(is_swapped ? x : y, basis, ALONG_Y)};
}
