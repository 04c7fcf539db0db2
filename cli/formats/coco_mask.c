/* COCO's masks are runs of unset and set pixels in turn, down each column and on into the next. A run gives
 * up to three blocks of pixels. Each block is chained to one that it joins on its left, and each chain is an
 * x-monotone polygon, so a blob is one polygon and not a rect for each column. */
#include "formats/formats.h"

typedef struct block {
    double left, right, top, bottom;
    size_t next; /* in its chain, or 0 */
    bool has_previous;
} block;

typedef struct mask {
    arena *memory;
    double height, pixels, passed;
    size_t runs;
    LIST(block) blocks; /* by column, and downward in each */
    size_t candidate;   /* the first that a new block may join */
} mask;

static void add_block(mask *walk, double left, double right, double top, double bottom) {
    APPEND(walk->memory, walk->blocks, (block){left, right, top, bottom, 0, false});
    block *before = &walk->blocks.items[walk->candidate];
    while (before->right < left || (before->right == left && before->bottom <= top))
        before++;
    if ((LAST(walk->blocks).has_previous = before->right == left && before->top < bottom))
        before++->next = walk->blocks.count - 1;
    walk->candidate = (size_t)(before - walk->blocks.items);
}

static bool add_run(mask *walk, double length) {
    double at = walk->passed, height = walk->height;
    walk->passed += length;
    if (length < 0 || length != floor(length) || walk->passed > walk->pixels)
        return false;
    for (bool is_set = walk->runs++ % 2 == 1; is_set && at < walk->passed;) {
        double top = fmod(at, height), left = (at - top) / height,
               bottom = fmin(height, top + walk->passed - at);
        double columns = top == 0 && bottom == height ? floor((walk->passed - at) / height) : 1;
        add_block(walk, left, left + columns, top, bottom);
        at += columns * (bottom - top);
    }
    return true;
}

/* As a string, each run is a signed LEB128 number of five bits to a character, counted from '0'. From the
 * fourth on it is the difference from the run two before. */
static bool add_packed_runs(mask *walk, const char *text) {
    enum {
        MORE = 0x20,
        SIGN = 0x10,
    };
    double earlier[2] = {0, 0};
    while (*text) {
        double length = 0, unit = 1;
        int digit = MORE;
        for (; digit & MORE; text++) {
            digit = *text - '0';
            if (digit < 0 || digit >= 2 * MORE || unit > 0x1p50)
                return false;
            length += (digit & (MORE - 1)) * unit;
            unit *= MORE;
        }
        length += (walk->runs > 2 ? earlier[walk->runs % 2] : 0) - (digit & SIGN ? unit : 0);
        earlier[walk->runs % 2] = length;
        if (!add_run(walk, length))
            return false;
    }
    return true;
}

/* Goes on along a level edge, or adds the two ends of a new one. */
static size_t add_edge(collide_vec *points, size_t count, const block *of, double y) {
    if (count > 0 && points[count - 1].y == y)
        count--;
    else
        points[count++] = (collide_vec){of->left, y};
    points[count++] = (collide_vec){of->right, y};
    return count;
}

static collide_spec outline_of_chain(const mask *walk, const block *first) {
    size_t length = 1, tops = 0, bottoms = 0;
    for (const block *link = first; link->next; link = &walk->blocks.items[link->next])
        length++;
    collide_vec *ring = arena_take(walk->memory, 6 * length, sizeof *ring), *lower = ring + 4 * length;
    for (const block *link = first; length-- > 0; link = &walk->blocks.items[link->next]) {
        tops = add_edge(ring, tops, link, link->top);
        bottoms = add_edge(lower, bottoms, link, link->bottom);
    }
    while (bottoms > 0)
        ring[tops++] = lower[--bottoms];
    return collide_spec_polygon(ring, tops);
}

void coco_read_mask(task *in, const cJSON *encoded, shape_list *parts) {
    const cJSON *counts = member(in, encoded, "counts");
    collide_vec size = json_point(in, member(in, encoded, "size"));
    mask walk = {in->memory, size.x, .pixels = size.x * size.y};
    bool fits =
        size.x >= 1 && size.x == floor(size.x) && walk.pixels <= COLLIDE_MAX_NUMBER &&
        (cJSON_IsArray(counts) || (cJSON_IsString(counts) && add_packed_runs(&walk, counts->valuestring)));
    FOR_EACH (run, counts)
        fits = fits && cJSON_IsNumber(run) && add_run(&walk, run->valuedouble);
    if (!fits || walk.passed != walk.pixels)
        refuse(in, counts, "must be runs that fill the mask's %g by %g pixels", size.y, size.x);
    for (size_t i = 0; i < walk.blocks.count; i++)
        if (!walk.blocks.items[i].has_previous)
            APPEND(in->memory, *parts, (shape_input){.spec = outline_of_chain(&walk, &walk.blocks.items[i])});
}
