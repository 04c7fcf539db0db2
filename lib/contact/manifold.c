/* Each intersection of two touching outlines is looked at as two corners: the rays along each outline away
 * from it. Every line that has one corner on each side gives a contact normal. A query then picks one of
 * them, by how B moves if it does, and last by math/normal_order.h. */
#include "contact/manifold.h"
#include "contact/classify.h"
#include "contact/junctions.h"
#include "contact/pieces.h"
#include "math/normal_order.h"

/* Each try of a normal costs a classification. */
#define MAX_TRIES 16

/* One outline about an intersection. */
typedef struct Corner {
    int ray_count; /* 0 for a lone point, 1 at a free end */
    Vec rays[2];   /* unit, along the outline away from the intersection: backward, then forward */
    bool smooth, solid;
    bool is_rooted; /* a thin chain stands on a solid here */
    Vec curving;    /* toward the centre of curvature, and as long as the curvature */
    double trust;   /* how well a smooth outline knows its direction: a span's length */
} Corner;

/* An anchor has no faces. The chain goes straight on into it, or with `ends_at_root` ends there. */
static Corner corner_at(const PosedOutline *posed, const Junctions *junctions,
                        const EdgeIntersection *intersection, Side side, bool ends_at_root) {
    const Intersection *where = &intersection->where;
    uint32_t index = intersection->edges.of[side];
    Corner corner = {.solid = outline_kind(posed->outline, index) == CHAIN_SOLID};
    if (outline_is_point(posed->outline, index))
        return corner;
    Track edge = posed_edge(posed, index);
    double along = track_along(&edge, vec_mid(where->on[side][0], where->on[side][1]));
    Sample place = track_at(&edge, clamp(along, 0, track_along(&edge, edge.ends[1])));
    Vec tangent = place.tangent;
    double radius =
        track_is_curved(&edge) && !where->shared ? track_sample(&edge, place.slope, NULL).radius : 0;
    corner.curving = vec_scale(vec_left(tangent), radius != 0 ? 1 / radius : 0);
    corner.smooth = true;
    corner.trust = track_is_curved(&edge) ? 0 : track_chord(&edge);
    for (int end = 0; end < 2; end++) {
        Vec way = tangent;
        bool is_at_end = !where->shared && where->near_end[side][end];
        uint32_t neighbour = is_at_end ? junctions_neighbour(junctions, posed, index, end) : NO_EDGE;
        bool is_root = neighbour != NO_EDGE && outline_is_anchor(posed->outline, neighbour);
        corner.is_rooted |= is_root;
        if (is_at_end && (neighbour == NO_EDGE || (is_root && ends_at_root))) {
            corner.smooth = false;
            continue;
        }
        if (is_at_end && !is_root) {
            way = posed_tangent(posed, neighbour, !end);
            corner.smooth &= tangents_are_smooth(posed_tangent(posed, index, end), way);
        }
        corner.rays[corner.ray_count++] = end ? way : vec_neg(way);
    }
    return corner;
}

/* Not of unit length, and zero where no way is better than another. */
static Vec away_from(const Corner *corner) {
    if (corner->ray_count < 2)
        return corner->ray_count ? vec_neg(corner->rays[0]) : vec(0, 0);
    Vec behind = vec_neg(vec_add(corner->rays[0], corner->rays[1]));
    Vec outward = vec_right(vec_sub(corner->rays[1], corner->rays[0]));
    return corner->solid && vec_length(outward) > CONTACT_ANGLE ? outward : behind;
}

/* Whether the shape, near the intersection, lies wholly behind a line with this normal. */
static bool lies_behind(const Corner *corner, Vec normal) {
    for (int i = 0; i < corner->ray_count && !corner->smooth; i++)
        if (vec_dot(corner->rays[i], normal) > CONTACT_ANGLE)
            return false;
    return !corner->solid || vec_dot(away_from(corner), normal) > -CONTACT_ANGLE;
}

/* Of two thin outlines at a tangent, B lies on the side that it bends away to. */
static bool bends_across(const Corner *a, const Corner *b, Vec normal) {
    double unsure = SAME_CURVATURE_RATIO * (vec_length(a->curving) + vec_length(b->curving));
    return a->smooth && b->smooth && !a->solid && !b->solid &&
           vec_dot(vec_sub(a->curving, b->curving), normal) > unsure;
}

static void add_if_parting(Manifold *manifold, const Corner corners[2], Contact contact) {
    const Corner *a = &corners[SIDE_A], *b = &corners[SIDE_B];
    if (lies_behind(a, contact.normal) && lies_behind(b, vec_neg(contact.normal)) &&
        !bends_across(a, b, contact.normal))
        LIST_PUSH(&manifold->contacts, contact, manifold->pair.budget);
}

static void add_both_normals(Manifold *manifold, const Corner corners[2], Vec ray, FeatureKind feature,
                             uint32_t intersection) {
    add_if_parting(manifold, corners, (Contact){vec_left(ray), feature, intersection});
    add_if_parting(manifold, corners, (Contact){vec_right(ray), feature, intersection});
}

/* Where wedges of a solid meet there are several notches, and the other shape is not in all of them. */
static bool is_in_notch(const Corner *other, const Corner *notch) {
    for (int i = 0; i < other->ray_count; i++)
        if (vec_cross(notch->rays[0], other->rays[i]) >= -CONTACT_ANGLE &&
            vec_cross(other->rays[i], notch->rays[1]) >= -CONTACT_ANGLE)
            return true;
    return other->ray_count == 0;
}

static void add_notch_faces(Manifold *manifold, const Corner corners[2], Side side, uint32_t intersection) {
    const Corner *corner = &corners[side];
    if (corner->ray_count < 2 || corner->smooth || (corner->solid && !is_in_notch(&corners[!side], corner)))
        return;
    double turn = vec_cross(corner->rays[0], corner->rays[1]);
    for (int i = 0; i < 2 && (!corner->solid || turn > 0); i++) {
        bool to_left = (turn > 0) == (i == 0);
        Vec inward = to_left == (side == SIDE_A) ? vec_left(corner->rays[i]) : vec_right(corner->rays[i]);
        LIST_PUSH(&manifold->contacts, ((Contact){inward, FEATURE_NOTCH, intersection}),
                  manifold->pair.budget);
    }
}

/* The direction of the face at a contact with a smooth outline. A round shape that rests on an edge is within
 * the band of the edge's end from the square root of the band away, and the contact is then named by that
 * corner. There its tangent cuts into the edge, which is the true face:
 *
 *          \     /
 *     ------`---'+     the angle is at most sqrt(2 band curvature)
 *                 \
 */
static Vec face_direction(const Corner *smooth, const Corner *other, double band) {
    Vec tangent = smooth->rays[1], inward = vec_unit(smooth->curving);
    double curvature = vec_length(smooth->curving);
    for (int i = 0; i < other->ray_count && !other->smooth && curvature > 0; i++) {
        double rise = vec_dot(other->rays[i], inward);
        if (rise > ROUNDING_ANGLE && rise * rise <= SAME_PLACE_BANDS * band * curvature)
            return other->rays[i];
    }
    return tangent;
}

static void add_contacts(Manifold *manifold, const Junctions junctions[2], uint32_t index) {
    const EdgeIntersection *intersection = &manifold->intersections.items[index];
    Corner corners[2] = {
        corner_at(&manifold->pair.posed[SIDE_A], &junctions[SIDE_A], intersection, SIDE_A, false),
        corner_at(&manifold->pair.posed[SIDE_B], &junctions[SIDE_B], intersection, SIDE_B, false)};
    for (Side side = SIDE_A; side <= SIDE_B; side++) /* a face knows the normal better than a root does */
        if (corners[side].is_rooted && corners[!side].smooth)
            corners[side] =
                corner_at(&manifold->pair.posed[side], &junctions[side], intersection, side, true);
    const Corner *a = &corners[SIDE_A], *b = &corners[SIDE_B];
    size_t before = manifold->contacts.count;
    if (a->smooth || b->smooth) {
        const Corner *smooth = a->smooth && (!b->smooth || a->trust >= b->trust) ? a : b;
        Vec direction = face_direction(smooth, smooth == a ? b : a, manifold->pair.band);
        add_both_normals(manifold, corners, direction, FEATURE_FACE, index);
    } else {
        for (int side = 0; side < 2; side++)
            for (int i = 0; i < corners[side].ray_count; i++)
                add_both_normals(manifold, corners, corners[side].rays[i], FEATURE_VERTICES, index);
        add_if_parting(manifold, corners, (Contact){{1, 0}, FEATURE_VERTICES, index});
    }
    bool is_parted = manifold->contacts.count > before;
    for (Side side = SIDE_A; side <= SIDE_B && !a->smooth && !b->smooth; side++)
        add_notch_faces(manifold, corners, side, index);
    if (is_parted)
        return;
    Vec from_a = away_from(a), from_b = away_from(b), between = {0, 0};
    if (vec_length(from_a) > CONTACT_ANGLE)
        between = vec_unit(from_a);
    if (vec_length(from_b) > CONTACT_ANGLE)
        between = vec_sub(between, vec_unit(from_b));
    LIST_PUSH(&manifold->contacts, ((Contact){vec_unit(between), FEATURE_WEDGED, index}),
              manifold->pair.budget);
}

/* An anchor is buried, and a spike has no faces for a thin shape. */
static bool has_faces(const PosedPair *pair, EdgePair edges) {
    return !edges_pass_freely(pair, edges) &&
           !outline_is_anchor(posed_pair_outline(pair, SIDE_A), edges.of[SIDE_A]) &&
           !outline_is_anchor(posed_pair_outline(pair, SIDE_B), edges.of[SIDE_B]);
}

bool manifold_open(Manifold *manifold, const PosedPair *pair) {
    manifold->pair = *pair;
    LIST_INIT(&manifold->intersections);
    LIST_INIT(&manifold->contacts);
    edge_intersections_gather(&manifold->intersections, pair, false);
    if (manifold->intersections.count ==
        0) { /* a touch at the very limit of the band may have rounded the other way */
        manifold->pair.band *= CLEAR_BANDS;
        edge_intersections_gather(&manifold->intersections, &manifold->pair, false);
    }
    if (manifold->intersections.count == 0)
        budget_fail(pair->budget, COLLIDE_INTERNAL);
    Junctions junctions[2];
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        LIST_INIT(&junctions[side]);
        junctions_find(&junctions[side], pair, &manifold->intersections, side);
    }
    for (uint32_t i = 0; i < manifold->intersections.count; i++)
        if (has_faces(pair, manifold->intersections.items[i].edges))
            add_contacts(manifold, junctions, i);
    manifold->is_faceless = manifold->contacts.count == 0;
    for (uint32_t i = 0; i < manifold->intersections.count && manifold->is_faceless; i++)
        add_contacts(manifold, junctions, i);
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        LIST_FREE(&junctions[side]);
    INVARIANT(!budget_ok(pair->budget) || manifold->contacts.count > 0);
    return budget_ok(pair->budget);
}

void manifold_close(Manifold *manifold) {
    LIST_FREE(&manifold->intersections);
    LIST_FREE(&manifold->contacts);
}

static const Vec *contact_ends(const Manifold *manifold, const Contact *contact) {
    return manifold->intersections.items[contact->intersection].where.on[SIDE_A];
}

/* Of two contacts with one normal the longer wins, and then the first by x and y. */
static bool wins_tie(const Manifold *manifold, const Contact *contact, const Contact *rival) {
    if (contact->feature != rival->feature)
        return contact->feature < rival->feature;
    if (!normals_are_same(contact->normal, rival->normal))
        return normal_wins_tie(contact->normal, rival->normal);
    const Vec *own = contact_ends(manifold, contact), *other = contact_ends(manifold, rival);
    double longer = vec_distance(own[0], own[1]) - vec_distance(other[0], other[1]);
    if (fabs(longer) > SAME_PLACE_BANDS * manifold->pair.band)
        return longer > 0;
    Vec ahead = vec_sub(vec_mid(other[0], other[1]), vec_mid(own[0], own[1]));
    return fabs(ahead.x) > manifold->pair.band ? ahead.x > 0 : ahead.y > 0;
}

/* The best contact, or the best of those with the same feature as `last` whose normal loses to it. */
static const Contact *next_best(const Manifold *manifold, const Contact *last) {
    const Contact *best = NULL;
    for (const Contact *contact = manifold->contacts.items;
         contact < manifold->contacts.items + manifold->contacts.count; contact++) {
        if (contact->feature == FEATURE_NOTCH ||
            (last && (contact->feature != last->feature || !normal_wins_tie(last->normal, contact->normal))))
            continue;
        if (!best || wins_tie(manifold, contact, best))
            best = contact;
    }
    return best;
}

Contact manifold_easiest(const Manifold *manifold) {
    const Contact *contact = next_best(manifold, NULL);
    Contact best = contact ? *contact : (Contact){{1, 0}, FEATURE_WEDGED, 0};
    if (!next_best(manifold, &best))
        return best;
    for (int tries = 0; contact && tries < MAX_TRIES; tries++, contact = next_best(manifold, contact)) {
        PosedPair lifted = posed_pair_shifted(&manifold->pair,
                                              vec_scale(contact->normal, PROBE_BANDS * manifold->pair.band));
        if (classify(&lifted) != COLLIDE_OVERLAP)
            return *contact;
    }
    return best;
}

/* How fast B's point moves against the normal, at the worse end of the contact. */
static double pressure_on(const Manifold *manifold, const Contact *contact, RigidVelocity velocity) {
    double pressure = -INFINITY;
    for (int end = 0; end < 2; end++) {
        Vec turned = vec_turn(vec_sub(contact_ends(manifold, contact)[end], velocity.origin), velocity.twist);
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
static bool is_mildest(const Manifold *manifold, const Contact *contact, RigidVelocity velocity) {
    const Contact *rival = contact, *end = manifold->contacts.items + manifold->contacts.count;
    while (rival > manifold->contacts.items && rival[-1].intersection == contact->intersection)
        rival--;
    double milder = pressure_on(manifold, contact, velocity) - TIE_SHARE * manifold->pair.band;
    for (; rival < end && rival->intersection == contact->intersection; rival++)
        if (rival->feature == FEATURE_VERTICES && pressure_on(manifold, rival, velocity) < milder)
            return false;
    return true;
}

/* The contact that the velocity presses into fastest, or NULL. Between contacts that are pressed at all, the
 * kind of feature counts first. With `any_corner_line`, is_mildest does not apply. */
static const Contact *hardest_pressed(const Manifold *manifold, RigidVelocity velocity,
                                      bool any_corner_line) {
    const Contact *best = NULL;
    double hardest = 0, even = TIE_SHARE * manifold->pair.band;
    for (const Contact *contact = manifold->contacts.items;
         contact < manifold->contacts.items + manifold->contacts.count; contact++) {
        double pressure = pressure_on(manifold, contact, velocity);
        if (pressure <= even || (contact->feature == FEATURE_VERTICES && !any_corner_line &&
                                 !is_mildest(manifold, contact, velocity)))
            continue;
        bool is_tie = best && (contact->feature != best->feature || fabs(pressure - hardest) <= even);
        if (is_tie ? wins_tie(manifold, contact, best) : pressure > hardest) {
            best = contact;
            hardest = pressure;
        }
    }
    return best;
}

Contact manifold_pressed(const Manifold *manifold, RigidVelocity velocity) {
    const Contact *best = hardest_pressed(manifold, velocity, false),
                  *grazed = hardest_pressed(manifold, velocity, true);
    if (grazed && (!best || (best->feature > grazed->feature && best->intersection == grazed->intersection)))
        return *grazed; /* a corner that it only grazes, which still stops a shot */
    return best ? *best : manifold_easiest(manifold);
}

void manifold_keep_square_to(Manifold *manifold, Vec direction) {
    size_t kept = 0;
    for (size_t i = 0; i < manifold->contacts.count; i++)
        if (manifold->contacts.items[i].feature != FEATURE_NOTCH &&
            fabs(vec_dot(manifold->contacts.items[i].normal, direction)) <= CONTACT_ANGLE)
            manifold->contacts.items[kept++] = manifold->contacts.items[i];
    if (kept > 0)
        manifold->contacts.count = kept;
}

static bool piece_holds(const PosedOutline *posed, const Piece *piece, uint32_t edge, Vec point,
                        double band) {
    for (Leg leg = piece_first_leg(posed, piece); leg.edge != NO_EDGE;
         leg = piece_next_leg(posed, piece, &leg))
        if (leg.edge == edge &&
            aabb_near(aabb_of(leg.ends[0], leg.ends[1]), (Aabb){point, point}, CLEAR_BANDS * band))
            return true;
    return false;
}

static Vec piece_middle(const PosedOutline *posed, const Piece *piece) {
    double left = 0.5 * piece_length(posed, piece);
    for (Leg leg = piece_first_leg(posed, piece); leg.edge != NO_EDGE;
         leg = piece_next_leg(posed, piece, &leg)) {
        double length = vec_distance(leg.ends[0], leg.ends[1]);
        if (length > 0 && left <= length) {
            Vec on_chord = vec_step(leg.ends[0], vec_sub(leg.ends[1], leg.ends[0]), left / length);
            Track edge = posed_edge(posed, leg.edge);
            return track_over_chord(&edge, on_chord);
        }
        left -= length;
    }
    return piece->ends[1];
}

static bool is_one_span(const PosedOutline *posed, const Piece *piece) {
    return piece->on && piece->edges[0] == piece->edges[1] && !piece->laps &&
           !posed_arc(posed, piece->edges[0]);
}

/* A straight face may go on in another chain, where two wedges of a solid or a thin part meet it flush. */
static Vec middle_of_flush_faces(const PosedPair *pair, const Pieces *faces, const Piece *first) {
    Vec ends[2] = {first->ends[0], first->ends[1]},
        direction = posed_tangent(&pair->posed[SIDE_A], first->edges[0], 0);
    for (bool grew = true; grew && budget_spend(pair->budget, (int64_t)faces->count);) {
        grew = false;
        for (const Piece *face = faces->items; face < faces->items + faces->count; face++)
            for (int i = 0; i < 4 && is_one_span(&pair->posed[SIDE_A], face); i++) {
                int own = i / 2, near = i % 2;
                Vec beyond =
                    vec_unturn(vec_sub(face->ends[!near], ends[own]), own ? direction : vec_neg(direction));
                if (beyond.x > DISTINCT_BANDS * pair->band && fabs(beyond.y) <= CLEAR_BANDS * pair->band &&
                    same_place(face->ends[near], ends[own], pair->band)) {
                    ends[own] = face->ends[!near];
                    grew = true;
                }
            }
    }
    return vec_mid(ends[0], ends[1]);
}

Vec manifold_point(const Manifold *manifold, const Contact *contact) {
    const EdgeIntersection *intersection = &manifold->intersections.items[contact->intersection];
    Vec point = vec_mid(intersection->where.on[SIDE_A][0], intersection->where.on[SIDE_A][1]);
    if (!intersection->where.shared)
        return point;
    const PosedOutline *posed = &manifold->pair.posed[SIDE_A];
    Pieces faces;
    LIST_INIT(&faces);
    pieces_split(&faces, &manifold->pair, &manifold->intersections, SIDE_A, SPLIT_FACES);
    for (const Piece *face = faces.items; face < faces.items + faces.count; face++)
        if (face->on &&
            piece_holds(posed, face, intersection->edges.of[SIDE_A], point, manifold->pair.band)) {
            bool is_polyline = !posed->outline->has_solid && posed->outline->chain_count == 1;
            point = !is_polyline && is_one_span(posed, face)
                        ? middle_of_flush_faces(&manifold->pair, &faces, face)
                        : piece_middle(posed, face);
            break;
        }
    LIST_FREE(&faces);
    return point;
}

collide_points manifold_points(const Manifold *manifold) {
    Pieces faces;
    LIST_INIT(&faces);
    pieces_split(&faces, &manifold->pair, &manifold->intersections, SIDE_A, SPLIT_FACES);
    collide_points contacts = pieces_ends(&faces, &manifold->pair);
    LIST_FREE(&faces);
    return contacts;
}
