#include "support/width_laws.h"

#include <inttypes.h>

#include "math/polynomial.h"
#include "path/walk.h"

enum {
    GRID = 7,             /* probes across a shape's box, each way */
    MOST_ON_OUTLINE = 60, /* commands of an outline that are probed, but at least one of each ring */
    MOST_PROBES = 240,
};

/* A few bands of shapes that lie within 20 of the origin. */
#define ROUNDING 1e-10
#define FIT 1e-6

typedef struct probe {
    Vec point, tangent;
    double length; /* of the edge that it is on */
} probe;

/* A stretch of a span or a curve, at a share of its parameter. */
static probe probe_on(const Arc *arc, double share) {
    Vec chord = vec_sub(arc->ends[1], arc->ends[0]);
    if (!arc->curve)
        return (probe){vec_step(arc->ends[0], chord, share), arc->tangents[0], vec_length(chord)};
    double t = arc->t[0] + share * (arc->t[1] - arc->t[0]);
    return (probe){curve_point(arc->curve, t), curve_tangent(arc->curve, t, 1), vec_length(chord)};
}

/* Some places on every ring, so that no false hole escapes. Returns how many. */
static size_t probe_outline(const collide_shape *shape, probe *probes, size_t room) {
    collide_path path;
    size_t count = 0;
    collide_shape_outline(shape, 0, NULL, &path);
    size_t stride = 1 + path.count / MOST_ON_OUTLINE;
    for (Subpath ring = {0}; next_subpath(&path, &ring);)
        for (size_t index = ring.first; index < ring.end && count < room; index += stride) {
            CommandArcs drawn;
            command_arcs(&path, &ring, index, 0, &drawn);
            probes[count++] = probe_on(&drawn.arcs[0], 0.15 + 0.1 * (double)(index % 8));
        }
    collide_path_free(&path);
    return count;
}

static Vec grid_point(const collide_shape *shape, double margin, int index) {
    collide_rect box;
    collide_shape_bounds(shape, &box);
    int column = index % GRID, row = index / GRID;
    return vec(box.x - margin + (box.w + 2 * margin) * (column + 0.382) / GRID,
               box.y - margin + (box.h + 2 * margin) * (row + 0.618) / GRID);
}

static collide_result ask_at(const collide_shape *shape, Vec point, collide_fields fields) {
    collide_storage storage;
    collide_shape *dot;
    collide_spec spec = collide_spec_point(point.x, point.y);
    collide_result result = {.distance = NAN};
    if (collide_shape_init(&storage, &spec, &dot, NULL) == COLLIDE_OK)
        collide_test(shape, dot, &(collide_query){.fields = fields}, &result);
    return result;
}

/* Negative inside. */
static double signed_distance(const collide_shape *shape, Vec point) {
    collide_result result = ask_at(shape, point, COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_DEPTH);
    return result.hit ? -result.depth : result.distance;
}

static bool is_misplaced(const collide_shape *source, const collide_shape *grown, Vec point, double distance,
                         double tolerance) {
    double beyond = signed_distance(source, point) - distance;
    return ask_at(grown, point, 0).hit ? !(beyond <= tolerance) : !(beyond >= -tolerance);
}

const char *flaw_in_growth(const collide_shape *source, const collide_shape *grown, double distance,
                           double tolerance) {
    probe probes[MOST_PROBES];
    for (size_t i = probe_outline(grown, probes, MOST_PROBES); i-- > 0;)
        if (!(fabs(signed_distance(source, probes[i].point) - distance) <= tolerance))
            return "a point of the outline is not at the distance";
    for (size_t i = probe_outline(source, probes, MOST_PROBES); i-- > 0;)
        for (int side = -1; side <= 1; side += 2) {
            Vec point = vec_step(probes[i].point, vec_left(probes[i].tangent), side * 0.999 * distance);
            if (is_misplaced(source, grown, point, distance, tolerance))
                return "a point beside the source is on the wrong side";
        }
    for (int i = 0; i < GRID * GRID; i++)
        if (is_misplaced(source, grown, grid_point(source, fmax(distance, 0), i), distance, tolerance))
            return "a point of a grid is on the wrong side";
    return NULL;
}

/* ---- SVG's stroke, point by point ---- */

static bool is_on_normal(const PathCurve *piece, Vec point, double radius) {
    const Curve *curve = &piece->curve;
    Vec offset = vec_sub(curve->origin, point);
    Vec terms[4] = {offset, curve->terms[0], vec_step(curve->terms[1], offset, curve->is_ellipse),
                    curve->terms[2]};
    double along[6] = {0}, feet[MAX_DEGREE], insets[2];
    for (int end = 0; end < 2; end++) /* where a cubic stands still, every point seems to be on its normal */
        insets[end] = vec_length(curve_velocity(curve, piece->t[end])) < ROUNDING ? 1e-7 : 0;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 3; j++)
            along[i + j] += vec_dot(terms[i], curve->heading[j]);
    for (int i = polynomial_roots(along, 5, piece->t[0] + insets[0], piece->t[1] - insets[1], feet); i-- > 0;)
        if (vec_distance(curve_point(curve, feet[i]), point) <= radius)
            return true;
    return false;
}

static bool is_in_band(const CommandArcs *drawn, const collide_command *command, Vec point, double radius) {
    PathCurve pieces[MAX_COMMAND_CURVES];
    const Arc *first = drawn->arcs;
    int count = command_curves(first->ends[0], command, pieces);
    for (int i = 0; i < count; i++)
        if (is_on_normal(&pieces[i], point, radius))
            return true;
    Vec local = vec_unturn(vec_sub(point, first->ends[0]), first->tangents[0]);
    return count == 0 && fabs(local.y) <= radius && local.x >= 0 &&
           local.x <= vec_distance(first->ends[0], first->ends[1]);
}

/* In radii from the end. */
static bool is_in_cap(collide_cap cap, Vec offset, Vec outward) {
    Vec local = vec_unturn(offset, outward);
    double size = cap == COLLIDE_CAP_ROUND ? vec_length(local) : vec_max_abs(local);
    return cap != COLLIDE_CAP_BUTT && local.x >= 0 && size <= 1;
}

static bool is_in_join(const collide_stroke *stroke, Vec offset, Vec in, Vec out) {
    if (vec_dot(offset, in) < 0 || vec_dot(offset, out) > 0 || vec_distance(in, out) < 1e-9)
        return false;
    if (stroke->join == COLLIDE_JOIN_ROUND)
        return vec_length(offset) <= 1;
    double cosine = vec_length(vec_add(in, out)) / 2, reach = cosine;
    if (stroke->join == COLLIDE_JOIN_MITER_CLIP ||
        (stroke->join == COLLIDE_JOIN_MITER && cosine * stroke->miter_limit >= 1))
        reach = stroke->miter_limit;
    return fabs(vec_cross(in, offset)) <= 1 && fabs(vec_cross(out, offset)) <= 1 &&
           vec_dot(offset, vec_unit(vec_sub(in, out))) <= reach;
}

static bool is_in_subpath(const collide_path *path, const Subpath *subpath, const collide_stroke *stroke,
                          Vec point) {
    double radius = stroke->width / 2;
    probe first = {subpath->start, {1, 0}, 0}, last = first;
    bool has_length = false;
    for (size_t index = subpath->first; index < subpath->end; index++) {
        CommandArcs drawn;
        command_arcs(path, subpath, index, ROUNDING / 100, &drawn);
        const Arc *start = drawn.arcs, *end = &drawn.arcs[drawn.count - 1];
        if (drawn.count == 1 && vec_equal(start->ends[0], start->ends[1]))
            continue;
        Vec offset = vec_scale(vec_sub(point, start->ends[0]), 1 / radius);
        if (is_in_band(&drawn, &path->commands[index], point, radius) ||
            (has_length && is_in_join(stroke, offset, last.tangent, start->tangents[0])))
            return true;
        first.tangent = has_length ? first.tangent : start->tangents[0];
        last = (probe){end->ends[1], end->tangents[1], 0};
        has_length = true;
    }
    Vec from_first = vec_scale(vec_sub(point, first.point), 1 / radius);
    if (subpath->closed && has_length)
        return is_in_join(stroke, from_first, last.tangent, first.tangent);
    return is_in_cap(stroke->cap, from_first, vec_neg(first.tangent)) ||
           is_in_cap(stroke->cap, vec_scale(vec_sub(point, last.point), 1 / radius), last.tangent);
}

static bool is_in_stroke(const collide_path *path, const collide_stroke *stroke, Vec point) {
    for (Subpath subpath = {0}; next_subpath(path, &subpath);)
        if (is_in_subpath(path, &subpath, stroke, point))
            return true;
    return false;
}

/* Unless the definition gives the library's answer at a point within the tolerance. */
static bool is_wrongly_stroked(const collide_path *path, const collide_stroke *stroke,
                               const collide_shape *stroked, Vec point, double tolerance) {
    bool hit = ask_at(stroked, point, 0).hit;
    for (int step = 0; step <= 64; step++)
        if (is_in_stroke(path, stroke,
                         vec_step(point, turn_of_degrees(137.5 * step), tolerance * sqrt(step / 64.0))) ==
            hit)
            return false;
    return true;
}

const char *flaw_in_stroke(const collide_path *path, const collide_stroke *stroke,
                           const collide_shape *stroked) {
    double tolerance = FIT * stroke->width / 2 + ROUNDING;
    probe probes[MOST_PROBES];
    for (size_t i = probe_outline(stroked, probes, MOST_PROBES); i-- > 0;)
        for (int side = -1; side <= 1; side += 2) {
            Vec point = vec_step(probes[i].point, vec_left(probes[i].tangent), side * 2 * tolerance);
            /* A very short edge may end a crack that is too narrow for the search to find. */
            if (probes[i].length > tolerance && is_wrongly_stroked(path, stroke, stroked, point, tolerance))
                return "a point beside the outline is on the wrong side";
        }
    for (int i = 0; i < GRID * GRID; i++)
        if (is_wrongly_stroked(path, stroke, stroked, grid_point(stroked, stroke->width / 2, i), tolerance))
            return "a point of a grid is on the wrong side";
    return NULL;
}

/* ---- Cases ---- */

/* From a hairline to far more than the shape's own size. Halves make offsets meet exactly. */
static double random_distance(rng *random, grain numbers) {
    if (numbers == GRAIN_WHOLE && !rng_one_in(random, 4))
        return 0.5 * rng_int(random, 1, 6);
    return rng_one_in(random, 4) ? pow(10, rng_real(random, -5, 1)) : rng_real(random, 0.1, 3);
}

/* A cubic with a cusp, or nearly one: a small loop or a tight bend. */
static figure random_cusp(rng *random, grain numbers) {
    double miss = rng_one_in(random, 3) ? 0 : pow(10, rng_real(random, -9, 0));
    miss *= miss == 0 || rng_one_in(random, 2) ? 1 : -1;
    Vec turn = numbers == GRAIN_WHOLE ? vec(1, 0) : turn_of_degrees(rng_real(random, 0, 360));
    figure made = {.spec.kind = COLLIDE_PATH, .fill_rule = COLLIDE_FILL_NONE};
    figure_add_command(&made, (collide_command){.verb = COLLIDE_MOVE_TO, .to = vec_turn(vec(-2, -2), turn)});
    figure_add_command(
        &made, (collide_command){.verb = COLLIDE_CUBIC_TO,
                                 .to = vec_turn(vec(2, -2), turn),
                                 .control = {vec_turn(vec(2 + miss, 2), turn), vec_turn(vec(-2, 2), turn)}});
    return made;
}

/* The rays and lines, which cannot be grown, make room for the cusps. */
static figure random_source(rng *random, figure_kind kind, grain numbers) {
    return kind == KIND_RAY || kind == KIND_LINE ? random_cusp(random, numbers)
                                                 : random_figure(random, kind, numbers);
}

static bool verdict(const char *flaw, uint64_t seed, uint64_t index, const figure *source,
                    const char *steps) {
    if (flaw) {
        fprintf(stderr, "SEED=%" PRIu64 ", case %" PRIu64 ": %s\n    %s: ", seed, index, flaw, steps);
        figure_print(stderr, source);
        fputc('\n', stderr);
    }
    return !flaw;
}

static double tolerance_for(const figure *source, double distance) {
    collide_kind kind = source->spec.kind;
    bool may_be_fitted = kind == COLLIDE_ELLIPSE || kind == COLLIDE_BEZIER || kind == COLLIDE_PARABOLA ||
                         kind == COLLIDE_PATH || kind == COLLIDE_UNION;
    return ROUNDING + (may_be_fitted ? FIT * fabs(distance) : 0);
}

static bool grows_in_steps(uint64_t seed, uint64_t index, int count) {
    rng random = rng_for_case(seed, 2 * index + (count > 1));
    grain numbers = (grain)(index / KIND_COUNT % 2);
    figure source = random_source(&random, (figure_kind)(index % KIND_COUNT), numbers);
    collide_shape *shapes[3] = {figure_build(&source), NULL, NULL};
    double sign = collide_shape_is_solid(shapes[0]) && rng_one_in(&random, 2) ? -0.5 : 1, steps[2] = {0, 0};
    collide_error error;
    const char *flaw = NULL;
    for (int i = 0; i < count && !flaw; i++) {
        steps[i] = sign * random_distance(&random, numbers);
        if (collide_shape_new_grown(shapes[i], steps[i], &shapes[i + 1], &error) != COLLIDE_OK)
            flaw = error.message;
    }
    double sum = steps[0] + steps[1];
    flaw = flaw ? flaw : flaw_in_growth(shapes[0], shapes[count], sum, tolerance_for(&source, sum));
    for (int i = 0; i < 3; i++)
        collide_shape_free(shapes[i]);
    char text[80];
    snprintf(text, sizeof text, "grown by %.17g and %.17g", steps[0], steps[1]);
    return verdict(flaw, seed, index, &source, text);
}

bool grows_by_its_distance(uint64_t seed, uint64_t index) {
    return grows_in_steps(seed, index, 1);
}

bool grows_in_two_steps(uint64_t seed, uint64_t index) {
    return grows_in_steps(seed, index, 2);
}

static bool strokes(uint64_t seed, uint64_t index, bool is_round) {
    rng random = rng_for_case(~seed, 2 * index + is_round);
    grain numbers = (grain)(index % 2);
    figure source = random_source(&random, rng_one_in(&random, 6) ? KIND_RAY : KIND_PATH, numbers);
    source.spec = (collide_spec){.kind = COLLIDE_PATH};
    collide_stroke stroke = {
        .width = 2 * random_distance(&random, numbers), COLLIDE_CAP_ROUND, COLLIDE_JOIN_ROUND};
    source.fill_rule = is_round && rng_one_in(&random, 2) ? COLLIDE_FILL_CLOSED : COLLIDE_FILL_NONE;
    if (!is_round) {
        stroke.cap = (collide_cap)rng_int(&random, 0, COLLIDE_CAP_SQUARE);
        stroke.join = (collide_join)rng_int(&random, 0, COLLIDE_JOIN_MITER_CLIP);
        stroke.miter_limit = rng_real(&random, 1, 6);
    }
    collide_path path = {source.commands, source.command_count};
    collide_shape *plain = figure_build(&source), *stroked;
    collide_error error;
    const char *flaw = error.message;
    if (collide_shape_new_stroke(NULL, &path, source.fill_rule, &stroke, &stroked, &error) == COLLIDE_OK)
        flaw = is_round ? flaw_in_growth(plain, stroked, stroke.width / 2,
                                         tolerance_for(&source, stroke.width / 2))
                        : flaw_in_stroke(&path, &stroke, stroked);
    collide_shape_free(plain);
    collide_shape_free(stroked);
    char text[100];
    snprintf(text, sizeof text, "width %.17g, cap %d, join %d, limit %.17g", stroke.width, (int)stroke.cap,
             (int)stroke.join, stroke.miter_limit);
    return verdict(flaw, seed, index, &source, text);
}

bool round_stroke_is_grown_path(uint64_t seed, uint64_t index) {
    return strokes(seed, index, true);
}

bool strokes_as_svg_defines(uint64_t seed, uint64_t index) {
    return strokes(seed, index, false);
}
