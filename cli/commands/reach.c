/* `collide reach`: where a body can get. The ground is side a of the question, and the targets are side b. */
#include "commands/commands.h"

typedef struct map_area {
    collide_shape *shape;
    const char *world;
} map_area;

typedef struct reach_run {
    question *asked;
    LIST(map_area) areas;
    size_t starts, last_start; /* how many objects pass --from, and the position of the last */
    extent start;
    const char *start_world;

    uint32_t world;
    collide_shape *body;
    collide_reach *reach;
} reach_run;

static void take_items(loader *load, task *in, scene_item *items) {
    reach_run *run = ((question *)load)->reach;
    arena *memory = load->in->memory;
    for (scene_item *item = items; item; item = item->next) {
        const char *world = item->input.space ? item->input.space->world : NULL;
        collide_rect box;
        if (item->is_edge && item->sides) {
            item_keep(item, memory);
            APPEND(memory, run->areas, (map_area){item->shape, arena_string(memory, world)});
            item->sides = 0;
        } else if (item->sides & SIDE_MARKED && !collide_shape_is_empty(item->shape) &&
                   collide_shape_bounds(item->shape, &box)) {
            run->starts += item->is_layer || item->position != run->last_start;
            run->last_start = item->position;
            extent_add_rect(&run->start, box);
            run->start_world = arena_string(memory, world);
        }
    }
    question_take(load, in, items);
}

static void read_body(reach_run *run, task *in, const char *operand) {
    const question *asked = run->asked;
    const cJSON *at = json_new(in->memory, NULL, "body", cJSON_String);
    scene_item item = {0};
    collide_rect box;
    load_argument(in, at, operand, LAYER_BUILT, &asked->load.where, &item);
    run->body = item.shape ? item.shape : build_shape(in, at, &item.input, BUILD_NAMES_KEYS);
    if (spec_moves(&item.input.spec) || !collide_shape_bounds(run->body, &box))
        refuse(in, NULL, "the body must be bounded, with no move or spin: it goes where it can");
    if (in->given->has_start && run->starts != 1)
        refuse(in, NULL, "--from must pick one object, and picks %zu", run->starts);
    collide_vec pivot = collide_shape_pivot(run->body);
    box = extent_rect(run->start);
    collide_placement placement = {.position = {pivot.x + box.x + box.w / 2, pivot.y + box.y + box.h / 2}};
    if (in->given->has_start && collide_shape_place(ZEROS(in->memory, collide_storage, 1), run->body,
                                                    &placement, &run->body) != COLLIDE_OK)
        require(in, NULL, COLLIDE_LIMIT);
    run->world = question_world(asked, &(space){.world = run->start_world});
    if (run->world == 0 && asked->worlds.count > 1)
        refuse(in, NULL, "there are several worlds or images; pick one with --from or --where");
    refuse_if(in, NULL, space_refuses(in->memory, &asked->load.where, run->body, MOVES_OR_GROWS));
}

static bool is_in_world(const reach_run *run, uint32_t world) {
    return !run->world || !world || world == run->world;
}

static bool contains(task *in, const collide_shape *outer, const collide_shape *inner) {
    bool is_inside = false;
    require(in, NULL, collide_hits(outer, inner, &(collide_query){.inside = true}, &is_inside));
    return is_inside;
}

/* The area of all maps in the body's world. Where that is no box, its outline is returned as a thin wall. */
static collide_shape *find_limits(const reach_run *run, task *in, collide_rect *limits) {
    LIST(collide_shape *) maps = {0};
    for (const map_area *map = run->areas.items; map < run->areas.items + run->areas.count; map++)
        if (!run->start_world || !map->world || strcmp(map->world, run->start_world) == 0)
            APPEND(in->memory, maps, map->shape);
    collide_shape *area = MAKE(in, NULL, collide_shape_new_union, NULL, maps.items, maps.count);
    if (!contains(in, area, run->body))
        refuse(in, NULL, "the body starts in overlap with the edge of the map, or beyond it");
    collide_shape_bounds(area, limits);
    collide_spec box = collide_spec_rect(limits->x, limits->y, limits->w, limits->h);
    collide_path outline = shape_outline(in, area).path;
    return contains(in, area, MAKE(in, NULL, collide_shape_new, &box))
               ? NULL
               : MAKE(in, NULL, collide_shape_new_path, NULL, &outline, COLLIDE_FILL_NONE);
}

/* The library's error cannot name the shape that the body starts in. */
static void build_reach(reach_run *run, task *in) {
    const shape_set *set = run->asked->a;
    collide_rect limits;
    collide_shape *wall = run->areas.count > 0 ? find_limits(run, in, &limits) : NULL,
                  **ground = ZEROS(in->memory, collide_shape *, set->count + 1);
    collide_reach_spec spec = {
        .ground = ground, .body = run->body, .limits = run->areas.count ? &limits : NULL};
    for (size_t i = 0; i < set->count; i++)
        if (is_in_world(run, set->members[i].world))
            ground[spec.count++] = set->shapes[i];
    if (wall)
        ground[spec.count++] = wall;
    if (collide_reach_new(&spec, &run->reach, &in->error) == COLLIDE_OK)
        return;
    for (size_t i = 0; i < set->count; i++) {
        bool overlaps = false;
        collide_hits(set->shapes[i], run->body, &(collide_query){.strict = true}, &overlaps);
        if (overlaps && is_in_world(run, set->members[i].world))
            refuse(in, NULL, "the body starts in overlap with %s",
                   SHOWN(member_name(in->memory, set, i).text));
    }
    refuse(in, NULL, "%s", in->error.message);
}

static void draw(const reach_run *run, collide_shape *shape, const char *name, picture_role role) {
    question_draw(run->asked, (pictured){shape, name, false, role},
                  role == ROLE_FLOOR ? "within reach" : "the body and its routes", run->world);
}

/* As the way of the body's centre. */
static void draw_route(const reach_run *run, task *in, collide_points route) {
    collide_rect box;
    collide_shape_bounds(run->body, &box);
    for (size_t i = 0; i < route.count; i++)
        route.items[i] =
            (collide_vec){box.x + box.w / 2 + route.items[i].x, box.y + box.h / 2 + route.items[i].y};
    collide_spec spec = collide_spec_polyline(route.items, route.count);
    if (route.count > 1 && collide_shape_new(&spec, &in->made, NULL) == COLLIDE_OK)
        draw(run, arena_own(in->parent->memory, in->made), "", ROLE_ROUTE);
}

/* Without a target, the question is whether the body can get out. */
static void answer_target(const reach_run *run, task *in, size_t target) {
    const question *asked = run->asked;
    const options *given = in->given;
    collide_result result = {.scale = collide_shape_scale(run->body)};
    collide_points *route = &result.normals,
                   *wanted =
                       options_show(given, true) && (given->query.fields & FIELD_ROUTE || given->picture)
                           ? route
                           : NULL;
    collide_status status =
        target == COLLIDE_NO_SHAPE ? collide_reach_leaks(run->reach, &result.hit, wanted)
        : is_in_world(run, asked->b->members[target].world)
            ? collide_reach_touches(run->reach, asked->b->shapes[target], &result.hit, wanted)
            : COLLIDE_OK;
    if (status != COLLIDE_OK)
        question_refuse(asked, in, COLLIDE_NO_SHAPE, target, status);
    if (status != COLLIDE_OK ||
        (!result.hit && target != COLLIDE_NO_SHAPE && question_skips(asked, COLLIDE_NO_SHAPE, target)))
        return;
    ++*(result.hit ? &in->hits : &in->misses);
    result.relation = result.hit ? COLLIDE_TOUCH : COLLIDE_APART;
    result.fields = route->count > 0 ? FIELD_ROUTE : 0;
    for (size_t i = 0; i < route->count; i++)
        result.scale = fmax(result.scale, fmax(fabs(route->items[i].x), fabs(route->items[i].y)));
    row line;
    question_name(asked, in->memory, &line, COLLIDE_NO_SHAPE, target);
    if (options_print_answers(given) && options_show(given, result.hit))
        row_write(in, &line, NOWHERE, &result);
    if (given->picture && !result.hit && target != COLLIDE_NO_SHAPE)
        picture_add_miss(given->picture, asked->b->drawn[target]);
    if (given->picture)
        draw_route(run, in, *route);
    collide_points_free(route);
}

static void answer_targets(void *context, piece *p) {
    for (size_t i = p->begin; i < p->end; i++)
        answer_target(context, &p->in, p->in.given->has_tests[1] ? i : COLLIDE_NO_SHAPE);
}

/* With any of the ground missing, a hit might be false. */
static void answer_reach(question *asked) {
    task *in = asked->in;
    bool has_targets = asked->load.wants.edge = in->given->has_tests[1];
    size_t errors = in->errors;
    reach_run *run = asked->reach = NEW(in->memory, reach_run, asked, .start = EMPTY_EXTENT);
    asked->given.operands.count = 1; /* both sides are picked out of the file */
    asked->load.wants.form = LAYER_PIECES;
    asked->load.take = take_items;
    load_operands(&asked->load, has_targets ? BOTH_SIDES : SIDE_A, in->given->operands);
    if (in->errors > errors || !selection_check(in, asked->load.wants.choice, BOTH_SIDES))
        return;
    question_settle(asked);
    read_body(run, in, in->given->operands.items[1]);
    build_reach(run, in);
    if (in->given->picture && collide_reach_cover(run->reach, &in->made, &in->error) == COLLIDE_OK)
        draw(run, arena_own(in->memory, in->made), "", ROLE_FLOOR);
    else if (in->given->picture)
        report(in, in->where, "cannot draw the reach: %s", in->error.message);
    if (in->given->picture)
        draw(run, run->body, "start", ROLE_ROUTE);
    start_answers(asked);
    run_range(in, (job){run, answer_targets, NULL, true}, has_targets ? asked->b->count : 1, 16, "targets");
    collide_reach_free(run->reach);
}

bool command_reach(task *top) {
    text_list operands = top->given->operands;
    if (!operand_is_shape(LAST(operands)))
        fatal("reach takes the body last, as a shape such as box:-8,-8,8,8, and found \"%s\"",
              SHOWN(LAST(operands)));
    if (operands.count > 2 && !top->given->each)
        fatal("reach takes one file, and was given %zu; --each makes each a scene of its own",
              operands.count - 1);
    return ask_each(top, answer_reach);
}
