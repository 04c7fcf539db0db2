/* An ellipse against an ellipse, a circle or a point.
 *
 * Both searches here run once round the unit circle. They halve an arc until bounds on a second derivative
 * show that it holds one root or none, and then close in by Newton's method. A tangency or a tie keeps the
 * bounds from deciding, so the pair is declined. */
#include "kernel/kernel.h"

enum {
    MAX_SPLITS = 200,
    MAX_NEWTON_STEPS = 40
};

/* A function of the angle, at one unit vector. */
typedef struct AngleSample {
    Vec at;
    double value, slope, bend; /* with its first and second derivatives */
    double radii[2];           /* of curvature, on A and on B; for the depth only */
} AngleSample;

typedef struct EllipseSearch {
    Obb a, b; /* A's centre is the origin */
    int splits_left;
    double band;
    AngleSample best; /* the least depth found */
    double runner_up; /* the least depth of another local minimum */
    double most_bend; /* bounds the second derivative of the level */
    Aabb box;         /* of the crossings found */
} EllipseSearch;

typedef AngleSample Sampler(const EllipseSearch *search, Vec at);

static Obb ellipse_obb(const Shape *shape, Vec origin) {
    const Obb *obb = &shape->as.obb;
    const Capsule *disc = &shape->as.capsule;
    if (shape_has_capsule(shape))
        return (Obb){vec_sub(disc->from, origin), {1, 0}, {disc->radius, disc->radius}};
    return (Obb){vec_sub(obb->centre, origin), obb->axis, obb->half};
}

static EllipseSearch search_of(const Shape *a, const Shape *b, double band) {
    Vec origin = a->as.obb.centre;
    return (EllipseSearch){.a = ellipse_obb(a, origin),
                           .b = ellipse_obb(b, origin),
                           .splits_left = MAX_SPLITS,
                           .band = band,
                           .best.value = INFINITY,
                           .runner_up = INFINITY,
                           .box = aabb_empty()};
}

/* Newton's method stops at a fixed angle, which must stay far below that of any detail. */
static bool is_well_proportioned(const EllipseSearch *search, const Shape *b) {
    Vec half_a = search->a.half, half_b = b->form == FORM_POINT ? half_a : search->b.half;
    double least = min2(min2(half_a.x, half_a.y), min2(half_b.x, half_b.y));
    return max2(vec_max_abs(half_a), vec_max_abs(half_b)) < ELLIPSE_MAX_RATIO * least;
}

static Vec stretch(Vec v, Vec by) {
    return vec(v.x * by.x, v.y * by.y);
}

/* No less than the angle between two unit vectors, up to a quarter turn. */
static double arc_width(Vec from, Vec to) {
    double chord = vec_distance(from, to);
    return chord * (1 + chord * chord / 12);
}

/* The one root of `slope` between two samples where its signs differ. */
static bool find_root(const EllipseSearch *search, Sampler *sample_at, AngleSample low, AngleSample high,
                      AngleSample *root) {
    double share = low.slope / (low.slope - high.slope);
    Vec at = vec_step(low.at, vec_sub(high.at, low.at), share);
    bool converged = false;
    for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
        *root = sample_at(search, vec_unit(at));
        double step = -root->slope / root->bend;
        if (converged || fabs(step) < VANISHING_RATIO)
            return true;
        *((root->slope < 0) == (low.slope < 0) ? &low : &high) = *root;
        at = vec_step(root->at, vec_left(root->at), step);
        converged = fabs(step) < ELLIPSE_NEWTON_ANGLE;
        if (!converged && !(vec_cross(low.at, at) > 0 && vec_cross(at, high.at) > 0))
            at = vec_add(low.at, high.at);
    }
    return false;
}

/* ---- Depth and distance: the least, over all normals, of the move that parts the two ---- */

typedef struct Support {
    Vec point; /* furthest along the normal, from the centre */
    double radius;
} Support;

static inline Support support(const Obb *ellipse, Vec normal) {
    Vec stretched = stretch(vec_unturn(normal, ellipse->axis), ellipse->half);
    double inverse = 1 / max2(vec_length(stretched), TINY_LENGTH);
    double product = ellipse->half.x * ellipse->half.y * inverse;
    return (Support){vec_turn(stretch(vec_scale(stretched, inverse), ellipse->half), ellipse->axis),
                     product * product * inverse};
}

static AngleSample depth_at(const EllipseSearch *search, Vec normal) {
    Support a = support(&search->a, normal), b = support(&search->b, normal);
    Vec local = vec_unturn(vec_sub(vec_add(a.point, b.point), search->b.centre), normal);
    return (AngleSample){normal, local.x, local.y, a.radius + b.radius - local.x, {a.radius, b.radius}};
}

/* The second derivative of the depth is the two radii less the depth, and between an ellipse's axes its
 * radius only rises or only falls. */
static bool search_depth(EllipseSearch *search, const AngleSample *from, const AngleSample *to) {
    double width = arc_width(from->at, to->at), sag = width * width / 8;
    double flattest = max2(from->radii[0], to->radii[0]) + max2(from->radii[1], to->radii[1]);
    double sharpest = min2(from->radii[0], to->radii[0]) + min2(from->radii[1], to->radii[1]);
    double least = min2(from->value, to->value), most = max2(from->value, to->value);
    least = min2(least, (least - flattest * sag) / (1 - sag));
    most = max2(most, (most - sharpest * sag) / (1 - sag));
    if (least > search->best.value + search->band || flattest + search->band < least)
        return true;

    if (sharpest > most + search->band) {
        AngleSample minimum;
        if (from->slope >= 0 || to->slope < 0)
            return true;
        if (!find_root(search, depth_at, *from, *to, &minimum))
            return false;
        search->runner_up = min2(search->runner_up, max2(minimum.value, search->best.value));
        search->best = minimum.value < search->best.value ? minimum : search->best;
        return true;
    }
    if (search->splits_left-- == 0)
        return false;
    AngleSample middle = depth_at(search, vec_unit(vec_add(from->at, to->at)));
    if (from->value < to->value)
        return search_depth(search, from, &middle) && search_depth(search, &middle, to);
    return search_depth(search, &middle, to) && search_depth(search, from, &middle);
}

/* Taken from the sharper outline: along a flat one, the normal's last digit is a long way. */
static Vec resting_point(const EllipseSearch *search) {
    const AngleSample *best = &search->best;
    if (best->radii[0] <= best->radii[1])
        return support(&search->a, best->at).point;
    return vec_step(vec_sub(search->b.centre, support(&search->b, best->at).point), best->at, best->value);
}

bool ellipses_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                    collide_result *result) {
    EllipseSearch search = search_of(a, b, band);
    if (!is_well_proportioned(&search, b))
        return false;
    Vec axes[] = {search.a.axis, search.b.axis};
    for (int turns = 0; turns < 4 && (vec_cross(axes[0], axes[1]) < 0 || vec_dot(axes[0], axes[1]) <= 0);
         turns++)
        axes[1] = vec_left(axes[1]);
    AngleSample samples[8];
    int lowest = 0;
    for (int i = 0; i < 8; i++) {
        samples[i] = depth_at(&search, axes[i % 2]);
        axes[i % 2] = vec_left(axes[i % 2]);
        lowest = samples[i].value < samples[lowest].value ? i : lowest;
    }
    if (gap_settles(-samples[lowest].value, wanted, band))
        return report_apart(result);

    /* Downhill from the lowest sample first: an early minimum prunes the other arcs. */
    int first = lowest + (samples[lowest].slope < 0 ? 0 : 7);
    for (int i = first; i < first + 8; i++)
        if (!search_depth(&search, &samples[i % 8], &samples[(i + 1) % 8]))
            return false;
    if (!(search.runner_up - search.best.value > band))
        return false;
    Vec point = vec_add(a->as.obb.centre, resting_point(&search));
    KernelContact contact = {lanes_load(&search.best.at), lanes_load(&point), -search.best.value};
    return report_contact(contact, wanted, band, result);
}

/* ---- The common part: its box rests on crossings, and on extremes of one that lie inside the other ---- */

/* From the unit circle to the ellipse, about its centre. */
static Vec onto(const Obb *ellipse, Vec at) {
    return vec_turn(stretch(at, ellipse->half), ellipse->axis);
}

static Vec out_of(const Obb *ellipse, Vec offset) {
    Vec local = vec_unturn(offset, ellipse->axis);
    return vec(local.x / ellipse->half.x, local.y / ellipse->half.y);
}

/* The level of A's outline, negative inside B. It stands in `slope`, whose roots find_root seeks. */
static AngleSample level_at(const EllipseSearch *search, Vec at) {
    Vec place = out_of(&search->b, vec_sub(onto(&search->a, at), search->b.centre));
    Vec rate = out_of(&search->b, onto(&search->a, vec_left(at)));
    return (AngleSample){.at = at, .slope = vec_dot(place, place) - 1, .bend = 2 * vec_dot(place, rate)};
}

/* The level is a constant, a wave and a wave of twice the frequency. */
static double most_bend_of_level(const EllipseSearch *search) {
    Vec centre = out_of(&search->b, search->b.centre);
    Vec u = out_of(&search->b, onto(&search->a, vec(1, 0))),
        v = out_of(&search->b, onto(&search->a, vec(0, 1)));
    return 2 * vec_length(vec(vec_dot(centre, u), vec_dot(centre, v))) +
           4 * vec_length(vec((vec_dot(u, u) - vec_dot(v, v)) / 2, vec_dot(u, v)));
}

static bool search_crossings(EllipseSearch *search, const AngleSample *from, const AngleSample *to) {
    const double noise = ELLIPSE_LEVEL_NOISE;
    double width = arc_width(from->at, to->at);
    bool crosses = (from->slope < 0) != (to->slope < 0);
    if (!crosses && min2(fabs(from->slope), fabs(to->slope)) > search->most_bend * width * width / 8 + noise)
        return true;
    if (fabs(from->bend + to->bend) > search->most_bend * width + sqrt(noise)) {
        AngleSample crossing;
        if (!crosses)
            return true;
        if (!find_root(search, level_at, *from, *to, &crossing))
            return false;
        search->box = aabb_with(search->box, onto(&search->a, crossing.at));
        return true;
    }
    if (search->splits_left-- == 0)
        return false;
    AngleSample middle = level_at(search, vec_unit(vec_add(from->at, to->at)));
    return search_crossings(search, from, &middle) && search_crossings(search, &middle, to);
}

static Aabb with_extremes_inside(Aabb box, const Obb *ellipse, const Obb *holder) {
    Vec normal = vec(1, 0);
    for (int i = 0; i < 4; i++, normal = vec_left(normal)) {
        Vec extreme = vec_add(ellipse->centre, support(ellipse, normal).point);
        Vec place = out_of(holder, vec_sub(extreme, holder->centre));
        if (vec_dot(place, place) <= 1)
            box = aabb_with(box, extreme);
    }
    return box;
}

bool ellipses_region(const Shape *a, const Shape *b, collide_fields wanted, double band,
                     collide_result *result) {
    if (b->form == FORM_POINT) {
        result->rect = aabb_to_rect(b->bounds);
        return true;
    }
    if (wanted & FIELDS_OF_AREA)
        return false;
    EllipseSearch search = search_of(a, b, band);
    search.most_bend = most_bend_of_level(&search);
    AngleSample from = level_at(&search, vec(1, 0));
    for (int i = 0; i < 4; i++) {
        AngleSample to = level_at(&search, vec_left(from.at));
        if (!search_crossings(&search, &from, &to))
            return false;
        from = to;
    }
    Aabb box =
        with_extremes_inside(with_extremes_inside(search.box, &search.a, &search.b), &search.b, &search.a);
    result->rect = aabb_to_rect(aabb_shift(box, a->as.obb.centre));
    return box.min.x <= box.max.x;
}
