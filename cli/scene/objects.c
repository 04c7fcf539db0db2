#include "scene/objects.h"

#include <stdlib.h>

/* False if the object has that part already. */
static bool add_part(object_finder *finder, uint32_t object, double part) {
    const double key[] = {object, part};
    size_t before = finder->parts_seen.count;
    numbering_add(&finder->parts_seen, slice_of_bytes(key, sizeof key));
    return finder->parts_seen.count > before;
}

/* A shape with an id and a `part` number joins the latest object of that id, unless it repeats a number. */
static uint32_t object_of_part(object_finder *finder, const scene_item *item, double part) {
    size_t known = finder->ids.count, number = numbering_add(&finder->ids, slice_of(item->input.id.text));
    if (number == known)
        finder->latest = must_extend(finder->latest, known, sizeof *finder->latest);
    if (number == known || !add_part(finder, finder->latest[number], part)) {
        finder->latest[number] = (uint32_t)item->position;
        add_part(finder, finder->latest[number], part);
    }
    return finder->latest[number];
}

bool item_names_part(const scene_item *item, double *part) {
    const cJSON *mark = item->input.part;
    problem ignored;
    return mark && item->input.id.text && json_read_number(mark, part, &ignored);
}

membership membership_of(object_finder *finder, scene_keys *keys, const scene_item *item) {
    if (item->position > COLLIDE_MAX_SHAPES)
        fatal("a scene is beyond the limit of %d shapes", COLLIDE_MAX_SHAPES);
    membership found = {scene_keys_name(keys, item), (uint32_t)item->position, NO_VALUE, item->part > 0,
                        item->part > 1};
    double part = 0;
    if (item_names_part(item, &part)) {
        found.object = object_of_part(finder, item, part);
        found.is_part = true;
        found.follows_part |= found.object != item->position;
    }
    found.union_of = scene_keys_merge(keys, item, &found.name);
    if (found.union_of != NO_VALUE)
        found.object = COLLIDE_MAX_SHAPES + found.union_of;
    else if (found.is_part && keys->given->whole)
        found.union_of = scene_keys_object(keys, found.object);
    return found;
}

void object_finder_free(object_finder *finder) {
    numbering_free(&finder->ids);
    numbering_free(&finder->parts_seen);
    free(finder->latest);
}

collide_spec take_motion(shape_input *part, const collide_shape *built) {
    collide_spec *spec = &part->spec;
    collide_spec whole = {
        .kind = COLLIDE_UNION, .move = spec->move, .spin = spec->spin, .has_motion = spec->has_motion};
    whole.has_pivot = spec->spin != 0;
    if (whole.has_pivot)
        whole.pivot = collide_shape_pivot(built);
    spec->move = (collide_vec){0, 0};
    spec->spin = 0;
    spec->has_motion = false;
    return whole;
}

bool join_motions(collide_spec *whole, const collide_spec *part, problem *why) {
    whole->has_motion |= part->has_motion;
    return (whole->move.x == part->move.x && whole->move.y == part->move.y && whole->spin == part->spin &&
            whole->pivot.x == part->pivot.x && whole->pivot.y == part->pivot.y) ||
           problem_set(why, "they do not move alike");
}

void report_failed_union(report *log, ident name, const problem *why) {
    report_error(log, NOWHERE, "the parts of %s cannot be one shape: %s",
                 excerpt_of(slice_of(name.text)).text, why->cause);
}
