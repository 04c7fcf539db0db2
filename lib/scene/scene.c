#include "scene/scene.h"

#include "math/memory.h"
#include "scene/editor.h"
#include "scene/packing.h"
#include "spec/reserved.h"

#include <string.h>

static void *copy_of(const void *items, size_t count, size_t item_size, bool *ok) {
    void *copy = items && item_size > 0 ? resize_array(NULL, count, item_size, ok) : NULL;
    return copy ? memcpy(copy, items, count * item_size) : NULL;
}

static collide_status fill(Scene *scene, const collide_scene_spec *spec) {
    Roster *roster = &scene->roster;
    bool ok = true;
    roster->count = spec->count;
    roster->shapes = copy_of(spec->shapes, spec->count, sizeof(const Shape *), &ok);
    roster->groups = copy_of(spec->groups, spec->count, sizeof *spec->groups, &ok);
    roster->bits = copy_of(spec->bits, spec->count, sizeof *spec->bits, &ok);
    roster->teams = copy_of(spec->teams, spec->count, spec->team_columns * sizeof *spec->teams, &ok);
    Packer packer;
    packer_init(&packer);
    ok = ok && packer_reserve(&packer, spec->count, 0, 0);
    collide_status status = ok ? packer_fill(&packer, scene, SIZE_MAX) : COLLIDE_NO_MEMORY;
    packer_free(&packer);
    return status;
}

static collide_status check(const collide_scene_spec *spec) {
    if (!spec || !reserved_is_clear(spec->reserved) ||
        (spec->count > 0 && (!spec->shapes || (!spec->teams && spec->team_columns > 0))))
        return COLLIDE_INVALID;
    if (spec->count > COLLIDE_MAX_SHAPES || spec->team_columns > COLLIDE_MAX_TEAM_COLUMNS)
        return COLLIDE_LIMIT;
    for (size_t i = 0; i < spec->count; i++)
        if (!spec->shapes[i] || (spec->bits && !bits_are_valid(&spec->bits[i])))
            return COLLIDE_INVALID;
    return COLLIDE_OK;
}

collide_status collide_scene_new(const collide_scene_spec *spec, collide_scene **scene) {
    if (!scene)
        return COLLIDE_INVALID;
    *scene = NULL;
    collide_status status = check(spec);
    if (status != COLLIDE_OK)
        return status;
    Scene *built = calloc(1, sizeof *built);
    if (!built)
        return COLLIDE_NO_MEMORY;
    built->roster.team_columns = spec->team_columns;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        built->trees[kind] = (SceneTree){.roster = &built->roster, .has_slabs = kind != TREE_COMPACT};
    status = spec->count > 0 ? fill(built, spec) : COLLIDE_OK;
    if (status == COLLIDE_OK)
        *scene = built;
    else
        collide_scene_free(built);
    return status;
}

void collide_scene_free(collide_scene *scene) {
    if (!scene)
        return;
    editor_free(scene->editor);
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        tree_free(&scene->trees[kind]);
    free((void *)scene->roster.shapes);
    free(scene->roster.groups);
    free(scene->roster.bits);
    free(scene->roster.teams);
    free(scene);
}
