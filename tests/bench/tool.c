/* The command-line tool, beside other programs and beside itself. */
#include "bench/process.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cJSON.h>

enum {
    MILLION = 1000000,
    TENTH = MILLION / 10,
    ROUNDS = 3,
    BRIEF_ROUNDS = 10, /* a short run is more often all noise */
    LINE_SIZE = 512
};

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file)
        give_up("cannot open %s", path);
    return file;
}

static void close_file(FILE *file) {
    if (ferror(file) || fclose(file) != 0)
        give_up("cannot read or write a work file");
}

static void write_rect(FILE *file, int format, collide_rect rect) {
    fprintf(file,
            format == JSON_LINES ? "{\"type\":\"rect\",\"x\":%.2f,\"y\":%.2f,\"w\":%.2f,\"h\":%.2f}"
            : format == CSV_ROWS ? "%.2f,%.2f,%.2f,%.2f"
                                 : "rect:%.2f,%.2f,%.2f,%.2f",
            rect.x, rect.y, rect.w, rect.h);
}

static collide_rect random_rect(rng *random, collide_vec corner) {
    collide_vec size = random_near(random, (collide_vec){50, 50}, 40);
    return (collide_rect){corner.x, corner.y, size.x, size.y};
}

/* The same pairs in any format. About half of them hit. */
static void write_pairs(const char *path, int format, size_t count) {
    rng random = rng_for_variant(0);
    FILE *file = open_file(path, "w");
    const char *gap = format == CSV_ROWS ? "," : " ";
    fputs(format == CSV_ROWS ? "id,a.x,a.y,a.w,a.h,b.x,b.y,b.w,b.h\n" : "", file);
    for (size_t id = 1; id <= count; id++) {
        collide_vec corner = random_near(&random, (collide_vec){500, 500}, 400);
        fprintf(file, format == JSON_LINES ? "{\"id\":%zu%s" : "%zu%s", id,
                format == JSON_LINES ? ",\"a\":" : gap);
        write_rect(file, format, random_rect(&random, corner));
        fputs(format == JSON_LINES ? ",\"b\":" : gap, file);
        write_rect(file, format, random_rect(&random, random_near(&random, corner, 69)));
        fputs(format == JSON_LINES ? "}\n" : "\n", file);
    }
    close_file(file);
}

static void write_scene(const char *path, size_t count) {
    rng random = rng_for_variant(UNIFORM);
    collide_rect *rects = random_boxes(&random, UNIFORM, count);
    FILE *file = open_file(path, "w");
    for (size_t i = 0; i < count; i++) {
        write_rect(file, JSON_LINES, rects[i]);
        fputc('\n', file);
    }
    close_file(file);
    free(rects);
}

/* Whether all that the rival says is in our answer too. An id may be a number on one side only. */
static bool says_the_same(const cJSON *ours, const cJSON *theirs) {
    if (!ours || !theirs)
        return false;
    if (cJSON_IsNumber(theirs)) {
        double value = cJSON_IsString(ours) ? strtod(ours->valuestring, NULL) : cJSON_GetNumberValue(ours);
        return fabs(value - theirs->valuedouble) < 1e-9;
    }
    if (!theirs->child)
        return cJSON_Compare(ours, theirs, true);
    int index = 0;
    for (const cJSON *item = theirs->child; item; item = item->next, index++) {
        const cJSON *twin = item->string ? cJSON_GetObjectItemCaseSensitive(ours, item->string)
                                         : cJSON_GetArrayItem(ours, index);
        if (!says_the_same(twin, item))
            return false;
    }
    return true;
}

static void check_answers(const program commands[2]) {
    program_run(&commands[0], "ours.jsonl");
    program_run(&commands[1], "theirs.jsonl");
    FILE *ours = open_file("ours.jsonl", "r"), *theirs = open_file("theirs.jsonl", "r");
    for (size_t line = 1; line <= commands[0].items; line++) {
        char our_text[LINE_SIZE], their_text[LINE_SIZE];
        if (!fgets(our_text, LINE_SIZE, ours) || !fgets(their_text, LINE_SIZE, theirs))
            give_up("%s: an output ends before line %zu", commands[1].name, line);
        cJSON *our_answer = cJSON_Parse(our_text), *their_answer = cJSON_Parse(their_text);
        if (!says_the_same(our_answer, their_answer))
            give_up("%s differs on line %zu:\n%s%s", commands[1].name, line, our_text, their_text);
        cJSON_Delete(our_answer);
        cJSON_Delete(their_answer);
    }
    close_file(ours);
    close_file(theirs);
}

static program batch(const char *name, const char *threads, const char *path, size_t items) {
    return (program){name, {setting("COLLIDE"), "batch", "--json", "--threads", threads, path}, items};
}

static void race_on_pairs(const row *self, program ours, program rival, clock_kind clock, int rounds) {
    const program commands[] = {ours, rival};
    write_pairs("pairs.jsonl", JSON_LINES, ours.items);
    check_answers(commands);
    report_speedup(self, programs_race(commands, clock, rounds));
}

void run_batch(const row *self) {
    static const char *const PATHS[] = {
        [JSON_LINES] = "pairs.jsonl", [TEXT_LINES] = "pairs.txt", [CSV_ROWS] = "pairs.csv"};
    const char *path = PATHS[self->variant];
    if (self->variant != JSON_LINES)
        write_pairs(path, self->variant, TENTH);
    program loop = {"cJSON loop", {setting("PLAIN_LOOP"), "pairs.jsonl"}, TENTH};
    race_on_pairs(self, batch("collide", "1", path, TENTH), loop, CPU_TIME, BRIEF_ROUNDS);
}

void run_threads(const row *self) {
    race_on_pairs(self, batch("two threads", "2", "pairs.jsonl", MILLION / 2),
                  batch("one thread", "1", "pairs.jsonl", MILLION / 2), WALL_TIME, ROUNDS);
}

void run_jq(const row *self) {
    program jq = {"jq", {"jq", "-c", "-f", setting("JQ_SCRIPT"), "pairs.jsonl"}, TENTH};
    race_on_pairs(self, batch("collide", "1", "pairs.jsonl", TENTH), jq, CPU_TIME, ROUNDS);
}

void run_shapely(const row *self) {
    const char *probe = "import importlib.util as u; exit(not u.find_spec('shapely'))";
    program has_shapely = {"Python", {setting("PYTHON"), "-c", probe}, 1};
    program shapely = {"Shapely", {setting("PYTHON"), setting("SHAPELY_SCRIPT"), "pairs.jsonl"}, TENTH};
    if (program_succeeds(&has_shapely, "/dev/null"))
        race_on_pairs(self, batch("collide", "1", "pairs.jsonl", TENTH), shapely, CPU_TIME, ROUNDS);
    else
        report_skipped(self, "PYTHON has no Shapely");
}

static void check_first_word(const program *command, const char *expected) {
    program_run(command, "word.txt");
    FILE *file = open_file("word.txt", "r");
    char line[LINE_SIZE];
    if (!fgets(line, LINE_SIZE, file) || strncmp(line, expected, strlen(expected)) != 0)
        give_up("%s did not answer \"%s\"", command->name, expected);
    close_file(file);
}

void run_start(const row *self) {
    const program commands[] = {{"collide", {setting("COLLIDE"), "rect:0,0,10,10", "rect:8,1,10,10"}, 1},
                                {"geosop",
                                 {"geosop", "-a", "POLYGON((0 0,10 0,10 10,0 10,0 0))", "-b",
                                  "POLYGON((8 1,18 1,18 11,8 11,8 1))", "-f", "txt", "intersects"},
                                 1}};
    check_first_word(&commands[0], "hit");
    check_first_word(&commands[1], "true");
    report_speedup(self, programs_race(commands, WALL_TIME, 200));
}

static void race_growth(const row *self, const char *command) {
    const program commands[] = {
        {"100,000", {setting("COLLIDE"), command, "--json", "--threads", "1", "small.jsonl"}, 1},
        {"1,000,000", {setting("COLLIDE"), command, "--json", "--threads", "1", "large.jsonl"}, 1}};
    report_growth(self, programs_race(commands, CPU_TIME, ROUNDS));
}

void run_batch_growth(const row *self) {
    write_pairs("small.jsonl", JSON_LINES, TENTH);
    write_pairs("large.jsonl", JSON_LINES, MILLION);
    race_growth(self, "batch");
}

void run_scene_growth(const row *self) {
    write_scene("small.jsonl", TENTH);
    write_scene("large.jsonl", MILLION);
    race_growth(self, "scene");
}

/* Ten points for each box, in no order, each near a box. */
static void write_points(const char *path, size_t boxes) {
    rng random = rng_for_variant(UNIFORM);
    collide_rect *rects = random_boxes(&random, UNIFORM, boxes);
    FILE *file = open_file(path, "w");
    for (size_t i = 0; i < 10 * boxes; i++) {
        collide_rect box = rects[rng_int(&random, 0, (int)boxes - 1)];
        collide_vec point = random_near(&random, (collide_vec){box.x, box.y}, 4 * (box.w + box.h));
        fprintf(file, "{\"type\":\"point\",\"x\":%.2f,\"y\":%.2f}\n", point.x, point.y);
    }
    close_file(file);
    free(rects);
}

void run_nearest_growth(const row *self) {
    if (version_runs(BASE)) {
        report_skipped(self, "the base may lack --best");
        return;
    }
    write_scene("small.jsonl", TENTH / 10);
    write_points("few.jsonl", TENTH / 10);
    write_scene("large.jsonl", TENTH);
    write_points("many.jsonl", TENTH);
    const char *tool = setting("COLLIDE");
    const program commands[] = {
        {"100,000", {tool, "scene", "--best=distance", "--threads=1", "small.jsonl", "few.jsonl"}, 1},
        {"1,000,000", {tool, "scene", "--best=distance", "--threads=1", "large.jsonl", "many.jsonl"}, 1}};
    report_growth(self, programs_race(commands, CPU_TIME, ROUNDS));
}

/* All overlap, and all but the first have the same key. */
static void write_crowd(const char *path, size_t count) {
    rng random = rng_for_variant(0);
    FILE *file = open_file(path, "w");
    for (size_t i = 0; i < count; i++) {
        collide_vec at = random_near(&random, (collide_vec){0, 0}, 2);
        fprintf(file, "circle:%.3f,%.3f,5:team=%d\n", at.x, at.y, i > 0);
    }
    close_file(file);
}

void run_different_growth(const row *self) {
    write_crowd("small.txt", 30000);
    write_crowd("large.txt", 300000);
    const char *tool = setting("COLLIDE");
    const program commands[] = {
        {"30,000", {tool, "scene", "-c", "--different=team", "--threads=1", "small.txt"}, 1},
        {"300,000", {tool, "scene", "-c", "--different=team", "--threads=1", "large.txt"}, 1}};
    report_growth(self, programs_race(commands, CPU_TIME, ROUNDS));
}

static void write_curves(const char *path, double stroke_width) {
    rng random = rng_for_variant(0);
    FILE *file = open_file(path, "w");
    fprintf(file, "<svg fill='none' stroke='red' stroke-linecap='round' stroke-width='%g'>\n", stroke_width);
    for (int i = 0; i < 5000; i++) {
        for (int k = 0; k < 4; k++) {
            collide_vec point = random_near(&random, (collide_vec){0, 0}, k == 0 ? 2000 : 30);
            fprintf(file, "%s%.2f,%.2f", k == 0 ? "<path d='M" : k == 1 ? "c" : " ", point.x, point.y);
        }
        fputs("'/>\n", file);
    }
    fputs("</svg>\n", file);
    close_file(file);
}

void run_hairlines(const row *self) {
    write_curves("wide.svg", 3);
    write_curves("hairlines.svg", 0.01);
    const char *tool = setting("COLLIDE");
    const program commands[] = {{"wide", {tool, "scene", "--threads=1", "wide.svg"}, 1},
                                {"hairlines", {tool, "scene", "--threads=1", "hairlines.svg"}, 1}};
    if (version_runs(BASE))
        report_skipped(self, "the base may lack strokes");
    else
        report_growth(self, programs_race(commands, CPU_TIME, ROUNDS));
}
