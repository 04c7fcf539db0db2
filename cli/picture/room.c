#include "picture/room.h"

#include <math.h>
#include <stdlib.h>

enum {
    CELL = 2 /* pixels */
};

room room_new(const view *frame, const panel *content) {
    room space = {frame, content, NULL, (size_t)frame->width / CELL + 1, (size_t)frame->height / CELL + 1,
                  NULL};
    space.cells = must_allocate(space.columns, space.rows);
    collide_shape **shapes = must_allocate(content->shape_count, sizeof(collide_shape *));
    for (size_t i = 0; i < content->shape_count; i++) /* a scene only reads them, but takes no const */
        memcpy(&shapes[i], &content->shapes[i]->built, sizeof(collide_shape *));
    collide_scene_spec spec = {.shapes = shapes, .count = content->shape_count};
    must_succeed(collide_scene_new(&spec, &space.shapes));
    free(shapes);
    return space;
}

void room_free(room *space) {
    collide_scene_free(space->shapes);
    free(space->cells);
}

typedef struct cell_range {
    size_t left, top, right, bottom;
} cell_range;

static size_t cell_at(double pixel, size_t count) {
    return (size_t)fmax(0, fmin(pixel / CELL, (double)count - 1));
}

static cell_range cells_under(const room *space, collide_rect area) {
    return (cell_range){cell_at(area.x, space->columns), cell_at(area.y, space->rows),
                        cell_at(area.x + area.w, space->columns), cell_at(area.y + area.h, space->rows)};
}

void room_mark(room *space, collide_rect area, unsigned uses) {
    cell_range range = cells_under(space, area);
    for (size_t row = range.top; row <= range.bottom; row++)
        for (size_t column = range.left; column <= range.right; column++)
            space->cells[row * space->columns + column] |= (unsigned char)uses;
}

void room_forget(room *space, room_use use) {
    for (size_t i = 0; i < space->columns * space->rows; i++)
        space->cells[i] &= (unsigned char)~use;
}

bool room_is_marked(const room *space, collide_rect area, room_use use) {
    cell_range range = cells_under(space, area);
    for (size_t row = range.top; row <= range.bottom; row++)
        for (size_t column = range.left; column <= range.right; column++)
            if (space->cells[row * space->columns + column] & use)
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

bool room_is_near(const room *space, const collide_spec *area, const drawn_shape *shape, double pixels) {
    collide_query query = {.has_within = true, .within = pixels / space->frame->zoom.x};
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

bool room_is_off_others(const room *space, const collide_spec *area, const drawn_shape *owner,
                        const drawn_shape *other_owner) {
    collide_storage storage;
    collide_shape *probe;
    if (collide_shape_init(&storage, area, &probe, NULL) != COLLIDE_OK)
        return false;
    trespass search = {space->content, area, {owner, other_owner}, false};
    collide_scene_find(space->shapes, probe,
                       &(collide_search){.visit = look_for_trespass, .context = &search});
    return !search.found;
}

bool room_is_beside(const room *space, const collide_spec *area, const drawn_shape *shape, double pixels) {
    double pixel = 1 / space->frame->zoom.x;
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
    return room_is_off_others(space, &way, shape, shape);
}
