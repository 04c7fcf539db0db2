#include "shape/build.h"

#include <stdatomic.h>
#include <stdlib.h>

static atomic_size_t repairs_of_run;

typedef struct builder {
    bool may_repair;
    size_t repairs;
    problem *why;
} builder;

static collide_shape *refuse(const builder *build, const collide_error *error) {
    problem_set(build->why, "%s", error->message);
    problem_in_key(build->why, error->key);
    return NULL;
}

/* Under --no-repair, a trial tells whether the option is worth naming. */
static collide_shape *repair_polygon(builder *build, const collide_spec *spec, collide_error *fault) {
    collide_shape *shape = NULL;
    collide_error error;
    if (collide_shape_new_repaired(spec, &shape, NULL, &error) != COLLIDE_OK)
        return refuse(build, build->may_repair ? &error : fault);
    if (build->may_repair) {
        build->repairs++;
        return shape;
    }
    collide_shape_free(shape);
    problem_set(build->why, "%s; without --no-repair it is mended", fault->message);
    problem_in_key(build->why, fault->key);
    return NULL;
}

static collide_shape *build_any(builder *build, const shape_input *shape, collide_storage *storage);

static collide_shape *build_part(builder *build, const shape_input *part) {
    if (!part->spec.has_motion)
        return build_any(build, part, NULL);
    problem_set(build->why, "a part cannot move or spin by itself; the whole union can");
    return NULL;
}

static collide_shape *build_union(builder *build, const shape_input *shape) {
    collide_shape *whole = NULL;
    if (shape->part_count == 0) {
        must_succeed(collide_shape_new_empty(&whole));
        return whole;
    }
    collide_shape **parts = must_allocate(shape->part_count, sizeof(collide_shape *));
    collide_error error;
    size_t count = 0;
    while (count < shape->part_count && (parts[count] = build_part(build, &shape->parts[count])))
        count++;
    if (count < shape->part_count) {
        problem_in_item(build->why, count);
        problem_in_key(build->why, "parts");
    } else if (collide_shape_new_union(&shape->spec, parts, count, &whole, &error) != COLLIDE_OK) {
        refuse(build, &error);
    }
    for (size_t i = 0; i < count; i++)
        collide_shape_free(parts[i]);
    free(parts);
    return whole;
}

static collide_shape *build_core(builder *build, const shape_input *shape, collide_storage *storage) {
    const collide_spec *spec = &shape->spec;
    if (spec->kind == COLLIDE_UNION)
        return build_union(build, shape);
    collide_shape *built = NULL;
    collide_error error;
    collide_status status;
    if (spec->kind == COLLIDE_PATH)
        status = collide_shape_new_path(spec, &shape->path, shape->fill_rule, &built, &error);
    else if (storage)
        status = collide_shape_init(storage, spec, &built, &error);
    else
        status = collide_shape_new(spec, &built, &error);
    if (status == COLLIDE_INVALID && spec->kind == COLLIDE_POLYGON)
        return repair_polygon(build, spec, &error);
    return status == COLLIDE_OK ? built : refuse(build, &error);
}

static collide_shape *build_any(builder *build, const shape_input *shape, collide_storage *storage) {
    if (shape->grow == 0)
        return build_core(build, shape, storage);
    collide_shape *core = build_core(build, shape, NULL), *grown = NULL;
    collide_error error;
    if (core && collide_shape_new_grown(core, shape->grow, &grown, &error) != COLLIDE_OK)
        refuse(build, &error);
    collide_shape_free(core);
    return grown;
}

collide_shape *build_shape(reading *in, const shape_input *shape, collide_storage *storage) {
    if (shape_is_empty(shape)) {
        problem_set(&in->why, "the geometry is empty");
        return NULL;
    }
    builder build = {in->options.repair, 0, &in->why};
    collide_shape *built = build_any(&build, shape, storage);
    if (built && build.repairs > 0)
        atomic_fetch_add(&repairs_of_run, build.repairs);
    return built;
}

collide_shape *rebuild_shape(const shape_input *shape, problem *why) {
    return build_any(&(builder){true, 0, why}, shape, NULL);
}

static shape_input polygon_as_repaired(arena *memory, const shape_input *polygon) {
    shape_input mended = *polygon;
    problem ignored;
    builder build = {true, 0, &ignored};
    collide_shape *built = build_core(&build, polygon, NULL);
    collide_path outline = {0};
    if (build.repairs > 0 && collide_shape_outline(built, 0, NULL, &outline) == COLLIDE_OK) {
        const collide_spec *spec = &polygon->spec;
        mended.path = shape_path_of(memory, &outline, COLLIDE_FILL_CLOSED).path;
        mended.spec = (collide_spec){.kind = COLLIDE_PATH,
                                     .move = spec->move,
                                     .spin = spec->spin,
                                     .has_motion = spec->has_motion,
                                     .pivot = collide_shape_pivot(built),
                                     .has_pivot = spec->spin != 0};
    }
    collide_path_free(&outline);
    collide_shape_free(built);
    return mended;
}

shape_input shape_as_repaired(arena *memory, const shape_input *shape) {
    if (shape->spec.kind == COLLIDE_POLYGON)
        return polygon_as_repaired(memory, shape);
    shape_input mended = *shape, *parts = arena_take(memory, shape->part_count, sizeof *parts);
    for (size_t i = 0; i < shape->part_count; i++)
        parts[i] = shape_as_repaired(memory, &shape->parts[i]);
    mended.parts = parts;
    return mended;
}

void warn_of_repairs(void) {
    size_t count = atomic_load(&repairs_of_run);
    report log = {0};
    if (count > 0)
        report_warning(&log, NOWHERE, "repaired %zu polygon%s", count, count == 1 ? "" : "s");
    report_close(&log);
}

static bool transform_outline(reading *in, shape_input *shape, collide_affine map) {
    collide_shape *built = rebuild_shape(shape, &in->why);
    if (!built)
        return false;
    collide_path outline;
    collide_status status = collide_shape_outline(built, 0, NULL, &outline);
    if (status == COLLIDE_OK)
        status = collide_path_transform(&outline, map);
    if (status == COLLIDE_OK) {
        shape_input image = shape_path_of(in->memory, &outline, COLLIDE_FILL_CLOSED);
        image.id = shape->id;
        image.keys = shape->keys;
        *shape = image;
    }
    collide_path_free(&outline);
    collide_shape_free(built);
    return status == COLLIDE_OK || problem_set_status(&in->why, status);
}

bool shape_transform(reading *in, shape_input *shape, collide_affine map) {
    collide_spec *spec = &shape->spec;
    bool stays_upright = map.b == 0 && map.c == 0 && spec->angle == 0;
    size_t count = spec->point_count;
    for (size_t i = 0; i < spec->hole_count; i++)
        count += spec->holes[i].count;
    if ((spec->kind == COLLIDE_RECT || spec->kind == COLLIDE_BOX) && !stays_upright)
        count = 4;
    collide_vec *points = count ? arena_take(in->memory, count, sizeof *points) : NULL;
    collide_ring *holes = spec->hole_count ? arena_take(in->memory, spec->hole_count, sizeof *holes) : NULL;
    collide_error error;
    if (collide_spec_transform(spec, map, points, holes, &error) == COLLIDE_OK)
        return true;
    if (spec->kind == COLLIDE_CAPSULE || spec->kind >= COLLIDE_ARC)
        return transform_outline(in, shape, map);
    return problem_set(&in->why, "%s", error.message);
}
