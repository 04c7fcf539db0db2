/* Recursive descent. Every bracket holds a list with commas, or is the word EMPTY. */
#include "shape/shape_wkt.h"

#include "base/decimal.h"
#include "records/json_grammar.h"
#include "shape/geometry.h"

enum {
    MAX_WKT_NESTING = 100, /* of collections */
    MAX_COORDINATES = 4
};

typedef struct wkt_reader {
    reading *in;
    const char *start;
    slice rest;
    size_t vertices;    /* of the part being read */
    size_t coordinates; /* of each position of the geometry being read; 0 before the first */
    geometry_parts parts;
} wkt_reader;

static bool take_mark(slice *text, char mark) {
    *text = slice_trim_start(*text);
    bool is_there = text->start < text->end && *text->start == mark;
    text->start += is_there;
    return is_there;
}

static slice take_letters(slice *text) {
    *text = slice_trim_start(*text);
    const char *start = text->start;
    while (text->start < text->end && is_letter(*text->start))
        text->start++;
    return (slice){start, text->start};
}

static bool take_keyword(slice *text, const char *wanted) {
    slice rest = *text;
    if (!slice_is_name(take_letters(&rest), wanted))
        return false;
    *text = rest;
    return true;
}

static bool take_srid(slice *text) {
    slice rest = *text;
    if (!take_keyword(&rest, "srid") || !take_mark(&rest, '='))
        return false;
    while (rest.start < rest.end && (is_digit(*rest.start) || is_blank(*rest.start) || *rest.start == '-'))
        rest.start++;
    if (!take_mark(&rest, ';'))
        return false;
    *text = rest;
    return true;
}

/* The type's name. Z, M or ZM may follow it, with or without a blank. */
static slice take_tag(slice *text) {
    slice name = take_letters(text);
    for (const char *last = "mz"; *last; last++)
        name.end -= name.end > name.start && (name.end[-1] | 0x20) == *last;
    (void)(take_keyword(text, "zm") || take_keyword(text, "z") || take_keyword(text, "m"));
    return name;
}

const char *wkt_end(slice text) {
    bool has_srid = take_srid(&text);
    if (slice_length(take_tag(&text)) == 0)
        return has_srid ? text.end : NULL;
    if (take_keyword(&text, "empty"))
        return text.start;
    if (!take_mark(&text, '('))
        return has_srid ? text.end : NULL;
    for (size_t depth = 1; depth > 0 && text.start < text.end; text.start++)
        depth += (size_t)((*text.start == '(') - (*text.start == ')'));
    return text.start;
}

bool wkt_starts_with_type(slice text) {
    slice rest = text;
    return take_srid(&rest) || (geometry_type_named(take_tag(&rest)) && wkt_starts(text));
}

static size_t character_number(const wkt_reader *from) {
    return (size_t)(from->rest.start - from->start) + 1;
}

static bool expected(wkt_reader *from, const char *wanted) {
    from->rest = slice_trim_start(from->rest);
    if (from->rest.start == from->rest.end)
        return problem_set(&from->in->why, "the WKT is cut off: expected %s", wanted);
    return problem_set(&from->in->why, "WKT at character %zu: expected %s, found \"%s\"",
                       character_number(from), wanted, excerpt_of(from->rest).text);
}

static bool open_list(wkt_reader *from) {
    return take_mark(&from->rest, '(') || expected(from, "( or EMPTY");
}

static bool close_list(wkt_reader *from) {
    return take_mark(&from->rest, ')') || expected(from, "a comma or )");
}

/* False, with nothing taken, unless a whole word is a number: "1-2" and "1.2.3" are not two. */
static bool take_number(slice *text, double *number) {
    *text = slice_trim_start(*text);
    const char *end = decimal_scan(*text, number);
    if (!end || (end < text->end && !is_blank(*end) && *end != ',' && *end != ')'))
        return false;
    text->start = end;
    return true;
}

static bool read_position(wkt_reader *from, collide_vec *point) {
    double *coordinates[] = {&point->x, &point->y}, ignored;
    for (size_t i = 0; i < COUNT_OF(coordinates); i++) {
        if (!take_number(&from->rest, coordinates[i]))
            return expected(from, i ? "a blank and the number y" : "a number");
        if (!number_check_limit(*coordinates[i], &from->in->why))
            return false;
    }
    size_t count = COUNT_OF(coordinates);
    while (count < MAX_COORDINATES &&
           (take_number(&from->rest, &ignored) || take_keyword(&from->rest, "nan")))
        count++; /* a missing measure is written NaN */

    /* Else a lost comma would make one position's x and y the Z and M of another. */
    if (from->coordinates > 0 && count != from->coordinates)
        return problem_set(&from->in->why,
                           "WKT at character %zu: a position of %zu numbers follows one of %zu",
                           character_number(from), count, from->coordinates);
    from->coordinates = count;
    return true;
}

static bool read_ring(wkt_reader *from, collide_ring *ring) {
    if (!open_list(from))
        return false;
    collide_vec *points = NULL;
    size_t count = 0;
    do {
        if (++from->vertices > COLLIDE_MAX_VERTICES)
            return problem_set(&from->in->why, "the shape " TOO_MANY_VERTICES);
        points = arena_extend(from->in->memory, points, count, sizeof *points);
        if (!read_position(from, &points[count++]))
            return false;
    } while (take_mark(&from->rest, ','));
    *ring = (collide_ring){points, count};
    return close_list(from);
}

static bool read_polygon(wkt_reader *from, collide_spec *spec) {
    if (!open_list(from))
        return false;
    collide_ring *rings = NULL;
    size_t count = 0;
    do {
        if (count > 0 && take_keyword(&from->rest, "empty"))
            continue;
        rings = arena_extend(from->in->memory, rings, count, sizeof *rings);
        if (!read_ring(from, &rings[count++]))
            return false;
    } while (take_mark(&from->rest, ','));
    *spec = geometry_polygon(rings, count);
    return close_list(from);
}

/* The points of a MULTIPOINT may go without brackets. */
static bool read_point(wkt_reader *from, bool may_be_bare, collide_spec *spec) {
    bool has_brackets = take_mark(&from->rest, '(');
    collide_vec point = {0};
    if (!has_brackets && !may_be_bare)
        return open_list(from);
    if (!read_position(from, &point))
        return false;
    *spec = collide_spec_point(point.x, point.y);
    return !has_brackets || take_mark(&from->rest, ')') || expected(from, ")");
}

static bool read_part(wkt_reader *from, const geometry_type *type) {
    if (take_keyword(&from->rest, "empty"))
        return true;
    collide_spec *spec = &geometry_add_part(from->in->memory, &from->parts)->spec;
    from->vertices = 0;
    if (type->kind == COLLIDE_POINT)
        return read_point(from, type->is_multi, spec);
    if (type->kind == COLLIDE_POLYGON)
        return read_polygon(from, spec);
    collide_ring line = {0};
    bool is_read = read_ring(from, &line);
    *spec = collide_spec_polyline(line.points, line.count);
    return is_read;
}

static bool read_geometry(wkt_reader *from, unsigned depth) {
    slice before = from->rest, name = take_tag(&from->rest);
    const geometry_type *type = geometry_type_named(name);
    if (!type) {
        from->rest = before;
        return expected(from, "POINT, LINESTRING, POLYGON, one of them after MULTI, or GEOMETRYCOLLECTION");
    }
    from->coordinates = 0;
    if (!type->is_multi)
        return read_part(from, type);
    if (depth == MAX_WKT_NESTING)
        return problem_set(&from->in->why, "the WKT is nested beyond the limit of %d", MAX_WKT_NESTING);
    if (take_keyword(&from->rest, "empty"))
        return true;
    if (!open_list(from))
        return false;
    do {
        if (!(type->kind == COLLIDE_UNION ? read_geometry(from, depth + 1) : read_part(from, type)))
            return false;
    } while (take_mark(&from->rest, ','));
    return close_list(from);
}

bool shape_read_wkt(reading *in, slice text, shape_input *shape) {
    wkt_reader from = {.in = in, .start = text.start, .rest = text};
    *shape = (shape_input){0};
    take_srid(&from.rest);
    if (!read_geometry(&from, 0))
        return false;
    if (!take_mark(&from.rest, '#') && from.rest.start < from.rest.end)
        return expected(&from, "the end");
    *shape = geometry_of_parts(&from.parts);
    return true;
}
