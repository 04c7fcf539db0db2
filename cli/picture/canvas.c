/* Collects the shapes and answers of a picture. */
#include "picture/canvas.h"

#include <stdlib.h>

#include "base/fields.h"
#include "base/output_guard.h"

enum {
    PLAIN_FIELDS = COLLIDE_FIELDS_DEFAULT | COLLIDE_FIELD_CLOSEST
};

canvas *picture_new(const char *path, bool y_up) {
    if (!path)
        return NULL;
    output_guard_set(path);
    canvas *picture = must_allocate(1, sizeof *picture);
    *picture = (canvas){.path = path, .y_up = y_up};
    return picture;
}

void picture_free(canvas *picture) {
    if (!picture)
        return;
    for (size_t i = 0; i < picture->adopted_count; i++)
        collide_shape_free(picture->adopted[i]);
    arena_free(&picture->names);
    numbering_free(&picture->layer_numbers);
    free(picture->panels);
    free(picture->layers);
    free(picture->shapes);
    free(picture->answers);
    free(picture->adopted);
    free(picture);
}

void picture_adopt(canvas *picture, collide_shape *shape) {
    if (!picture) {
        collide_shape_free(shape);
        return;
    }
    picture->adopted = must_extend(picture->adopted, picture->adopted_count, sizeof(collide_shape *));
    picture->adopted[picture->adopted_count++] = shape;
}

static uint32_t join_layer(canvas *picture, const char *name) {
    size_t known = picture->layer_numbers.count;
    uint32_t layer = numbering_add(&picture->layer_numbers, slice_of(name));
    if (layer == known) {
        picture->layers = must_extend(picture->layers, known, sizeof *picture->layers);
        picture->layers[layer] =
            (drawn_layer){arena_text(&picture->names, name, strlen(name)), 0, 0, ROLE_NONE};
    }
    picture->layers[layer].shape_count++;
    return layer;
}

size_t picture_add_panel(canvas *picture, const char *file, const char *world, space_kind kind) {
    buffer caption = {0};
    buffer_printf(&caption, "%s%s%s%s", file ? file : "", file && world ? ": " : "",
                  world && is_digit(world[0]) ? "image " : "", world ? world : "");
    picture->panels = must_extend(picture->panels, picture->panel_count, sizeof *picture->panels);
    picture->panels[picture->panel_count] =
        (drawn_panel){arena_text(&picture->names, caption.bytes, caption.length),
                      picture->y_up || space_is_globe(kind) || kind == SPACE_PROJECTED, space_is_globe(kind)};
    buffer_free(&caption);
    return picture->panel_count++;
}

size_t picture_add_shape(canvas *picture, pictured shape, const char *layer, panel_range panels) {
    picture->shapes = must_extend(picture->shapes, picture->shape_count, sizeof *picture->shapes);
    picture->shapes[picture->shape_count] = (drawn_shape){
        .built = shape.built,
        .name = arena_text(&picture->names, shape.name, strlen(shape.name)),
        .layer = join_layer(picture, layer ? layer : ""),
        .panels = panels,
        .moves = shape.moves,
    };
    return picture->shape_count++;
}

void canvas_complete(const canvas *picture, drawn_answer *answer, collide_fields fields) {
    collide_query query = {.fields = fields | answer->result.fields};
    collide_result fuller;
    if (answer->is_cast || query.fields == answer->result.fields ||
        collide_test(picture->shapes[answer->a].built, picture->shapes[answer->b].built, &query, &fuller) !=
            COLLIDE_OK)
        return;
    fuller.hit = answer->result.hit; /* the thresholds are not known here */
    answer->result = fuller;
}

static void take_note(canvas *picture, size_t number) {
    drawn_shape *shape = &picture->shapes[number];
    picture->layers[shape->layer].noted_count += !shape->is_of_note;
    shape->is_of_note = true;
}

static drawn_answer *add_answer(canvas *picture, size_t a, size_t b, const collide_result *result) {
    picture->answers = must_extend(picture->answers, picture->answer_count, sizeof *picture->answers);
    drawn_answer *answer = &picture->answers[picture->answer_count++];
    *answer = (drawn_answer){.a = a, .b = b, .result = *result};
    answer->result.fields &= PLAIN_FIELDS;
    if (result->relation != COLLIDE_TOUCH) {
        take_note(picture, a);
        take_note(picture, b);
    }
    return answer;
}

/* The frame has to hold the movers where they meet, so their fields cannot wait. */
void picture_add_answer(canvas *picture, size_t a, size_t b, const collide_result *result) {
    drawn_answer *answer = add_answer(picture, a, b, result);
    if (is_sweep(picture, answer))
        canvas_complete(picture, answer, PICTURE_CAST_FIELDS);
}

void picture_add_cast(canvas *picture, size_t met, size_t mover, const collide_result *result) {
    add_answer(picture, met, mover, result)->is_cast = true;
    picture->shapes[mover].is_cut_short = has_field(result, COLLIDE_FIELD_DISTANCE);
}

void picture_add_miss(canvas *picture, size_t shape) {
    picture->shapes[shape].is_missed = true;
    take_note(picture, shape);
}

void picture_give_role(canvas *picture, size_t shape, picture_role role) {
    picture->shapes[shape].role = picture->layers[picture->shapes[shape].layer].role = role;
    picture->has_reach = true;
}

/* The caption gives the one measure that applies. */
static void write_caption(buffer *text, const collide_result *result) {
    buffer_printf(text, "%s %s", result->hit ? "hit" : "miss", relation_names[result->relation]);
    if (has_field(result, COLLIDE_FIELD_T))
        buffer_printf(text, " t=%g", result->t);
    else if (has_field(result, COLLIDE_FIELD_DISTANCE))
        buffer_printf(text, " distance=%g", result->distance);
    else if (has_field(result, COLLIDE_FIELD_DEPTH) && result->relation == COLLIDE_OVERLAP)
        buffer_printf(text, " depth=%g", result->depth);
}

void picture_add_pair(canvas *picture, pictured a, pictured b, const collide_result *result,
                      space_kind kind) {
    picture->has_pairs = true;
    bool is_drawn = picture->panel_count < MAX_PANELS;
    picture_adopt(is_drawn ? picture : NULL, a.built);
    picture_adopt(is_drawn ? picture : NULL, b.built);
    if (!is_drawn) {
        picture->panel_count++;
        return;
    }
    panel_range own = {picture->panel_count, 1};
    a.name = a.name ? a.name : "A";
    b.name = b.name ? b.name : "B";
    size_t first = picture_add_shape(picture, a, "A", own);
    picture_add_answer(picture, first, picture_add_shape(picture, b, "B", own), result);
    drawn_answer *answer = &picture->answers[picture->answer_count - 1];
    if (!has_field(&answer->result, COLLIDE_FIELD_T) && !space_is_globe(kind))
        canvas_complete(picture, answer,
                        result->relation == COLLIDE_APART
                            ? COLLIDE_FIELD_DISTANCE
                            : COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT);
    buffer caption = {0};
    write_caption(&caption, &answer->result);
    picture_add_panel(picture, buffer_text(&caption), NULL, kind);
    buffer_free(&caption);
}
