/* Any two convex straight or circular shapes, ties and shared faces included. */
#include "pair/hull.h"

static void hull_of_quad(Hull *hull, Vec axis, Vec c0, Vec c1, Vec c2, Vec c3) {
    hull->count = 4;
    hull->corners[0] = c0;
    hull->corners[1] = c1;
    hull->corners[2] = c2;
    hull->corners[3] = c3;
    hull->directions[0] = axis;
    hull->directions[1] = vec_left(axis);
    hull->directions[2] = vec_neg(axis);
    hull->directions[3] = vec_right(axis);
}

static bool hull_init(Hull *hull, const Shape *shape, Vec origin) {
    hull->radius = core_radius(shape);
    if (shape->form == FORM_CONVEX) {
        const Path *ring = &shape->as.path;
        if (ring->count > RING_MAX_CORNERS)
            return false;
        hull->count = ring->count;
        for (size_t i = 0; i < ring->count; i++) {
            hull->corners[i] = vec_sub(ring->points[i], origin);
            hull->directions[i] = ring->directions[i];
        }
    } else if (shape->form == FORM_UPRIGHT) {
        Box box = box_shift(shape->bounds, vec_neg(origin));
        hull_of_quad(hull, vec(1, 0), box.min, vec(box.max.x, box.min.y), box.max, vec(box.min.x, box.max.y));
    } else if (shape->form == FORM_TURNED) {
        const Frame *frame = &shape->as.frame;
        Vec centre = vec_sub(frame->centre, origin), rising = vec_turn(frame->half, frame->axis);
        Vec falling = vec_turn(vec(frame->half.x, -frame->half.y), frame->axis);
        hull_of_quad(hull, frame->axis, vec_sub(centre, rising), vec_add(centre, falling),
                     vec_add(centre, rising), vec_sub(centre, falling));
    } else {
        const Stick *stick = &shape->as.stick;
        Vec from = vec_sub(stick->from, origin), to = vec_sub(stick->to, origin);
        hull_of_quad(hull, stick->direction, from, to, to, from);
        hull->count = stick->length > 0 ? 4 : 1;
    }
    return true;
}

bool hulls_init(Hulls *hulls, const Shape *a, const Shape *b) {
    hulls->origin = a->bounds.min;
    return hull_init(&hulls->a, a, hulls->origin) && hull_init(&hulls->b, b, hulls->origin);
}

static void add_faces(Faces *faces, const Hull *owner, const Hull *other, double sign) {
    for (size_t i = 0; i < owner->count; i++) {
        Vec inward = vec_left(owner->directions[i]);
        faces->normals[faces->count] = vec_scale(inward, -sign);
        faces->gaps[faces->count++] = vec_dot(owner->corners[i], inward) - hull_reach(other, inward);
    }
}

void hulls_find_faces(const Hulls *hulls, Faces *faces) {
    faces->count = 0;
    add_faces(faces, &hulls->a, &hulls->b, 1);
    add_faces(faces, &hulls->b, &hulls->a, -1);
    faces->normals[faces->count] = vec(1, 0);
    faces->gaps[faces->count++] = -hull_reach(&hulls->a, vec(1, 0)) - hull_reach(&hulls->b, vec(-1, 0));
}

/* The corners that lie within the band of the furthest one in some direction. */
typedef struct Front {
    double reach;
    double low, high; /* their extent to the left of that direction */
} Front;

static Front front_of(const Hull *hull, Vec direction, double band) {
    static const double exclusion[] = {0, INFINITY};
    Front front = {hull_reach(hull, direction), INFINITY, -INFINITY};
    for (size_t i = 0; i < hull->count; i++) {
        Vec local = vec_unturn(hull->corners[i], direction);
        double excluded = exclusion[local.x < front.reach - band];
        front.low = min2(front.low, local.y + excluded);
        front.high = max2(front.high, local.y - excluded);
    }
    return front;
}

/* What the cores' fronts along a face's normal give. */
static HullMeeting meeting_along(const Hulls *hulls, Vec normal, Vec shift, double band) {
    Vec moved = vec_unturn(shift, normal);
    Front a = front_of(&hulls->a, normal, band), back = front_of(&hulls->b, vec_neg(normal), band);
    Front b = {moved.x - back.reach, moved.y - back.high, moved.y - back.low};
    double low = max2(a.low, b.low), high = min2(a.high, b.high), gap = b.reach - a.reach;
    double on_a = clamp((low + high) / 2, a.low, a.high);
    Vec on_core = vec_turn(vec(a.reach, on_a), normal);
    bool facing = high >= low - TIE_SHARE * band;
    if (!facing) {
        Contact corners =
            contact_over_face((Lanes){normal.x, normal.y}, gap, clamp(on_a, b.low, b.high) - on_a);
        normal = vec(corners.normal[0], corners.normal[1]);
        gap = corners.gap;
    }
    return (HullMeeting){.gap = gap - (hulls->a.radius + hulls->b.radius),
                         .normal = normal,
                         .point = vec_add(hulls->origin, vec_step(on_core, normal, hulls->a.radius)),
                         .reach = max2(high - low, 0) / 2,
                         .facing = facing,
                         .corner_gap = max2(fabs(gap), fabs(min2(a.high - b.low, b.high - a.low)))};
}

/* A face that is nearly parallel to the best one ties with it even when its end lies well short of the other
 * shape, so a tie alone is not enough. */
static bool meeting_beats(const HullMeeting *meeting, const HullMeeting *rival) {
    return meeting->facing && (!rival->facing || normal_wins_tie(meeting->normal, rival->normal));
}

HullMeeting hulls_meeting(const Hulls *hulls, const Faces *faces, Vec shift, double band) {
    double gaps[MAX_FACES], best = -INFINITY, runner_up = -INFINITY;
    size_t face = 0;
    for (size_t i = 0; i < faces->count; i++) {
        gaps[i] = faces->gaps[i] + vec_dot(faces->normals[i], shift);
        face = gaps[i] > best ? i : face;
        runner_up = max2(runner_up, min2(gaps[i], best));
        best = max2(best, gaps[i]);
    }
    HullMeeting meeting = meeting_along(hulls, faces->normals[face], shift, band);
    double tied = best - TIE_SHARE * band;
    for (size_t i = 0; runner_up >= tied && i < faces->count; i++) {
        if (gaps[i] < tied || vec_equal(faces->normals[i], faces->normals[face]))
            continue;
        HullMeeting other = meeting_along(hulls, faces->normals[i], shift, band);
        if (meeting_beats(&other, &meeting) || (!meeting.facing && other.gap < meeting.gap))
            meeting = other;
    }
    return meeting;
}

bool hulls_still(const Shape *a, const Shape *b, collide_fields wanted, double band, collide_result *result) {
    if (gap_settles(gap_of_bounds(a, b), wanted, band))
        return report_apart(result);
    Hulls hulls;
    Faces faces;
    if (!hulls_init(&hulls, a, b))
        return false;
    hulls_find_faces(&hulls, &faces);
    HullMeeting meeting = hulls_meeting(&hulls, &faces, vec(0, 0), band);
    if (meeting_is_blurred(&meeting, band) && wanted & FIELDS_OF_CONTACT)
        return false;
    report_contact(contact_of_meeting(&meeting), wanted, band, result);
    Vec half = vec_scale(vec_left(meeting.normal), meeting.reach);
    result->rect = box_to_rect(box_of(vec_sub(meeting.point, half), vec_add(meeting.point, half)));
    return true;
}
