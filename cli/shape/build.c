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

/* Without --repair a trial tells whether the option is worth naming. */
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
    problem_set(build->why, "%s; --repair accepts it", fault->message);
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
    if (shape->part_count == 0) {
        problem_set(build->why, "the geometry is empty");
        return NULL;
    }
    collide_shape **parts = must_allocate(shape->part_count, sizeof(collide_shape *)), *whole = NULL;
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

static collide_shape *build_any(builder *build, const shape_input *shape, collide_storage *storage) {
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

collide_shape *build_shape(reading *in, const shape_input *shape, collide_storage *storage) {
    builder build = {in->options.repair, 0, &in->why};
    collide_shape *built = build_any(&build, shape, storage);
    if (built && build.repairs > 0)
        atomic_fetch_add(&repairs_of_run, build.repairs);
    return built;
}

collide_shape *rebuild_shape(const shape_input *shape, problem *why) {
    return build_any(&(builder){true, 0, why}, shape, NULL);
}

collide_shape *build_part_on_trial(reading *in, const shape_input *part) {
    return build_part(&(builder){in->options.repair, 0, &in->why}, part);
}

static shape_input polygon_as_repaired(arena *memory, const shape_input *polygon) {
    shape_input mended = *polygon;
    problem ignored;
    builder build = {true, 0, &ignored};
    collide_shape *built = build_any(&build, polygon, NULL);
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
