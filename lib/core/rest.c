#include "core/rest.h"
#include "core/classify.h"
#include "core/pieces.h"

/* Outlines that touch within the band may differ in direction by about its square root. */
#define ANGLE_SLACK 1e-5

/* Each try of a normal costs a classification. */
#define MAX_TRIES 16

/* One outline about a joint. */
typedef struct Corner {
    int ray_count; /* 0 for a lone point, 1 at a free end */
    Vec rays[2];   /* unit, along the outline away from the joint: backward, then forward */
    bool smooth, solid;
    Vec curving;  /* toward the centre of curvature, and as long as the curvature */
    double trust; /* how well a smooth outline knows its direction: a span's length */
} Corner;

static Corner corner_at(const Body *body, const Joint *joint, Side side) {
    const Meeting *meeting = &joint->meeting;
    uint32_t index = joint->cell.of[side];
    Corner corner = {.solid = body->outline->solid};
    if (outline_is_point(body->outline))
        return corner;
    Track edge = body_edge(body, index);
    double along = track_along(&edge, vec_mid(meeting->on[side][0], meeting->on[side][1]));
    Sample place = track_at(&edge, clamp(along, 0, track_along(&edge, edge.ends[1])));
    Vec tangent = place.tangent;
    double pace =
        track_is_curved(&edge) && !meeting->shared ? track_sample(&edge, place.slope, NULL).pace : 0;
    corner.curving = vec_scale(vec_left(tangent), pace != 0 ? 1 / pace : 0);
    corner.smooth = true;
    corner.trust = track_is_curved(&edge) ? 0 : track_chord(&edge);
    for (int end = 0; end < 2; end++) {
        Vec way = tangent;
        if (!meeting->shared && meeting->near_end[side][end]) {
            uint32_t neighbour = outline_neighbour(body->outline, index, end);
            corner.smooth &= body_is_smooth_at(body, index, end);
            if (neighbour == NO_EDGE)
                continue;
            way = body_tangent(body, neighbour, !end);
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
    return corner->solid && vec_length(outward) > ANGLE_SLACK ? outward : behind;
}

/* Whether the shape, near the joint, lies wholly behind a line with this normal. */
static bool lies_behind(const Corner *corner, Vec normal) {
    for (int i = 0; i < corner->ray_count && !corner->smooth; i++)
        if (vec_dot(corner->rays[i], normal) > ANGLE_SLACK)
            return false;
    return !corner->solid || vec_dot(away_from(corner), normal) > -ANGLE_SLACK;
}

/* Of two thin outlines at a tangent, B lies on the side that it bends away to. */
static bool bends_across(const Corner *a, const Corner *b, Vec normal) {
    double unsure = 1e-3 * (vec_length(a->curving) + vec_length(b->curving));
    return a->smooth && b->smooth && !a->solid && !b->solid &&
           vec_dot(vec_sub(a->curving, b->curving), normal) > unsure;
}

static void add_if_parting(Rest *rest, const Corner corners[2], Site site) {
    const Corner *a = &corners[SIDE_A], *b = &corners[SIDE_B];
    if (lies_behind(a, site.normal) && lies_behind(b, vec_neg(site.normal)) &&
        !bends_across(a, b, site.normal))
        LIST_PUSH(&rest->sites, site, rest->couple.work);
}

static void add_both_normals(Rest *rest, const Corner corners[2], Vec ray, Footing footing, uint32_t joint) {
    add_if_parting(rest, corners, (Site){vec_left(ray), footing, joint});
    add_if_parting(rest, corners, (Site){vec_right(ray), footing, joint});
}

static void add_notch_faces(Rest *rest, const Corner *corner, Side side, uint32_t joint) {
    if (corner->ray_count < 2 || corner->smooth)
        return;
    double turn = vec_cross(corner->rays[0], corner->rays[1]);
    for (int i = 0; i < 2 && (!corner->solid || turn > 0); i++) {
        bool to_left = (turn > 0) == (i == 0);
        Vec inward = to_left == (side == SIDE_A) ? vec_left(corner->rays[i]) : vec_right(corner->rays[i]);
        LIST_PUSH(&rest->sites, ((Site){inward, FOOTING_NOTCH, joint}), rest->couple.work);
    }
}

static void add_sites(Rest *rest, uint32_t index) {
    const Joint *joint = &rest->joints.items[index];
    Corner corners[2] = {corner_at(&rest->couple.bodies[SIDE_A], joint, SIDE_A),
                         corner_at(&rest->couple.bodies[SIDE_B], joint, SIDE_B)};
    const Corner *a = &corners[SIDE_A], *b = &corners[SIDE_B];
    size_t before = rest->sites.count;
    if (a->smooth || b->smooth) {
        const Corner *smooth = a->smooth && (!b->smooth || a->trust >= b->trust) ? a : b;
        add_both_normals(rest, corners, smooth->rays[1], FOOTING_SMOOTH, index);
    } else {
        for (int side = 0; side < 2; side++)
            for (int i = 0; i < corners[side].ray_count; i++)
                add_both_normals(rest, corners, corners[side].rays[i], FOOTING_CORNERS, index);
        add_if_parting(rest, corners, (Site){{1, 0}, FOOTING_CORNERS, index});
    }
    bool is_parted = rest->sites.count > before;
    for (Side side = SIDE_A; side <= SIDE_B && !a->smooth && !b->smooth; side++)
        add_notch_faces(rest, &corners[side], side, index);
    if (is_parted)
        return;
    Vec from_a = away_from(a), from_b = away_from(b), between = {0, 0};
    if (vec_length(from_a) > ANGLE_SLACK)
        between = vec_unit(from_a);
    if (vec_length(from_b) > ANGLE_SLACK)
        between = vec_sub(between, vec_unit(from_b));
    LIST_PUSH(&rest->sites, ((Site){vec_unit(between), FOOTING_WEDGED, index}), rest->couple.work);
}

bool rest_open(Rest *rest, const Couple *couple) {
    rest->couple = *couple;
    LIST_INIT(&rest->joints);
    LIST_INIT(&rest->sites);
    joints_gather(&rest->joints, couple, false);
    if (rest->joints.count == 0) { /* a touch at the very limit of the band may have rounded the other way */
        rest->couple.band *= 2;
        joints_gather(&rest->joints, &rest->couple, false);
    }
    if (rest->joints.count == 0)
        work_fail(couple->work, COLLIDE_OUT_OF_BUDGET);
    for (uint32_t i = 0; i < rest->joints.count; i++)
        add_sites(rest, i);
    return work_ok(couple->work);
}

void rest_close(Rest *rest) {
    LIST_FREE(&rest->joints);
    LIST_FREE(&rest->sites);
}

static const Vec *site_ends(const Rest *rest, const Site *site) {
    return rest->joints.items[site->joint].meeting.on[SIDE_A];
}

static bool same_normal(const Site *a, const Site *b) {
    return !normal_wins_tie(a->normal, b->normal) && !normal_wins_tie(b->normal, a->normal);
}

/* Of two sites with one normal the longer wins, and then the first by x and y. */
static bool wins_tie(const Rest *rest, const Site *site, const Site *rival) {
    if (site->footing != rival->footing)
        return site->footing < rival->footing;
    if (!same_normal(site, rival))
        return normal_wins_tie(site->normal, rival->normal);
    const Vec *own = site_ends(rest, site), *other = site_ends(rest, rival);
    double longer = vec_distance(own[0], own[1]) - vec_distance(other[0], other[1]);
    if (fabs(longer) > 4 * rest->couple.band)
        return longer > 0;
    Vec ahead = vec_sub(vec_mid(other[0], other[1]), vec_mid(own[0], own[1]));
    return fabs(ahead.x) > rest->couple.band ? ahead.x > 0 : ahead.y > 0;
}

/* The best site, or the best of those with the same footing as `last` whose normal loses to it. */
static const Site *next_best(const Rest *rest, const Site *last) {
    const Site *best = NULL;
    for (const Site *site = rest->sites.items; site < rest->sites.items + rest->sites.count; site++) {
        if (site->footing == FOOTING_NOTCH ||
            (last && (site->footing != last->footing || !normal_wins_tie(last->normal, site->normal))))
            continue;
        if (!best || wins_tie(rest, site, best))
            best = site;
    }
    return best;
}

Site rest_easiest(const Rest *rest) {
    const Site *site = next_best(rest, NULL);
    Site best = site ? *site : (Site){{1, 0}, FOOTING_WEDGED, 0};
    if (!next_best(rest, &best))
        return best;
    for (int tries = 0; site && tries < MAX_TRIES; tries++, site = next_best(rest, site)) {
        Couple lifted = couple_shifted(&rest->couple, vec_scale(site->normal, 8 * rest->couple.band));
        if (classify(&lifted) != COLLIDE_OVERLAP)
            return *site;
    }
    return best;
}

static double pressure_on(const Rest *rest, const Site *site, Drift drift) {
    double pressure = -INFINITY;
    for (int end = 0; end < 2; end++) {
        Vec turned = vec_turn(vec_sub(site_ends(rest, site)[end], drift.origin), drift.twist);
        pressure = max2(pressure, -vec_dot(site->normal, vec_add(drift.shift, turned)));
    }
    return pressure;
}

/* Two corners give way along the parting line that is pressed least. A joint's sites stand together. */
static bool is_mildest(const Rest *rest, const Site *site, Drift drift) {
    const Site *rival = site, *end = rest->sites.items + rest->sites.count;
    while (rival > rest->sites.items && rival[-1].joint == site->joint)
        rival--;
    double milder = pressure_on(rest, site, drift) - rest->couple.band / 4;
    for (; rival < end && rival->joint == site->joint; rival++)
        if (rival->footing == FOOTING_CORNERS && pressure_on(rest, rival, drift) < milder)
            return false;
    return true;
}

static const Site *hardest_pressed(const Rest *rest, Drift drift, bool any_corner_line) {
    const Site *best = NULL;
    double hardest = 0, even = rest->couple.band / 4;
    for (const Site *site = rest->sites.items; site < rest->sites.items + rest->sites.count; site++) {
        double pressure = pressure_on(rest, site, drift);
        if (pressure <= even ||
            (site->footing == FOOTING_CORNERS && !any_corner_line && !is_mildest(rest, site, drift)))
            continue;
        bool is_tie = best && (site->footing != best->footing || fabs(pressure - hardest) <= even);
        if (is_tie ? wins_tie(rest, site, best) : pressure > hardest) {
            best = site;
            hardest = pressure;
        }
    }
    return best;
}

Site rest_pressed(const Rest *rest, Drift drift) {
    const Site *best = hardest_pressed(rest, drift, false), *grazed = hardest_pressed(rest, drift, true);
    if (grazed && (!best || (best->footing > grazed->footing && best->joint == grazed->joint)))
        return *grazed; /* a corner that it only grazes, which still stops a shot */
    return best ? *best : rest_easiest(rest);
}

void rest_keep_square_to(Rest *rest, Vec direction) {
    size_t kept = 0;
    for (size_t i = 0; i < rest->sites.count; i++)
        if (rest->sites.items[i].footing != FOOTING_NOTCH &&
            fabs(vec_dot(rest->sites.items[i].normal, direction)) <= ANGLE_SLACK)
            rest->sites.items[kept++] = rest->sites.items[i];
    if (kept > 0)
        rest->sites.count = kept;
}

static bool piece_holds(const Body *body, const Piece *piece, uint32_t edge, Vec point, double band) {
    for (Leg leg = piece_first_leg(body, piece); leg.edge != NO_EDGE; leg = piece_next_leg(body, piece, &leg))
        if (leg.edge == edge && box_near(box_of(leg.ends[0], leg.ends[1]), (Box){point, point}, 2 * band))
            return true;
    return false;
}

static Vec piece_middle(const Body *body, const Piece *piece) {
    double left = 0.5 * piece_length(body, piece);
    for (Leg leg = piece_first_leg(body, piece); leg.edge != NO_EDGE;
         leg = piece_next_leg(body, piece, &leg)) {
        double length = vec_distance(leg.ends[0], leg.ends[1]);
        if (length > 0 && left <= length) {
            Vec on_chord = vec_step(leg.ends[0], vec_sub(leg.ends[1], leg.ends[0]), left / length);
            Track edge = body_edge(body, leg.edge);
            return track_over_chord(&edge, on_chord);
        }
        left -= length;
    }
    return piece->ends[1];
}

Vec rest_point(const Rest *rest, const Site *site) {
    const Joint *joint = &rest->joints.items[site->joint];
    Vec point = vec_mid(joint->meeting.on[SIDE_A][0], joint->meeting.on[SIDE_A][1]);
    if (!joint->meeting.shared)
        return point;
    const Body *body = &rest->couple.bodies[SIDE_A];
    Pieces faces;
    LIST_INIT(&faces);
    pieces_split(&faces, &rest->couple, &rest->joints, SIDE_A, SPLIT_FACES);
    for (const Piece *face = faces.items; face < faces.items + faces.count; face++)
        if (face->on && piece_holds(body, face, joint->cell.of[SIDE_A], point, rest->couple.band)) {
            point = piece_middle(body, face);
            break;
        }
    LIST_FREE(&faces);
    return point;
}

collide_points rest_contacts(const Rest *rest) {
    Pieces faces;
    LIST_INIT(&faces);
    pieces_split(&faces, &rest->couple, &rest->joints, SIDE_A, SPLIT_FACES);
    collide_points contacts = pieces_ends(&faces, &rest->couple);
    LIST_FREE(&faces);
    return contacts;
}
