#include "scene/approach.h"

typedef struct Arrival {
    TreeEntry entry;
    double time;
} Arrival;

/* Keeps of `times` those at which the moving interval meets the fixed one. */
static Interval while_meeting(Interval times, Interval moving, double speed, Interval fixed) {
    if (speed == 0)
        return intervals_near(moving, fixed, 0) ? times : interval_empty();
    double from = (fixed.low - moving.high) / speed, to = (fixed.high - moving.low) / speed;
    return (Interval){max2(times.low, min2(from, to)), min2(times.high, max2(from, to))};
}

static Interval while_in_slabs(Interval times, const Slabs *moving, Vec velocity, const Slabs *fixed) {
    Vec speed = vec_unturn(velocity, fixed->axis);
    times = while_meeting(times, slabs_shadow(moving, fixed->axis), speed.x, fixed->along);
    return while_meeting(times, slabs_shadow(moving, vec_left(fixed->axis)), speed.y, fixed->across);
}

/* False if the entry's bounds are not reached in time. */
static bool arrive(const Approach *approach, TreeEntry entry, Arrival *arrival) {
    if (!groups_meet(entry_groups(entry), (GroupRange){approach->group, approach->group}))
        return false;
    Slabs moving = slabs_of_aabb(approach->box), fixed = slabs_of_aabb(entry_aabb(entry));
    Interval times = {0, approach->limit};
    times = while_meeting(times, moving.along, approach->velocity.x, fixed.along);
    times = while_meeting(times, moving.across, approach->velocity.y, fixed.across);
    if (times.low > times.high)
        return false;
    fixed = entry_slabs(entry);
    if (entry_has_slabs(entry))
        times = while_in_slabs(times, &approach->slabs, approach->velocity, &fixed);
    *arrival = (Arrival){entry, times.low};
    return times.low <= times.high && slabs_admit(&approach->swept, &fixed, 0);
}

static void descend(const Approach *approach, Arrival at) {
    if (at.entry.level == 0) {
        approach->visit(approach->context, at.entry, at.time);
        return;
    }
    Arrival sorted[FANOUT], next;
    unsigned count = 0;
    for (unsigned child = 0; child < entry_child_count(at.entry); child++) {
        if (!arrive(approach, entry_child(at.entry, child), &next))
            continue;
        unsigned place = count++;
        for (; place > 0 && sorted[place - 1].time > next.time; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = next;
    }
    for (unsigned i = 0; i < count && sorted[i].time <= approach->limit; i++)
        descend(approach, sorted[i]);
}

void approach_scene(const Approach *approach, const Scene *scene) {
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++) {
        Arrival root;
        if (tree_shapes(&scene->trees[kind]) > 0 && arrive(approach, tree_root(&scene->trees[kind]), &root))
            descend(approach, root);
    }
}
