/* `collide shapes`: any scene as JSON Lines that read back as the same scene. */
#include "commands/commands.h"
#include "scene/held_lines.h"
#include "scene/item_out.h"
#include "scene/objects.h"
#include "scene/scene_feed.h"
#include "shape/build.h"

typedef struct shapes_run {
    scene_keys keys;
    object_finder finder;
    held_lines held;
} shapes_run;

/* A position is written as an id, so that it survives a filter. */
static void take_items(void *context, scene_item *items, piece *p) {
    shapes_run *run = context;
    const options *given = run->keys.given;
    for (scene_item *item = items; item; item = item->next) {
        if (!item->shape)
            continue;
        bool is_chosen = scene_keys_select(&run->keys, item, SIDE_A);
        membership joined = given->whole || given->merge
                                ? membership_of(&run->finder, &run->keys, item)
                                : (membership){.name = scene_keys_name(&run->keys, item)};
        if (!is_chosen)
            continue;
        if (given->reading.repair)
            item->input = shape_as_repaired(&p->memory, &item->input);
        position_text spelt;
        ident name = id_or_position(joined.name, item->position, &spelt);
        if (joined.union_of != NO_VALUE)
            held_lines_add_part(&run->held, joined.union_of, name, item);
        else
            item_write(held_lines_outlet(&run->held, &p->out), item, name);
        p->hits++;
    }
}

exit_status command_shapes(const options *given) {
    shapes_run run = {.keys = scene_keys_of(given)};
    tally total = scene_feed_run(&(scene_feed){&run, NULL, take_items}, given->operands, given);
    report log = {0};
    held_lines_close(&run.held, &log);
    scene_keys_check(&run.keys, &log);
    total.errors += report_close(&log);

    scene_keys_free(&run.keys);
    object_finder_free(&run.finder);
    return run_conclude(given, NULL, false, total);
}
