/* Greedy placement of arrows and labels. What is drawn on top of the shapes is kept in a coarse bitmap, and
 * the shapes themselves are asked through a scene of the library. Shapes take turns, the notable and the
 * large first, and each gets the first of a few fixed spots that is free, or only its tooltip. */
#include <stdlib.h>

#include "picture/drawing.h"

enum { /* pixels */
    CELL = 2,
    ARROW_LENGTH = 24,
    ARROW_HEAD = 6,
    MAX_WIDTH = 240,
    LINE_HEIGHT = 12,
    PADDING = 3,
    GAP_STEP = 6,
    FURTHEST = 18,
};

enum {
    MAX_ARROWS = 50, /* more would be a thicket, and each may cost a depth search, so then there are none */
    MAX_TRIES = 1000,
    SPOTS = 7, /* across a shape, and down it */

    /* Labels beside more shapes of one layer than these, as of tiles, would crowd out the picture. */
    MAX_PLAIN_BESIDE = 10,
    MAX_NOTED_BESIDE = 40,
};

static size_t cell_at(double pixel, double most) {
    return (size_t)fmax(0, fmin(pixel, most)) / CELL;
}

void room_start(panel *p) {
    p->cells = ZEROS(p->memory, unsigned char,
                     (cell_at(p->width, p->width) + 1) * (cell_at(p->height, p->height) + 1));
    collide_shape **shapes = ZEROS(p->memory, collide_shape *, p->shapes.count);
    for (size_t i = 0; i < p->shapes.count; i++)
        shapes[i] = p->shapes.items[i]->built;
    p->index = arena_index(p->memory, &(collide_scene_spec){.shapes = shapes, .count = p->shapes.count});
}

unsigned room_mark(const panel *p, collide_rect area, unsigned uses, unsigned unused) {
    size_t left = cell_at(area.x, p->width), right = cell_at(area.x + area.w, p->width),
           columns = cell_at(p->width, p->width) + 1;
    unsigned had = 0;
    for (size_t line = cell_at(area.y, p->height); line <= cell_at(area.y + area.h, p->height); line++) {
        for (unsigned char *cell = p->cells + line * columns + left;
             cell <= p->cells + line * columns + right; cell++) {
            had |= *cell;
            *cell = (unsigned char)((*cell | uses) & ~unused);
        }
    }
    return had;
}

/* No hit and no fields if there is no answer. */
static collide_result test_area(const collide_shape *area, const drawn_shape *shape, collide_fields fields) {
    collide_result result;
    return collide_test(shape->built, area, &(collide_query){.fields = fields}, &result) == COLLIDE_OK
               ? result
               : (collide_result){0};
}

static bool is_inside(const collide_shape *area, const drawn_shape *shape) {
    bool holds = false;
    collide_hits(shape->built, area, &(collide_query){.inside = true}, &holds);
    return holds;
}

/* A quick way to rule out most boxes. */
static bool holds_corners(const drawn_shape *shape, collide_vec from, collide_vec to) {
    bool holds = true;
    for (int i = 0; i < 4 && holds; i++) {
        collide_spec spec = collide_spec_point(i % 2 ? to.x : from.x, i / 2 ? to.y : from.y);
        collide_storage storage;
        collide_shape *corner;
        if (collide_shape_init(&storage, &spec, &corner, NULL) == COLLIDE_OK)
            collide_hits(shape->built, corner, NULL, &holds);
    }
    return holds;
}

typedef struct trespass {
    const panel *p;
    const drawn_shape *owners[2];
    collide_shape *area;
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
    const drawn_shape *shape = search->p->shapes.items[hit->a];
    search->found = shape != search->owners[0] && shape != search->owners[1] &&
                    !(is_inside(search->area, shape) &&
                      (is_behind(shape, search->owners[0]) || is_behind(shape, search->owners[1])));
    return !search->found;
}

/* Whether `area` sits on no shape but its two owners, which may be the same. A backdrop does not count: a
 * shape, such as a sheet or a zone, that holds the area and overlaps an owner that lies within its bounds. */
static bool is_off_others(const panel *p, collide_spec area, const drawn_shape *first,
                          const drawn_shape *second) {
    collide_storage storage;
    trespass search = {p, {first, second}, NULL, false};
    if (collide_shape_init(&storage, &area, &search.area, NULL) != COLLIDE_OK)
        return false;
    collide_scene_find(p->index, search.area,
                       &(collide_search){.visit = look_for_trespass, .context = &search});
    return !search.found;
}

/* Whether `area` is near the shape but apart from it, and, from a solid, with no other shape in between. The
 * way starts a pixel out, where it no longer meets the shapes that merely abut this one. */
static bool is_beside(const panel *p, const collide_shape *area, const drawn_shape *shape) {
    double pixel = 1 / p->zoom.x;
    collide_result gap = test_area(area, shape, COLLIDE_FIELD_CLOSEST | COLLIDE_FIELD_DISTANCE);
    if (shape->moves) /* a moving pair has no closest points */
        return gap.relation == COLLIDE_APART;
    if (!has_field(&gap, COLLIDE_FIELD_CLOSEST) || gap.distance < pixel || gap.distance > FURTHEST * pixel)
        return false;
    collide_vec from = gap.closest[0], to = gap.closest[1];
    double share = pixel / gap.distance;
    return !collide_shape_is_solid(shape->built) ||
           is_off_others(p,
                         collide_spec_segment(from.x + (to.x - from.x) * share,
                                              from.y + (to.y - from.y) * share, to.x, to.y),
                         shape, shape);
}

/* ---- Arrows ---- */

/* `heading` is a unit vector. */
static collide_vec pixel_along(collide_vec from, collide_vec heading, double forward, double sideways) {
    return (collide_vec){from.x + heading.x * forward - heading.y * sideways,
                         from.y + heading.y * forward + heading.x * sideways};
}

static unsigned mark_arrow(const panel *p, collide_vec from, collide_vec heading, unsigned uses) {
    unsigned had = 0;
    for (int at = 0; at <= ARROW_LENGTH; at += ARROW_HEAD)
        had |= room_mark(p, square_around(pixel_along(from, heading, at, 0), ARROW_HEAD / 2.0), uses, 0);
    return had;
}

/* The tail may be on any shape that meets the pair there. */
static void write_arrow(const panel *p, drawn_answer answer) {
    const double neck = ARROW_LENGTH - ARROW_HEAD, wing = ARROW_HEAD / 2.0;
    const collide_vec outline[] = {{0, 0},       {neck, 0}, {neck, -wing}, {ARROW_LENGTH, 0},
                                   {neck, wing}, {neck, 0}};
    answer_complete(&answer, COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT);
    if (!has_field(&answer.result, COLLIDE_FIELD_NORMAL) || !has_field(&answer.result, COLLIDE_FIELD_POINT))
        return;
    collide_vec from = view_pixel(p, answer.result.point),
                heading = {answer.result.normal.x, answer.result.normal.y * copysign(1, p->zoom.y)};
    collide_vec start = view_point(p, pixel_along(from, heading, ARROW_HEAD, 0)),
                tip = view_point(p, pixel_along(from, heading, ARROW_LENGTH, 0));
    if (mark_arrow(p, from, heading, 0) & ROOM_ARROW ||
        !is_off_others(p, collide_spec_segment(start.x, start.y, tip.x, tip.y), answer.a, answer.b))
        return;
    mark_arrow(p, from, heading, ROOM_ARROW | ROOM_TAKEN);
    buffer_add_text(p->out, "<path d=\"");
    for (size_t i = 0; i < COUNT_OF(outline); i++)
        markup_step(p->out, i == 0 ? 'M' : 'L', pixel_along(from, heading, outline[i].x, outline[i].y));
    buffer_add_text(p->out, "\" class=\"arrow\"/>\n");
}

/* A touch at rest needs no way out, so in a scene it gets no arrow. */
void arrows_write(const panel *p) {
    LIST(const drawn_answer *) wanted = {0};
    for (size_t i = 0; i < p->answers.count && !p->is_globe; i++)
        if (p->answers.items[i].result.relation >=
            (is_sweep(&p->answers.items[i]) || p->picture->has_pairs ? COLLIDE_TOUCH : COLLIDE_OVERLAP))
            APPEND(p->memory, wanted, &p->answers.items[i]);
    for (size_t i = 0; i < wanted.count && wanted.count <= MAX_ARROWS; i++)
        write_arrow(p, *wanted.items[i]);
}

/* ---- Labels ---- */

typedef struct candidate {
    const drawn_shape *shape;
    collide_rect box; /* the pixels of a solid at t = 0, or just the start of a thin shape, whose box may be
                         mostly empty */
    size_t order;
} candidate;

static int by_rank(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    double larger = b->box.w * b->box.h - a->box.w * a->box.h;
    if (a->shape->is_of_note != b->shape->is_of_note)
        return a->shape->is_of_note ? -1 : 1;
    return larger != 0 ? (larger > 0) - (larger < 0) : (a->order > b->order) - (a->order < b->order);
}

static bool is_free(const panel *p, const drawn_shape *shape, collide_rect spot, bool inside) {
    collide_vec from = view_point(p, (collide_vec){spot.x, spot.y}),
                to = view_point(p, (collide_vec){spot.x + spot.w, spot.y + spot.h});
    collide_spec box =
        collide_spec_box(fmin(from.x, to.x), fmin(from.y, to.y), fmax(from.x, to.x), fmax(from.y, to.y));
    collide_storage storage;
    collide_shape *area;
    return rect_holds((collide_rect){0, 0, p->width, p->height}, spot) &&
           !(room_mark(p, spot, 0, 0) & ROOM_TAKEN) &&
           collide_shape_init(&storage, &box, &area, NULL) == COLLIDE_OK &&
           (inside ? holds_corners(shape, from, to) && is_inside(area, shape) : is_beside(p, area, shape)) &&
           is_off_others(p, box, shape, shape);
}

/* 0, 1, -1, 2, -2... as a share of the way from the middle to the edge. */
static double outward(int step) {
    int distance = (step + 1) / 2;
    return (step % 2 ? 2.0 : -2.0) * distance / SPOTS;
}

static bool find_inside(const panel *p, const candidate *next, collide_rect *spot) {
    double spare_x = (next->box.w - spot->w) / 2, spare_y = (next->box.h - spot->h) / 2;
    if (spare_x < 0 || spare_y < 0 || !collide_shape_is_solid(next->shape->built))
        return false;
    for (int diagonal = 0; diagonal < 2 * SPOTS - 1; diagonal++)
        for (int across = 0; across < SPOTS; across++) {
            int down = diagonal - across;
            spot->x = next->box.x + spare_x * (1 + outward(across));
            spot->y = next->box.y + spare_y * (1 + outward(down));
            if (down >= 0 && down < SPOTS && is_free(p, next->shape, *spot, true))
                return true;
        }
    return false;
}

/* Around the box, hard by it, and then far enough out to clear a ring. */
static bool find_beside(const panel *p, const candidate *next, collide_rect *spot) {
    static const collide_vec sides[] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
    collide_vec centre = centre_of(next->box);
    for (int gap = PADDING; gap < FURTHEST; gap += GAP_STEP)
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            spot->x = centre.x + sides[i].x * ((next->box.w + spot->w) / 2 + gap) - spot->w / 2;
            spot->y = centre.y + sides[i].y * ((next->box.h + spot->h) / 2 + gap) - spot->h / 2;
            if (is_free(p, next->shape, *spot, false))
                return true;
        }
    return false;
}

static bool place_label(const panel *p, const candidate *next) {
    const drawn_shape *shape = next->shape;
    const drawn_layer *layer = shape->layer->value;
    bool may_stand_beside = p->picture->has_pairs || shape->layer->uses <= MAX_PLAIN_BESIDE ||
                            (shape->is_of_note && layer->noted_count <= MAX_NOTED_BESIDE);
    collide_rect spot = {0, 0, markup_text_width(shape->name) + PADDING, LINE_HEIGHT};
    if (!shape->name[0] || spot.w > MAX_WIDTH ||
        !(find_inside(p, next, &spot) || (may_stand_beside && find_beside(p, next, &spot))))
        return false;
    room_mark(p, spot, ROOM_TAKEN, 0);
    markup_label(p->out, (collide_vec){centre_of(spot).x, spot.y + LINE_HEIGHT - 2}, shape->name);
    return true;
}

/* The parts of an object share a name, which is given once. */
void labels_write(const panel *p) {
    candidate *queue = ZEROS(p->memory, candidate, p->shapes.count);
    for (size_t i = 0; i < p->shapes.count; i++) {
        const drawn_shape *shape = p->shapes.items[i];
        queue[i] = (candidate){shape,
                               collide_shape_is_solid(shape->built) ? view_rect(p, bounds_at(shape, 0))
                                                                    : square_around(view_start(p, shape), 2),
                               i};
    }
    qsort(queue, p->shapes.count, sizeof *queue, by_rank);
    dictionary named = {0};
    for (size_t i = 0; i < p->shapes.count && i < MAX_TRIES; i++) {
        slice key = slice_of(arena_printf(p->memory, "%lu %s", (unsigned long)queue[i].shape->layer->number,
                                          queue[i].shape->name));
        if (!dictionary_find(&named, key) && place_label(p, &queue[i]))
            dictionary_add(p->memory, &named, key);
    }
}
