/* Collects the shapes and answers of a picture. */
#include "picture/drawing.h"

canvas *picture_new(task *top) {
    return ZEROS(top->memory, canvas, 1);
}

void picture_keep(task *in) {
    if (in->given->picture)
        arena_absorb(&in->given->picture->memory, in->memory);
}

size_t picture_add_panel(canvas *picture, const char *file, const char *world, space_kind kind) {
    APPEND(
        &picture->memory, picture->panels,
        (drawn_panel){arena_printf(&picture->memory, "%s%s%s%s", file ? file : "", file && world ? ": " : "",
                                   world && is_digit(world[0]) ? "image " : "", world ? world : ""),
                      kind});
    return picture->panels.count - 1;
}

size_t picture_add_shape(canvas *picture, pictured shape, const char *layer, size_t first_panel,
                         size_t panels) {
    arena *memory = &picture->memory;
    entry *own = dictionary_add(memory, &picture->layers, slice_of(layer));
    own->value = own->value ? own->value : NEW(memory, drawn_layer, 0, shape.role);
    picture->has_reach |= shape.role != ROLE_NONE;
    APPEND(memory, picture->shapes,
           NEW(memory, drawn_shape, shape.built, arena_string(memory, shape.name), own, first_panel, panels,
               .moves = shape.moves));
    return picture->shapes.count - 1;
}

void answer_complete(drawn_answer *answer, collide_fields fields) {
    collide_query query = {.fields = fields | answer->result.fields};
    collide_result fuller;
    if (answer->is_cast || query.fields == answer->result.fields ||
        collide_test(answer->a->built, answer->b->built, &query, &fuller) != COLLIDE_OK)
        return;
    fuller.hit = answer->result.hit; /* the thresholds are not known here */
    answer->result = fuller;
}

static void take_note(drawn_shape *shape) {
    ((drawn_layer *)shape->layer->value)->noted_count += !shape->is_of_note;
    shape->is_of_note = true;
}

/* The frame has to hold the movers where they meet, so their fields cannot wait. */
void picture_add_answer(canvas *picture, size_t a, size_t b, const collide_result *result, bool is_cast) {
    drawn_answer answer = {picture->shapes.items[a], picture->shapes.items[b], *result, is_cast};
    answer.result.fields &= COLLIDE_FIELDS_DEFAULT | COLLIDE_FIELD_CLOSEST;
    answer.b->is_cut_short |= is_cast && has_field(result, COLLIDE_FIELD_DISTANCE);
    if (result->relation != COLLIDE_TOUCH) {
        take_note(answer.a);
        take_note(answer.b);
    }
    if (is_sweep(&answer))
        answer_complete(&answer, PICTURE_CAST_FIELDS);
    APPEND(&picture->memory, picture->answers, answer);
}

void picture_add_miss(canvas *picture, size_t shape) {
    picture->shapes.items[shape]->is_missed = true;
    take_note(picture->shapes.items[shape]);
}

/* The caption gives the one measure that applies. */
static const char *caption_of(arena *memory, const collide_result *result) {
    const char *verdict = arena_printf(memory, "%s %s", result->hit ? "hit" : "miss",
                                       layout_names[LAYOUT_RELATION][result->relation]);
    if (has_field(result, COLLIDE_FIELD_T))
        return arena_printf(memory, "%s t=%g", verdict, result->t);
    if (has_field(result, COLLIDE_FIELD_DISTANCE))
        return arena_printf(memory, "%s distance=%g", verdict, result->distance);
    return has_field(result, COLLIDE_FIELD_DEPTH) && result->relation == COLLIDE_OVERLAP
               ? arena_printf(memory, "%s depth=%g", verdict, result->depth)
               : verdict;
}

void picture_add_pair(task *in, pictured a, pictured b, const collide_result *result, space_kind kind) {
    canvas *picture = in->given->picture;
    picture->has_pairs = true;
    if (picture->panels.count == MAX_PANELS) {
        picture->pairs_left_out++;
        return;
    }
    a.name = a.name ? a.name : "A";
    b.name = b.name ? b.name : "B";
    size_t first = picture_add_shape(picture, a, "A", picture->panels.count, 1);
    picture_add_answer(picture, first, picture_add_shape(picture, b, "B", picture->panels.count, 1), result,
                       false);
    drawn_answer *answer = &LAST(picture->answers);
    if (!has_field(&answer->result, COLLIDE_FIELD_T) && !space_is_globe(kind))
        answer_complete(answer, result->relation == COLLIDE_APART
                                    ? COLLIDE_FIELD_DISTANCE
                                    : COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT);
    picture_add_panel(picture, caption_of(in->memory, &answer->result), NULL, kind);
    picture_keep(in);
}
