/* Recursive descent. Every bracket holds a list with commas, or is the word EMPTY. */
#include "shape/input.h"

enum {
    MAX_WKT_NESTING = 100, /* of collections */
    MAX_COORDINATES = 4
};

typedef struct wkt_reader {
    task *in;
    const cJSON *at;
    const char *start;
    slice rest;
    size_t vertices;    /* of the part being read */
    size_t coordinates; /* of each position of the geometry being read; 0 before the first */
    shape_list parts;
    LIST(collide_command) curve;
} wkt_reader;

static size_t character_number(const wkt_reader *from) {
    return (size_t)(from->rest.start - from->start) + 1;
}

static _Noreturn void expected(wkt_reader *from, const char *wanted) {
    from->rest = slice_trim_start(from->rest);
    if (from->rest.start == from->rest.end)
        refuse(from->in, from->at, "the WKT is cut off: expected %s", wanted);
    refuse(from->in, from->at, "WKT at character %zu: expected %s, found \"%s\"", character_number(from),
           wanted, SHOWN(from->rest));
}

static bool open_list(wkt_reader *from) {
    if (!slice_take_mark(&from->rest, '('))
        expected(from, "( or EMPTY");
    return true;
}

static bool list_goes_on(wkt_reader *from) {
    bool has_comma = slice_take_mark(&from->rest, ',');
    if (!has_comma && !slice_take_mark(&from->rest, ')'))
        expected(from, "a comma or )");
    return has_comma;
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

static collide_vec read_position(wkt_reader *from) {
    double numbers[MAX_COORDINATES];
    size_t count = 0;
    while (count < MAX_COORDINATES &&
           (take_number(&from->rest, &numbers[count]) || (count >= 2 && slice_take_name(&from->rest, "nan"))))
        count++; /* a missing measure is written NaN */
    if (count < 2)
        expected(from, count ? "a blank and the number y" : "a number");

    /* Else a lost comma would make one position's x and y the Z and M of another. */
    if (from->coordinates > 0 && count != from->coordinates)
        refuse(from->in, from->at, "WKT at character %zu: a position of %zu numbers follows one of %zu",
               character_number(from), count, from->coordinates);
    from->coordinates = count;
    if (++from->vertices > COLLIDE_MAX_VERTICES)
        refuse(from->in, from->at, "the shape " TOO_MANY_VERTICES);
    return (collide_vec){number_checked(from->in, from->at, numbers[0]),
                         number_checked(from->in, from->at, numbers[1])};
}

static collide_ring read_ring(wkt_reader *from) {
    LIST(collide_vec) points = {0};
    for (bool has_more = open_list(from); has_more; has_more = list_goes_on(from))
        APPEND(from->in->memory, points, read_position(from));
    return (collide_ring){points.items, points.count};
}

static collide_spec read_rings(wkt_reader *from, bool is_polygon) {
    LIST(collide_ring) rings = {0};
    for (bool has_more = !is_polygon || open_list(from); has_more;
         has_more = is_polygon && list_goes_on(from))
        if (rings.count == 0 || !slice_take_name(&from->rest, "empty"))
            APPEND(from->in->memory, rings, read_ring(from));
    return spec_of_rings(is_polygon ? COLLIDE_POLYGON : COLLIDE_POLYLINE, rings.items, rings.count);
}

/* The points of a MULTIPOINT may go without brackets. */
static collide_spec read_point(wkt_reader *from, bool may_be_bare) {
    bool has_brackets = may_be_bare ? slice_take_mark(&from->rest, '(') : open_list(from);
    collide_vec point = read_position(from);
    if (has_brackets && !slice_take_mark(&from->rest, ')'))
        expected(from, ")");
    return collide_spec_point(point.x, point.y);
}

/* ---- Curves ---- */

static void add_command(wkt_reader *from, collide_command command, collide_vec to) {
    command.to = to;
    APPEND(from->in->memory, from->curve, command);
}

/* The arc from p[0] through p[1] to p[2]; if it ends where it starts, p[1] is across its circle. A path gives
 * an arc by its ends and its radius, which fix the centre badly near a half turn, so it goes by exact
 * quarters. */
static void add_arc(wkt_reader *from, const collide_vec *p) {
    collide_vec u = {p[1].x - p[0].x, p[1].y - p[0].y}, v = {p[2].x - p[0].x, p[2].y - p[0].y};
    double cross = u.x * v.y - u.y * v.x, uu = u.x * u.x + u.y * u.y, vv = v.x * v.x + v.y * v.y;
    bool is_circle = vv == 0 && uu > 0;
    if (!is_circle && fabs(cross) <= 1e-12 * sqrt(uu * vv)) {
        add_command(from, (collide_command){.verb = COLLIDE_LINE_TO}, p[1]);
        add_command(from, (collide_command){.verb = COLLIDE_LINE_TO}, p[2]);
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
        add_command(from, arc, (collide_vec){centre.x + spoke.x, centre.y + spoke.y});
    }
    add_command(from, arc, p[2]);
}

static void read_stretch(wkt_reader *from, bool has_arcs, bool goes_on) {
    size_t start = character_number(from);
    collide_ring line = read_ring(from);
    const collide_vec *p = line.points, *end = goes_on ? &LAST(from->curve).to : p;
    if (line.count < 2 || (has_arcs && line.count % 2 == 0))
        refuse(from->in, from->at, "WKT at character %zu: expected %s, found %zu", start,
               has_arcs ? "3, 5, 7... positions for arcs" : "2 or more positions", line.count);
    if (end->x != p->x || end->y != p->y)
        refuse(from->in, from->at, "WKT at character %zu: a curve must start where the one before it ends",
               start);
    for (size_t i = goes_on; i < line.count; i += has_arcs && i > 0 ? 2 : 1)
        if (has_arcs && i > 0)
            add_arc(from, p + i - 1);
        else
            add_command(from, (collide_command){.verb = i > 0 ? COLLIDE_LINE_TO : COLLIDE_MOVE_TO}, p[i]);
}

/* A member of a compound curve, or a ring, is a bare list or a curve with its type. */
static void read_curve(wkt_reader *from, geometry_kind kind, bool goes_on) {
    if (kind == GEOMETRY_LINE || kind == GEOMETRY_ARCS) {
        read_stretch(from, kind == GEOMETRY_ARCS, goes_on);
        return;
    }
    for (bool has_more = open_list(from); has_more;
         has_more = list_goes_on(from), goes_on = kind == GEOMETRY_CURVES) {
        size_t first = from->curve.count;
        slice rest = from->rest;
        const geometry_type *type = wkt_take_type(&rest);
        if (type && (type->is_multi ||
                     !(type->kind == GEOMETRY_LINE || (type->kind >= GEOMETRY_ARCS && type->kind < kind))))
            expected(from, "a curve");
        from->rest = type ? rest : from->rest;
        read_curve(from, type ? type->kind : GEOMETRY_LINE, goes_on);
        if (kind == GEOMETRY_REGION)
            add_command(from, (collide_command){.verb = COLLIDE_CLOSE}, from->curve.items[first].to);
    }
}

/* ---- Geometries ---- */

static void read_part(wkt_reader *from, const geometry_type *type) {
    if (slice_take_name(&from->rest, "empty"))
        return;
    shape_input part = {.spec.kind = COLLIDE_PATH,
                        .fill_rule =
                            type->kind == GEOMETRY_REGION ? COLLIDE_FILL_EVENODD : COLLIDE_FILL_CLOSED};
    from->vertices = from->curve.count = 0;
    if (type->kind >= GEOMETRY_ARCS)
        read_curve(from, type->kind, false);
    else
        part.spec = type->kind == GEOMETRY_POINT ? read_point(from, type->is_multi)
                                                 : read_rings(from, type->kind == GEOMETRY_POLYGON);
    part.path = (collide_path){from->curve.items, from->curve.count};
    APPEND(from->in->memory, from->parts, part);
}

static void read_geometry(wkt_reader *from, unsigned depth) {
    slice rest = from->rest;
    const geometry_type *type = wkt_take_type(&rest);
    if (!type)
        expected(from, "a type such as POINT, LINESTRING or POLYGON");
    from->rest = rest;
    from->coordinates = 0;
    if (!type->is_multi)
        read_part(from, type);
    else if (depth == MAX_WKT_NESTING)
        refuse(from->in, from->at, "the WKT is nested beyond the limit of %d", MAX_WKT_NESTING);
    for (bool has_more = type->is_multi && !slice_take_name(&from->rest, "empty") && open_list(from);
         has_more; has_more = list_goes_on(from))
        if (type->kind == GEOMETRY_ANY || (type->is_only_wkt && wkt_starts_with_type(from->rest)))
            read_geometry(from, depth + 1);
        else
            read_part(from, type);
}

void shape_read_wkt(task *in, const cJSON *at, slice text, shape_input *shape) {
    wkt_reader from = {in, at, text.start, .rest = text};
    slice srid = wkt_take_srid(&from.rest);
    double code = 0;
    if (srid.start < srid.end && !decimal_read(srid, &code))
        refuse(in, at, "the SRID must be a number, found \"%s\"", SHOWN(srid));
    read_geometry(&from, 0);
    if (!slice_take_mark(&from.rest, '#') && from.rest.start < from.rest.end)
        expected(&from, "the end");
    *shape = shape_of_parts(from.parts.items, from.parts.count);
    shape->space = code > 0 ? space_of_system(in->memory, srid) : NULL;
}
