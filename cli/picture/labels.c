/* Greedy label placement: shapes take turns, the notable and the large first, and each gets the first of a
 * few fixed spots that is free. A shape that finds none goes without; it still has its tooltip. */
#include "picture/marks.h"

#include <math.h>
#include <stdlib.h>

#include "picture/markup.h"

enum { /* pixels */
    MAX_WIDTH = 240,
    LINE_HEIGHT = 12,
    PADDING = 3,
    GAP_STEP = 6,
    REACH = 18,
};

enum {
    MAX_TRIES = 1000,
    SPOTS = 7, /* across a shape, and down it */

    /* Labels beside more shapes of one layer than these, as of tiles, would crowd out the picture. */
    MAX_PLAIN_BESIDE = 10,
    MAX_NOTED_BESIDE = 40,
};

typedef struct candidate {
    const drawn_shape *shape;
    collide_rect box; /* pixels */
} candidate;

static int by_rank(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    double a_size = a->box.w * a->box.h, b_size = b->box.w * b->box.h;
    if (a->shape->is_of_note != b->shape->is_of_note)
        return a->shape->is_of_note ? -1 : 1;
    if (a_size != b_size)
        return a_size > b_size ? -1 : 1;
    return (a->shape > b->shape) - (a->shape < b->shape);
}

static bool is_free(const room *spare, const drawn_shape *shape, collide_rect spot, bool inside) {
    const view *frame = spare->frame;
    if (spot.x < 0 || spot.y < 0 || spot.x + spot.w > frame->width || spot.y + spot.h > frame->height ||
        room_is_marked(spare, spot, ROOM_TAKEN))
        return false;
    collide_vec from = view_point(frame, (collide_vec){spot.x, spot.y}),
                to = view_point(frame, (collide_vec){spot.x + spot.w, spot.y + spot.h});
    collide_spec area =
        collide_spec_box(fmin(from.x, to.x), fmin(from.y, to.y), fmax(from.x, to.x), fmax(from.y, to.y));
    return (inside ? room_is_inside(&area, shape) : room_is_beside(spare, &area, shape, REACH)) &&
           room_is_off_others(spare, &area, shape, shape);
}

/* 0, 1, -1, 2, -2... as a share of the way from the middle to the edge. */
static double outward(int step) {
    int distance = (step + 1) / 2;
    return (step % 2 ? 2.0 : -2.0) * distance / SPOTS;
}

static bool find_inside(const room *spare, const candidate *next, collide_rect *spot) {
    double spare_x = (next->box.w - spot->w) / 2, spare_y = (next->box.h - spot->h) / 2;
    if (spare_x < 0 || spare_y < 0 || !collide_shape_is_solid(next->shape->built))
        return false;
    for (int diagonal = 0; diagonal < 2 * SPOTS - 1; diagonal++)
        for (int across = 0; across < SPOTS; across++) {
            int down = diagonal - across;
            spot->x = next->box.x + spare_x * (1 + outward(across));
            spot->y = next->box.y + spare_y * (1 + outward(down));
            if (down >= 0 && down < SPOTS && is_free(spare, next->shape, *spot, true))
                return true;
        }
    return false;
}

/* Around the box, hard by it, and then far enough out to clear a ring. */
static bool find_beside(const room *spare, const candidate *next, collide_rect *spot) {
    static const collide_vec sides[] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
    collide_vec centre = centre_of(next->box);
    for (int gap = PADDING; gap < REACH; gap += GAP_STEP)
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            spot->x = centre.x + sides[i].x * ((next->box.w + spot->w) / 2 + gap) - spot->w / 2;
            spot->y = centre.y + sides[i].y * ((next->box.h + spot->h) / 2 + gap) - spot->h / 2;
            if (is_free(spare, next->shape, *spot, false))
                return true;
        }
    return false;
}

static bool place_label(buffer *out, room *spare, const candidate *next) {
    const drawn_shape *shape = next->shape;
    const struct canvas *picture = spare->content->picture;
    const drawn_layer *layer = &picture->layers[shape->layer];
    bool may_stand_beside = picture->has_pairs || layer->shape_count <= MAX_PLAIN_BESIDE ||
                            (shape->is_of_note && layer->noted_count <= MAX_NOTED_BESIDE);
    collide_rect spot = {0, 0, markup_text_width(shape->name) + PADDING, LINE_HEIGHT};
    if (!shape->name[0] || spot.w > MAX_WIDTH ||
        !(find_inside(spare, next, &spot) || (may_stand_beside && find_beside(spare, next, &spot))))
        return false;
    room_mark(spare, spot, ROOM_TAKEN);
    markup_label(out, (collide_vec){centre_of(spot).x, spot.y + LINE_HEIGHT - 2}, shape->name);
    return true;
}

void labels_write(buffer *out, room *spare) {
    const panel *content = spare->content;
    candidate *queue = must_allocate(content->shape_count, sizeof *queue);
    for (size_t i = 0; i < content->shape_count; i++)
        queue[i] = (candidate){content->shapes[i], view_label_box(spare->frame, content->shapes[i])};
    qsort(queue, content->shape_count, sizeof *queue, by_rank);

    numbering named = {0}; /* the parts of an object share a name, which is given once */
    buffer key = {0};
    for (size_t i = 0; i < content->shape_count && i < MAX_TRIES; i++) {
        buffer_clear(&key);
        buffer_printf(&key, "%lu %s", (unsigned long)queue[i].shape->layer, queue[i].shape->name);
        if (!numbering_has(&named, buffer_slice(&key)) && place_label(out, spare, &queue[i]))
            numbering_add(&named, buffer_slice(&key));
    }
    buffer_free(&key);
    numbering_free(&named);
    free(queue);
}
