/* `collide check`. In the tally a pair that passes is a hit, and any other a miss. */
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "commands/commands.h"
#include "commands/expectation.h"
#include "formats/side_file.h"
#include "output/json_out.h"
#include "scene/question.h"

static void write_actual(buffer *out, const options *given, const answer_field *field,
                         const collide_result *result, ident floor) {
    answer_style as_json = {.json = true, .floor = floor, .precision = given->style.precision};
    if (field_is_in(field, result->fields))
        answer_write_value(out, &as_json, field, result);
    else
        buffer_add_text(out, "null");
}

/* `actual` is JSON. */
static void write_mismatch(buffer *out, const options *given, place where, ident id, const char *field,
                           const cJSON *expected, const char *actual) {
    if (given->quiet)
        return;
    if (given->style.json) {
        buffer_add_text(out, "{\"file\":");
        json_write_string(out, where.file);
        buffer_printf(out, ",\"line\":%zu,", where.line);
        answer_write_ids(out, &given->style, &(answer_id){"id", id}, 1);
        buffer_printf(out, "\"field\":\"%s\",\"expected\":", field);
    } else {
        for (slice rest = slice_of(where.file); rest.start < rest.end;)
            out->length += show_character(&rest, buffer_reserve(out, sizeof "\\xFF"));
        buffer_printf(out, ":%zu: ", where.line);
        if (id.text) {
            answer_write_text_id(out, id);
            buffer_add_text(out, ": ");
        }
        buffer_printf(out, "%s: expected ", field);
    }
    json_write_value(out, expected);
    buffer_add_text(out, given->style.json ? ",\"actual\":" : ", got ");
    buffer_add_text(out, actual);
    buffer_add_text(out, given->style.json ? "}\n" : "\n");
}

/* The scene of a cast: a list in its record, or a file beside the record's, which is read once. */
typedef struct named_scene {
    struct named_scene *next;
    const char *path;
    question asked;
} named_scene;

typedef struct check_run {
    pair_command command; /* first, so that its functions can find the rest */
    pthread_mutex_t lock; /* guards the others */
    named_scene *files;
    selection choice; /* all that the scenes have had */
} check_run;

/* Nothing of a file that is no scene is echoed: a record may name any file at all. */
static bool load_scene(check_run *run, reading *in, const cJSON *list, const char *path, question *asked) {
    piece messages = {0};
    options given = *run->command.given;
    given.workers = (crew){1, &messages};
    given.operands.count = 2; /* the mover is of another set */
    selection choice = {.given = run->command.given};
    question_start(asked, &given, &choice, NULL);
    loading load = question_loading(asked, SIDE_A, LAYER_PIECES);
    load.is_side_file = true;
    size_t errors =
        (path ? load_operands(&load, (text_list){&path, 1}) : load_list(&load, list, "scene", in->where))
            .errors;
    question_loaded(asked, &load);
    bool is_sound = errors == 0 && question_settle(asked, &messages.log);
    selection_absorb(&run->choice, &choice);
    if (path && !asked->is_scene) {
        struct stat status;
        const char *cause = stat(path, &status) != 0  ? strerror(errno)
                            : S_ISREG(status.st_mode) ? "it holds no shapes"
                                                      : "it is not a regular file";
        buffer_free(&messages.log.messages);
        problem_set(&in->why, "\"%s\": %s", excerpt_of(slice_of(path)).text, cause);
        return problem_in_key(&in->why, "scene");
    }
    report_move(in->log, &messages.log);
    if (is_sound)
        return true;
    problem_set(&in->why, "scene: is not used, as it could not be read whole");
    in->why.was_reported = !path;
    return false;
}

/* A file with a fault is not kept, so that each record that needs it says why it fails. */
static const question *scene_of_file(check_run *run, reading *in, const char *name) {
    buffer path = {0};
    side_file_write_path(&path, in->where.file, name);
    named_scene *file = run->files;
    while (file && strcmp(file->path, buffer_text(&path)) != 0)
        file = file->next;
    if (!file) {
        file = must_allocate(1, sizeof *file);
        if (load_scene(run, in, NULL, buffer_text(&path), &file->asked)) {
            file->path = arena_text(&file->asked.memory, path.bytes, path.length);
            file->next = run->files;
            run->files = file;
        } else {
            question_free(&file->asked);
            free(file);
            file = NULL;
        }
    }
    buffer_free(&path);
    return file ? &file->asked : NULL;
}

/* `met` gets the names of the shape that is met and of the floor. Free the result unless this fails. */
static bool cast_record(check_run *run, reading *in, const pair_input *cast, collide_fields fields,
                        collide_result *result, ident met[2]) {
    if (!cJSON_IsString(cast->scene) && !cJSON_IsArray(cast->scene))
        return json_expected(cast->scene, "a list of shapes, or the name of a file", &in->why) ||
               problem_in_key(&in->why, "scene");
    question listed = {0};
    pthread_mutex_lock(&run->lock);
    const question *asked = cJSON_IsString(cast->scene) ? scene_of_file(run, in, cast->scene->valuestring)
                            : load_scene(run, in, cast->scene, NULL, &listed) ? &listed
                                                                              : NULL;
    pthread_mutex_unlock(&run->lock);
    collide_shape *mover = asked ? pair_build_side(in, cast, 1, NULL) : NULL;
    collide_search search = {.query = (asked ? &asked->given : run->command.given)->query};
    search.query.fields = fields;
    search.query.optional = 0;
    collide_hit first;
    position_text spelt;
    bool is_answered = mover && question_cast(asked, &cast->shapes[1], mover, search, &first, &in->why);
    if (is_answered) {
        *result = first.result;
        met[0] = ident_copy(in->memory, member_name(asked->a, first.a, &spelt));
        if (result->fields & COLLIDE_FIELD_FLOOR)
            met[1] = ident_copy(in->memory, member_name(asked->a, result->floor, &spelt));
    }
    collide_shape_free(mover);
    question_free(&listed);
    return is_answered;
}

static bool test_pair(const options *given, reading *in, const pair_input *pair, const expectation *expected,
                      collide_result *result) {
    options asking = *given;
    asking.query.fields = asking.named_fields = expected->named;
    asking.query.optional = 0;
    collide_storage storage[2];
    built_pair built;
    if (!pair_build(in, pair, storage, built.shapes))
        return false;
    bool needs_more = expected->named || expected->fields[RELATION_FIELD].as_written;
    bool is_answered = pair_measure(&asking, in, pair, &built, needs_more ? SHOW_ALL : SHOW_NOTHING, result);
    collide_shape_free(built.shapes[0]);
    collide_shape_free(built.shapes[1]);
    return is_answered;
}

static bool check_pair(pair_command *command, reading *in, const pair_input *pair, piece *p) {
    const options *given = command->given;
    expectation expected;
    collide_result result = {0};
    ident met[2] = {{0}, pair_floor_name(pair)};
    if (!expectation_read(in, pair, &expected) ||
        !(pair->scene ? cast_record((check_run *)command, in, pair, expected.named, &result, met)
                      : test_pair(given, in, pair, &expected, &result)))
        return false;
    buffer actual = {0};
    bool passes = expectation_names(expected.met, met[0], in->memory);
    if (!passes) {
        json_write_id(&actual, met[0].text ? met[0] : (ident){"null", true});
        write_mismatch(&p->out, given, in->where, pair->id, "a", expected.met, buffer_text(&actual));
    }
    for (size_t i = 0; i < ANSWER_FIELD_COUNT; i++) {
        if (expectation_is_met(&expected, &answer_fields[i], &result, met[1], in))
            continue;
        passes = false;
        buffer_clear(&actual);
        write_actual(&actual, given, &answer_fields[i], &result, met[1]);
        write_mismatch(&p->out, given, in->where, pair->id, answer_fields[i].name.text,
                       expected.fields[i].as_written, buffer_text(&actual));
    }
    p->hits += passes;
    p->misses += !passes;
    buffer_free(&actual);
    collide_result_free(&result);
    return true;
}

static void count_failure(const pair_command *command, ident id, const problem *why, piece *p) {
    (void)command, (void)id, (void)why;
    p->misses++;
}

exit_status command_check(const options *given) {
    check_run run = {
        {given, true, check_pair, count_failure, NULL}, PTHREAD_MUTEX_INITIALIZER, NULL, {.given = given}};
    tally total = pair_stream_run(&run.command);
    for (named_scene *next = NULL; run.files; run.files = next) {
        next = run.files->next;
        question_free(&run.files->asked);
        free(run.files);
    }
    report log = {0};
    selection_check(&run.choice, BOTH_SIDES, &log);
    selection_free(&run.choice);
    total.errors += report_close(&log);
    buffer out = {0};
    if (!given->quiet)
        buffer_printf(&out,
                      given->style.json ? "{\"passed\":%zu,\"failed\":%zu}\n" : "%zu passed, %zu failed\n",
                      total.hits, total.misses);
    buffer_print_and_free(&out);
    if (total.errors > 0)
        return EXIT_TROUBLE;
    return total.misses > 0 ? EXIT_NO : EXIT_YES;
}
