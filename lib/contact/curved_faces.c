#include "contact/curved_faces.h"
#include "math/bracket.h"
#include "math/normal_order.h"

static Vec velocity_at(RigidVelocity velocity, Vec point) {
    return vec_add(velocity.shift, vec_turn(vec_sub(point, velocity.origin), velocity.twist));
}

static Sample sample_at(const Track *edge, Vec point) {
    return track_at(edge, clamp(track_along(edge, point), 0, track_along(edge, edge->ends[1])));
}

static FacePlace place_of(const Sample *sample, int side, RigidVelocity velocity) {
    Vec normal = vec_scale(vec_left(sample->tangent), side);
    return (FacePlace){-vec_dot(normal, velocity_at(velocity, sample->point)), sample->point, normal};
}

/* How fast the pressure on the left side grows as the tangent turns to the left. */
static double pressure_change(const Track *edge, double slope, RigidVelocity velocity) {
    Sample sample = track_sample(edge, slope, NULL);
    return vec_dot(sample.tangent, velocity_at(velocity, sample.point)) - velocity.twist.y * sample.radius;
}

/* Where the pressure is level between two samples of an arc, or else the first of them. */
static Sample level_pressure(const Track *edge, const Sample ends[2], RigidVelocity velocity) {
    double first = pressure_change(edge, ends[0].slope, velocity),
           last = pressure_change(edge, ends[1].slope, velocity);
    if ((first < 0) == (last < 0))
        return ends[0];
    Bracket bracket = bracket_of(ends[0].slope, first, ends[1].slope, last);
    while (bracket_advance(&bracket, bracket_secant(&bracket)))
        bracket_narrow(&bracket, pressure_change(edge, bracket.x, velocity));
    return track_sample(edge, bracket.x, NULL);
}

FacePlace face_pressed_hardest(const PosedOutline *posed, const Piece *face, int side, RigidVelocity velocity,
                               double band) {
    FacePlace best = {-INFINITY, face->ends[0], {1, 0}};
    for (Leg leg = piece_first_leg(posed, face); leg.edge != NO_EDGE;
         leg = piece_next_leg(posed, face, &leg)) {
        Track edge = posed_edge(posed, leg.edge);
        Sample samples[3] = {sample_at(&edge, leg.ends[0]), sample_at(&edge, leg.ends[1])};
        samples[2] = track_is_curved(&edge) ? level_pressure(&edge, samples, velocity) : samples[0];
        for (int i = 0; i < 3; i++) {
            FacePlace place = place_of(&samples[i], side, velocity);
            /* Beside its peak the pressure hardly changes, so the peak's neighbours must not tie with it. */
            bool is_other = vec_distance(place.normal, best.normal) > MAX_BLUR_ANGLE;
            if (normal_wins(place.normal, best.normal, place.pressure - best.pressure,
                            is_other ? TIE_SHARE * band : 0))
                best = place;
        }
    }
    return best;
}

/* The normal on its left that lies midway among all of them; zero if they go all the way round. */
static Vec middle_normal(const PosedOutline *posed, const Piece *face) {
    Vec first = {0, 0}, last = {0, 0};
    double angle = 0, least = 0, most = 0;
    for (Leg leg = piece_first_leg(posed, face); leg.edge != NO_EDGE;
         leg = piece_next_leg(posed, face, &leg)) {
        Track edge = posed_edge(posed, leg.edge);
        for (int end = 0; end < 2; end++) {
            Vec tangent = sample_at(&edge, leg.ends[end]).tangent;
            if (vec_equal(first, vec(0, 0)))
                first = last = tangent;
            angle += atan2(vec_cross(last, tangent), vec_dot(last, tangent));
            least = min2(least, angle);
            most = max2(most, angle);
            last = tangent;
        }
    }
    if (face->whole || most - least >= 2 * PI - CONTACT_ANGLE)
        return vec(0, 0);
    Vec middle = vec_left(vec_turn(first, turn_of_degrees((least + most) * (90 / PI))));
    return vec(fabs(middle.x) > FORMULA_ROUNDING ? middle.x : 0,
               fabs(middle.y) > FORMULA_ROUNDING ? middle.y : 0);
}

static Vec face_normal(const PosedPair *pair, const Piece *face, int side, RigidVelocity velocity) {
    const PosedOutline *posed = &pair->posed[SIDE_A];
    FacePlace hardest = face_pressed_hardest(posed, face, side, velocity, pair->band);
    if (hardest.pressure > TIE_SHARE * pair->band)
        return hardest.normal;
    Vec middle = middle_normal(posed, face);
    return vec_equal(middle, vec(0, 0)) ? vec(1, 0) : vec_scale(middle, side);
}

static bool shares_a_curve(const PosedPair *pair, const EdgeIntersection *intersection) {
    return intersection->where.shared && posed_arc(&pair->posed[SIDE_A], intersection->edges.of[SIDE_A]) &&
           posed_arc(&pair->posed[SIDE_B], intersection->edges.of[SIDE_B]);
}

/* The edge of the face that holds the intersection, or NO_EDGE. */
static uint32_t edge_holding(const PosedPair *pair, const Piece *face, const EdgeIntersection *intersection) {
    const PosedOutline *posed = &pair->posed[SIDE_A];
    const Vec *on = intersection->where.on[SIDE_A];
    uint32_t edge = intersection->edges.of[SIDE_A], first = face->edges[0], last = face->edges[1];
    for (int end = 0; end < 2 && !intersection->where.shared; end++)
        if (same_place(on[0], face->ends[end], pair->band))
            return face->edges[end];
    bool wraps = face->laps || last < first;
    if (outline_chain(posed->outline, edge) != outline_chain(posed->outline, first) ||
        (wraps ? edge < first && edge > last : edge < first || edge > last))
        return NO_EDGE;
    Track track = posed_edge(posed, edge);
    double along = track_along(&track, vec_mid(on[0], on[1]));
    bool is_before = edge == first && along < track_along(&track, face->ends[0]),
         is_after = edge == last && along > track_along(&track, face->ends[1]);
    return (face->laps ? is_before && is_after : is_before || is_after) ? NO_EDGE : edge;
}

static bool is_curved(const ContactSet *set, const Piece *face) {
    for (size_t i = 0; i < set->intersections.count; i++) {
        const EdgeIntersection *intersection = &set->intersections.items[i];
        if (shares_a_curve(&set->pair, intersection) &&
            edge_holding(&set->pair, face, intersection) != NO_EDGE)
            return true;
    }
    return false;
}

static void aim_at_face(ContactSet *set, const Piece *face, RigidVelocity velocity) {
    const PosedPair *pair = &set->pair;
    const Vec normals[2] = {face_normal(pair, face, -1, velocity), face_normal(pair, face, 1, velocity)};
    for (Contact *contact = set->contacts.items; contact < set->contacts.items + set->contacts.count;
         contact++) {
        const EdgeIntersection *intersection = &set->intersections.items[contact->intersection];
        uint32_t index = contact->feature == FEATURE_FACE ? edge_holding(pair, face, intersection) : NO_EDGE;
        if (index == NO_EDGE)
            continue;
        Track edge = posed_edge(&pair->posed[SIDE_A], index);
        const Vec *on = intersection->where.on[SIDE_A];
        Vec own = vec_unturn(contact->normal, sample_at(&edge, vec_mid(on[0], on[1])).tangent);
        if (fabs(own.x) <= MAX_BLUR_ANGLE) /* or else it belongs to another face that ends here */
            contact->normal = normals[own.y > 0];
    }
}

void contact_set_aim(ContactSet *set, RigidVelocity velocity) {
    bool has_curved = false;
    for (size_t i = 0; i < set->intersections.count && !set->is_aimed; i++)
        has_curved |= shares_a_curve(&set->pair, &set->intersections.items[i]);
    set->is_aimed = true;
    set->is_twisted |= !vec_equal(velocity.twist, vec(0, 0));
    if (!has_curved)
        return;
    Pieces faces;
    LIST_INIT(&faces);
    pieces_split(&faces, &set->pair, &set->intersections, SIDE_A, SPLIT_FACES);
    for (const Piece *face = faces.items; face < faces.items + faces.count; face++)
        if (face->on && budget_spend(set->pair.budget, (int64_t)set->contacts.count / 4) &&
            is_curved(set, face))
            aim_at_face(set, face, velocity);
    LIST_FREE(&faces);
}
