/* Quickhull. Each level shrinks the area that is left to a quarter, and points within a rounding of a chord
 * are dropped, so the recursion is never deep. */
#include "shape/convex_hull.h"

#define SAMPLE_STEP 16

typedef struct Quickhull {
    ConvexHull *hull;
    const Vec *points;
    double rounding;
    double heading; /* the present half of the hull runs within a quarter turn of this */
} Quickhull;

/* Rises from 0 to 4 over a turn from +x, by 1 for each quarter. */
static double pseudo_angle(Vec direction) {
    double share = direction.x / (fabs(direction.x) + fabs(direction.y));
    return direction.y >= 0 ? 1 - share : 3 + share;
}

/* Drops the corners before it that rounding has left hollow, so that the headings rise. */
static void add_corner(const Quickhull *job, uint32_t index) {
    ConvexHull *hull = job->hull;
    for (;; hull->count--) {
        uint32_t last = hull->count - 1;
        Vec run = vec_sub(job->points[index], job->points[hull->corners[last]]);
        if (vec_equal(run, vec(0, 0)))
            return;
        double heading = pseudo_angle(run);
        hull->headings[last] = heading + 4 * ((heading < job->heading - 2) - (heading > job->heading + 2));
        if (last == 0 || hull->headings[last] > hull->headings[last - 1])
            break;
    }
    hull->corners[hull->count++] = index;
}

/* Moves the candidates to the right of a chord to the front, and returns how many. */
static uint32_t keep_outside(const Quickhull *job, uint32_t from, uint32_t to, uint32_t *candidates,
                             uint32_t count, uint32_t *farthest) {
    Vec start = job->points[from], run = vec_sub(job->points[to], start);
    double least = job->rounding * vec_max_abs(run), most = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = candidates[i];
        double height = vec_cross(vec_sub(job->points[index], start), run);
        candidates[i] = candidates[kept];
        candidates[kept] = index;
        kept += height > least;
        *farthest = height > most ? index : *farthest;
        most = max2(most, height);
    }
    return kept;
}

/* Adds the corners after `from`, up to `to`. Returns how many candidates it used up, from the front. */
static uint32_t add_beyond(const Quickhull *job, uint32_t from, uint32_t to, uint32_t *candidates,
                           uint32_t count) {
    uint32_t apex = to, outside = keep_outside(job, from, to, candidates, count, &apex);
    if (outside == 0) {
        add_corner(job, to);
        return 0;
    }
    uint32_t used = add_beyond(job, from, apex, candidates, outside);
    add_beyond(job, apex, to, candidates + used, outside - used);
    return outside;
}

/* A box within the hull, between the sampled points that lie furthest along the four diagonals (Akl and
 * Toussaint). */
static Aabb inner_box(const Vec *points, uint32_t count) {
    Vec corners[4] = {points[0], points[0], points[0], points[0]}; /* as in aabb_corner */
    for (uint32_t i = 0; i < count; i += SAMPLE_STEP) {
        const Vec *point = &points[i];
        double sum = point->x + point->y, difference = point->x - point->y;
        corners[0] = sum < corners[0].x + corners[0].y ? *point : corners[0];
        corners[1] = difference > corners[1].x - corners[1].y ? *point : corners[1];
        corners[2] = sum > corners[2].x + corners[2].y ? *point : corners[2];
        corners[3] = difference < corners[3].x - corners[3].y ? *point : corners[3];
    }
    return (Aabb){{max2(corners[0].x, corners[3].x), max2(corners[0].y, corners[1].y)},
                  {min2(corners[1].x, corners[2].x), min2(corners[2].y, corners[3].y)}};
}

/* The first chord joins the extremes along the box's longer side, so that no point lies past its ends. */
void convex_hull_build(ConvexHull *hull, const Vec *points, uint32_t count, Aabb box, uint32_t *scratch) {
    bool is_wide = aabb_size(box).x > aabb_size(box).y;
    Aabb inner = inner_box(points, count);
    uint32_t low = 0, high = 0, outside = 0;
    for (uint32_t i = 0; i < count; i++) {
        Lanes point = lanes_load(&points[i]);
        scratch[outside] = i;
        outside += (lanes_at_least(lanes_load(&inner.min), point) |
                    lanes_at_least(point, lanes_load(&inner.max))) != 0;
    }
    for (const uint32_t *i = scratch; i < scratch + outside; i++) {
        low = (is_wide ? points[*i].x == box.min.x : points[*i].y == box.min.y) ? *i : low;
        high = (is_wide ? points[*i].x == box.max.x : points[*i].y == box.max.y) ? *i : high;
    }
    Quickhull job = {hull, points, STEP_ROUNDING * aabb_max_abs(box), is_wide ? 0 : 1};
    hull->corners[0] = low;
    hull->count = 1;
    uint32_t used = add_beyond(&job, low, high, scratch, outside);
    job.heading += 2;
    add_beyond(&job, high, low, scratch + used, outside - used);
    hull->count--; /* the first corner has come again */
}

Aabb convex_hull_bounds(const ConvexHull *hull, const Vec *points, Pose pose) {
    const double *headings = hull->headings, *found[4];
    double sought[4], first = pseudo_angle(vec_unturn(vec(1, 0), pose.turn));
    /* The four headings are a quarter turn apart, and any of them may come first. */
    first -= (int)(first - headings[0] + 4) - 4;
    for (int i = 0; i < 4; i++) {
        found[i] = headings;
        sought[i] = first + i;
    }
    for (uint32_t count = hull->count; count > 1; count -= count / 2)
        for (int i = 0; i < 4; i++)
            found[i] += found[i][count / 2] <= sought[i] ? count / 2 : 0;
    Aabb box = aabb_empty();
    for (int i = 0; i < 4; i++)
        box = aabb_with(box, pose_apply(pose, points[hull->corners[found[i] - headings + 1]]));
    return box;
}
