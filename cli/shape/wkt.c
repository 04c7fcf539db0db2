/* Recursive descent. Every bracket holds a list with commas, or is the word EMPTY. */
#include "base/decimal.h"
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
    return slice_take_mark(&from->rest, '(') || expected(from, "( or EMPTY");
}

static bool close_list(wkt_reader *from) {
    return slice_take_mark(&from->rest, ')') || expected(from, "a comma or )");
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
        if (!number_is_allowed(*coordinates[i]))
            return number_refuse(*coordinates[i], &from->in->why);
    }
    size_t count = COUNT_OF(coordinates);
    while (count < MAX_COORDINATES &&
           (take_number(&from->rest, &ignored) || slice_take_name(&from->rest, "nan")))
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
    } while (slice_take_mark(&from->rest, ','));
    *ring = (collide_ring){points, count};
    return close_list(from);
}

static bool read_polygon(wkt_reader *from, collide_spec *spec) {
    if (!open_list(from))
        return false;
    collide_ring *rings = NULL;
    size_t count = 0;
    do {
        if (count > 0 && slice_take_name(&from->rest, "empty"))
            continue;
        rings = arena_extend(from->in->memory, rings, count, sizeof *rings);
        if (!read_ring(from, &rings[count++]))
            return false;
    } while (slice_take_mark(&from->rest, ','));
    *spec = geometry_polygon(rings, count);
    return close_list(from);
}

/* The points of a MULTIPOINT may go without brackets. */
static bool read_point(wkt_reader *from, bool may_be_bare, collide_spec *spec) {
    bool has_brackets = slice_take_mark(&from->rest, '(');
    collide_vec point = {0};
    if (!has_brackets && !may_be_bare)
        return open_list(from);
    if (!read_position(from, &point))
        return false;
    *spec = collide_spec_point(point.x, point.y);
    return !has_brackets || slice_take_mark(&from->rest, ')') || expected(from, ")");
}

/* ---- Curves ---- */

static void add_command(wkt_reader *from, collide_path *path, collide_command command) {
    path->commands = arena_extend(from->in->memory, path->commands, path->count, sizeof command);
    path->commands[path->count++] = command;
}

/* The arc from p[0] through p[1] to p[2]; if it ends where it starts, p[1] is across its circle. A path gives
 * an arc by its ends and its radius, which fix the centre badly near a half turn, so it goes by exact
 * quarters. */
static void add_arc(wkt_reader *from, collide_path *path, const collide_vec *p) {
    collide_vec u = {p[1].x - p[0].x, p[1].y - p[0].y}, v = {p[2].x - p[0].x, p[2].y - p[0].y};
    double cross = u.x * v.y - u.y * v.x, uu = u.x * u.x + u.y * u.y, vv = v.x * v.x + v.y * v.y;
    bool is_circle = vv == 0 && uu > 0;
    if (!is_circle && fabs(cross) <= 1e-12 * sqrt(uu * vv)) {
        add_command(from, path, (collide_command){COLLIDE_LINE_TO, .to = p[1]});
        add_command(from, path, (collide_command){COLLIDE_LINE_TO, .to = p[2]});
        return;
    }
    collide_vec spoke = {-u.x / 2, -u.y / 2}; /* from the centre */
    if (!is_circle)
        spoke = (collide_vec){(u.y * vv - v.y * uu) / (2 * cross), (v.x * uu - u.x * vv) / (2 * cross)};
    collide_vec centre = {p[0].x - spoke.x, p[0].y - spoke.y};
    double radius = hypot(spoke.x, spoke.y), way = cross < 0 ? -1 : 1;
    /* The arc turns twice as far as its two chords do. */
    double turn = is_circle ? 2 * M_PI : 2 * atan2(fabs(cross), u.x * v.x + u.y * v.y - uu);
    collide_command arc = {COLLIDE_ARC_TO, .sweep = way > 0, .radii = {radius, radius}};
    for (long quarters = lround(turn / M_PI_2); quarters > 1; quarters--) {
        spoke = (collide_vec){-way * spoke.y, way * spoke.x};
        arc.to = (collide_vec){centre.x + spoke.x, centre.y + spoke.y};
        add_command(from, path, arc);
    }
    arc.to = p[2];
    add_command(from, path, arc);
}

static bool read_stretch(wkt_reader *from, bool has_arcs, bool goes_on, collide_path *path) {
    size_t start = character_number(from);
    collide_ring line;
    if (!read_ring(from, &line))
        return false;
    const collide_vec *p = line.points, *end = goes_on ? &path->commands[path->count - 1].to : p;
    if (line.count < 2 || (has_arcs && line.count % 2 == 0))
        return problem_set(&from->in->why, "WKT at character %zu: expected %s, found %zu", start,
                           has_arcs ? "3, 5, 7... positions for arcs" : "2 or more positions", line.count);
    if (end->x != p->x || end->y != p->y)
        return problem_set(&from->in->why,
                           "WKT at character %zu: a curve must start where the one before it ends", start);
    if (!goes_on)
        add_command(from, path, (collide_command){COLLIDE_MOVE_TO, .to = *p});
    for (size_t i = 1; i < line.count; i += 1 + has_arcs)
        if (has_arcs)
            add_arc(from, path, p + i - 1);
        else
            add_command(from, path, (collide_command){COLLIDE_LINE_TO, .to = p[i]});
    return true;
}

/* A member of a compound curve, or a ring: a bare list, or a curve with its type. */
static bool take_curve_kind(wkt_reader *from, geometry_kind outer, geometry_kind *kind) {
    slice rest = from->rest;
    const geometry_type *type = wkt_take_type(&rest);
    *kind = type ? type->kind : GEOMETRY_LINE;
    if (type && (type->is_multi || !(*kind == GEOMETRY_LINE || (*kind >= GEOMETRY_ARCS && *kind < outer))))
        return expected(from, "a curve");
    from->rest = type ? rest : from->rest;
    return true;
}

static bool read_curve(wkt_reader *from, geometry_kind kind, bool goes_on, collide_path *path) {
    if (kind == GEOMETRY_LINE || kind == GEOMETRY_ARCS)
        return read_stretch(from, kind == GEOMETRY_ARCS, goes_on, path);
    if (!open_list(from))
        return false;
    do {
        size_t first = path->count;
        geometry_kind inner;
        if (!take_curve_kind(from, kind, &inner) || !read_curve(from, inner, goes_on, path))
            return false;
        if (kind == GEOMETRY_REGION)
            add_command(from, path, (collide_command){COLLIDE_CLOSE, .to = path->commands[first].to});
        goes_on = kind == GEOMETRY_CURVES;
    } while (slice_take_mark(&from->rest, ','));
    return close_list(from);
}

/* ---- Geometries ---- */

static bool read_part(wkt_reader *from, const geometry_type *type) {
    if (slice_take_name(&from->rest, "empty"))
        return true;
    shape_input *part = geometry_add_part(from->in->memory, &from->parts);
    from->vertices = 0;
    if (type->kind == GEOMETRY_POINT)
        return read_point(from, type->is_multi, &part->spec);
    if (type->kind == GEOMETRY_POLYGON)
        return read_polygon(from, &part->spec);
    if (type->kind != GEOMETRY_LINE) {
        part->spec.kind = COLLIDE_PATH;
        part->fill_rule = type->kind == GEOMETRY_REGION ? COLLIDE_FILL_EVENODD : COLLIDE_FILL_CLOSED;
        return read_curve(from, type->kind, false, &part->path);
    }
    collide_ring line = {0};
    bool is_read = read_ring(from, &line);
    part->spec = collide_spec_polyline(line.points, line.count);
    return is_read;
}

static bool read_geometry(wkt_reader *from, unsigned depth) {
    slice before = from->rest;
    const geometry_type *type = wkt_take_type(&from->rest);
    if (!type) {
        from->rest = before;
        return expected(from, "a type such as POINT, LINESTRING or POLYGON");
    }
    from->coordinates = 0;
    if (!type->is_multi)
        return read_part(from, type);
    if (depth == MAX_WKT_NESTING)
        return problem_set(&from->in->why, "the WKT is nested beyond the limit of %d", MAX_WKT_NESTING);
    if (slice_take_name(&from->rest, "empty"))
        return true;
    if (!open_list(from))
        return false;
    do {
        bool names_type =
            type->kind == GEOMETRY_ANY || (type->is_only_wkt && wkt_starts_with_type(from->rest));
        if (!(names_type ? read_geometry(from, depth + 1) : read_part(from, type)))
            return false;
    } while (slice_take_mark(&from->rest, ','));
    return close_list(from);
}

bool shape_read_wkt(reading *in, slice text, shape_input *shape) {
    wkt_reader from = {.in = in, .start = text.start, .rest = text};
    *shape = (shape_input){0};
    slice srid = wkt_take_srid(&from.rest);
    double code = 0;
    if (srid.start < srid.end && !decimal_read(srid, &code))
        return problem_set(&in->why, "the SRID must be a number, found \"%s\"", excerpt_of(srid).text);
    if (!read_geometry(&from, 0))
        return false;
    if (!slice_take_mark(&from.rest, '#') && from.rest.start < from.rest.end)
        return expected(&from, "the end");
    *shape = geometry_of_parts(&from.parts);
    shape->space = code > 0 ? space_of_system(in->memory, srid) : NULL;
    return true;
}
