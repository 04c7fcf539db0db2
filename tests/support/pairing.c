#include "support/pairing.h"

#include "math/vec.h"
#include "support/watch.h"

const char *motion_name(motion moves) {
    static const char *const NAMES[MOTION_COUNT] = {"still", "straight sweep", "spin", "sliding contact",
                                                    "turning contact"};
    return NAMES[moves];
}

bool is_endless(const figure *source) {
    return source->spec.kind == COLLIDE_RAY || source->spec.kind == COLLIDE_LINE;
}

static bool can_spin(const pairing *pair) {
    return !is_endless(&pair->a) || !is_endless(&pair->b);
}

static void set_moving(rng *random, pairing *pair) {
    collide_vec away = random_vec(random, 7, pair->numbers);
    collide_vec aside = random_vec(random, 4, pair->numbers);
    pair->b = figure_moved(pair->b, away);
    pair->b.spec.has_motion = true;
    pair->b.spec.move = vec_sub(aside, vec_scale(away, rng_int(random, 1, 2)));
    if (rng_one_in(random, 3))
        pair->a.spec.move = random_vec(random, 4, pair->numbers);
}

static void set_spinning(rng *random, pairing *pair) {
    int which = rng_int(random, 1, 3);
    if (which & 1)
        pair->a.spec.spin = random_spin(random, pair->numbers);
    if (which & 2)
        pair->b.spec.spin = random_spin(random, pair->numbers);
    if (rng_one_in(random, 3))
        pair->b.spec.move = (collide_vec){0, 0};
}

/* Moves B until it touches A. False for crossing lines, which never come apart. */
static bool bring_into_contact(pairing *pair, collide_result *contact) {
    collide_fields fields = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_POINT;
    if (figure_test(&pair->a, &pair->b, fields | COLLIDE_FIELD_CLOSEST, contact) != COLLIDE_OK)
        return false;
    if (contact->fields & COLLIDE_FIELD_CLOSEST)
        pair->b = figure_moved(pair->b, vec_sub(contact->closest[0], contact->closest[1]));
    else if (contact->fields == fields)
        pair->b = figure_moved(pair->b, vec_scale(contact->normal, contact->depth));
    return figure_test(&pair->a, &pair->b, fields, contact) == COLLIDE_OK && contact->fields == fields;
}

static void set_sliding(rng *random, pairing *pair, const collide_result *contact) {
    collide_vec along = {-contact->normal.y, contact->normal.x};
    pair->b.spec.move = vec_scale(along, rng_int(random, -6, 6));
    if (rng_one_in(random, 3))
        pair->b.spec.move = vec_add(pair->b.spec.move, random_vec(random, 2, pair->numbers));
}

static void set_turning(rng *random, pairing *pair, const collide_result *contact) {
    collide_spec *mover = &pair->b.spec;
    mover->spin = random_spin(random, pair->numbers);
    int style = rng_int(random, 0, 2);
    if (style == 0 && mover->angle == 0) { /* tipping; a new pivot would displace a turned shape */
        mover->has_pivot = true;
        mover->pivot = contact->point;
        mover->spin /= 8;
    } else if (style == 1) { /* rolling: the point in contact starts at rest */
        collide_vec arm = vec_sub(contact->point, figure_pivot(&pair->b));
        mover->move = vec_scale((collide_vec){arm.y, -arm.x}, mover->spin * M_PI / 180);
    }
}

/* De Casteljau's construction, in place: keeps the curve up to `end`. */
static void cut_bezier(figure *curve, double end) {
    collide_vec *points = curve->points;
    for (size_t level = 1; level < curve->spec.point_count; level++)
        for (size_t i = curve->spec.point_count - 1; i >= level; i--)
            points[i] = vec_step(points[i - 1], vec_sub(points[i], points[i - 1]), end);
}

static void reverse_points(figure *source) {
    for (size_t low = 0, high = source->spec.point_count; low + 1 < high; low++, high--) {
        collide_vec first = source->points[low];
        source->points[low] = source->points[high - 1];
        source->points[high - 1] = first;
    }
}

/* Chance alone would hardly ever give the same outline twice, or a part of it. */
static figure random_kin(rng *random, figure source) {
    source.spec.pivot = figure_pivot(&source);
    source.spec.has_pivot = true;
    for (int i = rng_int(random, 0, 2); i > 0; i--) {
        reverse_points(&source);
        if (source.spec.kind == COLLIDE_BEZIER)
            cut_bezier(&source, rng_int(random, 2, 5) / 4.0);
    }
    switch (rng_int(random, 0, 5)) {
    case 0:
        return figure_moved(source, random_vec(random, 1, GRAIN_WHOLE));
    case 1:
        return figure_mirrored(source);
    case 2:
        source.spec.angle += 90 * rng_int(random, 1, 2);
        return source;
    default:
        return source;
    }
}

static void kinds_at(uint64_t index, figure_kind kinds[2]) {
    int low = 0, offset = (int)(index % KIND_PAIRS);
    for (; offset >= KIND_COUNT - low; low++)
        offset -= KIND_COUNT - low;
    kinds[0] = (figure_kind)low;
    kinds[1] = (figure_kind)(low + offset);
}

bool takes_part(uint64_t index) {
    figure_kind kinds[2];
    kinds_at(index, kinds);
    return kinds[1] < KIND_PLAIN_COUNT || (index / KIND_PAIRS / 2 + index % KIND_PAIRS) % 4 == 0;
}

static pairing draw_pairing(rng *random, uint64_t index, motion moves, bool has_round_angles) {
    figure_kind kinds[2];
    kinds_at(index, kinds);
    pairing pair = {.kinds = {kinds[0], kinds[1]},
                    .numbers = index / KIND_PAIRS % 2 ? GRAIN_WHOLE : GRAIN_REAL,
                    .moves = moves};
    int first = rng_int(random, 0, 1);
    pair.a = random_figure(random, pair.kinds[first], pair.numbers);
    pair.b = random_figure(random, pair.kinds[1 - first], pair.numbers);
    if (has_round_angles) {
        pair.a = with_round_angles(random, pair.a);
        pair.b = with_round_angles(random, pair.b);
    }
    bool are_kin = kinds[0] == kinds[1] && rng_one_in(random, 4);
    if (are_kin)
        pair.b = random_kin(random, pair.a);
    pair.has_exact_contacts = are_kin || pair.numbers == GRAIN_WHOLE || moves >= MOTION_SLIDING;

    if (moves == MOTION_STRAIGHT || moves == MOTION_SPIN) {
        set_moving(random, &pair);
        if (moves == MOTION_SPIN && can_spin(&pair))
            set_spinning(random, &pair);
    } else if (moves != MOTION_STILL) {
        collide_result contact;
        watch_pair(&pair.a, &pair.b);
        bool touching = bring_into_contact(&pair, &contact);
        watch_pair(NULL, NULL);
        pair.b.spec.has_motion = true;
        if (touching && moves == MOTION_TURNING && can_spin(&pair))
            set_turning(random, &pair, &contact);
        else if (touching)
            set_sliding(random, &pair, &contact);
    }
    return pair;
}

pairing random_pairing(rng *random, uint64_t index, motion moves) {
    return draw_pairing(random, index, moves, false);
}

pairing decimal_pairing(rng *random, uint64_t index, motion moves) {
    static const double FACTORS[] = {1, 1, 0.25, 0.1, 1.3};
    pairing pair = draw_pairing(random, index, moves, true);
    if (moves == MOTION_STILL && rng_one_in(random, 4)) {
        collide_result contact;
        watch_pair(&pair.a, &pair.b);
        pair.has_exact_contacts |= bring_into_contact(&pair, &contact);
        watch_pair(NULL, NULL);
    }
    double factor = rng_one_in(random, 4) ? rng_real(random, 0.25, 2) : FACTORS[rng_int(random, 0, 4)];
    int decimals = rng_int(random, 2, 6);
    pair.a = figure_rounded(figure_scaled(pair.a, factor), decimals);
    pair.b = figure_rounded(figure_scaled(pair.b, factor), decimals);
    return pair;
}
