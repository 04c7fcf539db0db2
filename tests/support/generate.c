#include "support/generate.h"

#include <math.h>

/* C leaves the order of a call's arguments open, so each draw is a statement of its own: a seed must give
 * the same figure with any compiler. */

const char *kind_name(figure_kind kind) {
    static const char *const NAMES[KIND_COUNT] = {
        "point",   "segment",  "ray",     "line",  "rect", "turned rect", "circle", "capsule",
        "polygon", "polyline", "ellipse", "curve", "arc",  "rounded",     "path",   "union"};
    return NAMES[kind];
}

static double random_number(rng *random, int low, int high, grain numbers) {
    return numbers == GRAIN_WHOLE ? rng_int(random, low, high) : rng_real(random, low, high);
}

collide_vec random_vec(rng *random, int reach, grain numbers) {
    double x = random_number(random, -reach, reach, numbers);
    return (collide_vec){x, random_number(random, -reach, reach, numbers)};
}

double random_spin(rng *random, grain numbers) {
    int most = rng_one_in(random, 4) ? 16 : 4;
    double size = numbers == GRAIN_WHOLE ? 45 * rng_int(random, 1, most) : rng_real(random, 1, 45 * most);
    return rng_one_in(random, 2) ? size : -size;
}

/* A whole size is sometimes zero. */
static double random_size(rng *random, int most, grain numbers) {
    if (numbers == GRAIN_REAL)
        return rng_real(random, 0.1, most);
    return rng_one_in(random, 24) ? 0 : rng_int(random, 1, most);
}

/* Never short, because moving two close points of a line would turn it by their rounding. */
static collide_vec random_direction(rng *random, grain numbers) {
    for (;;) {
        collide_vec direction = random_vec(random, 3, numbers);
        if (hypot(direction.x, direction.y) >= 1)
            return direction;
    }
}

static void add_point(figure *target, double x, double y) {
    target->points[target->spec.point_count++] = (collide_vec){x, y};
}

static figure random_points(rng *random, collide_kind kind, int count, grain numbers) {
    figure made = {.spec.kind = kind};
    for (int i = 0; i < count; i++) {
        collide_vec p = random_vec(random, 4, numbers);
        add_point(&made, p.x, p.y);
    }
    return made;
}

/* Gift wrapping. The hull of collinear points has fewer than three. */
static figure convex_hull(const figure *cloud) {
    const collide_vec *points = cloud->points;
    collide_vec first = points[0];
    for (size_t i = 1; i < cloud->spec.point_count; i++)
        if (points[i].x < first.x || (points[i].x == first.x && points[i].y < first.y))
            first = points[i];
    figure hull = {.spec.kind = COLLIDE_POLYGON};
    collide_vec at = first;
    do {
        add_point(&hull, at.x, at.y);
        collide_vec next = at;
        for (size_t i = 0; i < cloud->spec.point_count; i++) {
            collide_vec best = {next.x - at.x, next.y - at.y},
                        other = {points[i].x - at.x, points[i].y - at.y};
            double turn = best.x * other.y - best.y * other.x;
            if (turn < 0 || (turn == 0 && hypot(other.x, other.y) > hypot(best.x, best.y)))
                next = points[i];
        }
        at = next;
    } while (at.x != first.x || at.y != first.y);
    return hull;
}

static figure random_convex(rng *random, grain numbers) {
    for (;;) {
        figure cloud = random_points(random, COLLIDE_POLYGON, rng_int(random, 3, 10), numbers);
        figure hull = convex_hull(&cloud);
        if (hull.spec.point_count >= 3)
            return hull;
    }
}

/* One vertex on most of eight spokes; a hole has its vertices nearer in on the same spokes. */
static figure random_star(rng *random, bool with_hole, grain numbers) {
    static const collide_vec SPOKES[8] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                          {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    figure star = {.spec.kind = COLLIDE_POLYGON};
    collide_vec hole[8];
    bool skipped = true;
    for (int i = 0; i < 8; i++) {
        skipped = !skipped && rng_one_in(random, 4);
        if (skipped)
            continue;
        double lean = numbers == GRAIN_REAL ? rng_real(random, -0.3, 0.3) : 0;
        collide_vec spoke = {SPOKES[i].x - lean * SPOKES[i].y, SPOKES[i].y + lean * SPOKES[i].x};
        double inner = with_hole ? random_number(random, 1, 3, numbers) : 0;
        double outer = inner + random_number(random, 1, with_hole ? 2 : 4, numbers);
        hole[star.spec.point_count] = (collide_vec){spoke.x * inner, spoke.y * inner};
        add_point(&star, spoke.x * outer, spoke.y * outer);
    }
    for (; with_hole && star.hole_points < star.spec.point_count; star.hole_points++)
        star.points[star.spec.point_count + star.hole_points] = hole[star.hole_points];
    return star;
}

/* Columns of cells that all share one row: combs and slots, with repeated and collinear vertices. */
static figure random_polyomino(rng *random, grain numbers) {
    figure made = {.spec.kind = COLLIDE_POLYGON};
    int columns = rng_int(random, 2, 5);
    double left = -2;
    for (int i = 0; i < columns; i++) {
        double y = -rng_int(random, 0, 2);
        add_point(&made, left + i, y);
        add_point(&made, left + i + 1, y);
    }
    for (int i = columns; i > 0; i--) {
        double y = rng_int(random, 1, 3);
        add_point(&made, left + i, y);
        add_point(&made, left + i - 1, y);
    }
    if (rng_one_in(random, 2))
        made = figure_quarter_turned(made);
    return numbers == GRAIN_REAL ? figure_scaled(made, rng_real(random, 0.5, 1.5)) : made;
}

static figure random_polygon(rng *random, grain numbers) {
    figure made;
    switch (rng_int(random, 0, 5)) {
    case 0:
    case 1:
        made = random_convex(random, numbers);
        break;
    case 2:
        made = random_star(random, false, numbers);
        break;
    case 3:
        made = random_star(random, true, numbers);
        break;
    default:
        made = random_polyomino(random, numbers);
    }
    if (rng_one_in(random, 2))
        made = figure_mirrored(made); /* the other winding */
    return figure_moved(made, random_vec(random, 2, numbers));
}

static figure random_curve(rng *random, grain numbers) {
    if (!rng_one_in(random, 4))
        return random_points(random, COLLIDE_BEZIER, rng_int(random, 3, 4), numbers);
    collide_vec start = random_vec(random, 3, numbers);
    collide_vec velocity = random_vec(random, 3, numbers);
    collide_vec acceleration = random_vec(random, 2, numbers);
    return figure_of(
        collide_spec_parabola(start, velocity, acceleration, random_number(random, 1, 3, numbers)));
}

static figure random_rect(rng *random, collide_vec corner, grain numbers) {
    double w = random_size(random, 6, numbers) * (corner.x > 0 ? -1 : 1);
    double h = random_size(random, 6, numbers) * (corner.y > 0 ? -1 : 1);
    if (rng_one_in(random, 4))
        return figure_of(collide_spec_box(corner.x, corner.y, corner.x + w, corner.y + h));
    return figure_of(collide_spec_rect(corner.x, corner.y, w, h));
}

static figure random_slice(rng *random, collide_kind kind, collide_vec centre, double radius, grain numbers) {
    double from = 15 * random_number(random, -24, 24, numbers);
    double to = from + 45 * random_number(random, -8, 8, numbers);
    figure made = figure_of(collide_spec_arc(centre.x, centre.y, radius, from, to));
    made.spec.kind = kind;
    return made;
}

static figure random_roundrect(rng *random, collide_vec corner, grain numbers) {
    double w = random_size(random, 6, numbers), h = random_size(random, 6, numbers);
    return figure_of(
        collide_spec_roundrect(corner.x - 2, corner.y - 2, w, h, random_size(random, 4, numbers) / 2));
}

static collide_command random_command(rng *random, collide_verb verb, grain numbers) {
    collide_command made = {.verb = verb, .to = random_vec(random, 4, numbers)};
    for (int i = 0; i < 2 && verb == COLLIDE_CUBIC_TO; i++)
        made.control[i] = random_vec(random, 4, numbers);
    if (verb == COLLIDE_ARC_TO) {
        made.radii.x = random_number(random, 1, 4, numbers);
        made.radii.y = rng_one_in(random, 2) ? made.radii.x : random_number(random, 2, 4, numbers);
        made.angle = 45 * random_number(random, 0, 3, numbers);
        made.large = rng_one_in(random, 4);
        made.sweep = rng_one_in(random, 2);
    }
    return made;
}

/* One or two subpaths, which often cross. */
static figure random_path(rng *random, grain numbers) {
    figure made = {.spec.kind = COLLIDE_PATH, .fill_rule = (collide_fill_rule)rng_int(random, 0, 3)};
    for (int subpaths = 1 + rng_one_in(random, 3); subpaths > 0; subpaths--) {
        figure_add_command(&made, random_command(random, COLLIDE_MOVE_TO, numbers));
        for (int edges = rng_int(random, 1, 3); edges > 0; edges--) {
            collide_verb verb = (collide_verb)rng_int(random, COLLIDE_LINE_TO, COLLIDE_ARC_TO);
            figure_add_command(&made, random_command(random, verb, numbers));
        }
        if (!rng_one_in(random, 3))
            figure_add_command(&made, (collide_command){.verb = COLLIDE_CLOSE});
    }
    return made;
}

/* Squares, slopes and now and then a round cap, on a grid. */
static figure random_tiles(rng *random, grain numbers) {
    figure made = {.spec.kind = COLLIDE_UNION};
    for (int count = rng_int(random, 2, 12); count > 0; count--) {
        collide_vec at = random_vec(random, 1, GRAIN_WHOLE);
        collide_vec slope[] = {{-1, -1}, {1, -1}, {1, 1}};
        collide_spec choices[] = {collide_spec_circle(0, 0, 1), collide_spec_sector(-1, -1, 2, 0, 90),
                                  collide_spec_polygon(slope, 3), collide_spec_rect(-1, -1, 2, 2)};
        int choice = rng_int(random, 0, 9);
        figure tile = figure_of(choices[choice < 2 ? choice : 2 + (choice > 4)]);
        similarity map = {.factor = 1, .shift = {2 * at.x, 2 * at.y}};
        map.mirror = rng_one_in(random, 2);
        map.quarter_turn = rng_one_in(random, 2);
        tile = figure_mapped(tile, map);
        figure_add_part(&made, &tile);
    }
    return numbers == GRAIN_REAL ? figure_scaled(made, rng_real(random, 0.5, 1.5)) : made;
}

static figure random_union(rng *random, grain numbers) {
    if (rng_one_in(random, 3))
        return random_tiles(random, numbers);
    figure made = {.spec.kind = COLLIDE_UNION};
    for (size_t count = (size_t)rng_int(random, 2, 4); made.part_count < count;) {
        figure_kind kind = (figure_kind)rng_int(random, 0, KIND_UNION - 1);
        if (kind == KIND_RAY || kind == KIND_LINE)
            kind = kind == KIND_RAY ? KIND_SEGMENT : KIND_CIRCLE;
        figure part = random_figure(random, kind, numbers);
        figure_add_part(&made, &part);
    }
    return made;
}

static figure random_unturned(rng *random, figure_kind kind, grain numbers) {
    collide_vec p = random_vec(random, 3, numbers);
    collide_vec q = random_vec(random, 4, numbers);
    collide_vec direction = random_direction(random, numbers);
    double radius = random_size(random, kind == KIND_CAPSULE ? 2 : 4, numbers);
    switch (kind) {
    case KIND_POINT:
        return figure_of(collide_spec_point(p.x, p.y));
    case KIND_SEGMENT:
        return figure_of(collide_spec_segment(p.x, p.y, q.x, q.y));
    case KIND_RAY:
        return figure_of(collide_spec_ray(p.x, p.y, direction.x, direction.y));
    case KIND_LINE:
        return figure_of(collide_spec_line(p.x, p.y, p.x + direction.x, p.y + direction.y));
    case KIND_RECT:
    case KIND_TURNED_RECT:
        return random_rect(random, q, numbers);
    case KIND_CIRCLE:
        return figure_of(collide_spec_circle(p.x, p.y, radius));
    case KIND_CAPSULE:
        return figure_of(collide_spec_capsule(p.x, p.y, q.x, q.y, radius));
    case KIND_ELLIPSE:
        return figure_of(collide_spec_ellipse(p.x, p.y, radius, random_size(random, 4, numbers)));
    case KIND_POLYGON:
        return random_polygon(random, numbers);
    case KIND_POLYLINE:
        return random_points(random, COLLIDE_POLYLINE, rng_int(random, 3, 6), numbers);
    case KIND_ARC:
        return random_slice(random, COLLIDE_ARC, p, radius, numbers);
    case KIND_ROUNDED:
        return rng_one_in(random, 2) ? random_slice(random, COLLIDE_SECTOR, p, radius, numbers)
                                     : random_roundrect(random, p, numbers);
    case KIND_PATH:
        return random_path(random, numbers);
    case KIND_UNION:
        return random_union(random, numbers);
    default:
        return random_curve(random, numbers);
    }
}

figure random_figure(rng *random, figure_kind kind, grain numbers) {
    figure made = random_unturned(random, kind, numbers);
    if (kind == KIND_TURNED_RECT || (kind != KIND_RECT && rng_one_in(random, kind == KIND_ELLIPSE ? 2 : 8))) {
        int step = kind == KIND_TURNED_RECT ? 15 : 45;
        made.spec.angle = step * random_number(random, -180 / step, 180 / step, numbers);
    }
    if (rng_one_in(random, 8)) {
        made.spec.has_pivot = true;
        made.spec.pivot = random_vec(random, 2, numbers);
    }
    return made;
}

static void round_angles(collide_spec *spec, double step) {
    spec->angle = step * round(spec->angle / step);
    for (int i = 3; i < 5 && (spec->kind == COLLIDE_ARC || spec->kind == COLLIDE_SECTOR); i++)
        spec->values[i] = step * round(spec->values[i] / step);
}

figure with_round_angles(rng *random, figure source) {
    double step = rng_one_in(random, 2) ? 45 : 15;
    if (rng_one_in(random, 2))
        source.spec.angle = rng_real(random, -360, 360);
    round_angles(&source.spec, step);
    for (size_t i = 0; i < source.part_count; i++)
        round_angles(&source.parts[i].spec, step);
    return source;
}

collide_vec random_offset(rng *random) {
    if (rng_one_in(random, 4))
        return (collide_vec){5e5, 5e6};
    double reach = 500 * pow(10, rng_real(random, 0, 4)), steps = round(pow(10, rng_int(random, 0, 2)));
    double other = rng_real(random, -reach, reach);
    reach = round((rng_one_in(random, 4) ? -reach : reach) * steps) / steps;
    other = round(other * steps) / steps;
    return rng_one_in(random, 2) ? (collide_vec){reach, other} : (collide_vec){other, reach};
}
