/* Where a manifold's contacts lie on A. Shared stretches are joined into faces, which end at corners. */
#include "contact/manifold.h"
#include "contact/pieces.h"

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
