/* SVG path data (SVG 1.1, section 8.3), reduced to the absolute commands M, L, C, A and Z. Every letter takes
 * a fixed row of arguments, which may repeat; what it leaves unsaid comes from the pen. */
#include "spec/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ARGUMENTS = 7,
    MOST_DIGITS = 780, /* a point halfway between two doubles has at most 768 significant ones */
    MOST_EXPONENT = 1000000000,
};

/* An argument is a coordinate x or y, a plain number n, or a flag f. */
typedef struct PathLetter {
    char letter;
    char arguments[MOST_ARGUMENTS + 1];
} PathLetter;

static const PathLetter path_letters[] = {
    {'M', "xy"},   {'L', "xy"},   {'H', "x"},  {'V', "y"},       {'C', "xyxyxy"},
    {'S', "xyxy"}, {'Q', "xyxy"}, {'T', "xy"}, {'A', "nnnffxy"}, {'Z', ""},
};

typedef struct PathParser {
    const char *data, *at, *end;
    collide_error *error;
    collide_path path;
    size_t capacity, vertices;
    collide_vec pen, subpath_start;
    collide_vec last_control; /* of the last curve, which S or T mirrors */
    char last_letter;
} PathParser;

/* NUL at the end. */
static char peek(const PathParser *parser) {
    return (char)(parser->at < parser->end ? *parser->at : '\0');
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool take(PathParser *parser, char wanted) {
    bool is_there = peek(parser) == wanted;
    parser->at += is_there;
    return is_there;
}

static void skip_blanks(PathParser *parser) {
    while (peek(parser) == ' ' || (peek(parser) >= '\t' && peek(parser) <= '\r'))
        parser->at++;
}

/* Returns whether it had a comma, which another argument must then follow. */
static bool skip_separator(PathParser *parser) {
    skip_blanks(parser);
    bool has_comma = take(parser, ',');
    skip_blanks(parser);
    return has_comma;
}

static size_t character_number(const PathParser *parser, const char *at) {
    return (size_t)(at - parser->data) + 1;
}

static collide_status expected(const PathParser *parser, const char *wanted) {
    char found[16] = "the end";
    unsigned char c = (unsigned char)peek(parser);
    if (c >= ' ' && c <= '~')
        snprintf(found, sizeof found, "'%c'", c);
    else if (parser->at < parser->end)
        snprintf(found, sizeof found, "the byte 0x%02X", c);
    return reject(parser->error, COLLIDE_INVALID, "d", "at character %zu: expected %s, found %s",
                  character_number(parser, parser->at), wanted, found);
}

/* Returns whether it is a minus. */
static bool take_sign(PathParser *parser) {
    return !take(parser, '+') && take(parser, '-');
}

/* 0, and nothing is taken, if none follows. */
static long long take_exponent(PathParser *parser) {
    const char *start = parser->at;
    if (!take(parser, 'e') && !take(parser, 'E'))
        return 0;
    bool is_negative = take_sign(parser);
    if (!is_digit(peek(parser))) {
        parser->at = start;
        return 0;
    }
    long long exponent = 0;
    for (; is_digit(peek(parser)); parser->at++)
        if (exponent < MOST_EXPONENT)
            exponent = exponent * 10 + (*parser->at - '0');
    return is_negative ? -exponent : exponent;
}

/* A number is the whole number `digits` times a power of ten. */
typedef struct Decimal {
    char digits[MOST_DIGITS + 32];
    size_t count;
    long long exponent;
} Decimal;

/* Digits beyond MOST_DIGITS can only break a tie, so the last place records whether any is not zero. */
static void add_digit(Decimal *number, char digit) {
    if (number->count == MOST_DIGITS) {
        number->exponent++;
        if (digit != '0')
            number->digits[MOST_DIGITS - 1] = '1';
    } else if (number->count > 0 || digit != '0') {
        number->digits[number->count++] = digit;
    }
}

/* Correctly rounded. Clinger's fast path: with exact operands one division rounds once. Otherwise strtod gets
 * a text without a decimal point, which is the only part that a locale spells differently. */
static double decimal_value(Decimal *number) {
    if (number->count <= 15 && number->exponent <= 0 && number->exponent >= -22) {
        double whole = 0, power = 1;
        for (size_t i = 0; i < number->count; i++)
            whole = whole * 10 + (number->digits[i] - '0');
        for (long long i = number->exponent; i < 0; i++)
            power *= 10;
        return whole / power;
    }
    snprintf(number->digits + number->count, sizeof number->digits - number->count, "%se%lld",
             number->count ? "" : "0", number->exponent);
    return strtod(number->digits, NULL);
}

/* A number ends where it can go on no further, so "1.5.5-2" is three. */
static collide_status read_number(PathParser *parser, double *value) {
    const char *start = parser->at;
    bool is_negative = take_sign(parser), has_digit = false;
    Decimal number;
    number.count = 0;
    number.exponent = 0;
    for (; is_digit(peek(parser)); has_digit = true)
        add_digit(&number, *parser->at++);
    if (take(parser, '.'))
        for (; is_digit(peek(parser)); has_digit = true, number.exponent--)
            add_digit(&number, *parser->at++);
    if (!has_digit)
        return expected(parser, parser->at == start ? "a number" : "a digit");
    number.exponent += take_exponent(parser);
    *value = is_negative ? -decimal_value(&number) : decimal_value(&number);
    if (fabs(*value) <= COLLIDE_MAX_NUMBER)
        return COLLIDE_OK;
    return reject(parser->error, COLLIDE_LIMIT, "d",
                  "at character %zu: the number is beyond the limit of 1e15",
                  character_number(parser, start));
}

/* A flag is one character, so "a1 1 0 014 5" has both. */
static collide_status read_flag(PathParser *parser, double *value) {
    *value = take(parser, '1');
    return *value != 0 || take(parser, '0') ? COLLIDE_OK : expected(parser, "a flag, 0 or 1");
}

static collide_status read_arguments(PathParser *parser, const char *kinds, bool is_relative,
                                     double *values) {
    for (size_t i = 0; kinds[i]; i++) {
        if (i > 0)
            skip_separator(parser);
        collide_status status =
            kinds[i] == 'f' ? read_flag(parser, &values[i]) : read_number(parser, &values[i]);
        if (status != COLLIDE_OK)
            return status;
        if (is_relative && (kinds[i] == 'x' || kinds[i] == 'y'))
            values[i] += kinds[i] == 'x' ? parser->pen.x : parser->pen.y;
    }
    return COLLIDE_OK;
}

static collide_vec mirrored_control(const PathParser *parser, const char *after_letters) {
    collide_vec pen = parser->pen, control = parser->last_control;
    if (!strchr(after_letters, parser->last_letter))
        return pen;
    return (collide_vec){2 * pen.x - control.x, 2 * pen.y - control.y};
}

static collide_command line_to(collide_vec to) {
    return (collide_command){.verb = COLLIDE_LINE_TO, .to = to};
}

static collide_command cubic_to(PathParser *parser, collide_vec first, collide_vec second, collide_vec to) {
    parser->last_control = second;
    return (collide_command){.verb = COLLIDE_CUBIC_TO, .control = {first, second}, .to = to};
}

static collide_vec two_thirds_along(collide_vec from, collide_vec to) {
    return (collide_vec){from.x + 2 * (to.x - from.x) / 3, from.y + 2 * (to.y - from.y) / 3};
}

/* Degree elevation: the same curve as a cubic. */
static collide_command quadratic_to(PathParser *parser, collide_vec control, collide_vec to) {
    collide_command cubic =
        cubic_to(parser, two_thirds_along(parser->pen, control), two_thirds_along(to, control), to);
    parser->last_control = control;
    return cubic;
}

static collide_command command_of(PathParser *parser, char letter, const double *values) {
    collide_vec first = {values[0], values[1]}, second = {values[2], values[3]};
    switch (letter) {
    case 'M':
        parser->subpath_start = first;
        return (collide_command){.verb = COLLIDE_MOVE_TO, .to = first};
    case 'L':
        return line_to(first);
    case 'H':
        return line_to((collide_vec){values[0], parser->pen.y});
    case 'V':
        return line_to((collide_vec){parser->pen.x, values[0]});
    case 'C':
        return cubic_to(parser, first, second, (collide_vec){values[4], values[5]});
    case 'S':
        return cubic_to(parser, mirrored_control(parser, "CS"), first, second);
    case 'Q':
        return quadratic_to(parser, first, second);
    case 'T':
        return quadratic_to(parser, mirrored_control(parser, "QT"), first);
    case 'A':
        return (collide_command){.verb = COLLIDE_ARC_TO,
                                 .radii = {fabs(first.x), fabs(first.y)},
                                 .angle = values[2],
                                 .large = values[3] != 0,
                                 .sweep = values[4] != 0,
                                 .to = {values[5], values[6]}};
    default:
        return (collide_command){.verb = COLLIDE_CLOSE, .to = parser->subpath_start};
    }
}

static bool is_in_range(collide_vec point) {
    return fabs(point.x) <= COLLIDE_MAX_NUMBER && fabs(point.y) <= COLLIDE_MAX_NUMBER;
}

static collide_status append(PathParser *parser, collide_command command) {
    collide_path *path = &parser->path;
    if (command.verb != COLLIDE_CLOSE && ++parser->vertices > COLLIDE_MAX_VERTICES)
        return reject(parser->error, COLLIDE_LIMIT, "d", "at character %zu: beyond the limit of %d vertices",
                      character_number(parser, parser->at - 1), COLLIDE_MAX_VERTICES);
    if (!is_in_range(command.to) || !is_in_range(command.control[0]) || !is_in_range(command.control[1]))
        return reject(parser->error, COLLIDE_LIMIT, "d",
                      "at character %zu: the path goes beyond the limit of 1e15",
                      character_number(parser, parser->at - 1));
    if (path->count == parser->capacity) {
        parser->capacity = 2 * parser->capacity + 16;
        collide_command *grown = realloc(path->commands, parser->capacity * sizeof *grown);
        if (!grown)
            return reject_no_memory(parser->error);
        path->commands = grown;
    }
    path->commands[path->count++] = command;
    parser->pen = command.to;
    return COLLIDE_OK;
}

/* After Z a new subpath starts at the same point, and gets its own M. A second Z has nothing to close. */
static collide_status draw(PathParser *parser, char letter, const double *values) {
    collide_status status = COLLIDE_OK;
    if (parser->last_letter == 'Z' && letter == 'Z')
        return status;
    if (parser->last_letter == 'Z' && letter != 'M')
        status = append(parser, (collide_command){.verb = COLLIDE_MOVE_TO, .to = parser->pen});
    if (status == COLLIDE_OK)
        status = append(parser, command_of(parser, letter, values));
    parser->last_letter = letter;
    return status;
}

static const PathLetter *letter_named(char typed) {
    for (size_t i = 0; i < sizeof path_letters / sizeof *path_letters; i++)
        if (typed == path_letters[i].letter || typed == path_letters[i].letter + ('a' - 'A'))
            return &path_letters[i];
    return NULL;
}

static bool starts_number(char c) {
    return is_digit(c) || c == '.' || c == '-' || c == '+';
}

/* One letter and all its rows of arguments. The further rows of M are lines. */
static collide_status read_command(PathParser *parser) {
    const PathLetter *named = letter_named(peek(parser));
    if (!parser->last_letter && (!named || named->letter != 'M'))
        return expected(parser, "M or m");
    if (!named)
        return expected(parser, "one of the commands M L H V C S Q T A Z");
    bool is_relative = *parser->at++ != named->letter;
    skip_blanks(parser);
    for (char letter = named->letter;; letter = (char)(letter == 'M' ? 'L' : letter)) {
        double values[MOST_ARGUMENTS] = {0};
        collide_status status = read_arguments(parser, named->arguments, is_relative, values);
        if (status == COLLIDE_OK)
            status = draw(parser, letter, values);
        if (status != COLLIDE_OK)
            return status;

        /* The grammar has no comma before a letter, but one can mean nothing else. */
        bool has_comma = skip_separator(parser);
        if (has_comma && parser->at == parser->end)
            return expected(parser, "more after the comma");
        if (letter == 'Z' || !starts_number(peek(parser)))
            return COLLIDE_OK;
    }
}

collide_status collide_path_parse(const char *data, size_t length, collide_path *path, collide_error *error) {
    if (path)
        *path = (collide_path){NULL, 0};
    if (!path || (!data && length > 0))
        return reject(error, COLLIDE_INVALID, "", "the data and the path must not be NULL");
    if (length == 0)
        return COLLIDE_OK;
    PathParser parser = {.data = data, .at = data, .end = data + length, .error = error};
    collide_status status = COLLIDE_OK;
    skip_blanks(&parser);
    while (status == COLLIDE_OK && parser.at < parser.end)
        status = read_command(&parser);
    if (status == COLLIDE_OK)
        *path = parser.path;
    else
        collide_path_free(&parser.path);
    return status;
}
