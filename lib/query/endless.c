#include "query/endless.h"
#include "math/normal_order.h"
#include "query/query.h"

/* The way out that brings the origin of one, if it is a ray, to the nearest point of the other. */
static void try_way_out(const Shape *const shapes[2], Side side, double tie, collide_result *result) {
    const Endless *own = &shapes[side]->as.endless, *other = &shapes[!side]->as.endless;
    if (shapes[side]->form != FORM_RAY)
        return;
    Vec offset = vec_sub(own->origin, other->origin);
    double along = vec_dot(offset, other->direction), height = vec_cross(other->direction, offset);
    bool behind = shapes[!side]->form == FORM_RAY && along < 0;
    double depth = behind ? vec_length(offset) : fabs(height);
    Vec normal = behind ? vec_unit(offset) : vec_scale(vec_left(other->direction), height < 0 ? -1 : 1);
    normal = side == SIDE_A ? normal : vec_neg(normal);
    if (!normal_wins(normal, result->normal, result->depth - depth, tie))
        return;
    result->depth = depth;
    result->normal = normal;
    result->point =
        side == SIDE_A ? own->origin : vec_step(other->origin, other->direction, behind ? 0 : along);
}

bool endless_crossing(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                      collide_result *result) {
    if (endless_are_parallel(a, b))
        return false;
    const Endless *first = &a->as.endless, *second = &b->as.endless;
    Vec offset = vec_sub(second->origin, first->origin);
    double sine = vec_cross(first->direction, second->direction);
    double along_a = vec_cross(offset, second->direction) / sine,
           along_b = vec_cross(offset, first->direction) / sine;
    if ((a->form == FORM_RAY && along_a <= 0) || (b->form == FORM_RAY && along_b <= 0))
        return false;
    double band = pair_band(a, b);
    result->depth = INFINITY;
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        try_way_out((const Shape *[]){a, b}, side, TIE_SHARE * band, result);
    if (result->depth <= band)
        return false;

    Vec crossing = vec_step(first->origin, first->direction, along_a);
    collide_fields known = COLLIDE_FIELD_RECT | COLLIDE_FIELD_CROSSINGS | COLLIDE_FIELD_CONTAINS;
    if (result->depth < INFINITY)
        known |= WAY_OUT_FIELDS;
    result->relation = COLLIDE_OVERLAP;
    result->fields = wanted & known;
    result->rect = aabb_to_rect(aabb_of(crossing, crossing));
    result->contains = COLLIDE_CONTAINS_NONE;
    if (result->fields & COLLIDE_FIELD_CROSSINGS)
        result->crossings = points_copy(&crossing, 1, budget);
    if (result->fields & COLLIDE_FIELD_CONTACTS)
        result->contacts = points_copy(&result->point, 1, budget);
    return true;
}

static void drop_cut_ends(collide_points *points, Vec centre, double limit) {
    size_t kept = 0;
    for (size_t i = 0; i < points->count; i++)
        if (vec_distance(points->items[i], centre) < limit)
            points->items[kept++] = points->items[i];
    points->count = kept;
}

void endless_uncut(const Shape *a, const Shape *b, double t, double move_length, collide_result *result) {
    Vec origin = vec_step(a->as.endless.origin, a->move, t), direction = a->as.endless.direction;
    bool rays = a->form == FORM_RAY && b->form == FORM_RAY;
    if (!endless_are_parallel(a, b) || (rays && vec_dot(direction, b->as.endless.direction) < 0))
        return;
    /* They lie side by side without end. That stretch has no middle, so its start stands for it, or A's
     * origin. */
    double along = vec_dot(vec_sub(vec_step(b->as.endless.origin, b->move, t), origin), direction);
    along = rays ? max2(along, 0) : along * (b->form == FORM_RAY);
    Vec place = vec_step(origin, direction, along);
    result->fields &= ~(collide_fields)COLLIDE_FIELD_RECT;
    result->point = place;
    if (result->fields & COLLIDE_FIELD_CLOSEST) {
        result->closest[1] = vec_add(place, vec_sub(result->closest[1], result->closest[0]));
        result->closest[0] = place;
    }
    double limit = 0.5 * endless_window(a, b, move_length);
    if (result->fields & COLLIDE_FIELD_CONTACTS)
        drop_cut_ends(&result->contacts, origin, limit);
    if (result->fields & COLLIDE_FIELD_CROSSINGS)
        drop_cut_ends(&result->crossings, origin, limit);
}
