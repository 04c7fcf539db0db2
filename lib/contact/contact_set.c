/* Gathers the contacts of two touching outlines, and picks one of them: by how B moves if it does, and last
 * by math/normal_order.h. */
#include "contact/contact_set.h"
#include "contact/classify.h"
#include "contact/corners.h"
#include "math/normal_order.h"

/* Each try of a normal costs a classification. */
#define MAX_TRIES 16

void contact_set_init(ContactSet *set, const PosedPair *pair) {
    set->pair = *pair;
    set->is_faceless = set->is_aimed = set->is_twisted = false;
    LIST_INIT(&set->intersections);
    LIST_INIT(&set->contacts);
}

bool contact_set_open(ContactSet *set, const PosedPair *pair) {
    contact_set_init(set, pair);
    edge_intersections_gather(&set->intersections, pair, false);
    /* A touch at the very limit of the band may have rounded the other way. */
    if (set->intersections.count == 0) {
        set->pair.band *= CLEAR_BANDS;
        edge_intersections_gather(&set->intersections, &set->pair, false);
    }
    if (set->intersections.count == 0)
        budget_fail(pair->budget, COLLIDE_INTERNAL);
    return contact_set_fill(set);
}

bool contact_set_fill(ContactSet *set) {
    const PosedPair *pair = &set->pair;
    Junctions junctions[2];
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        LIST_INIT(&junctions[side]);
        junctions_find(&junctions[side], pair, &set->intersections, side);
    }
    for (uint32_t i = 0; i < set->intersections.count; i++)
        if (edges_have_faces(pair, set->intersections.items[i].edges))
            corners_add_contacts(set, junctions, i);
    set->is_faceless = set->contacts.count == 0;
    for (uint32_t i = 0; i < set->intersections.count && set->is_faceless; i++)
        corners_add_contacts(set, junctions, i);
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        LIST_FREE(&junctions[side]);
    INVARIANT(!budget_ok(pair->budget) || set->contacts.count > 0);
    return budget_ok(pair->budget);
}

void contact_set_close(ContactSet *set) {
    LIST_FREE(&set->intersections);
    LIST_FREE(&set->contacts);
}

static const Vec *contact_ends(const ContactSet *set, const Contact *contact) {
    return set->intersections.items[contact->intersection].where.on[SIDE_A];
}

static bool has_arcs(const PosedPair *pair) {
    return posed_pair_outline(pair, SIDE_A)->arcs || posed_pair_outline(pair, SIDE_B)->arcs;
}

static bool wins_tie(const ContactSet *set, const Contact *contact, const Contact *rival) {
    if (contact->feature != rival->feature)
        return contact->feature < rival->feature;
    const Vec *own = contact_ends(set, contact), *other = contact_ends(set, rival);
    double longer = vec_distance(own[0], own[1]) - vec_distance(other[0], other[1]);
    /* The curve that goes on from a face touches too, with a normal that the band blurs. */
    double apart = min2(min2(vec_distance(own[0], other[0]), vec_distance(own[0], other[1])),
                        min2(vec_distance(own[1], other[0]), vec_distance(own[1], other[1])));
    bool adjoins = apart <= outline_blur(posed_pair_outline(&set->pair, SIDE_A), set->pair.band);
    if (fabs(longer) > SAME_PLACE_BANDS * set->pair.band &&
        vec_max_abs(vec_sub(contact->normal, rival->normal)) <=
            (adjoins && has_arcs(&set->pair) ? MAX_BLUR_ANGLE : CONTACT_ANGLE))
        return longer > 0;
    if (!normals_are_same(contact->normal, rival->normal))
        return normal_wins_tie(contact->normal, rival->normal);
    return place_wins_tie(longer, vec_sub(vec_mid(other[0], other[1]), vec_mid(own[0], own[1])),
                          set->pair.band);
}

/* The best contact, or the best of those with the same feature as `last` whose normal loses to it. */
static const Contact *next_best(const ContactSet *set, const Contact *last) {
    const Contact *best = NULL;
    for (const Contact *contact = set->contacts.items; contact < set->contacts.items + set->contacts.count;
         contact++) {
        if (contact->feature == FEATURE_NOTCH ||
            (last && (contact->feature != last->feature || !normal_wins_tie(last->normal, contact->normal))))
            continue;
        if (!best || wins_tie(set, contact, best))
            best = contact;
    }
    return best;
}

Contact contact_set_easiest(ContactSet *set) {
    contact_set_aim(set, (RigidVelocity){.shift = {0, 0}});
    const Contact *contact = next_best(set, NULL);
    Contact best = contact ? *contact : (Contact){{1, 0}, FEATURE_WEDGED, 0};
    if (!next_best(set, &best))
        return best;
    for (int tries = 0; contact && tries < MAX_TRIES; tries++, contact = next_best(set, contact)) {
        PosedPair lifted =
            posed_pair_shifted(&set->pair, vec_scale(contact->normal, PROBE_BANDS * set->pair.band));
        if (classify(&lifted) != COLLIDE_OVERLAP)
            return *contact;
    }
    return best;
}

/* How fast B's point moves against the normal, at the worse end of the contact. */
static double pressure_on(const ContactSet *set, const Contact *contact, RigidVelocity velocity) {
    double pressure = -INFINITY;
    for (int end = 0; end < 2; end++) {
        Vec turned = vec_turn(vec_sub(contact_ends(set, contact)[end], velocity.origin), velocity.twist);
        pressure = max2(pressure, -vec_dot(contact->normal, vec_add(velocity.shift, turned)));
    }
    return pressure;
}

/* Where a vertex meets a vertex, several lines separate the two, and B is stopped only if it presses on all
 * of them. So the normal is that of the line which resists least, as in the separating axis test:
 *
 *      +---+           B moves right and a little down. It presses hard on A's side and lightly on A's top.
 *      | B | -->       The top wins, and B slides onto the tile where the side would have caught it.
 *      +---+---+
 *          | A |
 *
 * The contacts of one intersection are neighbours in the list. */
static bool is_mildest(const ContactSet *set, const Contact *contact, RigidVelocity velocity) {
    const Contact *rival = contact, *end = set->contacts.items + set->contacts.count;
    while (rival > set->contacts.items && rival[-1].intersection == contact->intersection)
        rival--;
    double milder = pressure_on(set, contact, velocity) - TIE_SHARE * set->pair.band;
    for (; rival < end && rival->intersection == contact->intersection; rival++)
        if (rival->feature == FEATURE_VERTICES && pressure_on(set, rival, velocity) < milder)
            return false;
    return true;
}

/* The contact that the velocity presses into fastest, or NULL. Between contacts that are pressed at all, the
 * kind of feature counts first. With `any_corner_line`, is_mildest does not apply. */
static const Contact *hardest_pressed(const ContactSet *set, RigidVelocity velocity, bool any_corner_line) {
    const Contact *best = NULL;
    double hardest = 0, tie = TIE_SHARE * set->pair.band;
    for (const Contact *contact = set->contacts.items; contact < set->contacts.items + set->contacts.count;
         contact++) {
        double pressure = pressure_on(set, contact, velocity);
        if (pressure <= tie ||
            (contact->feature == FEATURE_VERTICES && !any_corner_line && !is_mildest(set, contact, velocity)))
            continue;
        bool is_tie = best && (contact->feature != best->feature || fabs(pressure - hardest) <= tie);
        if (is_tie ? wins_tie(set, contact, best) : pressure > hardest) {
            best = contact;
            hardest = pressure;
        }
    }
    return best;
}

Contact contact_set_pressed(ContactSet *set, RigidVelocity velocity) {
    contact_set_aim(set, velocity);
    const Contact *best = hardest_pressed(set, velocity, false),
                  *grazed = hardest_pressed(set, velocity, true);
    if (grazed && (!best || (best->feature > grazed->feature && best->intersection == grazed->intersection)))
        return *grazed; /* a corner that it only grazes, which still stops a shot */
    return best ? *best : contact_set_easiest(set);
}

void contact_set_keep_square_to(ContactSet *set, Vec direction) {
    size_t kept = 0;
    for (size_t i = 0; i < set->contacts.count; i++)
        if (set->contacts.items[i].feature != FEATURE_NOTCH &&
            fabs(vec_dot(set->contacts.items[i].normal, direction)) <= CONTACT_ANGLE)
            set->contacts.items[kept++] = set->contacts.items[i];
    set->is_aimed = kept > 0;
    if (kept > 0)
        set->contacts.count = kept;
}
