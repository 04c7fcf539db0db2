/* A question about two sets of shapes, or about one, which are held in memory: loaded, brought into one
 * space, and indexed. The values of their keys are numbered, so that two shapes compare in one step. */
#ifndef CLI_SCENE_QUESTION_H
#define CLI_SCENE_QUESTION_H

#include "base/numbering.h"
#include "run/options.h"
#include "run/row.h"
#include "scene/loader.h"

/* The pairs that --allow skips, and the misses, which lack an a or a b, by their names. Free its `lines`. */
typedef struct allow_list {
    bool any_order; /* within one set, a and b may have changed places */
    numbering lines;
} allow_list;

allow_list allow_list_read(const options *given, bool is_one_set, report *log);

typedef struct set_member {
    ident name;
    uint32_t position, object, tile_layer; /* as in `scene_item` */
    uint32_t world;                        /* counted from 1; 0 if it declares none */
    bool is_layer, is_marked, moves, grows;
    bool is_borrowed; /* the other set frees its shape */
} set_member;

typedef struct shape_set {
    size_t count;
    collide_shape **shapes;
    set_member *members;
    uint32_t *values; /* for each member, one for each of the question's columns */
    size_t worldless; /* how many members declare no world, if any shape does */
    uint32_t *groups; /* the library's, or NULL */
    collide_scene *index;
    size_t *drawn; /* each member's number in the picture */
} shape_set;

/* Keys that are read for the question's own use. */
typedef enum own_column {
    COLUMN_SCORE, /* the first three with --match */
    COLUMN_CATEGORY,
    COLUMN_CROWD,
    COLUMN_NAME,
    COLUMN_LAYER,
} own_column;

typedef struct question {
    options given; /* once it is settled, those of its space */
    selection *choice;
    canvas *picture;           /* or NULL */
    const allow_list *allowed; /* or NULL */
    shape_set sets[2], *a, *b; /* the same set, unless two were given or picked */
    space where;
    size_t errors;             /* of the shapes that settling has left out */
    bool is_refused, is_scene; /* as in `loading` */

    text_list columns; /* the keys of --same, and from these three on those of the others */
    size_t different, kept, own;
    numbering value_numbers, world_numbers;
    ident *values;       /* by number; 0 is a missing value, and null */
    const char **worlds; /* by number, less 1 */
    size_t first_panel;
    bool by_object, by_tile_layer, by_world; /* what keeps shapes apart in the index */
    bool has_filter;                         /* and question_skips does so too */
    buffer spelling, scratch;
    arena memory;
} question;

/* It points into itself from then on. */
void question_start(question *asked, const options *given, selection *choice, canvas *picture);

/* For load_operands and load_list, to fill the sets of these sides. Then hand it to question_loaded. */
loading question_loading(question *asked, unsigned sides, layer_form form);
void question_loaded(question *asked, const loading *load);

/* Both of those for an operand. Returns the number of errors. */
size_t question_load(question *asked, const char *operand, unsigned sides, layer_form form);

/* Once all is loaded: suits the options to the space, indexes a, and draws the sets. False, with an error in
 * `log`, if there can be no answer. */
bool question_settle(question *asked, report *log);

void question_index(const question *asked, shape_set *set);

/* The search of the index of a for one b, without its functions. `teams` is room for the longest row. */
collide_search question_search(const question *asked, size_t b, uint32_t *teams);

/* Adds a shape to the picture, in the panel of its world. */
size_t question_draw(const question *asked, pictured shape, const char *layer, uint32_t world);

/* The number of a world; 0 for none, and one beyond all others if the question has no such world. */
uint32_t question_world(const question *asked, const space *where);

/* What a picture's legend calls the shapes of an operand; `role` if it is a pipe. */
const char *operand_title(const char *operand, const char *role);

/* "shape NAME: cause" */
void report_member(const question *asked, const shape_set *set, size_t index, const char *cause, report *log);

void question_free(question *asked);

static inline uint32_t *question_values(const question *asked, const shape_set *set, size_t index) {
    return set->values + index * asked->columns.count;
}

static inline ident question_own_value(const question *asked, const shape_set *set, size_t index,
                                       own_column column) {
    return asked->values[question_values(asked, set, index)[asked->own + column]];
}

static inline ident member_name(const shape_set *set, size_t index, position_text *spelt) {
    return index == COLLIDE_NO_SHAPE
               ? (ident){0}
               : id_or_position(set->members[index].name, set->members[index].position, spelt);
}

/* Prints the hits, sorted by a and then by b. Needs the index of b too. */
tally answer_all_pairs(const question *asked);

/* Counts each b as a hit or a miss, and prints what --best, --only and --fail-on-miss ask for. */
tally answer_each_b(const question *asked);

/* --match: a line for each b, and then for each a that is left over. */
tally answer_matches(const question *asked);

/* Whether a pair is not to be tested after all; without an a or a b, whether --allow excuses the miss. */
bool question_skips(const question *asked, size_t a, size_t b, buffer *scratch);

/* Prints and draws an answer whose verdict stands in `result`, and frees it. With `measures`, it first gets
 * its fields, and is false if that fails. Without an a or a b, the other is a shape that has no hit. */
bool question_show(const question *asked, size_t a, size_t b, collide_result *result, bool measures,
                   piece *p);

/* Reports a pair that has no answer. */
void question_refuse(const question *asked, size_t a, size_t b, collide_status status, piece *p);

/* Casts a mover into a. Free the result unless this fails. */
bool question_cast(const question *asked, const shape_input *input, const collide_shape *mover,
                   collide_search search, collide_hit *first, problem *why);

/* Fills in one side of a row, 0 for a or 1 for b; COLLIDE_NO_SHAPE leaves it as it is. */
void question_name(const question *asked, row *line, size_t side, size_t index);

#endif
