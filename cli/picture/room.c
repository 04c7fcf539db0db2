#include "picture/room.h"

#include <math.h>
#include <stdlib.h>

enum {
    CELL = 2 /* pixels */
};

room room_new(const view *frame, const panel *content) {
    room spare = {frame, content, NULL, (size_t)frame->width / CELL + 1, (size_t)frame->height / CELL + 1,
                  NULL};
    spare.cells = must_allocate(spare.columns, spare.rows);
    collide_shape **shapes = must_allocate(content->shape_count, sizeof(collide_shape *));
    for (size_t i = 0; i < content->shape_count; i++) /* a scene only reads them, but takes no const */
        memcpy(&shapes[i], &content->shapes[i]->built, sizeof(collide_shape *));
    collide_scene_spec spec = {.shapes = shapes, .count = content->shape_count};
    must_succeed(collide_scene_new(&spec, &spare.shapes));
    free(shapes);
    return spare;
}

void room_free(room *spare) {
    collide_scene_free(spare->shapes);
    free(spare->cells);
}

typedef struct cell_range {
    size_t left, top, right, bottom;
} cell_range;

static size_t cell_at(double pixel, size_t count) {
    return (size_t)fmax(0, fmin(pixel / CELL, (double)count - 1));
}

static cell_range cells_under(const room *spare, collide_rect area) {
    return (cell_range){cell_at(area.x, spare->columns), cell_at(area.y, spare->rows),
                        cell_at(area.x + area.w, spare->columns), cell_at(area.y + area.h, spare->rows)};
}

void room_mark(room *spare, collide_rect area, unsigned uses) {
    cell_range range = cells_under(spare, area);
    for (size_t row = range.top; row <= range.bottom; row++)
        for (size_t column = range.left; column <= range.right; column++)
            spare->cells[row * spare->columns + column] |= (unsigned char)uses;
}

void room_forget(room *spare, room_use use) {
    for (size_t i = 0; i < spare->columns * spare->rows; i++)
        spare->cells[i] &= (unsigned char)~use;
}

bool room_is_marked(const room *spare, collide_rect area, room_use use) {
    cell_range range = cells_under(spare, area);
    for (size_t row = range.top; row <= range.bottom; row++)
        for (size_t column = range.left; column <= range.right; column++)
            if (spare->cells[row * spare->columns + column] & use)
                return true;
    return false;
}

/* No hit and no fields if there is no answer. */
static collide_result test_area(const collide_spec *area, const drawn_shape *shape, collide_query query) {
    collide_storage storage;
    collide_shape *probe;
    collide_result result;
    if (collide_shape_init(&storage, area, &probe, NULL) != COLLIDE_OK ||
        collide_test(shape->built, probe, &query, &result) != COLLIDE_OK)
        return (collide_result){0};
    return result;
}

bool room_is_inside(const collide_spec *area, const drawn_shape *shape) {
    collide_result result = test_area(area, shape, (collide_query){.fields = COLLIDE_FIELD_CONTAINS});
    return has_field(&result, COLLIDE_FIELD_CONTAINS) && result.contains == COLLIDE_CONTAINS_A;
}

bool room_is_near(const room *spare, const collide_spec *area, const drawn_shape *shape, double pixels) {
    collide_query query = {.has_within = true, .within = pixels / spare->frame->zoom.x};
    return test_area(area, shape, query).hit;
}

typedef struct trespass {
    const panel *content;
    const collide_spec *area;
    const drawn_shape *owners[2];
    bool found;
} trespass;

static bool is_behind(const drawn_shape *shape, const drawn_shape *other) {
    bool overlaps = false;
    if (rect_holds(bounds_at(shape, 0), bounds_at(other, 0)))
        collide_hits(shape->built, other->built, &(collide_query){.strict = true}, &overlaps);
    return overlaps;
}

static bool look_for_trespass(void *context, const collide_hit *hit) {
    trespass *search = context;
    const drawn_shape *shape = search->content->shapes[hit->a];
    if (shape == search->owners[0] || shape == search->owners[1])
        return true;
    bool is_backdrop = room_is_inside(search->area, shape) &&
                       (is_behind(shape, search->owners[0]) || is_behind(shape, search->owners[1]));
    search->found = !is_backdrop;
    return is_backdrop;
}

bool room_is_off_others(const room *spare, const collide_spec *area, const drawn_shape *owner,
                        const drawn_shape *other_owner) {
    collide_storage storage;
    collide_shape *probe;
    if (collide_shape_init(&storage, area, &probe, NULL) != COLLIDE_OK)
        return false;
    trespass search = {spare->content, area, {owner, other_owner}, false};
    collide_scene_find(spare->shapes, probe,
                       &(collide_search){.visit = look_for_trespass, .context = &search});
    return !search.found;
}

bool room_is_beside(const room *spare, const collide_spec *area, const drawn_shape *shape, double pixels) {
    double pixel = 1 / spare->frame->zoom.x;
    collide_result gap =
        test_area(area, shape, (collide_query){.fields = COLLIDE_FIELD_CLOSEST | COLLIDE_FIELD_DISTANCE});
    if (shape->moves) /* a moving pair has no closest points */
        return gap.relation == COLLIDE_APART;
    if (!has_field(&gap, COLLIDE_FIELD_CLOSEST) || gap.distance < pixel || gap.distance > pixels * pixel)
        return false;
    if (!collide_shape_is_solid(shape->built))
        return true;

    /* The way starts a pixel out, where it no longer meets the shapes that merely abut this one. */
    collide_vec from = gap.closest[0], to = gap.closest[1];
    double share = pixel / gap.distance;
    collide_spec way =
        collide_spec_segment(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, to.x, to.y);
    return room_is_off_others(spare, &way, shape, shape);
}
