#include "commands/check_scene.h"

#include <pthread.h>
#include <stdlib.h>

#include "formats/shape_file.h"
#include "formats/side_file.h"
#include "shape/build.h"

typedef struct check_scene {
    struct check_scene *next;
    const char *path;
    arena memory;
    size_t count;
    collide_shape **shapes;
    ident *names;
    collide_scene *index;
} check_scene;

static pthread_mutex_t files_lock = PTHREAD_MUTEX_INITIALIZER;
static check_scene *files;

static void make_room(check_scene *scene, size_t count) {
    scene->shapes = arena_take(&scene->memory, count, sizeof(collide_shape *));
    scene->names = arena_take(&scene->memory, count, sizeof *scene->names);
}

static void add_shape(check_scene *scene, collide_shape *shape, ident id, size_t position) {
    position_text spelt;
    scene->names[scene->count] = ident_copy(&scene->memory, id_or_position(id, position, &spelt));
    scene->shapes[scene->count++] = shape;
}

static bool index_scene(check_scene *scene, problem *why) {
    collide_scene_spec spec = {.shapes = scene->shapes, .count = scene->count};
    collide_status status = collide_scene_new(&spec, &scene->index);
    return status == COLLIDE_OK || problem_set_status(why, status);
}

static void free_scene(check_scene *scene) {
    collide_scene_free(scene->index);
    for (size_t i = 0; i < scene->count; i++)
        collide_shape_free(scene->shapes[i]);
    arena_free(&scene->memory);
}

static bool read_list(reading *in, const cJSON *list, check_scene *scene) {
    if (!cJSON_IsArray(list))
        return json_expected(list, "a list of shapes, or the name of a file", &in->why);
    make_room(scene, (size_t)cJSON_GetArraySize(list));
    size_t index = 0;
    for (const cJSON *value = list->child; value; value = value->next, index++) {
        shape_input shape;
        if (!shape_read_json(in, value, &shape))
            return problem_in_item(&in->why, index);
        if (shape.is_multi && shape.part_count == 0) /* an empty geometry, which a scene skips */
            continue;
        collide_shape *built = build_shape(in, &shape, NULL);
        if (!built) {
            in->why.lines_down = json_lines_down(value);
            return problem_in_item(&in->why, index);
        }
        add_shape(scene, built, shape.id, index + 1);
    }
    return index_scene(scene, &in->why);
}

static bool read_file(reading *in, const char *path, check_scene *scene) {
    scene_source source = {.in = *in};
    bool is_read = shape_file_read(&source, path, true);
    size_t count = 0;
    for (const scene_item *item = source.first; item; item = item->next)
        count++;
    make_room(scene, count);
    for (scene_item *item = source.first; is_read && item; item = item->next) {
        add_shape(scene, item->shape, item->input.id, item->position);
        item->shape = NULL;
    }
    source_free(&source);
    if (!is_read)
        return problem_set(&in->why, "\"%s\": %s", excerpt_of(slice_of(path)).text, source.in.why.cause);
    scene->path = arena_text(&scene->memory, path, strlen(path));
    return index_scene(scene, &in->why);
}

static const char *path_beside(reading *in, const char *name) {
    buffer path = {0};
    side_file_write_path(&path, in->where.file, name);
    const char *copy = arena_text(in->memory, path.bytes, path.length);
    buffer_free(&path);
    return copy;
}

/* A file with a fault is not kept, so that each record that needs it says why it fails. */
static const check_scene *scene_of_file(reading *in, const char *path) {
    pthread_mutex_lock(&files_lock);
    check_scene *scene = files, fresh = {.next = files};
    while (scene && strcmp(scene->path, path) != 0)
        scene = scene->next;
    if (!scene && read_file(in, path, &fresh)) {
        files = scene = must_allocate(1, sizeof *scene);
        *scene = fresh;
    } else {
        free_scene(&fresh);
    }
    pthread_mutex_unlock(&files_lock);
    return scene;
}

void check_forget_files(void) {
    while (files) {
        check_scene *scene = files;
        files = scene->next;
        free_scene(scene);
        free(scene);
    }
}

static bool cast_into(reading *in, const check_scene *scene, const pair_input *cast,
                      const collide_query *query, collide_result *result, ident *met) {
    collide_shape *mover = pair_build_side(in, cast, 1, NULL);
    if (!mover)
        return false;
    collide_hit first;
    collide_status status =
        collide_scene_cast(scene->index, mover, &(collide_search){.query = *query}, &first);
    collide_shape_free(mover);
    if (status == COLLIDE_INVALID)
        return problem_set(&in->why, "a cast takes no threshold, and its b is a ray or has a move or a spin");
    if (status != COLLIDE_OK)
        return problem_set_status(&in->why, status);
    *result = first.result;
    *met = first.a < scene->count ? ident_copy(in->memory, scene->names[first.a]) : (ident){0};
    return true;
}

bool check_cast(reading *in, const pair_input *cast, const collide_query *query, collide_result *result,
                ident *met) {
    check_scene listed = {0};
    const check_scene *scene = NULL;
    if (cJSON_IsString(cast->scene))
        scene = scene_of_file(in, path_beside(in, cast->scene->valuestring));
    else if (read_list(in, cast->scene, &listed))
        scene = &listed;
    bool is_answered =
        scene ? cast_into(in, scene, cast, query, result, met) : problem_in_key(&in->why, "scene");
    free_scene(&listed);
    return is_answered;
}
