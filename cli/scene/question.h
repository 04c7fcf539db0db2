/* A question about two sets of shapes, or about one, which are held in memory: loaded, brought into one
 * space, and indexed. The values of their keys are numbered, so that two shapes compare in one step. */
#ifndef CLI_SCENE_QUESTION_H
#define CLI_SCENE_QUESTION_H

#include "output/output.h"
#include "picture/picture.h"
#include "scene/loader.h"

#define NO_CHARACTER "with --up it is a character, which cannot spin or be a ray or a line"

/* The pairs that --allow skips, and the misses, which lack an a or a b, by their names. */
typedef struct allow_list {
    bool any_order; /* within one set, a and b may have changed places */
    dictionary lines;
} allow_list;

const allow_list *allow_list_read(task *in, bool is_one_set);

typedef struct set_member {
    ident name;
    uint32_t position, object, tile_layer; /* as in `scene_item` */
    uint32_t world;                        /* counted from 1; 0 if it declares none */
    uint32_t line;
    bool is_layer, is_marked, moves;
    uint8_t need; /* a plane_need */
} set_member;

typedef struct shape_set {
    const char *file; /* or NULL */
    size_t count;
    collide_shape **shapes;
    set_member *members;
    uint32_t *values; /* for each member, one for each of the question's columns */
    bool has_worlds;
    size_t worldless; /* how many members declare no world, if any shape does */
    uint32_t *groups; /* the library's, or NULL */
    collide_scene *index;
    size_t *drawn; /* each member's number in the picture */
} shape_set;

/* Keys that are read for the question's own use. */
typedef enum own_column {
    COLUMN_NAME, /* the first two with --svg, and all with --match */
    COLUMN_LAYER,
    COLUMN_SCORE, /* under three names */
    COLUMN_CROWD = COLUMN_SCORE + 3,
    COLUMN_CATEGORY,
    COLUMN_LIKE_CATEGORY, /* from here on, what other programs call a category or an image */
    COLUMN_LIKE_IMAGE = COLUMN_LIKE_CATEGORY + 5,
    COLUMN_COUNT = COLUMN_LIKE_IMAGE + 5,
} own_column;

typedef struct question {
    loader load; /* first, so that its functions can find the rest */
    task *in;
    options given;             /* the task's from the start; once it is settled, those of its space */
    const allow_list *allowed; /* or NULL */
    shape_set sets[2], *a, *b; /* the same set, unless two were given or picked */
    bool has_answers;
    struct reach_run *reach; /* for `reach` to use */

    text_list columns; /* the keys of --same, and from these three on those of the others */
    size_t different, kept, own;
    dictionary values, worlds; /* the first value is a missing one, and null */
    size_t first_panel;
    bool by_object, by_tile_layer, by_world; /* what keeps shapes apart in the index */
    bool has_filter;                         /* and question_skips does so too */
} question;

/* It lives in the task's arena, and points into itself. */
void question_start(question *asked, task *in, selection *choice, layer_form form);

/* The loader's `take`. */
void question_take(loader *load, task *in, scene_item *items);

/* Once all is loaded: suits the options to the space, indexes a, and draws the sets. Refuses if there can be
 * no answer. */
void question_settle(question *asked);

void question_index(const question *asked, shape_set *set);

/* The search of the index of a for one b, without its functions. `teams` is room for the longest row. */
collide_search question_search(const question *asked, size_t b, uint32_t *teams);

/* Adds a shape to the picture, in the panel of its world. */
size_t question_draw(const question *asked, pictured shape, const char *layer, uint32_t world);

/* The number of a world; 0 for none, and one beyond all others if the question has no such world. */
uint32_t question_world(const question *asked, const space *where);

/* What a picture's legend calls the shapes of an operand; `role` if it is a pipe. */
const char *operand_title(const char *operand, const char *role);

/* "shape NAME: ", to start a message. */
const char *member_subject(arena *memory, const shape_set *set, size_t index);

static inline place member_place(const shape_set *set, size_t index) {
    return (place){set->file, set->members[index].line};
}

static inline uint32_t *question_values(const question *asked, const shape_set *set, size_t index) {
    return set->values + index * asked->columns.count;
}

/* One of those of a member's columns. */
ident question_value(const question *asked, const shape_set *set, size_t index, size_t column);

/* Of a detection, with --match. */
ident question_score(const question *asked, size_t b);

static inline ident member_name(arena *memory, const shape_set *set, size_t index) {
    return index == COLLIDE_NO_SHAPE
               ? (ident){0}
               : id_or_position(memory, set->members[index].name, set->members[index].position);
}

/* Prints the hits, sorted by a and then by b. Needs the index of b too. */
void answer_all_pairs(question *asked);

/* Counts each b as a hit or a miss, and prints what --best, --only and --fail-on-miss ask for. */
void answer_each_b(question *asked);

/* --match: a line for each b, and then for each a that is left over. */
void answer_matches(question *asked);

/* Whether a pair is not to be tested after all; without an a or a b, whether --allow excuses the miss. */
bool question_skips(const question *asked, size_t a, size_t b);

/* The row of a pair, either of which may be COLLIDE_NO_SHAPE. */
void question_name(const question *asked, arena *memory, row *line, size_t a, size_t b);

/* Counts an answer whose verdict stands in `result`, prints and draws it if it is shown, and frees it. With
 * `measures`, it first gets its fields. Without an a or a b, the other is a shape that has no hit. */
void question_show(const question *asked, task *in, size_t a, size_t b, collide_result *result,
                   bool measures);

/* Reports a pair that has no answer. */
void question_refuse(const question *asked, task *in, size_t a, size_t b, collide_status status);

/* Casts a mover into a. Free the result. */
collide_hit question_cast(const question *asked, task *in, const shape_input *input, collide_shape *mover,
                          collide_search search);

#endif
