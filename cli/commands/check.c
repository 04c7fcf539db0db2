/* `collide check`. A pair that passes counts as a hit, and any other as a miss. */
#include <errno.h>
#include <pthread.h>
#include <sys/stat.h>

#include "commands/commands.h"

/* `actual` is JSON. */
static void write_mismatch(task *in, const char *field, const cJSON *expected, const char *actual) {
    buffer *out = &in->out;
    if (in->given->quiet)
        return;
    if (in->given->json) {
        buffer_add_text(out, "{\"file\":");
        json_write_string(out, in->where.file);
        buffer_printf(out, ",\"line\":%zu,%s", in->where.line, in->id.text ? "\"id\":" : "");
    } else {
        buffer_add_shown(out, in->where.file);
        buffer_printf(out, ":%zu: ", in->where.line);
    }
    if (in->id.text) {
        (in->given->json ? json_write_id : answer_write_text_id)(out, in->id);
        buffer_add_text(out, in->given->json ? "," : ": ");
    }
    buffer_printf(out, in->given->json ? "\"field\":\"%s\",\"expected\":" : "%s: expected ", field);
    json_write_value(out, expected);
    buffer_printf(out, in->given->json ? ",\"actual\":%s}\n" : ", got %s\n", actual);
}

/* The scene of a cast: a list in its record, or a file beside the record's, which is read once. */
typedef struct named_scene {
    question asked;
    task own; /* keeps its errors, so that each record that needs it says why it fails */
    options given;
} named_scene;

typedef struct check_run {
    pair_command command; /* first, so that its functions can find the rest */
    task *top;
    pthread_mutex_t lock; /* guards the memory of that, the selection and the files */
    dictionary files;
} check_run;

static named_scene *load_scene(check_run *run, const task *in, arena *memory, const cJSON *list,
                               const char *path) {
    named_scene *const scene = NEW(memory, named_scene, .given = *in->given);
    scene->given.operands.count = 2; /* the mover is of another set */
    scene->own = (task){run->top, &scene->given, 1, memory, .messages.memory = memory, .where = in->where};
    question_start(&scene->asked, &scene->own, run->command.choice, LAYER_PIECES);
    scene->asked.load.is_side_file = true;
    if (path)
        load_operands(&scene->asked.load, SIDE_A, (text_list){&path, 1});
    else
        load_list(&scene->asked.load, list);
    TRY (&scene->own)
        question_settle(&scene->asked);
    else
        report_problem(&scene->own, "", &scene->own.why);
    return scene;
}

/* Nothing of a file that is no scene is echoed: a record may name any file at all. */
static const question *scene_of(check_run *run, task *in, const cJSON *value) {
    json_require(in, value, cJSON_String | cJSON_Array, "a list of shapes, or the name of a file");
    const char *path =
        cJSON_IsString(value) ? path_beside(in->memory, in->where.file, value->valuestring) : NULL;
    pthread_mutex_lock(&run->lock);
    entry *file = path ? dictionary_add(run->top->memory, &run->files, slice_of(path)) : NULL;
    named_scene *scene = file ? file->value : load_scene(run, in, in->memory, value, NULL);
    bool is_new = !file || !scene;
    if (!scene)
        scene = file->value = load_scene(run, in, run->top->memory, NULL, file->key);
    pthread_mutex_unlock(&run->lock);
    struct stat status;
    if (path && !scene->asked.load.is_scene)
        refuse(in, value, "\"%s\": %s", SHOWN(path),
               stat(path, &status) != 0  ? strerror(errno)
               : S_ISREG(status.st_mode) ? "it holds no shapes"
                                         : "it is not a regular file");
    if (is_new || scene->own.errors > 0)
        buffer_add(&in->messages, buffer_slice(&scene->own.messages));
    in->errors += scene->own.errors;
    if (scene->own.errors > 0)
        refuse_with(in, (problem){in->where, "scene", "is not used, as it could not be read whole", !path});
    return &scene->asked;
}

/* `met` gets the names of the shape that is met and of the floor. */
static collide_result cast_record(check_run *run, task *in, const pair_input *cast, collide_fields fields,
                                  ident met[2]) {
    const question *asked = scene_of(run, in, cast->scene);
    collide_shape *mover = build_shape(in, cast->places[1], &cast->shapes[1], BUILD_NAMES_KEYS);
    collide_search search = {.query = asked->given.query};
    search.query.fields = fields;
    search.query.optional = 0;
    collide_hit first = question_cast(asked, in, &cast->shapes[1],
                                      shape_grown(in, NULL, mover, asked->given.grow.number), search);
    met[0] = member_name(in->memory, asked->a, first.a);
    met[1] = member_name(in->memory, asked->a,
                         first.result.fields & COLLIDE_FIELD_FLOOR ? first.result.floor : COLLIDE_NO_SHAPE);
    return first.result;
}

static void check_pair(pair_command *command, task *in, const pair_input *pair, selection *choice) {
    (void)choice;
    expectation expected;
    expectation_read(in, pair, &expected);
    options *asking = COPY(in->memory, in->given, 1);
    asking->query.fields = asking->named_fields = expected.named;
    asking->query.optional = 0;
    collide_result result = {0};
    ident met[2] = {{0}, pair->scene ? (ident){0} : pair_floor_name(pair)};
    if (pair->scene) {
        result = cast_record((check_run *)command, in, pair, expected.named, met);
    } else {
        in->given = asking;
        pair_measure(in, pair, (collide_shape *[]){NULL, NULL},
                     expected.named || expected.fields[RELATION_FIELD].as_written ? SHOW_ALL : SHOW_NOTHING,
                     &result);
        in->given = in->parent->given;
    }
    bool passes = expectation_names(in, expected.met, met[0]);
    if (!passes)
        write_mismatch(in, "a", expected.met,
                       met[0].text ? answer_as_json(in->memory, 0, field_named(slice_of("floor")),
                                                    &(collide_result){.fields = COLLIDE_FIELD_FLOOR}, met[0])
                                   : "null");
    for (const answer_field *field = answer_fields; field < answer_fields + ANSWER_FIELD_COUNT; field++) {
        if (expectation_is_met(in, &expected, field, &result, met[1]))
            continue;
        passes = false;
        write_mismatch(in, field->name.text, expected.fields[field - answer_fields].as_written,
                       answer_as_json(in->memory, in->given->precision, field, &result, met[1]));
    }
    ++*(passes ? &in->hits : &in->misses);
    collide_result_free(&result);
}

static void count_failure(task *in) {
    in->given = in->parent->given;
    in->misses++;
}

bool command_check(task *top) {
    check_run run = {{check_pair, count_failure, selection_new(top)}, top, .lock = PTHREAD_MUTEX_INITIALIZER};
    pairs_run(top, &run.command);
    if (!top->given->quiet)
        buffer_printf(&top->out,
                      top->given->json ? "{\"passed\":%zu,\"failed\":%zu}\n" : "%zu passed, %zu failed\n",
                      top->hits, top->misses);
    return true;
}
