/* An answer is drawn as the place that it is about: the common region of an overlap, the shared edge of a
 * touch, the gap of a pair that is apart, where movers meet. Each asks the library for just that. */
#include "picture/drawing.h"

enum { /* pixels */
    RING_RADIUS = 9,
    MIN_VISIBLE = 12,
};

/* The common regions of a panel are tinted as one, so that ten on top of each other are no darker than one,
 * and the more of the panel they cover the paler, so that the shapes show through. */
typedef struct marking {
    panel view; /* with a buffer of its own, as the marks lie on top of the tint */
    buffer tint;
    double area;              /* of the regions' boxes, in pixels */
    const drawn_shape *a, *b; /* of the answer that is being drawn */
    const char *colour;
} marking;

/* One ring serves all that lies well within it. */
static void write_ring(const marking *m, collide_vec pixel) {
    if (room_mark(&m->view, square_around(pixel, 0), 0, 0) & ROOM_RINGED)
        return;
    room_mark(&m->view, square_around(pixel, RING_RADIUS / 2.0), ROOM_RINGED, 0);
    room_mark(&m->view, square_around(pixel, RING_RADIUS), ROOM_TAKEN, 0);
    element_write_circle(m->view.out, pixel, RING_RADIUS, "ring", (look){NULL, m->colour, NULL});
}

static void write_dot(const marking *m, collide_vec point, bool has_ring) {
    collide_vec pixel = view_pixel(&m->view, point);
    element_write_circle(m->view.out, pixel, DOT_RADIUS, "dot", (look){NULL, m->colour, NULL});
    room_mark(&m->view, square_around(pixel, DOT_RADIUS), ROOM_TAKEN, 0);
    if (has_ring)
        write_ring(m, pixel);
}

static bool is_too_small(collide_rect pixels) {
    return pixels.w < MIN_VISIBLE && pixels.h < MIN_VISIBLE;
}

static bool ask(const marking *m, collide_fields fields, collide_result *result) {
    return collide_test(m->a->built, m->b->built,
                        &(collide_query){.fields = fields, .lonlat = m->view.is_globe}, result) == COLLIDE_OK;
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
            write_ring(m, centre_of(box));
    }
}

static bool write_common(marking *m) {
    collide_result result = {0};
    bool has_region = ask(m, COLLIDE_FIELD_COMMON, &result) && has_field(&result, COLLIDE_FIELD_COMMON) &&
                      result.common.count > 0;
    if (has_region) {
        view_map(&m->view, &result.common);
        m->area += path_rough_bounds(result.common).w * path_rough_bounds(result.common).h;
        element_write_path(m->view.out, result.common, (look){"rim", m->colour, NULL});
        if (collide_shape_is_solid(m->a->built) && collide_shape_is_solid(m->b->built))
            element_write_path(&m->tint, result.common, (look){NULL, m->colour, NULL});
        write_rings(m, result.common);
    }
    collide_result_free(&result);
    return has_region;
}

/* What has no area: stretches of outline, and points. An unbounded shape has only the points. */
static bool write_thin(const marking *m, bool has_rings) {
    collide_shape *shared = NULL;
    collide_result result = {0};
    collide_path path = collide_shape_new_intersection(m->a->built, m->b->built, &shared, NULL) == COLLIDE_OK
                            ? view_outline(&m->view, shared, 0)
                            : (collide_path){0};
    bool is_known = path.count > 0 || ask(m, COLLIDE_FIELD_CROSSINGS | COLLIDE_FIELD_POINT, &result);
    element_write_path(m->view.out, path, (look){NULL, m->colour, NULL});
    if (has_rings)
        write_rings(m, path);
    bool crosses = has_field(&result, COLLIDE_FIELD_CROSSINGS) && result.crossings.count > 0;
    for (size_t i = 0; i < (crosses ? result.crossings.count : has_field(&result, COLLIDE_FIELD_POINT)); i++)
        write_dot(m, crosses ? result.crossings.items[i] : result.point, has_rings);
    collide_result_free(&result);
    collide_path_free(&path);
    collide_shape_free(shared);
    return is_known;
}

static bool write_gap(const marking *m) {
    collide_result result;
    bool is_answered = ask(m, COLLIDE_FIELD_CLOSEST, &result);
    if (!is_answered || !has_field(&result, COLLIDE_FIELD_CLOSEST))
        return is_answered;
    collide_vec from = view_pixel(&m->view, result.closest[0]), to = view_pixel(&m->view, result.closest[1]);
    bool crosses_antimeridian = m->view.is_globe && fabs(result.closest[0].x - result.closest[1].x) > 180;
    if (hypot(to.x - from.x, to.y - from.y) < DOT_RADIUS || crosses_antimeridian)
        write_dot(m, result.closest[1], false);
    else
        element_write_line(&m->view, from, to, (look){"thin", m->colour, NULL});
    return true;
}

/* Where the bounds meet holds all that the shapes share. If no pixel would show its form, it is not worked
 * out. */
static bool write_contact(marking *m, collide_relation relation) {
    collide_rect a, b;
    bool a_is_bounded = collide_shape_bounds(m->a->built, &a),
         b_is_bounded = collide_shape_bounds(m->b->built, &b), has_box = a_is_bounded && b_is_bounded;
    bool a_is_point = a_is_bounded && a.w == 0 && a.h == 0,
         is_point = a_is_point || (b_is_bounded && b.w == 0 && b.h == 0);
    collide_rect box = extent_rect(
        (extent){{fmax(a.x, b.x), fmax(a.y, b.y)}, {fmin(a.x + a.w, b.x + b.w), fmin(a.y + a.h, b.y + b.h)}});
    if (is_point || (has_box && fmax(box.w, box.h) * m->view.zoom.x < 1)) {
        write_dot(m,
                  centre_of(a_is_point ? a
                            : is_point ? b
                                       : box),
                  !is_point && relation == COLLIDE_OVERLAP);
        return true;
    }
    bool has_region = relation == COLLIDE_OVERLAP &&
                      (collide_shape_is_solid(m->a->built) || collide_shape_is_solid(m->b->built));
    bool is_drawn = has_region ? write_common(m) : write_thin(m, relation == COLLIDE_OVERLAP);
    if (!is_drawn && has_box)
        write_ring(m, view_pixel(&m->view, centre_of(box)));
    return is_drawn;
}

static void write_sweep(marking *m, const collide_result *result) {
    for (size_t i = 0; i < 2 && has_field(result, COLLIDE_FIELD_T) && result->t > 0; i++)
        if ((i ? m->b : m->a)->moves)
            element_write(&m->view, i ? m->b : m->a, result->t, "stop");
    if (has_field(result, COLLIDE_FIELD_SLIDE)) {
        panel shifted = m->view;
        shifted.centre = (collide_vec){shifted.centre.x - slide_in_world(m->a, result).x,
                                       shifted.centre.y - slide_in_world(m->a, result).y};
        element_write(&shifted, m->b, 0, "ghost stop");
    }
    bool starts_in_overlap = has_field(result, COLLIDE_FIELD_START) && result->start == COLLIDE_OVERLAP;
    if ((starts_in_overlap && write_common(m)) || !has_field(result, COLLIDE_FIELD_POINT))
        return;
    if (m->b->is_cut_short)
        element_write_line(&m->view, view_start(&m->view, m->b), view_pixel(&m->view, result->point),
                           (look){"thin", style_layer_class(m->b->layer), NULL});
    write_dot(m, result->point, true);
}

/* Overlaps come last, to lie on top. A ring of another colour does not serve. */
size_t marks_write(const panel *p) {
    const double palest = 0.35, deepest = 0.9, usual_share = 0.1;
    marking m = {*p, {.memory = p->memory}, .colour = "missed"};
    m.view.out = NEW(p->memory, buffer, .memory = p->memory);
    size_t failures = 0;
    for (size_t i = 0; i < p->shapes.count; i++)
        if (p->shapes.items[i]->is_missed && is_too_small(view_rect(p, bounds_at(p->shapes.items[i], 0))))
            write_ring(&m, centre_of(view_rect(p, bounds_at(p->shapes.items[i], 0))));
    for (collide_relation relation = COLLIDE_APART; relation <= COLLIDE_OVERLAP; relation++) {
        room_mark(p, (collide_rect){0, 0, p->width, p->height}, 0, ROOM_RINGED);
        m.colour = style_relation_classes[relation];
        for (size_t i = 0; i < p->answers.count; i++) {
            const drawn_answer *answer = &p->answers.items[i];
            m.a = answer->a;
            m.b = answer->b;
            if (answer->result.relation == relation && is_sweep(answer))
                write_sweep(&m, &answer->result);
            else if (answer->result.relation == relation)
                failures += !(relation == COLLIDE_APART ? write_gap(&m) : write_contact(&m, relation));
        }
    }
    if (m.tint.length > 0)
        buffer_printf(p->out, "<g opacity=\"%.2f\">\n%s</g>\n",
                      fmax(palest, deepest * fmin(1, sqrt(usual_share / (m.area / (p->width * p->height))))),
                      buffer_text(&m.tint));
    buffer_add(p->out, buffer_slice(m.view.out));
    return failures;
}
