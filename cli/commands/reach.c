/* `collide reach`: where a body can get. The ground is side a of the question, and the targets are side b. */
#include <stdlib.h>

#include "base/extent.h"
#include "commands/commands.h"
#include "scene/question.h"
#include "scene/spaces.h"
#include "shape/build.h"

typedef struct map_area {
    collide_shape *shape;
    space where;
} map_area;

typedef struct reach_run {
    question *asked;
    loading load; /* the question's own */
    map_area *areas;
    size_t area_count;
    size_t starts, last_start; /* how many objects pass --from, and the position of the last */
    extent start;
    space start_space;

    uint32_t world;
    collide_shape *given_body, *body, *wall;
    collide_storage placed;
    collide_reach *reach;
} reach_run;

static space kept_space(question *asked, const space *where) {
    return (space){.world = where ? ident_copy(&asked->memory, (ident){where->world, false}).text : NULL};
}

static void take_items(void *context, scene_item *items, piece *p) {
    reach_run *run = context;
    for (scene_item *item = items; item; item = item->next) {
        collide_rect box;
        if (item->is_edge && item->sides) {
            run->areas = must_extend(run->areas, run->area_count, sizeof *run->areas);
            run->areas[run->area_count++] =
                (map_area){item->shape, kept_space(run->asked, item->input.space)};
            item->shape = NULL;
            item->sides = 0;
        } else if (item->sides & SIDE_MARKED && !collide_shape_is_empty(item->shape) &&
                   collide_shape_bounds(item->shape, &box)) {
            run->starts += item->is_layer || item->position != run->last_start;
            run->last_start = item->position;
            extent_add(&run->start, (collide_vec){box.x, box.y});
            extent_add(&run->start, (collide_vec){box.x + box.w, box.y + box.h});
            run->start_space = kept_space(run->asked, item->input.space);
        }
    }
    run->load.take(run->load.context, items, p);
}

static size_t load_file(reach_run *run) {
    question *asked = run->asked;
    bool has_targets = asked->given.has_tests[1];
    loading load = run->load = question_loading(asked, has_targets ? BOTH_SIDES : SIDE_A, LAYER_PIECES);
    load.wants_edge = has_targets;
    load.context = run;
    load.take = take_items;
    size_t errors = load_operands(&load, (text_list){asked->given.operands.items, 1}).errors;
    question_loaded(asked, &load);
    return errors;
}

static bool read_body(reach_run *run, const char *operand, reading *in) {
    const question *asked = run->asked;
    scene_item item;
    collide_rect box;
    if (!load_argument(&(loading){.given = &asked->given, .other = &asked->where}, in, operand, &item) ||
        !(run->given_body = run->body = item.shape ? item.shape : build_shape(in, &item.input, NULL)))
        return problem_in_key(&in->why, "body");
    if (spec_moves(&item.input.spec) || !collide_shape_bounds(run->body, &box))
        return problem_set(&in->why, "the body must be bounded, with no move or spin: it goes where it can");
    if (asked->given.has_start && run->starts != 1)
        return problem_set(&in->why, "--from must pick one object, and picks %zu", run->starts);
    if (asked->given.has_start) {
        collide_vec pivot = collide_shape_pivot(run->body);
        box = extent_rect(run->start);
        collide_placement placement = {
            .position = {pivot.x + box.x + box.w / 2, pivot.y + box.y + box.h / 2}};
        if (collide_shape_place(&run->placed, run->given_body, &placement, &run->body) != COLLIDE_OK)
            return problem_set_status(&in->why, COLLIDE_LIMIT);
    }
    run->world = question_world(asked, &run->start_space);
    if (run->world == 0 && asked->world_numbers.count > 1)
        return problem_set(&in->why, "there are several worlds or images; pick one with --from or --where");
    return space_admits(&asked->where, run->body, true, &in->why);
}

static bool is_in_world(const reach_run *run, uint32_t world) {
    return !run->world || !world || world == run->world;
}

/* The area of all maps in the body's world. Where that is no box, its outline becomes a thin wall. */
static collide_status find_limits(reach_run *run, collide_rect *limits, bool *is_inside) {
    collide_shape **shapes = must_allocate(run->area_count, sizeof(collide_shape *)), *area = NULL;
    size_t count = 0;
    for (size_t i = 0; i < run->area_count; i++) {
        const map_area *map = &run->areas[i];
        if (!run->start_space.world || !map->where.world || !strcmp(map->where.world, run->start_space.world))
            shapes[count++] = map->shape;
    }
    collide_path outline = {0};
    collide_status status = collide_shape_new_union(NULL, shapes, count, &area, NULL);
    free(shapes);
    if (status != COLLIDE_OK)
        return status;
    collide_shape_bounds(area, limits);
    collide_spec spec = collide_spec_rect(limits->x, limits->y, limits->w, limits->h);
    collide_storage storage;
    collide_shape *box;
    bool is_box = false;
    const collide_query inside = {.inside = true};
    if ((status = collide_shape_init(&storage, &spec, &box, NULL)) == COLLIDE_OK &&
        (status = collide_hits(area, box, &inside, &is_box)) == COLLIDE_OK &&
        (status = collide_hits(area, run->body, &inside, is_inside)) == COLLIDE_OK && !is_box &&
        (status = collide_shape_outline(area, 0, NULL, &outline)) == COLLIDE_OK)
        status = collide_shape_new_path(NULL, &outline, COLLIDE_FILL_NONE, &run->wall, NULL);
    collide_path_free(&outline);
    collide_shape_free(area);
    return status;
}

/* The library's error cannot name the shape. */
static bool explain_start(const reach_run *run, const collide_error *error, problem *why) {
    const shape_set *ground = run->asked->a;
    position_text spelt;
    for (size_t i = 0; i < ground->count; i++) {
        bool overlaps = false;
        if (is_in_world(run, ground->members[i].world))
            collide_hits(ground->shapes[i], run->body, &(collide_query){.strict = true}, &overlaps);
        if (overlaps)
            return problem_set(why, "the body starts in overlap with %s",
                               excerpt_of(slice_of(member_name(ground, i, &spelt).text)).text);
    }
    return problem_set(why, "%s", error->message);
}

static bool build_reach(reach_run *run, problem *why) {
    const shape_set *set = run->asked->a;
    collide_rect limits;
    bool is_inside = true;
    collide_status status = run->area_count > 0 ? find_limits(run, &limits, &is_inside) : COLLIDE_OK;
    if (status != COLLIDE_OK)
        return refuse_status(why, status);
    if (!is_inside)
        return problem_set(why, "the body starts in overlap with the edge of the map, or beyond it");
    collide_shape **ground = must_allocate(set->count + 1, sizeof(collide_shape *));
    collide_reach_spec spec = {
        .ground = ground, .body = run->body, .limits = run->area_count ? &limits : NULL};
    for (size_t i = 0; i < set->count; i++)
        if (is_in_world(run, set->members[i].world))
            ground[spec.count++] = set->shapes[i];
    if (run->wall)
        ground[spec.count++] = run->wall;
    collide_error error;
    status = collide_reach_new(&spec, &run->reach, &error);
    free(ground);
    return status == COLLIDE_OK || explain_start(run, &error, why);
}

/* The picture takes over the shape. */
static void draw(const reach_run *run, collide_shape *shape, const char *name, picture_role role) {
    const question *asked = run->asked;
    const char *layer = role == ROLE_FLOOR ? "within reach" : "the body and its routes";
    picture_give_role(asked->picture, question_draw(asked, (pictured){shape, name, false}, layer, run->world),
                      role);
    picture_adopt(asked->picture, shape);
}

static void draw_floor(const reach_run *run, report *log) {
    collide_shape *shape;
    collide_error error;
    if (collide_reach_cover(run->reach, &shape, &error) == COLLIDE_OK)
        draw(run, shape, "", ROLE_FLOOR);
    else
        report_error(log, (place){run->asked->given.style.file, 0}, "cannot draw the reach: %s",
                     error.message);
    must_succeed(collide_shape_new_union(NULL, &run->body, 1, &shape, NULL)); /* a copy that lasts */
    draw(run, shape, "start", ROLE_ROUTE);
}

/* As the way of the body's centre. */
static void draw_route(const reach_run *run, collide_points route, arena *memory) {
    collide_rect box;
    collide_shape_bounds(run->body, &box);
    collide_vec *points = arena_take(memory, route.count, sizeof *points);
    for (size_t i = 0; i < route.count; i++)
        points[i] = (collide_vec){box.x + box.w / 2 + route.items[i].x, box.y + box.h / 2 + route.items[i].y};
    collide_spec spec = collide_spec_polyline(points, route.count);
    collide_shape *line;
    if (route.count > 1 && collide_shape_new(&spec, &line, NULL) == COLLIDE_OK)
        draw(run, line, "", ROLE_ROUTE);
}

/* Without a target, the question is whether the body can get out. */
static void answer_target(const reach_run *run, size_t target, piece *p) {
    const question *asked = run->asked;
    const options *given = &asked->given;
    bool wants_route = options_show(given, true) && (given->query.fields & FIELD_ROUTE || asked->picture);
    collide_result result = {.scale = collide_shape_scale(run->body)};
    collide_points *route = field_route(&result);
    collide_status status = COLLIDE_OK;
    if (target == COLLIDE_NO_SHAPE)
        status = collide_reach_leaks(run->reach, &result.hit, wants_route ? route : NULL);
    else if (is_in_world(run, asked->b->members[target].world))
        status = collide_reach_touches(run->reach, asked->b->shapes[target], &result.hit,
                                       wants_route ? route : NULL);
    row line;
    row_of_scene(&line, given);
    question_name(asked, &line, 1, target);
    if (status != COLLIDE_OK) {
        question_refuse(asked, COLLIDE_NO_SHAPE, target, status, p);
        return;
    }
    buffer scratch = {0};
    bool is_allowed = !result.hit && target != COLLIDE_NO_SHAPE &&
                      question_skips(asked, COLLIDE_NO_SHAPE, target, &scratch);
    buffer_free(&scratch);
    p->hits += result.hit;
    p->misses += !result.hit && !is_allowed;
    result.relation = result.hit ? COLLIDE_TOUCH : COLLIDE_APART;
    result.fields = route->count > 0 ? FIELD_ROUTE : 0;
    for (size_t i = 0; i < route->count; i++)
        result.scale = fmax(result.scale, fmax(fabs(route->items[i].x), fabs(route->items[i].y)));
    if (options_print_answers(given) && options_show(given, result.hit) && !is_allowed)
        row_write(&line, given, NOWHERE, &result, p);
    if (asked->picture && !result.hit && !is_allowed && target != COLLIDE_NO_SHAPE)
        picture_add_miss(asked->picture, asked->b->drawn[target]);
    if (asked->picture)
        draw_route(run, *route, &p->memory);
    collide_points_free(route);
}

static void answer_targets(void *context, piece *p) {
    const reach_run *run = context;
    for (size_t i = p->begin; i < p->end; i++)
        answer_target(run, run->asked->given.has_tests[1] ? i : COLLIDE_NO_SHAPE, p);
}

/* With any of the ground missing, a hit might be false. */
static tally answer_reach(question *asked, bool *has_answers) {
    options *given = &asked->given;
    const char *body = given->operands.items[1];
    given->operands.count = 1; /* both sides are picked out of the file */
    reach_run run = {.asked = asked, .start = EMPTY_EXTENT};
    tally total = {.errors = load_file(&run)};
    report log = {0};
    reading in = {.memory = &asked->memory, .log = &log, .options = given->reading};
    if (total.errors == 0)
        selection_check(asked->choice, BOTH_SIDES, &log);
    bool is_settled = total.errors + log.errors == 0 && question_settle(asked, &log);
    *has_answers = is_settled && read_body(&run, body, &in) && build_reach(&run, &in.why);
    if (is_settled && !*has_answers && !in.why.was_reported)
        report_problem(&log, (place){given->style.file, 0}, &in.why);
    if (*has_answers && asked->picture)
        draw_floor(&run, &log);
    total.errors += crew_report(given->workers, &log);
    if (*has_answers) {
        row line;
        row_of_scene(&line, given);
        if (!given->each)
            row_print_header(&line, given);
        total =
            tally_sum(total, run_range(&(job){&run, NULL, answer_targets, NULL}, options_drawing_crew(given),
                                       given->has_tests[1] ? asked->b->count : 1, 16, "targets"));
    }
    collide_reach_free(run.reach);
    collide_shape_free(run.wall);
    collide_shape_free(run.given_body);
    while (run.area_count > 0)
        collide_shape_free(run.areas[--run.area_count].shape);
    free(run.areas);
    return total;
}

exit_status command_reach(const options *given) {
    const char *body = given->operands.items[given->operands.count - 1];
    if (!operand_is_shape(body))
        fatal("reach takes the body last, as a shape such as box:-8,-8,8,8, and found \"%s\"",
              excerpt_of(slice_of(body)).text);
    if (given->operands.count > 2 && !given->each)
        fatal("reach takes one file, and was given %zu; --each makes each a scene of its own",
              given->operands.count - 1);
    return ask_each(given, answer_reach);
}
