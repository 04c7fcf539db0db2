/* `collide scene` prints what trying all pairs does, for each option alone and for random combinations, on
 * any number of threads. SEED and CASES vary the run. */
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "questions/model.h"
#include "support/rng.h"
#include "support/testing.h"
#include "usage/usage.h"

enum {
    LARGEST_SIDE = 7,
    VALUES = 3,
    MOST_WORDS = 64,
};

typedef enum feature {
    USE_WHERE,
    USE_A,
    USE_B,
    USE_PARTS,
    USE_MERGE,
    USE_ID,
    USE_KEEP,
    USE_SAME,
    USE_DIFFERENT,
    USE_ALLOW,
    USE_THRESHOLD,
    USE_BEST,
    USE_ONLY_MISS,
    USE_FAIL_ON_MISS,
    USE_COUNT,
    USE_CSV,
    FEATURE_COUNT,
} feature;

static const char *const file_names[] = {"a.jsonl", "b.jsonl", "allowed.jsonl", "out", "err"};

/* The first objects have each value of each key between them, so no test names one that is not there. */
static void fill_file(rng *random, part_file *file) {
    int wanted = rng_int(random, 3 * VALUES, rng_one_in(random, 2) ? 20 : MOST_PARTS - 2);
    int reach = rng_int(random, 8, GRID - LARGEST_SIDE);
    for (int object = 1; file->count < wanted; object++) {
        part shape = {.object = object};
        for (model_key key = 0; key < MODEL_KEYS; key++)
            shape.values[key] =
                object <= VALUES ? object - 1 : rng_int(random, MISSING, key == KEY_NAME ? 9 : VALUES - 1);
        int parts = rng_one_in(random, 4) ? rng_int(random, 2, 3) : 1;
        for (int i = 1; i <= parts; i++) {
            shape.x = rng_int(random, 0, reach);
            shape.y = rng_int(random, 0, reach);
            shape.w = rng_int(random, 1, LARGEST_SIDE);
            shape.h = rng_one_in(random, 2) ? shape.w : rng_int(random, 1, LARGEST_SIDE);
            shape.number = parts > 1 ? i : 0;
            file->parts[file->count++] = shape;
        }
    }
}

static model_key random_key(rng *random, unsigned features, feature use) {
    model_key key = (model_key)rng_int(random, 0, MODEL_KEYS - 1);
    return features >> use & 1 ? key : NO_KEY;
}

static test_list random_tests(rng *random, unsigned features, feature use) {
    test_list list = {
        .count = features >> use & 1 ? rng_int(random, 1, rng_one_in(random, 2) ? 1 : MOST_TESTS) : 0};
    for (int i = 0; i < list.count; i++)
        list.tests[i] = (value_test){(model_key)rng_int(random, KEY_LAYER, KEY_TEAM),
                                     "==!"[rng_int(random, 0, 3)], rng_int(random, 0, VALUES - 1)};
    return list;
}

static void fill_request(rng *random, unsigned features, request *asked) {
    *asked = (request){.file_count = rng_int(random, 1, 2)};
    fill_file(random, &asked->files[0]);
    fill_file(random, &asked->files[1]);
    asked->where = random_tests(random, features, USE_WHERE);
    asked->sides[0] = random_tests(random, features, USE_A);
    asked->sides[1] = random_tests(random, features, USE_B);
    asked->merge = random_key(random, features, USE_MERGE);
    asked->id = random_key(random, features, USE_ID);
    asked->keep = random_key(random, features, USE_KEEP);
    asked->same = random_key(random, features, USE_SAME);
    asked->different = random_key(random, features, USE_DIFFERENT);
    asked->threshold = features >> USE_THRESHOLD & 1 ? (threshold)rng_int(random, STRICT, WITHIN) : PLAIN;
    asked->limit = rng_int(random, 0, 4);
    asked->only_miss = features >> USE_ONLY_MISS & 1;
    if (features >> USE_BEST & 1)
        asked->best = asked->only_miss ? BY_DISTANCE : (ranking)rng_int(random, BY_IOU, BY_DISTANCE);
    asked->parts = features >> USE_PARTS & 1;
    asked->fail_on_miss = features >> USE_FAIL_ON_MISS & 1;
    asked->count = features >> USE_COUNT & 1;
    asked->csv = features >> USE_CSV & 1;
    asked->prints_area = rng_one_in(random, 2);
    asked->allowed_count = features >> USE_ALLOW & 1 ? MOST_ALLOWED : 0;
    for (int i = 0; i < asked->allowed_count; i++)
        for (int side = 0; side < 2; side++)
            asked->allowed[i][side] = rng_int(random, 1, 12);
}

static FILE *must_open(const char *name, const char *mode) {
    FILE *file = fopen(name, mode);
    assert_non_null(file);
    return file;
}

static void write_part(FILE *file, const part *shape) {
    fprintf(file, "{\"type\":\"rect\",\"x\":%d,\"y\":%d,\"w\":%d,\"h\":%d,\"id\":\"o%d\"", shape->x, shape->y,
            shape->w, shape->h, shape->object);
    if (shape->number)
        fprintf(file, ",\"part\":%d", shape->number);
    for (model_key key = 0; key < MODEL_KEYS; key++)
        if (shape->values[key] != MISSING)
            fprintf(file, ",\"%s\":\"v%d\"", key_names[key], shape->values[key]);
    fputs("}\n", file);
}

static void write_files(const request *asked) {
    for (int side = 0; side < 2; side++) {
        FILE *file = must_open(file_names[side], "w");
        for (int i = 0; i < asked->files[side].count; i++)
            write_part(file, &asked->files[side].parts[i]);
        fclose(file);
    }
    FILE *file = must_open("allowed.jsonl", "w");
    for (int i = 0; i < asked->allowed_count; i++)
        fprintf(file, "{\"a\":\"o%d\",\"b\":\"o%d\"}\n", asked->allowed[i][0], asked->allowed[i][1]);
    fclose(file);
}

static void spell_tests(buffer *line, const char *option, const test_list *list) {
    for (const value_test *test = list->tests; test < list->tests + list->count; test++) {
        buffer_printf(line, " %s %s", option, key_names[test->key]);
        if (test->kind)
            buffer_printf(line, "%sv%d", test->kind == '!' ? "!=" : "=", test->value);
    }
}

static void spell_key(buffer *line, const char *option, model_key key) {
    if (key != NO_KEY)
        buffer_printf(line, " %s %s", option, key_names[key]);
}

static void spell_flag(buffer *line, const char *words, bool is_given) {
    if (is_given)
        buffer_printf(line, " %s", words);
}

static void spell_command(buffer *line, const request *asked, int threads) {
    static const char *const thresholds[] = {"",          " -s", " --inside", " --min-area ", " --min-iou 0.",
                                             " --within "};
    static const char *const rankings[] = {"", " --best iou", " --best area", " --best depth",
                                           " --best distance"};
    buffer_printf(line, "collide scene a.jsonl --threads %d -f %s%s%s", threads,
                  asked->prints_area ? "area" : "none", rankings[asked->best], thresholds[asked->threshold]);
    if (asked->threshold >= MIN_AREA)
        buffer_printf(line, "%d", asked->limit);
    spell_flag(line, "b.jsonl", asked->file_count == 2);
    spell_tests(line, "--where", &asked->where);
    spell_tests(line, "-a", &asked->sides[0]);
    spell_tests(line, "-b", &asked->sides[1]);
    spell_key(line, "--merge", asked->merge);
    spell_key(line, "--id", asked->id);
    spell_key(line, "--keep", asked->keep);
    spell_key(line, "--same", asked->same);
    spell_key(line, "--different", asked->different);
    spell_flag(line, "--allow allowed.jsonl", asked->allowed_count > 0);
    spell_flag(line, "--parts", asked->parts);
    spell_flag(line, "--only miss", asked->only_miss);
    spell_flag(line, "--fail-on-miss", asked->fail_on_miss);
    spell_flag(line, "-c", asked->count);
    spell_flag(line, "--csv", asked->csv);
}

/* In a child, as the tool may exit, and keeps a little state for each run. */
static int run_tool(char *line) {
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        char *words[MOST_WORDS + 1] = {0};
        int count = 0;
        for (char *next = strtok(line, " "); next && count < MOST_WORDS; next = strtok(NULL, " "))
            words[count++] = next;
        dup2(fileno(must_open("out", "w")), STDOUT_FILENO);
        dup2(fileno(must_open("err", "w")), STDERR_FILENO);
        _exit((int)run_command_line(count, words));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void read_all(FILE *file, buffer *text) {
    rewind(file);
    for (int c = 0; (c = fgetc(file)) != EOF;)
        buffer_add_char(text, (char)c);
    fclose(file);
}

/* Returns the length of the output. */
static size_t compare_one(rng *random, unsigned features, uint64_t index) {
    static request asked;
    fill_request(random, features, &asked);
    write_files(&asked);
    buffer line = {0}, expected = {0}, actual = {0}, messages = {0};
    spell_command(&line, &asked, rng_int(random, 1, 3));
    buffer_text(&line);
    int status = run_tool(line.bytes);
    FILE *model = tmpfile();
    assert_non_null(model);
    int expected_status = model_answer(&asked, model);
    read_all(model, &expected);
    read_all(must_open("out", "r"), &actual);
    read_all(must_open("err", "r"), &messages);
    if (status != expected_status || strcmp(buffer_text(&expected), buffer_text(&actual)) != 0) {
        fprintf(stderr, "%s\nexpected status %d and\n%s\ngot %d and\n%s%s", line.bytes, expected_status,
                buffer_text(&expected), status, buffer_text(&actual), buffer_text(&messages));
        fail_msg("case %llu differs", (unsigned long long)index);
    }
    size_t length = actual.length;
    buffer_free(&line);
    buffer_free(&expected);
    buffer_free(&actual);
    buffer_free(&messages);
    return length;
}

static void each_option_alone(void **state) {
    (void)state;
    for (feature use = 0; use < FEATURE_COUNT; use++) {
        size_t printed = 0;
        for (uint64_t index = 0; index < (use == USE_THRESHOLD || use == USE_BEST ? 30U : 8U); index++) {
            rng random = rng_for_case(number_from_environment("SEED", 1) + 1000U * (uint64_t)use, index);
            printed += compare_one(&random, 1U << use, index);
        }
        assert_true(printed > 0);
    }
}

static void random_combinations(void **state) {
    (void)state;
    uint64_t cases = number_from_environment("CASES", 400), with_lines = 0;
    for (uint64_t index = 0; index < cases; index++) {
        rng random = rng_for_case(number_from_environment("SEED", 2), index);
        unsigned features = 0;
        for (feature use = 0; use < FEATURE_COUNT; use++)
            features |= (unsigned)rng_one_in(&random, use == USE_THRESHOLD || use == USE_BEST ? 2 : 4) << use;
        with_lines += compare_one(&random, features, index) > 40;
    }
    assert_true(with_lines >= cases / 4);
}

static char folder[] = "/tmp/collide-questions-XXXXXX";

static int enter_folder(void **state) {
    (void)state;
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int remove_folder(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(file_names); i++)
        remove(file_names[i]);
    return rmdir(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_option_alone),
        cmocka_unit_test(random_combinations),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder) != 0;
}
