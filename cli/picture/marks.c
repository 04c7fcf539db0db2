/* An answer is drawn as the place that it is about: the common region of an overlap, the shared edge of a
 * touch, the gap of a pair that is apart, the meeting of movers. Each asks the library for just that. */
#include "picture/marks.h"

#include <math.h>
#include <stdlib.h>

#include "picture/element.h"
#include "picture/markup.h"
#include "picture/style.h"

enum { /* pixels */
    RING_RADIUS = 7,
    MIN_VISIBLE = 6,
    ARROW_HEAD = 6,
};

enum {
    MAX_ARROWS = 50, /* with more answers they would be a thicket, and each may cost a depth search */
    MAX_JOINING_WORK = 20000000, /* edges times crossings; beyond it the dots alone make a line */
};

/* The answer that is being drawn. */
typedef struct marking {
    buffer *out;
    room *space;
    const view *frame;
    const drawn_shape *a, *b;
    const char *colour;
} marking;

/* One ring serves all that lies well within it. */
static void write_ring(buffer *out, room *space, collide_vec pixel, const char *colour) {
    if (room_is_marked(space, square_around(pixel, 0), ROOM_RINGED))
        return;
    room_mark(space, square_around(pixel, RING_RADIUS / 2.0), ROOM_RINGED);
    room_mark(space, square_around(pixel, RING_RADIUS), ROOM_TAKEN);
    element_write_circle(out, pixel, RING_RADIUS, (look){"ring", colour, NULL});
}

static void write_dot(const marking *m, collide_vec point) {
    element_write_circle(m->out, view_pixel(m->frame, point), DOT_RADIUS, (look){"dot", m->colour, NULL});
    room_mark(m->space, square_around(view_pixel(m->frame, point), DOT_RADIUS), ROOM_TAKEN);
}

static bool is_too_small(collide_rect pixels) {
    return pixels.w < MIN_VISIBLE && pixels.h < MIN_VISIBLE;
}

static bool is_point(const drawn_shape *shape) {
    collide_rect bounds;
    return collide_shape_bounds(shape->built, &bounds) && bounds.w == 0 && bounds.h == 0;
}

/* Where the bounds meet, which holds all that the shapes share. False if one has no bounds. */
static bool shared_box(const marking *m, collide_rect *box) {
    collide_rect a, b;
    bool a_is_bounded = collide_shape_bounds(m->a->built, &a),
         b_is_bounded = collide_shape_bounds(m->b->built, &b);
    collide_vec min = {fmax(a.x, b.x), fmax(a.y, b.y)};
    *box =
        (collide_rect){min.x, min.y, fmin(a.x + a.w, b.x + b.w) - min.x, fmin(a.y + a.h, b.y + b.h) - min.y};
    return a_is_bounded && b_is_bounded;
}

static bool ask(const marking *m, collide_fields fields, collide_result *result) {
    return collide_test(m->a->built, m->b->built, &(collide_query){.fields = fields}, result) == COLLIDE_OK;
}

/* Its pieces get rings unless one of them is large enough to draw the eye. */
static void write_region(const marking *m, collide_path *region) {
    view_map(m->frame, region);
    element_write_path(m->out, *region, (look){NULL, m->colour, NULL});
    for (collide_path part = {0}; path_next_subpath(*region, &part);)
        if (!is_too_small(path_rough_bounds(part)))
            return;
    for (collide_path part = {0}; path_next_subpath(*region, &part);)
        write_ring(m->out, m->space, centre_of(path_rough_bounds(part)), m->colour);
}

/* The crossings, or else the one point of contact. */
static collide_points meeting_points(collide_result *result) {
    if (has_field(result, COLLIDE_FIELD_CROSSINGS) && result->crossings.count > 0)
        return result->crossings;
    return (collide_points){&result->point, has_field(result, COLLIDE_FIELD_POINT)};
}

static bool write_common(const marking *m) {
    collide_result result;
    if (!ask(m, COLLIDE_FIELD_COMMON, &result))
        return false;
    bool has_region = has_field(&result, COLLIDE_FIELD_COMMON) && result.common.count > 0;
    if (has_region)
        write_region(m, &result.common);
    collide_result_free(&result);
    return has_region;
}

/* Thin shapes share no region: they cross, or run along each other. */
static bool write_overlap(const marking *m) {
    collide_result result;
    if (collide_shape_is_solid(m->a->built) || collide_shape_is_solid(m->b->built))
        return write_common(m);
    if (!ask(m, COLLIDE_FIELD_CROSSINGS | COLLIDE_FIELD_POINT, &result))
        return false;
    collide_points points = meeting_points(&result);
    for (size_t i = 0; i < points.count; i++) {
        write_dot(m, points.items[i]);
        write_ring(m->out, m->space, view_pixel(m->frame, points.items[i]), m->colour);
    }
    collide_result_free(&result);
    return true;
}

static bool lies_on(collide_vec point, collide_vec from, collide_vec to, double slack) {
    if (point.x < fmin(from.x, to.x) - slack || point.x > fmax(from.x, to.x) + slack ||
        point.y < fmin(from.y, to.y) - slack || point.y > fmax(from.y, to.y) + slack)
        return false;
    double dx = to.x - from.x, dy = to.y - from.y;
    return fabs(dx * (point.y - from.y) - dy * (point.x - from.x)) <= slack * hypot(dx, dy);
}

/* The crossings are sorted, so those on one straight edge of A come in order. B shares the stretch between
 * two of them if it is at its middle. */
static void write_stretches(const marking *m, collide_vec from, collide_vec to, collide_points crossings,
                            bool *is_joined) {
    const double slack = 0.01; /* pixels */
    for (size_t i = 0, last = SIZE_MAX; i < crossings.count; i++) {
        if (!lies_on(view_pixel(m->frame, crossings.items[i]), from, to, slack))
            continue;
        collide_vec start = crossings.items[last == SIZE_MAX ? i : last], end = crossings.items[i];
        collide_spec middle = collide_spec_point((start.x + end.x) / 2, (start.y + end.y) / 2);
        if (last != SIZE_MAX && room_is_near(m->space, &middle, m->b, slack)) {
            element_write_line(m->out, m->frame, view_pixel(m->frame, start), view_pixel(m->frame, end),
                               (look){"thin", m->colour, NULL});
            is_joined[last] = is_joined[i] = true;
        }
        last = i;
    }
}

static bool write_touch(const marking *m) {
    collide_result result;
    if (!ask(m, COLLIDE_FIELD_CROSSINGS | COLLIDE_FIELD_POINT, &result))
        return false;
    collide_points points = meeting_points(&result);
    bool *is_joined = must_allocate(points.count + 1, sizeof *is_joined);
    collide_path edges = points.count > 1 ? view_outline(m->frame, m->a, 0) : (collide_path){0};
    for (size_t i = 1; i < edges.count && edges.count <= MAX_JOINING_WORK / points.count; i++)
        if (edges.commands[i].verb == COLLIDE_LINE_TO || edges.commands[i].verb == COLLIDE_CLOSE)
            write_stretches(m, edges.commands[i - 1].to, edges.commands[i].to, points, is_joined);
    for (size_t i = 0; i < points.count; i++)
        if (!is_joined[i])
            write_dot(m, points.items[i]);
    collide_path_free(&edges);
    free(is_joined);
    collide_result_free(&result);
    return true;
}

static bool write_gap(const marking *m) {
    collide_result result;
    if (!ask(m, COLLIDE_FIELD_CLOSEST, &result))
        return false;
    if (!has_field(&result, COLLIDE_FIELD_CLOSEST))
        return true;
    collide_vec from = view_pixel(m->frame, result.closest[0]), to = view_pixel(m->frame, result.closest[1]);
    if (hypot(to.x - from.x, to.y - from.y) < DOT_RADIUS)
        write_dot(m, result.closest[1]);
    else
        element_write_line(m->out, m->frame, from, to, (look){"thin", m->colour, NULL});
    return true;
}

static bool write_still(const marking *m, collide_relation relation) {
    if (relation == COLLIDE_APART)
        return write_gap(m);
    collide_rect box;
    bool has_box = shared_box(m, &box);
    if (is_point(m->a) || is_point(m->b)) {
        write_dot(m, centre_of(bounds_at(is_point(m->a) ? m->a : m->b, 0)));
        return true;
    }
    /* No pixel would show the region's own form, so it is not worked out. */
    bool is_speck = has_box && fmax(box.w, box.h) * m->frame->zoom.x < 1;
    bool is_drawn = !is_speck && (relation == COLLIDE_TOUCH ? write_touch(m) : write_overlap(m));
    if (!is_drawn && has_box)
        write_ring(m->out, m->space, view_pixel(m->frame, centre_of(box)), m->colour);
    return is_drawn || is_speck;
}

static void write_meeting(const marking *m, const collide_result *result) {
    const drawn_shape *both[] = {m->a, m->b};
    for (size_t i = 0; i < COUNT_OF(both) && has_field(result, COLLIDE_FIELD_T) && result->t > 0; i++)
        if (both[i]->travels)
            element_write(m->out, m->frame, both[i], result->t, "stop");
    if (has_field(result, COLLIDE_FIELD_SLIDE))
        element_write_shifted(m->out, m->frame, m->b, slide_in_world(m->a, result), "ghost stop");
    bool starts_in_overlap = has_field(result, COLLIDE_FIELD_START) && result->start == COLLIDE_OVERLAP;
    if ((starts_in_overlap && write_common(m)) || !has_field(result, COLLIDE_FIELD_POINT))
        return;
    collide_vec pixel = view_pixel(m->frame, result->point);
    if (m->b->is_cut_short)
        element_write_line(m->out, m->frame, view_start(m->frame, m->b), pixel,
                           (look){"thin", style_layer_class(m->b->layer), NULL});
    write_dot(m, result->point);
    write_ring(m->out, m->space, pixel, m->colour);
}

static collide_vec along(collide_vec from, collide_vec heading, double forward, double sideways) {
    return (collide_vec){from.x + heading.x * forward - heading.y * sideways,
                         from.y + heading.y * forward + heading.x * sideways};
}

/* Claims the room for an arrow. Its tail may be on any shape that meets the pair there. */
static bool claim_arrow(const marking *m, collide_vec from, collide_vec heading) {
    collide_vec neck = view_point(m->frame, along(from, heading, RING_RADIUS, 0)),
                tip = view_point(m->frame, along(from, heading, ARROW_LENGTH, 0));
    collide_spec shaft = collide_spec_segment(neck.x, neck.y, tip.x, tip.y);
    for (int at = 0; at <= ARROW_LENGTH; at += ARROW_HEAD)
        if (room_is_marked(m->space, square_around(along(from, heading, at, 0), ARROW_HEAD / 2.0),
                           ROOM_ARROW))
            return false;
    if (!room_is_off_others(m->space, &shaft, m->a, m->b))
        return false;
    for (int at = 0; at <= ARROW_LENGTH; at += ARROW_HEAD)
        room_mark(m->space, square_around(along(from, heading, at, 0), ARROW_HEAD / 2.0),
                  ROOM_ARROW | ROOM_TAKEN);
    return true;
}

static void write_arrow(const marking *m, drawn_answer answer) {
    static const collide_vec outline[] = {{0, 0},
                                          {ARROW_LENGTH - ARROW_HEAD, 0},
                                          {ARROW_LENGTH - ARROW_HEAD, -ARROW_HEAD / 2.0},
                                          {ARROW_LENGTH, 0},
                                          {ARROW_LENGTH - ARROW_HEAD, ARROW_HEAD / 2.0},
                                          {ARROW_LENGTH - ARROW_HEAD, 0}};
    const collide_result *result = &answer.result;
    canvas_complete(m->space->content->picture, &answer, COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT);
    if (!has_field(result, COLLIDE_FIELD_NORMAL) || !has_field(result, COLLIDE_FIELD_POINT))
        return;
    collide_vec from = view_pixel(m->frame, result->point),
                heading = {result->normal.x, result->normal.y * copysign(1, m->frame->zoom.y)};
    if (!claim_arrow(m, from, heading))
        return;
    buffer_add_text(m->out, "<path d=\"");
    for (size_t i = 0; i < COUNT_OF(outline); i++)
        markup_step(m->out, i == 0 ? 'M' : 'L', along(from, heading, outline[i].x, outline[i].y));
    buffer_add_text(m->out, "\" class=\"arrow\"/>\n");
}

static marking marking_of(buffer *out, room *space, const drawn_answer *answer) {
    const drawn_shape *shapes = space->content->picture->shapes;
    return (marking){out,
                     space,
                     space->frame,
                     &shapes[answer->a],
                     &shapes[answer->b],
                     style_relation_class(answer->result.relation)};
}

static bool is_meeting(const marking *m, const drawn_answer *answer) {
    return answer->is_cast || m->a->travels || m->b->travels;
}

/* A touch at rest needs no way out, so in a scene it gets no arrow. */
static bool wants_arrow(const marking *m, const drawn_answer *answer) {
    collide_relation relation = answer->result.relation;
    return relation == COLLIDE_OVERLAP ||
           (relation == COLLIDE_TOUCH && (is_meeting(m, answer) || m->space->content->answer_count == 1));
}

static void write_arrows(buffer *out, room *space) {
    const panel *content = space->content;
    size_t wanted = 0;
    for (size_t i = 0; i < content->answer_count; i++) {
        marking m = marking_of(out, space, &content->answers[i]);
        wanted += wants_arrow(&m, &content->answers[i]);
    }
    for (size_t i = 0; i < content->answer_count && wanted <= MAX_ARROWS; i++) {
        marking m = marking_of(out, space, &content->answers[i]);
        if (wants_arrow(&m, &content->answers[i]))
            write_arrow(&m, content->answers[i]);
    }
}

static void write_misses(buffer *out, room *space) {
    for (size_t i = 0; i < space->content->shape_count; i++) {
        const drawn_shape *shape = &space->content->shapes[i];
        collide_rect pixels = view_rect(space->frame, bounds_at(shape, 0));
        if (shape->is_missed && is_too_small(pixels))
            write_ring(out, space, centre_of(pixels), "missed");
    }
}

/* Overlaps come last, to lie on top. */
size_t marks_write(buffer *out, room *space) {
    const panel *content = space->content;
    size_t failures = 0;
    write_misses(out, space);
    for (int relation = COLLIDE_APART; relation <= COLLIDE_OVERLAP; relation++) {
        room_forget(space, ROOM_RINGED); /* a ring of another colour does not serve */
        for (size_t i = 0; i < content->answer_count; i++) {
            const drawn_answer *answer = &content->answers[i];
            marking m = marking_of(out, space, answer);
            if ((int)answer->result.relation != relation)
                continue;
            if (is_meeting(&m, answer))
                write_meeting(&m, &answer->result);
            else
                failures += !write_still(&m, answer->result.relation);
        }
    }
    write_arrows(out, space);
    return failures;
}
