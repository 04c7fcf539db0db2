#include "picture/marks.h"

#include <math.h>

#include "picture/markup.h"

enum {
    LENGTH = 24, /* pixels, as is the next */
    HEAD = 6,
    MAX_ARROWS = 50, /* more would be a thicket, and each may cost a depth search, so then there are none */
};

static collide_rect stretch_at(collide_vec from, collide_vec heading, int distance) {
    return square_around(pixel_along(from, heading, distance, 0), HEAD / 2.0);
}

/* The tail may be on any shape that meets the pair there. */
static bool claim_room(room *spare, const drawn_answer *answer, collide_vec from, collide_vec heading) {
    const drawn_shape *shapes = spare->content->picture->shapes;
    collide_vec neck = view_point(spare->frame, pixel_along(from, heading, HEAD, 0)),
                tip = view_point(spare->frame, pixel_along(from, heading, LENGTH, 0));
    collide_spec shaft = collide_spec_segment(neck.x, neck.y, tip.x, tip.y);
    for (int at = 0; at <= LENGTH; at += HEAD)
        if (room_is_marked(spare, stretch_at(from, heading, at), ROOM_ARROW))
            return false;
    if (!room_is_off_others(spare, &shaft, &shapes[answer->a], &shapes[answer->b]))
        return false;
    for (int at = 0; at <= LENGTH; at += HEAD)
        room_mark(spare, stretch_at(from, heading, at), ROOM_ARROW | ROOM_TAKEN);
    return true;
}

static void write_arrow(buffer *out, room *spare, drawn_answer answer) {
    static const collide_vec outline[] = {
        {0, 0},      {LENGTH - HEAD, 0},          {LENGTH - HEAD, -HEAD / 2.0},
        {LENGTH, 0}, {LENGTH - HEAD, HEAD / 2.0}, {LENGTH - HEAD, 0}};
    const collide_result *result = &answer.result;
    canvas_complete(spare->content->picture, &answer, COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT);
    if (!has_field(result, COLLIDE_FIELD_NORMAL) || !has_field(result, COLLIDE_FIELD_POINT))
        return;
    collide_vec from = view_pixel(spare->frame, result->point),
                heading = {result->normal.x, result->normal.y * copysign(1, spare->frame->zoom.y)};
    if (!claim_room(spare, &answer, from, heading))
        return;
    buffer_add_text(out, "<path d=\"");
    for (size_t i = 0; i < COUNT_OF(outline); i++)
        markup_step(out, i == 0 ? 'M' : 'L', pixel_along(from, heading, outline[i].x, outline[i].y));
    buffer_add_text(out, "\" class=\"arrow\"/>\n");
}

/* A touch at rest needs no way out, so in a scene it gets no arrow. */
static bool wants_arrow(const panel *content, const drawn_answer *answer) {
    collide_relation relation = answer->result.relation;
    return relation == COLLIDE_OVERLAP ||
           (relation == COLLIDE_TOUCH && (is_sweep(content->picture, answer) || content->picture->has_pairs));
}

void arrows_write(buffer *out, room *spare) {
    const panel *content = spare->content;
    size_t wanted = 0;
    for (size_t i = 0; i < content->answer_count; i++)
        wanted += wants_arrow(content, &content->answers[i]);
    for (size_t i = 0; i < content->answer_count && wanted <= MAX_ARROWS && !content->is_globe; i++)
        if (wants_arrow(content, &content->answers[i]))
            write_arrow(out, spare, content->answers[i]);
}
