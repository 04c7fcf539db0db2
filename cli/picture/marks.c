/* An answer is drawn as the place that it is about: the common region of an overlap, the shared edge of a
 * touch, the gap of a pair that is apart, where movers meet. Each asks the library for just that. */
#include "picture/drawing.h"

#include <math.h>

enum { /* pixels */
    RING_RADIUS = 9,
    MIN_VISIBLE = 12,
};

/* The common regions of a panel. They are tinted as one, so that ten on top of each other are no darker
 * than one, and the more of the panel they cover the paler, so that the shapes show through. */
typedef struct wash {
    buffer regions;
    double area; /* of their boxes, in pixels */
} wash;

/* The answer that is being drawn. */
typedef struct marking {
    buffer *out;
    wash *tint;
    room *spare;
    const view *frame;
    const drawn_shape *a, *b;
    const char *colour;
} marking;

/* One ring serves all that lies well within it. */
static void write_ring(buffer *out, room *spare, collide_vec pixel, const char *colour) {
    if (room_is_marked(spare, square_around(pixel, 0), ROOM_RINGED))
        return;
    room_mark(spare, square_around(pixel, RING_RADIUS / 2.0), ROOM_RINGED);
    room_mark(spare, square_around(pixel, RING_RADIUS), ROOM_TAKEN);
    element_write_circle(out, pixel, RING_RADIUS, "ring", (look){NULL, colour, NULL});
}

static void write_dot(const marking *m, collide_vec point) {
    element_write_circle(m->out, view_pixel(m->frame, point), DOT_RADIUS, "dot",
                         (look){NULL, m->colour, NULL});
    room_mark(m->spare, square_around(view_pixel(m->frame, point), DOT_RADIUS), ROOM_TAKEN);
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
    return collide_test(m->a->built, m->b->built,
                        &(collide_query){.fields = fields, .lonlat = m->spare->content->is_globe},
                        result) == COLLIDE_OK;
}

/* A small subpath gets a ring, unless it is within the box of the largest one, where it is likely a hole. */
static void write_rings(const marking *m, collide_path region) {
    collide_rect largest = {0, 0, 0, 0};
    for (collide_path part = {0}; path_next_subpath(region, &part);) {
        collide_rect box = path_rough_bounds(part);
        largest = box.w + box.h > largest.w + largest.h ? box : largest;
    }
    for (collide_path part = {0}; path_next_subpath(region, &part);) {
        collide_rect box = path_rough_bounds(part);
        if (is_too_small(box) && (is_too_small(largest) || !rect_holds(largest, box)))
            write_ring(m->out, m->spare, centre_of(box), m->colour);
    }
}

static void write_region(const marking *m, collide_path *region) {
    view_map(m->frame, region);
    collide_rect box = path_rough_bounds(*region);
    m->tint->area += box.w * box.h;
    element_write_path(m->out, *region, (look){"rim", m->colour, NULL});
    if (collide_shape_is_solid(m->a->built) && collide_shape_is_solid(m->b->built))
        element_write_path(&m->tint->regions, *region, (look){NULL, m->colour, NULL});
    write_rings(m, *region);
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

/* What has no area: stretches of outline, and points. An unbounded shape has only the points. */
static bool write_thin(const marking *m, bool has_rings) {
    collide_shape *shared = NULL;
    collide_path path = {0};
    collide_result result = {0};
    if (collide_shape_new_intersection(m->a->built, m->b->built, &shared, NULL) == COLLIDE_OK)
        path = view_outline(m->frame, &(drawn_shape){.built = shared}, 0);
    bool is_known = path.count > 0 || ask(m, COLLIDE_FIELD_CROSSINGS | COLLIDE_FIELD_POINT, &result);
    element_write_path(m->out, path, (look){NULL, m->colour, NULL});
    if (has_rings)
        write_rings(m, path);
    bool crosses = has_field(&result, COLLIDE_FIELD_CROSSINGS) && result.crossings.count > 0;
    collide_points points =
        crosses ? result.crossings : (collide_points){&result.point, has_field(&result, COLLIDE_FIELD_POINT)};
    for (size_t i = 0; i < points.count; i++) {
        write_dot(m, points.items[i]);
        if (has_rings)
            write_ring(m->out, m->spare, view_pixel(m->frame, points.items[i]), m->colour);
    }
    collide_result_free(&result);
    collide_path_free(&path);
    collide_shape_free(shared);
    return is_known;
}

static bool write_gap(const marking *m) {
    collide_result result;
    if (!ask(m, COLLIDE_FIELD_CLOSEST, &result))
        return false;
    if (!has_field(&result, COLLIDE_FIELD_CLOSEST))
        return true;
    collide_vec from = view_pixel(m->frame, result.closest[0]), to = view_pixel(m->frame, result.closest[1]);
    bool crosses_antimeridian =
        m->spare->content->is_globe && fabs(result.closest[0].x - result.closest[1].x) > 180;
    if (hypot(to.x - from.x, to.y - from.y) < DOT_RADIUS || crosses_antimeridian)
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
    bool has_region = relation == COLLIDE_OVERLAP &&
                      (collide_shape_is_solid(m->a->built) || collide_shape_is_solid(m->b->built));
    bool is_drawn = !is_speck && (has_region ? write_common(m) : write_thin(m, relation == COLLIDE_OVERLAP));
    if (is_speck)
        write_dot(m, centre_of(box));
    if (!is_drawn && has_box && !(is_speck && relation == COLLIDE_TOUCH))
        write_ring(m->out, m->spare, view_pixel(m->frame, centre_of(box)), m->colour);
    return is_drawn || is_speck;
}

static void write_sweep(const marking *m, const collide_result *result) {
    const drawn_shape *both[] = {m->a, m->b};
    for (size_t i = 0; i < COUNT_OF(both) && has_field(result, COLLIDE_FIELD_T) && result->t > 0; i++)
        if (both[i]->moves)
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
    write_ring(m->out, m->spare, pixel, m->colour);
}

static void write_misses(buffer *out, room *spare) {
    for (size_t i = 0; i < spare->content->shape_count; i++) {
        const drawn_shape *shape = spare->content->shapes[i];
        collide_rect pixels = view_rect(spare->frame, bounds_at(shape, 0));
        if (shape->is_missed && is_too_small(pixels))
            write_ring(out, spare, centre_of(pixels), "missed");
    }
}

static void write_wash(buffer *out, const view *frame, const wash *tint) {
    const double palest = 0.35, deepest = 0.9, usual_share = 0.1;
    double share = tint->area / (frame->width * frame->height);
    if (tint->regions.length == 0)
        return;
    buffer_printf(out, "<g opacity=\"%.2f\">\n", fmax(palest, deepest * fmin(1, sqrt(usual_share / share))));
    buffer_add(out, tint->regions.bytes, tint->regions.length);
    buffer_add_text(out, "</g>\n");
}

/* Overlaps come last, to lie on top. */
size_t marks_write(buffer *out, room *spare) {
    const panel *content = spare->content;
    const drawn_shape *shapes = content->picture->shapes;
    buffer marks = {0};
    wash tint = {0};
    size_t failures = 0;
    write_misses(&marks, spare);
    for (collide_relation relation = COLLIDE_APART; relation <= COLLIDE_OVERLAP; relation++) {
        room_forget(spare, ROOM_RINGED); /* a ring of another colour does not serve */
        for (size_t i = 0; i < content->answer_count; i++) {
            const drawn_answer *answer = &content->answers[i];
            if (answer->result.relation != relation)
                continue;
            marking m = {&marks,
                         &tint,
                         spare,
                         spare->frame,
                         &shapes[answer->a],
                         &shapes[answer->b],
                         style_relation_class(relation)};
            if (is_sweep(content->picture, answer))
                write_sweep(&m, &answer->result);
            else
                failures += !write_still(&m, relation);
        }
    }
    write_wash(out, spare->frame, &tint);
    buffer_add_text(out, buffer_text(&marks));
    buffer_free(&marks);
    buffer_free(&tint.regions);
    return failures;
}
