/* Time of impact of two convex shapes that spin, by conservative advancement. A line that parts them is fixed
 * to one, and time advances as far as a second-order bound keeps every corner of the other beyond it. That
 * closes in on a blow as fast as Newton's method. A touch, a graze and a tie are declined. */
#include "kernel/hull.h"

enum {
    MOST_STEPS = 96,
    STEPS_PER_LINE = 6,
};

/* A blow closes the gap at least this many times faster than one that would turn back a band deep. */
#define LEAST_BLOW 8

typedef struct Spinner {
    Hull hull; /* about its pivot */
    Vec pivot, move;
    double spin, rate; /* in degrees, and in radians */
    double reach;      /* of its corners from the pivot */
    Vec turn;          /* at the present time */
    bool is_still;
} Spinner;

typedef struct HullSpin {
    Spinner sides[2];
    Hulls posed;
    double t, band;
    double farthest,
        drift;    /* the greatest distance between the pivots, and the speed of one from the other */
    double speed; /* no corner is faster, seen from the other shape */
    int steps_left;
} HullSpin;

/* The other hull's corners stay beyond `level`, along a normal that turns with the owner. */
typedef struct PartingLine {
    const Spinner *owner, *other;
    Vec normal; /* at t = 0 */
    double level;
    double acceleration; /* no corner's height has more */
} PartingLine;

/* The least height of a corner over the line, how fast that one rises, and how long all keep a margin. */
typedef struct Headroom {
    double height, rise, time;
} Headroom;

static bool spinner_init(Spinner *side, const Shape *shape, Vec origin) {
    if (!hull_init(&side->hull, shape, shape->pivot))
        return false;
    double squared = 0;
    for (size_t i = 0; i < side->hull.count; i++)
        squared = max2(squared, vec_dot(side->hull.corners[i], side->hull.corners[i]));
    side->reach = sqrt(squared);
    side->pivot = vec_sub(shape->pivot, origin);
    side->move = shape->move;
    side->spin = shape->spin;
    side->rate = shape->spin * (PI / 180);
    side->turn = vec(1, 0);
    side->is_still = shape->spin == 0 && vec_equal(shape->move, vec(0, 0));
    return true;
}

static void set_time(HullSpin *spin, double t) {
    spin->t = t;
    for (Spinner *side = spin->sides; side < spin->sides + 2; side++)
        if (side->spin != 0)
            side->turn = turn_of_degrees(side->spin * t);
}

static void pose_hull(const Spinner *side, double t, Hull *posed) {
    Lanes turn = lanes_load(&side->turn), pivot = lanes_load(&side->pivot) + t * lanes_load(&side->move);
    posed->count = side->hull.count;
    posed->radius = side->hull.radius;
    for (size_t i = 0; i < posed->count; i++) {
        lanes_store(&posed->corners[i], lanes_turn(lanes_load(&side->hull.corners[i]), turn) + pivot);
        lanes_store(&posed->directions[i], lanes_turn(lanes_load(&side->hull.directions[i]), turn));
    }
}

static HullContact contact_now(HullSpin *spin) {
    for (int i = 0; i < 2; i++)
        if (spin->t == 0 || !spin->sides[i].is_still)
            pose_hull(&spin->sides[i], spin->t, i ? &spin->posed.b : &spin->posed.a);
    SatAxes axes;
    hulls_find_axes(&spin->posed, &axes);
    return hulls_contact(&spin->posed, &axes, vec(0, 0), SAME_PLACE_BANDS * spin->band);
}

/* Between the pivots. */
static Vec offset_at(const Spinner *from, const Spinner *to, double t) {
    return vec_step(vec_sub(to->pivot, from->pivot), vec_sub(to->move, from->move), t);
}

/* It is fixed to the side whose face parts them best, or else to the one that turns slower. */
static PartingLine parting_line(const HullSpin *spin, const HullContact *contact) {
    int side = contact->facing ? contact->axis >= spin->posed.a.count
                               : fabs(spin->sides[1].rate) < fabs(spin->sides[0].rate);
    Vec toward_b = contact->normal;
    const Spinner *owner = &spin->sides[side], *other = &spin->sides[!side];
    Vec normal = vec_unturn(side ? vec_neg(toward_b) : toward_b, owner->turn);
    double rate = fabs(owner->rate), relative = other->rate - owner->rate;
    double carried = rate * (rate * spin->farthest + 2 * spin->drift);
    return (PartingLine){owner, other, normal,
                         hull_reach(&owner->hull, normal) + owner->hull.radius + other->hull.radius,
                         carried + relative * relative * other->reach};
}

static Headroom headroom_over(const PartingLine *line, double t, double margin) {
    const Spinner *owner = line->owner, *other = line->other;
    Vec normal = vec_turn(line->normal, owner->turn), offset = offset_at(owner, other, t);
    Vec seen = vec_unturn(normal, other->turn), swing = vec_scale(vec_left(seen), owner->rate - other->rate);
    double height = vec_dot(normal, offset) - line->level;
    double rise =
        owner->rate * vec_cross(normal, offset) + vec_dot(normal, vec_sub(other->move, owner->move));
    Lanes lowest = lanes_both(INFINITY), its_rise = {0, 0}, times = lowest;
    for (size_t i = 0; i < other->hull.count; i += 2) {
        Vec first = other->hull.corners[i],
            second = other->hull.corners[i + 1 < other->hull.count ? i + 1 : i];
        Lanes x = {first.x, second.x}, y = {first.y, second.y};
        Lanes heights = height + (seen.x * x + seen.y * y), rises = rise + (swing.x * x + swing.y * y);
        Lanes spare = lanes_max(heights - margin, lanes_both(TINY_LENGTH));
        Lanes falls = lanes_sqrt(rises * rises + 2 * line->acceleration * spare) - rises;
        times = lanes_min(times, 2 * spare / lanes_max(falls, lanes_both(TINY_LENGTH)));
        its_rise = lanes_where(heights < lowest, rises, its_rise);
        lowest = lanes_min(heights, lowest);
    }
    int lower = lowest[1] < lowest[0];
    return (Headroom){lowest[lower], its_rise[lower], min2(times[0], times[1])};
}

typedef enum Advance {
    ADVANCE_DECLINED,
    ADVANCE_PART, /* some way toward the line */
    ADVANCE_TO_LINE,
    ADVANCE_TO_END,
} Advance;

/* `closing` is how fast the line is crossed. */
static Advance advance(HullSpin *spin, const PartingLine *line, double *closing) {
    double margin = CLEAR_BANDS * spin->band;
    for (int step = 0; step < STEPS_PER_LINE; step++) {
        Headroom room = headroom_over(line, spin->t, margin);
        if (spin->steps_left-- == 0)
            return ADVANCE_DECLINED;
        if (room.height > margin + spin->band) {
            if (spin->t + room.time >= 1)
                return ADVANCE_TO_END;
            set_time(spin, spin->t + room.time);
            continue;
        }
        *closing = -room.rise;
        /* It may yet turn back, by the spin or round a radius. */
        double left = (1 - spin->t) * *closing, radii = line->owner->hull.radius + line->other->hull.radius;
        double bending = line->acceleration + (radii > 0 ? spin->speed * spin->speed / radii : 0);
        if (left <= DISTINCT_BANDS * spin->band ||
            *closing * *closing <= LEAST_BLOW * LEAST_BLOW * spin->band * bending)
            return ADVANCE_DECLINED;
        set_time(spin, spin->t + room.height / *closing);
        return ADVANCE_TO_LINE;
    }
    return ADVANCE_PART;
}

static bool report_blow(const HullSpin *spin, const PartingLine *line, HullContact contact, double slip,
                        collide_fields wanted, collide_result *result) {
    if (contact.reach > 0 || contact.corner_gap <= slip + SAME_PLACE_BANDS * spin->band)
        return false;
    /* A thin pair has two normals: take the one that B comes from. */
    double agreement = vec_dot(contact.normal, vec_turn(line->normal, line->owner->turn));
    result->normal =
        (agreement < 0) == (line->owner == spin->sides) ? vec_neg(contact.normal) : contact.normal;
    result->point = contact.point;
    result->relation = COLLIDE_OVERLAP;
    result->t = spin->t;
    result->fields = wanted & FIELDS_OF_STOP;
    return true;
}

static bool spin_init(HullSpin *spin, const Shape *a, const Shape *b, double band) {
    const Spinner *first = &spin->sides[0], *second = &spin->sides[1];
    spin->posed.origin = a->bounds.min;
    if (!spinner_init(&spin->sides[0], a, a->bounds.min) || !spinner_init(&spin->sides[1], b, a->bounds.min))
        return false;
    spin->t = 0;
    spin->band = band;
    spin->steps_left = MOST_STEPS;
    spin->farthest = max2(vec_length(offset_at(first, second, 0)), vec_length(offset_at(first, second, 1)));
    spin->drift = vec_distance(a->move, b->move);
    double span = spin->farthest + first->reach + second->reach;
    spin->speed = spin->drift + (fabs(first->rate) + fabs(second->rate)) * span;
    /* Neither a step of time nor a turn about a distant pivot may round by much of the band. */
    return max2(spin->speed, span) * FORMULA_ROUNDING < FINE_SHARE * band;
}

bool hulls_spin(const Shape *a, const Shape *b, collide_fields wanted, double band, collide_result *result) {
    HullSpin spin;
    if (!spin_init(&spin, a, b, band))
        return false;
    /* A spin of A that changes nothing leaves a slide. */
    if (wanted & COLLIDE_FIELD_SLIDE && motion_is_linear(b) &&
        fabs(spin.sides[0].rate) * spin.sides[0].reach <= band)
        return false;
    HullContact contact = contact_now(&spin);
    result->start = relation_of_gap(contact.gap, band);
    if (contact.gap <= DISTINCT_BANDS * band)
        return contact.gap < -DISTINCT_BANDS * band;
    for (bool may_have_touched = false;;) {
        PartingLine line = parting_line(&spin, &contact);
        double closing = 0;
        Advance made = advance(&spin, &line, &closing);
        if (made == ADVANCE_DECLINED || made == ADVANCE_TO_END)
            return made == ADVANCE_TO_END && !may_have_touched && report_miss(wanted, result);
        contact = contact_now(&spin);
        if (made == ADVANCE_PART)
            continue;
        /* How far the two can move against each other while the line is crossed by a few bands. */
        double slip = spin.speed * (PROBE_BANDS * band / closing);
        if (contact.gap <= NEGLIGIBLE_SHARE * band)
            return contact.gap >= -FINE_SHARE * band &&
                   report_blow(&spin, &line, contact, slip, wanted, result);
        may_have_touched |= contact.gap <= slip + CLEAR_BANDS * band;
    }
}
