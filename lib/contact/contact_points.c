/* Where a contact set's contacts lie on A. Shared stretches are joined into faces, which end at corners. */
#include "contact/curved_faces.h"
#include "math/bracket.h"
#include "math/normal_order.h"

/* A leg along its curve, if it has one. */
typedef struct Stretch {
    const Arc *arc;
    double t[2], length;
} Stretch;

static Stretch stretch_of(const PosedOutline *posed, const Leg *leg) {
    Stretch stretch = {posed_arc(posed, leg->edge), {0, 0}, vec_distance(leg->ends[0], leg->ends[1])};
    if (!stretch.arc)
        return stretch;
    for (int end = 0; end < 2; end++)
        stretch.t[end] = arc_parameter_at(stretch.arc, vec_sub(leg->ends[end], posed->pose.shift));
    stretch.length = curve_length(stretch.arc->curve, stretch.t[0], stretch.t[1]);
    return stretch;
}

static Vec point_along(const PosedOutline *posed, const Leg *leg, const Stretch *stretch, double length) {
    if (!stretch->arc)
        return vec_step(leg->ends[0], vec_sub(leg->ends[1], leg->ends[0]), length / stretch->length);
    const Curve *curve = stretch->arc->curve;
    Bracket t = bracket_of(stretch->t[0], -length, stretch->t[1], stretch->length - length);
    while (bracket_advance(&t, bracket_secant(&t)))
        bracket_narrow(&t, curve_length(curve, stretch->t[0], t.x) - length);
    return vec_add(curve_point(curve, t.x), posed->pose.shift);
}

static double face_length(const PosedOutline *posed, const Piece *piece) {
    double length = 0;
    for (Leg leg = piece_first_leg(posed, piece); leg.edge != NO_EDGE;
         leg = piece_next_leg(posed, piece, &leg))
        length += stretch_of(posed, &leg).length;
    return length;
}

static Vec piece_middle(const PosedOutline *posed, const Piece *piece, double length) {
    double left = 0.5 * length;
    for (Leg leg = piece_first_leg(posed, piece); leg.edge != NO_EDGE;
         leg = piece_next_leg(posed, piece, &leg)) {
        Stretch stretch = stretch_of(posed, &leg);
        if (left > 0 && left <= stretch.length)
            return point_along(posed, &leg, &stretch, left);
        left -= stretch.length;
    }
    return piece->ends[1];
}

/* A ring has no middle. Its place is one with that normal: on a solid's outside, or else the first by x. */
static Vec place_on_ring(const PosedPair *pair, const Piece *ring, Vec normal) {
    const PosedOutline *posed = &pair->posed[SIDE_A];
    RigidVelocity against = {.shift = vec_scale(normal, -PRESS_BANDS * pair->band)};
    Vec right = face_pressed_hardest(posed, ring, -1, against, pair->band).point,
        left = face_pressed_hardest(posed, ring, 1, against, pair->band).point;
    bool is_right_first = fabs(right.x - left.x) > pair->band ? right.x < left.x : right.y < left.y;
    return outline_kind(posed->outline, ring->edges[0]) == CHAIN_SOLID || is_right_first ? right : left;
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

/* The middle of a stretch of one edge of A. */
typedef struct Mark {
    uint32_t edge;
    Vec point;
} Mark;

typedef LIST(Mark, 16) Marks;

static int compare_marks(const void *a, const void *b) {
    return compare_numbers(((const Mark *)a)->edge, ((const Mark *)b)->edge);
}

/* The stretches that tie with the contact's. A twist presses on each differently. */
static void mark_stretches(Marks *marks, const ContactSet *set, const Contact *contact) {
    for (size_t i = 0; i <= set->contacts.count; i++) {
        const Contact *rival = i ? &set->contacts.items[i - 1] : contact;
        const EdgeIntersection *at = &set->intersections.items[rival->intersection];
        if (i == 0 || (at->where.shared && !set->is_twisted && rival->feature == contact->feature &&
                       normals_are_same(rival->normal, contact->normal)))
            LIST_PUSH(
                marks,
                ((Mark){at->edges.of[SIDE_A], vec_mid(at->where.on[SIDE_A][0], at->where.on[SIDE_A][1])}),
                set->pair.budget);
    }
    LIST_SORT(marks, compare_marks);
}

static bool is_marked(const PosedPair *pair, const Piece *face, const Marks *marks) {
    const PosedOutline *posed = &pair->posed[SIDE_A];
    for (Leg leg = piece_first_leg(posed, face); leg.edge != NO_EDGE;
         leg = piece_next_leg(posed, face, &leg)) {
        const Mark *mark =
            bsearch(&(Mark){.edge = leg.edge}, marks->items, marks->count, sizeof *mark, compare_marks);
        while (mark && mark > marks->items && mark[-1].edge == leg.edge)
            mark--;
        for (; mark && mark < marks->items + marks->count && mark->edge == leg.edge; mark++)
            if (aabb_near(aabb_of(leg.ends[0], leg.ends[1]), (Aabb){mark->point, mark->point},
                          CLEAR_BANDS * pair->band))
                return true;
    }
    return false;
}

/* Of the marked faces the longest, and then the first by x and y; or NULL. Whole faces are compared, as their
 * stretches depend on how the outlines were cut. */
static const Piece *best_face(const PosedPair *pair, const Pieces *faces, const Marks *marks, Vec *middle) {
    const Piece *best = NULL;
    double longest = 0;
    for (const Piece *face = faces->items; face < faces->items + faces->count; face++) {
        if (!face->on || !is_marked(pair, face, marks))
            continue;
        double length = face_length(&pair->posed[SIDE_A], face);
        Vec own = piece_middle(&pair->posed[SIDE_A], face, length);
        if (!best || place_wins_tie(length - longest, vec_sub(*middle, own), pair->band)) {
            best = face;
            longest = length;
            *middle = own;
        }
    }
    return best;
}

Vec contact_set_point(const ContactSet *set, const Contact *contact) {
    const EdgeIntersection *intersection = &set->intersections.items[contact->intersection];
    Vec point = vec_mid(intersection->where.on[SIDE_A][0], intersection->where.on[SIDE_A][1]);
    if (!intersection->where.shared)
        return point;
    const PosedPair *pair = &set->pair;
    Pieces faces;
    Marks marks;
    LIST_INIT(&faces);
    LIST_INIT(&marks);
    pieces_split(&faces, pair, &set->intersections, SIDE_A, SPLIT_FACES);
    mark_stretches(&marks, set, contact);
    const Piece *face = best_face(pair, &faces, &marks, &point);
    if (face && face->whole)
        point = place_on_ring(pair, face, contact->normal);
    else if (face && is_one_span(&pair->posed[SIDE_A], face))
        point = middle_of_flush_faces(pair, &faces, face);
    LIST_FREE(&marks);
    LIST_FREE(&faces);
    return point;
}

collide_points contact_set_points(const ContactSet *set) {
    Pieces faces;
    LIST_INIT(&faces);
    pieces_split(&faces, &set->pair, &set->intersections, SIDE_A, SPLIT_FACES);
    collide_points contacts = pieces_ends(&faces, &set->pair);
    LIST_FREE(&faces);
    return contacts;
}
