/* Each intersection of two touching outlines is looked at as two corners: the rays along each outline away
 * from it. Every line that has one corner on each side gives a contact normal. */
#include "contact/corners.h"
#include "contact/pieces.h"

/* One outline about an intersection. */
typedef struct Corner {
    int ray_count; /* 0 for a lone point, 1 at a free end */
    Vec rays[2];   /* unit, along the outline away from the intersection: backward, then forward */
    bool smooth, solid;
    bool is_rooted; /* a thin chain stands on a solid here */
    Vec curving;    /* toward the centre of curvature, and as long as the curvature */
    double slack;   /* the angle by which a ray may cut into a line that parts the shapes */
    double
        span_length; /* of two smooth outlines, the longer span has the more exact direction; 0 for an arc */
} Corner;

/* An anchor has no faces. The chain goes straight on into it, or with `ends_at_root` ends there. */
static Corner corner_at(const PosedPair *pair, const Junctions *junctions,
                        const EdgeIntersection *intersection, Side side, bool ends_at_root) {
    const PosedOutline *posed = &pair->posed[side];
    const Intersection *where = &intersection->where;
    uint32_t index = intersection->edges.of[side];
    Corner corner = {.solid = outline_kind(posed->outline, index) == CHAIN_SOLID, .slack = CONTACT_ANGLE};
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
    corner.span_length = track_is_curved(&edge) ? 0 : track_chord(&edge);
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
            corner.smooth &=
                edges_join_smoothly(posed, end ? index : neighbour, end ? neighbour : index, pair->band);
        }
        corner.rays[corner.ray_count++] = end ? way : vec_neg(way);
    }
    return corner;
}

/* The direction out of a corner, at any length; zero where no way is better than another. */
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
        if (vec_dot(corner->rays[i], normal) > corner->slack)
            return false;
    return !corner->solid || vec_dot(away_from(corner), normal) > -CONTACT_ANGLE;
}

/* Of two thin outlines at a tangent, B lies on the side that it bends away to. */
static bool bends_across(const Corner *a, const Corner *b, Vec normal) {
    double unsure = SAME_CURVATURE_RATIO * (vec_length(a->curving) + vec_length(b->curving));
    return a->smooth && b->smooth && !a->solid && !b->solid &&
           vec_dot(vec_sub(a->curving, b->curving), normal) > unsure;
}

static void add_if_parting(ContactSet *set, const Corner corners[2], Contact contact) {
    const Corner *a = &corners[SIDE_A], *b = &corners[SIDE_B];
    if (lies_behind(a, contact.normal) && lies_behind(b, vec_neg(contact.normal)) &&
        !bends_across(a, b, contact.normal))
        LIST_PUSH(&set->contacts, contact, set->pair.budget);
}

static void add_both_normals(ContactSet *set, const Corner corners[2], Vec ray, FeatureKind feature,
                             uint32_t intersection) {
    add_if_parting(set, corners, (Contact){vec_left(ray), feature, intersection});
    add_if_parting(set, corners, (Contact){vec_right(ray), feature, intersection});
}

/* Where wedges of a solid meet there are several notches, and the other shape is not in all of them. */
static bool is_in_notch(const Corner *other, const Corner *notch) {
    for (int i = 0; i < other->ray_count; i++)
        if (vec_cross(notch->rays[0], other->rays[i]) >= -CONTACT_ANGLE &&
            vec_cross(other->rays[i], notch->rays[1]) >= -CONTACT_ANGLE)
            return true;
    return other->ray_count == 0;
}

/* A thin corner has two sides, and what lies within it leaves by its opening. */
static Vec way_out_of(const Corner *corner, const Corner *other) {
    if (corner->solid || corner->ray_count < 2 || other->ray_count == 0)
        return away_from(corner);
    bool is_clockwise = vec_cross(corner->rays[0], corner->rays[1]) < 0;
    Corner notch = {.rays = {corner->rays[is_clockwise], corner->rays[!is_clockwise]}};
    return is_in_notch(other, &notch) ? vec_neg(away_from(corner)) : away_from(corner);
}

static void add_notch_faces(ContactSet *set, const Corner corners[2], Side side, uint32_t intersection) {
    const Corner *corner = &corners[side];
    if (corner->ray_count < 2 || corner->smooth || (corner->solid && !is_in_notch(&corners[!side], corner)))
        return;
    double turn = vec_cross(corner->rays[0], corner->rays[1]);
    for (int i = 0; i < 2 && (!corner->solid || turn > 0); i++) {
        bool to_left = (turn > 0) == (i == 0);
        Vec inward = to_left == (side == SIDE_A) ? vec_left(corner->rays[i]) : vec_right(corner->rays[i]);
        LIST_PUSH(&set->contacts, ((Contact){inward, FEATURE_NOTCH, intersection}), set->pair.budget);
    }
}

/* The faces at a contact with a smooth outline. A round shape that rests on an edge is within
 * the band of the edge's end from the square root of the band away, and the contact is then named by that
 * corner. There its tangent cuts into the edge, which is the true face; in a shallow notch, into both:
 *
 *          \     /
 *     ------`---'+     the angle is at most sqrt(2 band curvature)
 *                 \
 */
static void add_faces(ContactSet *set, const Corner corners[2], Side side, uint32_t index) {
    const Corner *smooth = &corners[side], *other = &corners[!side];
    Vec inward = vec_unit(smooth->curving);
    double curvature = vec_length(smooth->curving);
    bool cuts_in = false;
    for (int i = 0; i < other->ray_count && !other->smooth && curvature > 0; i++) {
        double rise = vec_dot(other->rays[i], inward);
        if (rise > ROUNDING_ANGLE && rise * rise <= SAME_PLACE_BANDS * set->pair.band * curvature) {
            add_both_normals(set, corners, other->rays[i], FEATURE_FACE, index);
            cuts_in = true;
        }
    }
    if (!cuts_in)
        add_both_normals(set, corners, smooth->rays[1], FEATURE_FACE, index);
}

static void add_parting_lines(ContactSet *set, const Corner corners[2], uint32_t index) {
    const Corner *a = &corners[SIDE_A], *b = &corners[SIDE_B];
    /* Two faces that meet at an angle and only touch are beside a corner, or in a pinch. Neither parts them.
     */
    bool are_askew = a->smooth && b->smooth && fabs(vec_cross(a->rays[1], b->rays[1])) > MAX_BLUR_ANGLE;
    if (are_askew && !set->is_faceless)
        return;
    if (a->smooth || b->smooth) {
        Side smooth = a->smooth && (!b->smooth || a->span_length >= b->span_length) ? SIDE_A : SIDE_B;
        add_faces(set, corners, smooth, index);
        if (are_askew && fabs(a->span_length - b->span_length) <= set->pair.band)
            add_faces(set, corners, !smooth, index);
    } else {
        for (int side = 0; side < 2; side++)
            for (int i = 0; i < corners[side].ray_count; i++)
                add_both_normals(set, corners, corners[side].rays[i], FEATURE_VERTICES, index);
        add_if_parting(set, corners, (Contact){{1, 0}, FEATURE_VERTICES, index});
    }
}

/* Outlines that touch within the band may differ in direction by the root of the band over their size. That
 * is more than CONTACT_ANGLE where small shapes lie far from the origin. */
static double blur_angle(const PosedPair *pair, EdgePair edges) {
    Track a = posed_pair_edge(pair, edges, SIDE_A), b = posed_pair_edge(pair, edges, SIDE_B);
    double size = max2(track_chord(&a), track_chord(&b));
    size = track_is_curved(&a) ? min2(size, track_chord(&a)) : size;
    size = track_is_curved(&b) ? min2(size, track_chord(&b)) : size;
    return clamp(sqrt(DISTINCT_BANDS * pair->band / size), CONTACT_ANGLE, MAX_BLUR_ANGLE);
}

void corners_add_contacts(ContactSet *set, const Junctions junctions[2], uint32_t index) {
    const EdgeIntersection *intersection = &set->intersections.items[index];
    Corner corners[2] = {corner_at(&set->pair, &junctions[SIDE_A], intersection, SIDE_A, false),
                         corner_at(&set->pair, &junctions[SIDE_B], intersection, SIDE_B, false)};
    for (Side side = SIDE_A; side <= SIDE_B; side++) /* against a face, the face gives the normal */
        if (corners[side].is_rooted && corners[!side].smooth)
            corners[side] = corner_at(&set->pair, &junctions[side], intersection, side, true);
    const Corner *a = &corners[SIDE_A], *b = &corners[SIDE_B];
    size_t before = set->contacts.count;
    add_parting_lines(set, corners, index);
    if (set->contacts.count == before) {
        corners[SIDE_A].slack = corners[SIDE_B].slack = blur_angle(&set->pair, intersection->edges);
        add_parting_lines(set, corners, index);
    }
    bool is_parted = set->contacts.count > before;
    for (Side side = SIDE_A; side <= SIDE_B && !a->smooth && !b->smooth; side++)
        add_notch_faces(set, corners, side, index);
    if (is_parted)
        return;
    Vec from_a = way_out_of(a, b), from_b = way_out_of(b, a), between = {0, 0};
    if (vec_length(from_a) > CONTACT_ANGLE)
        between = vec_unit(from_a);
    if (vec_length(from_b) > CONTACT_ANGLE)
        between = vec_sub(between, vec_unit(from_b));
    if (vec_length(between) <= CONTACT_ANGLE) /* both point one way, and their difference is rounding */
        between = vec_length(from_a) > CONTACT_ANGLE ? from_a : vec(1, 0);
    LIST_PUSH(&set->contacts, ((Contact){vec_unit(between), FEATURE_WEDGED, index}), set->pair.budget);
}
