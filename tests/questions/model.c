#include "questions/model.h"

#include <math.h>
#include <string.h>

#include "support/testing.h"

const char *const key_names[MODEL_KEYS] = {"layer", "team", "name"};

typedef struct body {
    char name[NAME_SIZE];
    int identity; /* its object, or below 0 for the value that it is merged by */
    int values[MODEL_KEYS];
    int part_count;
    const part *parts[MOST_PARTS];
    uint32_t rows[GRID + 1];
} body;

typedef struct body_set {
    int count;
    body bodies[MOST_PARTS];
} body_set;

typedef struct verdict {
    const body *a; /* or NULL */
    bool hit;
    collide_relation relation;
    int area;
    double iou, distance;
} verdict;

static bool passes_all(const test_list *list, const part *shape) {
    for (const value_test *test = list->tests; test < list->tests + list->count; test++) {
        int value = shape->values[test->key];
        bool passes = test->kind == '!' ? value != test->value : !test->kind && value != MISSING;
        for (const value_test *other = list->tests; other < list->tests + list->count; other++)
            passes |=
                test->kind == '=' && other->kind == '=' && other->key == test->key && other->value == value;
        if (!passes)
            return false;
    }
    return true;
}

static int value_of(const int *values, model_key key) {
    return key == NO_KEY ? MISSING : values[key];
}

static bool is_reduced(const request *asked) {
    return asked->only_miss || asked->best != BY_NOTHING;
}

static body *body_for(const request *asked, body_set *set, const part *shape) {
    int merged = value_of(shape->values, asked->merge),
        identity = merged == MISSING ? shape->object : -1 - merged;
    for (int i = 0; i < set->count && (!asked->parts || merged != MISSING); i++)
        if (set->bodies[i].identity == identity)
            return &set->bodies[i];
    body *added = &set->bodies[set->count++];
    *added = (body){.identity = identity};
    memcpy(added->values, shape->values, sizeof added->values);
    int named = merged == MISSING ? value_of(shape->values, asked->id) : merged;
    snprintf(added->name, NAME_SIZE, "%c%d", named == MISSING ? 'o' : 'v',
             named == MISSING ? shape->object : named);
    return added;
}

/* Leaves out the unions that would lose a key which the search compares, and says whether there were any. */
static bool drop_mixed(const request *asked, body_set *set) {
    int count = 0, before = set->count;
    for (const body *whole = set->bodies; whole < set->bodies + before; whole++) {
        bool is_mixed = false;
        for (int i = 1; i < whole->part_count; i++) {
            const int *first = whole->parts[0]->values, *other = whole->parts[i]->values;
            is_mixed |= value_of(first, asked->same) != value_of(other, asked->same) ||
                        value_of(first, asked->different) != value_of(other, asked->different);
        }
        if (!is_mixed)
            set->bodies[count++] = *whole;
    }
    set->count = count;
    return count < before;
}

static void gather(const request *asked, int side, body_set *set) {
    const part_file *file = &asked->files[side < asked->file_count ? side : 0];
    set->count = 0;
    for (const part *shape = file->parts; shape < file->parts + file->count; shape++) {
        if (!passes_all(&asked->where, shape) || !passes_all(&asked->sides[side], shape))
            continue;
        body *whole = body_for(asked, set, shape);
        whole->parts[whole->part_count++] = shape;
        for (int y = shape->y; y < shape->y + shape->h; y++)
            whole->rows[y] |= ((1U << shape->w) - 1) << shape->x;
        for (model_key key = 0; key < MODEL_KEYS; key++)
            whole->values[key] = whole->values[key] == shape->values[key] ? shape->values[key] : MISSING;
    }
}

static bool has_two_sets(const request *asked) {
    return asked->file_count == 2 || asked->sides[0].count > 0 || asked->sides[1].count > 0;
}

static bool names_object(const body *shape, int object) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "o%d", object);
    return strcmp(name, shape->name) == 0;
}

/* Unions of one name are one object only if they share a part. */
static bool is_one_object(const body *a, const body *b) {
    bool shares_part = false;
    for (int i = 0; i < a->part_count; i++)
        for (int j = 0; j < b->part_count; j++)
            shares_part |= a->parts[i] == b->parts[j];
    return a->identity == b->identity && (a->identity >= 0 || shares_part);
}

static bool may_meet(const request *asked, const body *a, const body *b) {
    bool any_order = !has_two_sets(asked) && asked->threshold != INSIDE;
    for (int i = 0; i < asked->allowed_count; i++)
        for (int first = 0; first <= any_order; first++)
            if (names_object(a, asked->allowed[i][first]) && names_object(b, asked->allowed[i][1 - first]))
                return false;
    return (asked->file_count == 2 || !is_one_object(a, b)) &&
           value_of(a->values, asked->same) == value_of(b->values, asked->same) &&
           (asked->different == NO_KEY || a->values[asked->different] != b->values[asked->different]);
}

static double gap_between(const part *a, const part *b) {
    double x = fmax(fmax(a->x - b->x - b->w, b->x - a->x - a->w), 0);
    double y = fmax(fmax(a->y - b->y - b->h, b->y - a->y - a->h), 0);
    return sqrt(x * x + y * y);
}

static verdict judge(const request *asked, const body *a, const body *b) {
    verdict found = {.a = a, .distance = INFINITY};
    int either = 0, outside = 0;
    for (int y = 0; y < GRID; y++) {
        found.area += __builtin_popcount(a->rows[y] & b->rows[y]);
        either += __builtin_popcount(a->rows[y] | b->rows[y]);
        outside += __builtin_popcount(~a->rows[y] & b->rows[y]);
    }
    for (int i = 0; i < a->part_count; i++)
        for (int j = 0; j < b->part_count; j++)
            found.distance = fmin(found.distance, gap_between(a->parts[i], b->parts[j]));
    found.iou = (double)found.area / either;
    found.relation = found.area > 0 ? COLLIDE_OVERLAP : found.distance == 0 ? COLLIDE_TOUCH : COLLIDE_APART;
    const bool hits[] = {[PLAIN] = found.distance == 0,
                         [STRICT] = found.area > 0,
                         [INSIDE] = outside == 0,
                         [MIN_AREA] = found.area > asked->limit,
                         [MIN_IOU] = 10 * found.area > asked->limit * either,
                         [WITHIN] = found.distance <= asked->limit};
    found.hit = hits[asked->threshold];
    return found;
}

static collide_shape *build(const body *whole) {
    collide_shape *parts[MOST_PARTS] = {0}, *shape = NULL;
    for (int i = 0; i < whole->part_count; i++) {
        const part *rect = whole->parts[i];
        collide_spec spec = collide_spec_rect(rect->x, rect->y, rect->w, rect->h);
        assert_int_equal(collide_shape_new(&spec, &parts[i], NULL), COLLIDE_OK);
    }
    assert_int_equal(collide_shape_new_union(NULL, parts, (size_t)whole->part_count, &shape, NULL),
                     COLLIDE_OK);
    for (int i = 0; i < whole->part_count; i++)
        collide_shape_free(parts[i]);
    return shape;
}

static double depth_of(const body *a, const body *b) {
    collide_shape *first = build(a), *second = build(b);
    collide_result result;
    assert_int_equal(collide_test(first, second, &(collide_query){.fields = COLLIDE_FIELD_DEPTH}, &result),
                     COLLIDE_OK);
    collide_shape_free(first);
    collide_shape_free(second);
    return result.relation == COLLIDE_OVERLAP ? result.depth : 0;
}

/* Larger is better. Unequal scores differ by far more than rounding. */
static double score_of(const request *asked, const verdict *found, const body *b) {
    if (asked->best == BY_DISTANCE)
        return -found->distance + (found->hit ? 1e-6 : 0);
    if (asked->best == BY_DEPTH)
        return depth_of(found->a, b);
    return asked->best == BY_IOU ? found->iou : found->area;
}

static verdict best_for(const request *asked, const body_set *a, const body *b) {
    verdict best = {0};
    collide_relation closest = COLLIDE_APART;
    double most = -INFINITY;
    for (const body *other = a->bodies; other < a->bodies + a->count; other++) {
        if (!may_meet(asked, other, b))
            continue;
        verdict found = judge(asked, other, b);
        closest = found.relation > closest ? found.relation : closest;
        if (!found.hit && (asked->best != BY_DISTANCE || asked->threshold == WITHIN))
            continue;
        double score = score_of(asked, &found, b);
        if (score > most + 1e-9) {
            most = score;
            best = found;
        }
    }
    best.relation = best.a ? best.relation : closest;
    return best;
}

static void print_cell(const request *asked, FILE *out, const char *prefix, const char *key,
                       const char *text) {
    if (asked->csv)
        fprintf(out, ",%s", text ? text : "");
    else if (text)
        fprintf(out, " %s%s=%s", prefix, key, text);
}

static void print_line(const request *asked, FILE *out, const verdict *found, const body *b) {
    static const char *const relations[] = {"apart", "touch", "overlap"};
    if (asked->count)
        return;
    fputs(asked->csv ? (found->hit ? "true," : "false,") : (found->hit ? "hit " : "miss "), out);
    fputs(relations[found->relation], out);
    print_cell(asked, out, "", "a", found->a ? found->a->name : NULL);
    print_cell(asked, out, "", "b", b->name);
    char text[NAME_SIZE];
    for (int side = 0; side < 2 && asked->keep != NO_KEY; side++) {
        const body *shape = side ? b : found->a;
        int value = shape ? shape->values[asked->keep] : MISSING;
        snprintf(text, sizeof text, "v%d", value);
        print_cell(asked, out, side ? "b_" : "a_", key_names[asked->keep], value == MISSING ? NULL : text);
    }
    snprintf(text, sizeof text, "%d", found->area);
    if (asked->prints_area)
        print_cell(asked, out, "", "area", found->a ? text : NULL);
    fputc('\n', out);
}

static void print_header(const request *asked, FILE *out) {
    fputs("hit,relation,a,b", out);
    if (asked->keep != NO_KEY)
        fprintf(out, ",a_%s,b_%s", key_names[asked->keep], key_names[asked->keep]);
    fputs(asked->prints_area ? ",area\n" : "\n", out);
}

static int print_all_pairs(const request *asked, const body_set *a, const body_set *b, FILE *out) {
    bool both_orders = has_two_sets(asked) || asked->threshold == INSIDE;
    int hits = 0;
    for (int i = 0; i < a->count; i++) {
        for (int j = both_orders ? 0 : i + 1; j < b->count; j++) {
            verdict found = judge(asked, &a->bodies[i], &b->bodies[j]);
            if (found.hit && may_meet(asked, &a->bodies[i], &b->bodies[j])) {
                hits++;
                print_line(asked, out, &found, &b->bodies[j]);
            }
        }
    }
    return hits;
}

int model_answer(const request *asked, FILE *out) {
    static body_set a, b;
    gather(asked, 0, &a);
    gather(asked, 1, &b);
    bool has_errors = drop_mixed(asked, &a);
    has_errors |= drop_mixed(asked, &b);
    if (has_errors && (a.count == 0 || b.count == 0))
        return 2;
    if (asked->csv && !asked->count)
        print_header(asked, out);
    int hits = is_reduced(asked) ? 0 : print_all_pairs(asked, &a, &b, out), misses = 0;
    for (const body *shape = b.bodies; shape < b.bodies + b.count; shape++) {
        verdict found = best_for(asked, &a, shape);
        hits += found.hit && is_reduced(asked);
        misses += !found.hit;
        found.a = asked->best == BY_NOTHING ? NULL : found.a;
        if (asked->only_miss ? !found.hit : found.a || (asked->fail_on_miss && !found.hit))
            print_line(asked, out, &found, shape);
    }
    if (asked->count)
        fprintf(out, "%d\n", asked->only_miss ? misses : hits);
    return has_errors ? 2 : asked->fail_on_miss ? misses > 0 : hits == 0;
}
