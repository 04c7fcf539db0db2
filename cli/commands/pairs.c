#include "commands/commands.h"

static void answer_record(pair_command *command, task *in, const record *next, selection *choice) {
    in->where = next->where;
    in->id = (ident){0};
    TRY (in) {
        pair_input pair;
        pair_read(in, next, &pair);
        command->answer(command, in, &pair, choice);
    } else {
        report_problem(in, "", &in->why);
        if (next->kind != RECORD_STRAY)
            command->refuse(in);
    }
}

static void answer_records(void *context, piece *p) {
    const record *first = p->state;
    arena of_record = {0};
    p->state = selection_new(&p->in);
    p->in.memory = &of_record;
    for (const record *next = first; next; next = next->next, arena_reset(&of_record))
        answer_record(context, &p->in, next, p->state);
    arena_free(&of_record);
    p->in.memory = &p->memory;
}

static void gather_keys(void *context, piece *p) {
    if (p->in.given->keep.count > 0)
        selection_absorb(p->in.given, ((pair_command *)context)->choice, p->state);
}

void pairs_run(task *top, pair_command *command) {
    records_run(top, top->given->operands,
                (record_job){{command, answer_records, gather_keys, true}, HOLDS_PAIRS, false});
    selection_check(top, command->choice, BOTH_SIDES);
}

/* The way out is the dearest part of an answer, so a hit that --only miss hides is not measured. */
static void measure(task *in, const collide_query *query, collide_shape *const *shapes, answer_filter wanted,
                    collide_result *result) {
    collide_status status =
        wanted >= SHOW_MISSES ? collide_hits(shapes[0], shapes[1], query, &result->hit) : COLLIDE_OK;
    if (wanted < SHOW_MISSES || (wanted == SHOW_MISSES && status == COLLIDE_OK && !result->hit))
        status = collide_test(shapes[0], shapes[1], query, result);
    if (status == COLLIDE_INVALID && query->character)
        refuse(in, &pair_sides[1], NO_CHARACTER);
    require(in, NULL, status);
    if (query->lonlat)
        round_on_globe(result);
}

static space_kind measure_in_space(task *in, const pair_input *pair, collide_shape **shapes,
                                   answer_filter wanted, collide_result *result) {
    space where = {.kind = in->given->lonlat ? SPACE_GLOBE : SPACE_PLANE};
    const char *worlds[2];
    for (size_t side = 0; side < 2; side++) {
        const space *declared = space_of_shape(in, &pair->shapes[side], shapes[side]);
        worlds[side] = declared ? declared->world : NULL;
        refuse_if(in, NULL, space_join(in->memory, &where, declared, false));
    }
    for (size_t side = 0; side < 2 && space_is_globe(where.kind); side++)
        refuse_if(in, &pair_sides[side],
                  space_refuses(in->memory, &where, shapes[side], plane_needed_by(&pair->shapes[side])));
    options suited = *in->given;
    options_in_space(in, &where, &suited);
    if (suited.character.one_way &&
        !(selection_sides(in, selection_new(in), &(scene_item){.input = pair->shapes[0]}, SIDE_A, NULL) &
          SIDE_MARKED))
        suited.character.one_way = 0;
    suited.query.character = suited.has_up ? &suited.character : NULL;
    shapes[1] = shape_grown(in, &pair_sides[1], shapes[1], suited.grow.number);
    if (worlds[0] && worlds[1] && strcmp(worlds[0], worlds[1]) != 0)
        *result = (collide_result){.relation = COLLIDE_APART};
    else
        measure(in, &suited.query, shapes, wanted, result);
    return where.kind;
}

space_kind pair_measure(task *in, const pair_input *pair, collide_shape *shapes[2], answer_filter wanted,
                        collide_result *result) {
    const shape_input *a = &pair->shapes[0], *b = &pair->shapes[1];
    if (pair->scene)
        refuse(in, NULL, "this is a cast, with \"scene\" in the place of \"a\"; `collide check` reads those");
    for (size_t side = 0; side < 2; side++)
        shapes[side] = shapes[side] ? shapes[side]
                                    : build_shape(in, pair->places[side], &pair->shapes[side],
                                                  BUILD_NAMES_KEYS | BUILD_BRIEFLY);
    result->fields = 0;
    if (in->given->needs_space || a->space || a->keys || b->space || b->keys)
        return measure_in_space(in, pair, shapes, wanted, result);
    measure(in, &in->given->query, shapes, wanted, result);
    return SPACE_PLANE;
}
