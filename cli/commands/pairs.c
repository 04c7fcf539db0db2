#include "commands/commands.h"

#include "run/record_stream.h"
#include "scene/selection.h"
#include "scene/spaces.h"

static void answer_records(void *context, const record *records, size_t count, piece *p) {
    pair_command *command = context;
    reading in = {.memory = &p->memory, .log = &p->log, .options = command->given->reading};
    for (const record *next = records; count > 0; count--, next++) {
        pair_input pair;
        if (!pair_read(&in, next, &pair) || !command->answer(command, &in, &pair, p)) {
            if (!in.why.was_reported)
                report_problem(&p->log, next->where, &in.why);
            if (next->kind != RECORD_STRAY)
                command->refuse(command, pair.id, &in.why, p);
        }
        arena_reset(&p->memory);
    }
}

static void finish_records(void *context, piece *p) {
    pair_command *command = context;
    if (command->finish)
        command->finish(command, p);
}

tally pair_stream_run(pair_command *command) {
    const options *given = command->given;
    record_job todo = {.context = command,
                       .files = given->operands,
                       .unit = "pairs",
                       .needs_bytes = given->fail_on_hit || given->fail_on_miss,
                       .needs_records = command->needs_pairs,
                       .work = answer_records,
                       .finish = finish_records,
                       .content = HOLDS_PAIRS,
                       .options = &given->reading};
    return record_stream_run(&todo, options_drawing_crew(given));
}

/* The way out is the dearest part of an answer, so a hit that --only miss hides is not measured. */
static bool measure(const options *given, reading *in, collide_shape *const *shapes, answer_filter wanted,
                    collide_result *result) {
    collide_status status = COLLIDE_OK;
    result->fields = 0;
    if (wanted >= SHOW_MISSES)
        status = collide_hits(shapes[0], shapes[1], &given->query, &result->hit);
    if (wanted < SHOW_MISSES || (wanted == SHOW_MISSES && status == COLLIDE_OK && !result->hit))
        status = collide_test(shapes[0], shapes[1], &given->query, result);
    if (given->query.lonlat)
        round_on_globe(result);
    if (status == COLLIDE_INVALID && given->query.character)
        return problem_set(&in->why, NO_CHARACTER) || problem_in_key(&in->why, pair_sides[1]);
    return status == COLLIDE_OK || refuse_status(&in->why, status);
}

static bool is_marked(const options *given, const shape_input *input) {
    selection choice = {.given = given};
    unsigned sides = selection_sides(&choice, &(scene_item){.input = *input}, SIDE_A, NULL);
    selection_free(&choice);
    return sides & SIDE_MARKED;
}

static bool measure_in_space(const options *given, reading *in, const pair_input *pair, built_pair *built,
                             answer_filter wanted, collide_result *result) {
    space where = {.kind = given->lonlat ? SPACE_GLOBE : SPACE_PLANE};
    const char *worlds[2];
    for (size_t side = 0; side < 2; side++) {
        const space *declared = space_of_shape(given, &pair->shapes[side], built->shapes[side], in->memory);
        worlds[side] = declared ? declared->world : NULL;
        if (!space_join(&where, declared, false, &in->why))
            return false;
    }
    for (size_t side = 0; side < 2; side++)
        if (!space_admits(&where, built->shapes[side],
                          spec_moves(&pair->shapes[side].spec) || pair->shapes[side].grow != 0, &in->why))
            return problem_in_key(&in->why, pair_sides[side]);
    built->space = where.kind;
    options suited;
    if (!options_in_space(given, &where, &suited, &in->why))
        return false;
    if (suited.character.one_way && !is_marked(given, &pair->shapes[0]))
        suited.character.one_way = 0;
    suited.query.character = suited.has_up ? &suited.character : NULL;
    if (suited.grow.number != 0) {
        collide_shape *grown = shape_grown(&suited, built->shapes[1], &in->why);
        if (!grown)
            return problem_in_key(&in->why, pair_sides[1]);
        collide_shape_free(built->shapes[1]);
        built->shapes[1] = grown;
    }
    if (!worlds[0] || !worlds[1] || strcmp(worlds[0], worlds[1]) == 0)
        return measure(&suited, in, built->shapes, wanted, result);
    *result = (collide_result){.relation = COLLIDE_APART};
    return true;
}

bool pair_measure(const options *given, reading *in, const pair_input *pair, built_pair *built,
                  answer_filter wanted, collide_result *result) {
    const shape_input *a = &pair->shapes[0], *b = &pair->shapes[1];
    built->space = SPACE_PLANE;
    if (given->needs_space || a->space || a->keys || b->space || b->keys)
        return measure_in_space(given, in, pair, built, wanted, result);
    return measure(given, in, built->shapes, wanted, result);
}
