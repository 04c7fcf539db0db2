/* Each kind of figure is cut from its own numbers. Round pieces are tangent to the whole or lie along it. */
#include <stdlib.h>

#include "math/list.h"
#include "math/vec.h"
#include "support/rewrite.h"

typedef struct cutter {
    rng *random;
    figure pieces;
    bool is_full;
} cutter;

static void add_figure(cutter *c, figure piece) {
    c->is_full |= !figure_add_part(&c->pieces, &piece);
}

static void add(cutter *c, collide_spec piece) {
    add_figure(c, figure_of(piece));
}

static double random_share(cutter *c) {
    return rng_one_in(c->random, 2) ? rng_int(c->random, 1, 3) / 4.0 : rng_real(c->random, 0.1, 0.9);
}

/* Stretches that cover 0..1. */
typedef struct cover {
    int count;
    double ends[3][2];
} cover;

static cover random_cover(cutter *c) {
    cover made = {.count = rng_int(c->random, 2, 3)};
    double reached = 0;
    for (int i = 0; i < made.count; i++) {
        made.ends[i][0] = rng_one_in(c->random, 4) ? reached * random_share(c) : reached;
        made.ends[i][1] = reached = i + 1 == made.count ? 1 : reached + (1 - reached) * random_share(c);
    }
    return made;
}

static double mix(double from, double to, double share) {
    return share == 1 ? to : from + (to - from) * share;
}

static Vec between(Vec from, Vec to, double share) {
    return vec(mix(from.x, to.x, share), mix(from.y, to.y, share));
}

/* A convex quadrilateral, whole or as two triangles. Two of its corners may be one. */
static void add_quad(cutter *c, const Vec corners[4]) {
    int first = rng_int(c->random, -1, 1);
    if (first < 0 || vec_distance(corners[0], corners[3]) < 1e-6 * vec_distance(corners[0], corners[1]) ||
        vec_distance(corners[1], corners[2]) < 1e-6 * vec_distance(corners[0], corners[1])) {
        add(c, collide_spec_polygon(corners, 4));
        return;
    }
    for (int i = first; i < 4; i += 2)
        add(c, collide_spec_polygon((Vec[]){corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]}, 3));
}

static void cut_box(cutter *c, Vec low, Vec high) {
    cover columns = random_cover(c), rows = random_cover(c);
    bool as_rects = rng_one_in(c->random, 2);
    for (int i = 0; i < columns.count; i++) {
        rows = rng_one_in(c->random, 3) ? random_cover(c) : rows;
        for (int j = 0; j < rows.count; j++) {
            Vec p = {mix(low.x, high.x, columns.ends[i][0]), mix(low.y, high.y, rows.ends[j][0])};
            Vec q = {mix(low.x, high.x, columns.ends[i][1]), mix(low.y, high.y, rows.ends[j][1])};
            if (as_rects)
                add(c, collide_spec_rect(p.x, p.y, q.x - p.x, q.y - p.y));
            else
                add_quad(c, (Vec[]){p, {q.x, p.y}, q, {p.x, q.y}});
        }
    }
}

/* Where an edge enters and leaves an upright strip. */
typedef struct rung {
    double left, right;
} rung;

static int compare_rungs(const void *first, const void *second) {
    const rung *a = first, *b = second;
    return compare_numbers(a->left + a->right, b->left + b->right);
}

static void cut_strip(cutter *c, const figure *polygon, double left, double right) {
    rung rungs[FIGURE_MAX_POINTS];
    size_t count = 0, outer = polygon->spec.point_count, all = outer + polygon->hole_points;
    for (size_t i = 0; i < all; i++) {
        Vec p = polygon->points[i], q = polygon->points[i + 1 == outer ? 0 : i + 1 == all ? outer : i + 1];
        if (min2(p.x, q.x) <= left && max2(p.x, q.x) >= right)
            rungs[count++] =
                (rung){mix(p.y, q.y, (left - p.x) / (q.x - p.x)), mix(p.y, q.y, (right - p.x) / (q.x - p.x))};
    }
    qsort(rungs, count, sizeof *rungs, compare_rungs);
    for (const rung *r = rungs; r + 1 < rungs + count; r += 2)
        add_quad(c, (Vec[]){{left, r[0].left}, {right, r[0].right}, {right, r[1].right}, {left, r[1].left}});
}

/* The trapezoidal decomposition. */
static void cut_polygon(cutter *c, const figure *polygon) {
    for (double left = -INFINITY; left < INFINITY;) {
        double right = INFINITY;
        for (size_t i = 0; i < polygon->spec.point_count + polygon->hole_points; i++)
            right = polygon->points[i].x > left ? min2(right, polygon->points[i].x) : right;
        cut_strip(c, polygon, left, right);
        left = right;
    }
}

static void cut_slice(cutter *c, collide_spec slice) {
    cover turn = random_cover(c);
    for (int i = 0; i < turn.count; i++) {
        collide_spec piece = slice;
        for (int end = 0; end < 2; end++)
            piece.values[3 + end] = mix(slice.values[3], slice.values[4], turn.ends[i][end]);
        add(c, piece);
    }
}

static void cut_circle(cutter *c, Vec centre, double radius) {
    double start = 360 * random_share(c), inner = radius * random_share(c);
    Vec tangent = vec_step(centre, turn_of_degrees(360 * random_share(c)), radius - inner);
    if (rng_one_in(c->random, 2))
        add(c, collide_spec_circle(tangent.x, tangent.y, inner));
    cut_slice(c, collide_spec_sector(centre.x, centre.y, radius, start, start + 360));
}

/* A segment is one of no radius. */
static void cut_capsule(cutter *c, Vec from, Vec to, double radius) {
    if (radius > 0 && !vec_equal(from, to) && rng_one_in(c->random, 2)) {
        Vec side = vec_scale(vec_left(vec_unit(vec_sub(to, from))), radius);
        add_quad(c, (Vec[]){vec_sub(from, side), vec_sub(to, side), vec_add(to, side), vec_add(from, side)});
        add(c, collide_spec_circle(from.x, from.y, radius));
        cut_circle(c, to, radius);
        return;
    }
    cover length = random_cover(c);
    for (int i = 0; i < length.count; i++) {
        Vec p = between(from, to, length.ends[i][0]), q = between(from, to, length.ends[i][1]);
        add(c, collide_spec_capsule(p.x, p.y, q.x, q.y, radius));
    }
}

static void cut_roundrect(cutter *c, Vec corner, Vec size, double radius) {
    Vec low = {min2(corner.x, corner.x + size.x), min2(corner.y, corner.y + size.y)};
    Vec high = {low.x + fabs(size.x), low.y + fabs(size.y)};
    radius = min2(radius, min2(fabs(size.x), fabs(size.y)) / 2);
    add(c, collide_spec_box(low.x + radius, low.y, high.x - radius, high.y));
    add(c, collide_spec_box(low.x, low.y + radius, high.x, high.y - radius));
    for (int i = 0; i < 4; i++) {
        double x = i == 0 || i == 3 ? high.x - radius : low.x + radius,
               y = i < 2 ? high.y - radius : low.y + radius;
        add(c, rng_one_in(c->random, 2) ? collide_spec_circle(x, y, radius)
                                        : collide_spec_sector(x, y, radius, 90 * i, 90 * i + 90));
    }
}

/* Each edge of a path in halves, as a shape of its own: thin, or a wedge from `centre`. */
static void cut_edges(cutter *c, const figure *source, const Vec *centre) {
    figure path = figure_as_path(c->random, source);
    path = figure_split(c->random, &path);
    for (size_t i = 1; i < path.command_count && path.commands[i].verb != COLLIDE_CLOSE; i++) {
        figure piece = {.spec.kind = COLLIDE_PATH,
                        .fill_rule = centre ? COLLIDE_FILL_NONZERO : COLLIDE_FILL_NONE};
        figure_add_command(&piece, (collide_command){.verb = COLLIDE_MOVE_TO, .to = path.commands[i - 1].to});
        figure_add_command(&piece, path.commands[i]);
        if (centre)
            figure_add_command(&piece, (collide_command){.verb = COLLIDE_LINE_TO, .to = *centre});
        add_figure(c, piece);
    }
}

static void cut_unturned(cutter *c, const figure *source) {
    const double *v = source->spec.values;
    Vec first = {v[0], v[1]}, second = {v[2], v[3]};
    switch (source->spec.kind) {
    case COLLIDE_RECT:
    case COLLIDE_BOX:
        cut_box(c, first, source->spec.kind == COLLIDE_RECT ? vec_add(first, second) : second);
        return;
    case COLLIDE_CIRCLE:
        cut_circle(c, first, v[2]);
        return;
    case COLLIDE_SEGMENT:
    case COLLIDE_CAPSULE:
        cut_capsule(c, first, second, source->spec.kind == COLLIDE_CAPSULE ? v[4] : 0);
        return;
    case COLLIDE_ELLIPSE:
    case COLLIDE_BEZIER:
        cut_edges(c, source, source->spec.kind == COLLIDE_ELLIPSE ? &first : NULL);
        return;
    case COLLIDE_POLYGON:
        cut_polygon(c, source);
        return;
    case COLLIDE_POLYLINE:
        for (const Vec *p = source->points; p + 1 < source->points + source->spec.point_count; p++)
            add(c, collide_spec_segment(p[0].x, p[0].y, p[1].x, p[1].y));
        return;
    case COLLIDE_ARC:
    case COLLIDE_SECTOR:
        cut_slice(c, source->spec);
        return;
    case COLLIDE_ROUNDRECT:
        cut_roundrect(c, first, second, v[4]);
        return;
    default:
        return;
    }
}

/* The part, turned about a pivot and then given the motion of `like`, about the same pivot. */
static figure turned_with(figure part, const figure *like, Vec pivot) {
    if (part.spec.angle != 0) { /* the same turn about the new pivot, of the part moved to suit */
        Vec arm = vec_sub(figure_pivot(&part), pivot);
        part = figure_moved(part, vec_sub(vec_unturn(arm, turn_of_degrees(part.spec.angle)), arm));
    }
    double angle = part.spec.angle;
    figure_copy_placing(&part, like);
    part.spec.angle += angle;
    part.spec.has_pivot = true;
    part.spec.pivot = pivot;
    return part;
}

figure figure_placed_part(const figure *whole, size_t index) {
    return turned_with(figure_part(whole, index), whole, figure_pivot(whole));
}

/* Adds the figure's pieces, or itself if it cannot be cut or they do not fit. */
static void cut_figure(cutter *c, const figure *source) {
    cutter own = {.random = c->random, .pieces.spec.kind = COLLIDE_UNION};
    figure still = *source;
    still.spec.angle = 0;
    cut_unturned(&own, &still);
    if (own.is_full || own.pieces.part_count == 0 || rng_one_in(c->random, 8))
        add_figure(c, figure_split(c->random, source));
    Vec pivot = figure_pivot(source);
    for (size_t i = 0; i < own.pieces.part_count && !own.is_full; i++)
        add_figure(c, turned_with(figure_part(&own.pieces, i), source, pivot));
}

static figure shuffled(rng *random, const figure *whole) {
    size_t order[FIGURE_MAX_PARTS] = {0};
    for (size_t i = 0; i < whole->part_count; i++) {
        size_t other = (size_t)rng_int(random, 0, (int)i);
        order[i] = order[other];
        order[other] = i;
    }
    figure made = {.spec = whole->spec};
    for (size_t i = 0; i < whole->part_count; i++) {
        figure part = figure_part(whole, order[i]);
        figure_add_part(&made, &part);
    }
    return made;
}

figure figure_cut_up(rng *random, const figure *source) {
    collide_kind kind = source->spec.kind;
    if (kind == COLLIDE_RAY || kind == COLLIDE_LINE)
        return *source;
    figure whole = *source;
    if (kind != COLLIDE_UNION) {
        figure part = *source;
        figure_copy_placing(&part, &(figure){0});
        whole = (figure){.spec.kind = COLLIDE_UNION};
        figure_add_part(&whole, &part);
        figure_copy_placing(&whole, source);
        whole.spec.pivot = figure_pivot(source);
        whole.spec.has_pivot = true;
    }
    cutter c = {.random = random, .pieces.spec = whole.spec};
    for (size_t i = 0; i < whole.part_count; i++) {
        figure part = figure_part(&whole, i);
        if (kind != COLLIDE_UNION || rng_int(random, 1, (int)whole.part_count) <= 2)
            cut_figure(&c, &part);
        else
            add_figure(&c, part);
    }
    return shuffled(random, c.is_full ? &whole : &c.pieces);
}

static double jitter(rng *random, double size) {
    return rng_one_in(random, 3) ? 0 : rng_real(random, -size, size);
}

figure figure_jittered(rng *random, figure whole, double size) {
    figure made = {.spec = whole.spec};
    for (size_t i = 0; i < whole.part_count; i++) {
        figure part = figure_part(&whole, i);
        double x = jitter(random, size);
        part = figure_moved(part, vec(x, jitter(random, size)));
        bool has_lengths = part.spec.kind != COLLIDE_PARABOLA;
        for (unsigned k = 2; k < part.spec.value_count && has_lengths; k++)
            part.spec.values[k] += part.spec.values[k] == 0 ? 0 : jitter(random, size);
        part.spec.angle += rng_one_in(random, 4) ? jitter(random, 20 * size) : 0;
        figure_add_part(&made, &part);
    }
    return made;
}
