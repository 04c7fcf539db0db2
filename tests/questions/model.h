/* What `collide scene` must print, worked out by trying all pairs. The shapes are rects on a small grid, so a
 * set of cells gives each relation and area exactly, without the library; only a depth is asked of it. */
#ifndef QUESTIONS_MODEL_H
#define QUESTIONS_MODEL_H

#include <stdbool.h>
#include <stdio.h>

enum {
    GRID = 28,
    MOST_PARTS = 90,
    MOST_TESTS = 3,
    MOST_ALLOWED = 40,
    NAME_SIZE = 16,
    MISSING = -1,
};

typedef enum model_key {
    KEY_LAYER,
    KEY_TEAM,
    KEY_NAME,
    MODEL_KEYS,
    NO_KEY = MODEL_KEYS,
} model_key;

extern const char *const key_names[MODEL_KEYS];

/* An object is called o1, o2..., and a value v0, v1... */
typedef struct part {
    int x, y, w, h;
    int object, number; /* the number is 0 if it is the only part */
    int values[MODEL_KEYS];
} part;

typedef struct part_file {
    int count;
    part parts[MOST_PARTS];
} part_file;

typedef struct value_test {
    model_key key;
    char kind; /* '=', '!' for !=, or 0 for the key alone */
    int value;
} value_test;

typedef struct test_list {
    int count;
    value_test tests[MOST_TESTS];
} test_list;

typedef enum threshold {
    PLAIN,
    STRICT,
    INSIDE,
    MIN_AREA,
    MIN_IOU,
    WITHIN,
} threshold;

typedef enum ranking {
    BY_NOTHING,
    BY_IOU,
    BY_AREA,
    BY_DEPTH,
    BY_DISTANCE,
} ranking;

typedef struct request {
    int file_count;
    part_file files[2];
    test_list where, sides[2];
    model_key merge, id, keep, same, different;
    threshold threshold;
    int limit; /* of MIN_AREA and WITHIN, and in tenths of MIN_IOU */
    ranking best;
    bool parts, only_miss, fail_on_miss, count, csv, prints_area;
    int allowed_count;
    int allowed[MOST_ALLOWED][2]; /* objects */
} request;

/* Writes the standard output, and returns the exit status. */
int model_answer(const request *asked, FILE *out);

#endif
