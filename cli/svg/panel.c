#include "svg/panel.h"

#include <math.h>

#include "svg/element.h"
#include "svg/labels.h"
#include "svg/markup.h"

enum {
    ARROW_HEAD = 6,
    MAX_ARROWS = 400, /* more would hide the shapes */
    MIN_RECT_SIDE = 3,
};

const char panel_style[] =
    "path,circle,ellipse{stroke-width:1.25;stroke-linejoin:round;stroke-linecap:round;fill-rule:evenodd}\n"
    "text{font:11px sans-serif;fill:#1f2937;text-anchor:middle}\n"
    "text.a{fill:#1e4470;stroke:none}\n"
    "text.b{fill:#0b5c47;stroke:none}\n"
    ".a{stroke:#3b6ea5;fill:#3b6ea5}\n"
    ".b{stroke:#16866a;fill:#16866a}\n"
    ".solid{fill-opacity:.13}\n"
    ".solid.near{fill:#9061f9;fill-opacity:.25}\n"
    ".solid.touch{fill:#f5a50b;fill-opacity:.3}\n"
    ".solid.overlap{fill:#e5383b;fill-opacity:.25}\n"
    ".thin{fill:none;stroke-width:1.75}\n"
    ".thin.near{stroke:#9061f9}\n"
    ".thin.touch{stroke:#e08e00}\n"
    ".thin.overlap{stroke:#e5383b}\n"
    ".solid.end,.thin.end{fill:none;stroke-dasharray:4 4;opacity:.55}\n"
    ".slide{stroke-width:2}\n"
    ".trail{fill:none;stroke-dasharray:1 4}\n"
    ".common{fill:#c1121f;fill-opacity:.12;stroke:#a50e19;stroke-dasharray:3 2}\n"
    ".common.touch{fill:#c77700;fill-opacity:1;stroke:none}\n"
    ".normal{stroke:#111827;fill:#111827}\n";

static const char *const role_classes[] = {"a", "b"};
static const char *const hit_classes[2][3] = {{"a near", "a touch", "a overlap"},
                                              {"b near", "b touch", "b overlap"}};

/* A mover is coloured where it hits, not where it starts. */
static void write_shape(buffer *out, const view *frame, const drawn_shape *shape) {
    const char *plain = role_classes[shape->role], *ghost = shape->role == SVG_FIRST_SET ? "a end" : "b end";
    if (!shape->travels) {
        const char *classes = shape->is_hit ? hit_classes[shape->role][shape->relation] : plain;
        element_write(out, frame, shape, 0, shape->is_cut_short ? ghost : classes);
        return;
    }
    collide_vec from = collide_shape_pivot(shape->built),
                to = {from.x + shape->move.x, from.y + shape->move.y};
    element_write(out, frame, shape, 0, plain);
    element_write(out, frame, shape, 1, ghost);
    element_write_trail(out, frame, view_pixel(frame, from), view_pixel(frame, to),
                        shape->role == SVG_FIRST_SET ? "a trail" : "b trail");
}

static void write_common_rect(buffer *out, collide_rect pixels, collide_relation relation) {
    double w = fmax(pixels.w, MIN_RECT_SIDE), h = fmax(pixels.h, MIN_RECT_SIDE);
    buffer_add_text(out, "<rect");
    markup_attribute(out, "x", pixels.x - (w - pixels.w) / 2);
    markup_attribute(out, "y", pixels.y - (h - pixels.h) / 2);
    markup_attribute(out, "width", w);
    markup_attribute(out, "height", h);
    buffer_add_text(out, relation == COLLIDE_TOUCH ? " class=\"common touch\"/>\n" : " class=\"common\"/>\n");
}

static void write_arrow(buffer *out, collide_vec from, collide_vec heading) {
    static const collide_vec outline[] = {{0, 0},
                                          {ARROW_LENGTH - ARROW_HEAD, 0},
                                          {ARROW_LENGTH - ARROW_HEAD, -ARROW_HEAD / 2.0},
                                          {ARROW_LENGTH, 0},
                                          {ARROW_LENGTH - ARROW_HEAD, ARROW_HEAD / 2.0},
                                          {ARROW_LENGTH - ARROW_HEAD, 0}};
    buffer_add_text(out, "<path d=\"");
    for (size_t i = 0; i < COUNT_OF(outline); i++)
        markup_step(out, i == 0 ? 'M' : 'L',
                    (collide_vec){from.x + heading.x * outline[i].x - heading.y * outline[i].y,
                                  from.y + heading.y * outline[i].x + heading.x * outline[i].y});
    buffer_add_text(out, "\" class=\"normal\"/>\n");
}

static void write_motion(buffer *out, const view *frame, const drawn_shape *a, const drawn_shape *b,
                         const collide_result *result) {
    const drawn_shape *both[] = {a, b};
    for (size_t i = 0; i < COUNT_OF(both) && has_field(result, COLLIDE_FIELD_T); i++)
        if (both[i]->travels)
            element_write(out, frame, both[i], result->t, hit_classes[both[i]->role][result->relation]);
    if (has_field(result, COLLIDE_FIELD_SLIDE)) {
        element_write_shifted(out, frame, b, slide_in_world(a, result), "b end slide");
    }
    if (b->is_cut_short && has_field(result, COLLIDE_FIELD_POINT)) {
        element_write_trail(out, frame, view_start(frame, b), view_pixel(frame, result->point),
                            "thin overlap");
    }
}

static void write_answer(buffer *out, const view *frame, const panel *content, const drawn_answer *answer) {
    const collide_result *result = &answer->result;
    const drawn_shape *shapes = content->picture->shapes;
    write_motion(out, frame, &shapes[answer->a], &shapes[answer->b], result);
    if (has_field(result, COLLIDE_FIELD_RECT))
        write_common_rect(out, view_rect(frame, result->rect), result->relation);
    collide_vec from, heading;
    if (content->answer_count <= MAX_ARROWS && view_arrow(frame, result, &from, &heading))
        write_arrow(out, from, heading);
}

void panel_write(buffer *out, const view *frame, const panel *content) {
    for (size_t i = 0; i < content->shape_count; i++)
        write_shape(out, frame, &content->shapes[i]);
    for (size_t i = 0; i < content->answer_count; i++)
        write_answer(out, frame, content, &content->answers[i]);
    labels_write(out, frame, content);
}
