/* Greedy placement of arrows and labels. What is drawn on top of the shapes is kept in a coarse bitmap, and
 * the shapes themselves are asked through a scene of the library. Shapes take turns, the notable and the
 * large first, and each gets the first of a few fixed spots that is free, or only its tooltip. */
#include <math.h>
#include <stdlib.h>

#include "picture/drawing.h"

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

static bool room_is_inside(const collide_spec *area, const drawn_shape *shape) {
    collide_result result = test_area(area, shape, (collide_query){.fields = COLLIDE_FIELD_CONTAINS});
    return has_field(&result, COLLIDE_FIELD_CONTAINS) && result.contains == COLLIDE_CONTAINS_A;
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

/* Whether `area` sits on no shape but its two owners, which may be the same. A backdrop does not count: a
 * shape, such as a sheet or a zone, that holds the area and overlaps an owner that lies within its bounds. */
static bool room_is_off_others(const room *spare, const collide_spec *area, const drawn_shape *owner,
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

/* Whether `area` is apart from the shape by at most `pixels`, and, from a solid, with no other shape in
 * between. */
static bool room_is_beside(const room *spare, const collide_spec *area, const drawn_shape *shape,
                           double pixels) {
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

enum {
    ARROW_LENGTH = 24, /* pixels, as is the next */
    ARROW_HEAD = 6,
    MAX_ARROWS = 50, /* more would be a thicket, and each may cost a depth search, so then there are none */
};

static collide_rect stretch_at(collide_vec from, collide_vec heading, int distance) {
    return square_around(pixel_along(from, heading, distance, 0), ARROW_HEAD / 2.0);
}

/* The tail may be on any shape that meets the pair there. */
static bool claim_room(room *spare, const drawn_answer *answer, collide_vec from, collide_vec heading) {
    const drawn_shape *shapes = spare->content->picture->shapes;
    collide_vec neck = view_point(spare->frame, pixel_along(from, heading, ARROW_HEAD, 0)),
                tip = view_point(spare->frame, pixel_along(from, heading, ARROW_LENGTH, 0));
    collide_spec shaft = collide_spec_segment(neck.x, neck.y, tip.x, tip.y);
    for (int at = 0; at <= ARROW_LENGTH; at += ARROW_HEAD)
        if (room_is_marked(spare, stretch_at(from, heading, at), ROOM_ARROW))
            return false;
    if (!room_is_off_others(spare, &shaft, &shapes[answer->a], &shapes[answer->b]))
        return false;
    for (int at = 0; at <= ARROW_LENGTH; at += ARROW_HEAD)
        room_mark(spare, stretch_at(from, heading, at), ROOM_ARROW | ROOM_TAKEN);
    return true;
}

static void write_arrow(buffer *out, room *spare, drawn_answer answer) {
    static const collide_vec outline[] = {{0, 0},
                                          {ARROW_LENGTH - ARROW_HEAD, 0},
                                          {ARROW_LENGTH - ARROW_HEAD, -ARROW_HEAD / 2.0},
                                          {ARROW_LENGTH, 0},
                                          {ARROW_LENGTH - ARROW_HEAD, ARROW_HEAD / 2.0},
                                          {ARROW_LENGTH - ARROW_HEAD, 0}};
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

/* The pixels that a label belongs to: the box of a shape at t = 0, or just the start of a thin one, whose box
 * may be mostly empty. */
static collide_rect label_box(const view *frame, const drawn_shape *shape) {
    return collide_shape_is_solid(shape->built) ? view_rect(frame, bounds_at(shape, 0))
                                                : square_around(view_start(frame, shape), 2);
}

void labels_write(buffer *out, room *spare) {
    const panel *content = spare->content;
    candidate *queue = must_allocate(content->shape_count, sizeof *queue);
    for (size_t i = 0; i < content->shape_count; i++)
        queue[i] = (candidate){content->shapes[i], label_box(spare->frame, content->shapes[i])};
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
