/* Builds a described shape of any kind through the library. */
#include "shape/input.h"

static _Atomic size_t repairs_of_run;

typedef struct builder {
    task *in;
    unsigned flags;
    size_t repairs;
} builder;

static const cJSON *below(const builder *build, const cJSON *at, const char *key) {
    return build->flags & BUILD_NAMES_KEYS && key[0] ? json_new(build->in->memory, at, key, cJSON_Array) : at;
}

/* Under --no-repair, a trial tells whether the option is worth naming. */
static collide_status repair_polygon(builder *build, const cJSON *at, const collide_spec *spec) {
    task *in = build->in;
    bool may_repair = in->given->repair || build->flags & BUILD_AGAIN;
    collide_status status = collide_shape_new_repaired(spec, &in->made, NULL, may_repair ? &in->error : NULL);
    build->repairs += status == COLLIDE_OK;
    if (may_repair || status != COLLIDE_OK)
        return status;
    collide_shape_free(in->made);
    refuse(in, below(build, at, in->error.key), "%s; without --no-repair it is mended", in->error.message);
}

static collide_shape *build_any(builder *build, const cJSON *at, const shape_input *shape, bool is_whole);

static collide_status build_union(builder *build, const cJSON *at, const shape_input *shape) {
    task *in = build->in;
    collide_shape **parts = ZEROS(in->memory, collide_shape *, shape->part_count);
    cJSON *list = json_new(in->memory, at, "parts", cJSON_Array),
          *item = json_new(in->memory, list, NULL, cJSON_Object);
    at = build->flags & BUILD_NAMES_KEYS ? item : at;
    for (size_t i = 0; i < shape->part_count; i++) {
        list->valuedouble = (double)i;
        if (shape->parts[i].spec.has_motion)
            refuse(in, at, "a part cannot move or spin by itself; the whole union can");
        parts[i] = build_any(build, at, &shape->parts[i], false);
    }
    return shape->part_count
               ? collide_shape_new_union(&shape->spec, parts, shape->part_count, &in->made, &in->error)
               : collide_shape_new_empty(&in->made);
}

static collide_shape *build_any(builder *build, const cJSON *at, const shape_input *shape, bool is_whole) {
    task *in = build->in;
    const collide_spec *spec = &shape->spec;
    const owner *before = in->memory->owners;
    collide_status status;
    if (spec->kind == COLLIDE_UNION)
        status = build_union(build, at, shape);
    else if (spec->kind == COLLIDE_PATH)
        status = collide_shape_new_path(spec, &shape->path, shape->fill_rule, &in->made, &in->error);
    else if (is_whole && build->flags & BUILD_BRIEFLY)
        status = collide_shape_init(arena_take(in->memory, 1, sizeof(collide_storage)), spec, &in->made,
                                    &in->error);
    else
        status = collide_shape_new(spec, &in->made, &in->error);
    if (status == COLLIDE_INVALID && spec->kind == COLLIDE_POLYGON)
        status = repair_polygon(build, at, spec);
    if (status == COLLIDE_OK && shape->grow != 0)
        status = collide_shape_new_grown(arena_own(in->memory, in->made), shape->grow, &in->made, &in->error);
    arena_drop_since(in->memory, before);
    return task_own(in, status == COLLIDE_OK ? at : below(build, at, in->error.key), status);
}

collide_shape *build_shape(task *in, const cJSON *at, const shape_input *shape, unsigned flags) {
    if (shape_is_empty(shape) && !(flags & BUILD_AGAIN))
        refuse(in, at, "the geometry is empty");
    builder build = {in, flags, 0};
    collide_shape *built = build_any(&build, at, shape, true);
    if (build.repairs > 0 && !(flags & BUILD_AGAIN))
        repairs_of_run += build.repairs;
    return built;
}

void warn_of_repairs(task *in) {
    if (repairs_of_run > 0)
        warn(in, NOWHERE, "repaired %zu polygon%s", (size_t)repairs_of_run, repairs_of_run == 1 ? "" : "s");
}

shape_input shape_outline(task *in, const collide_shape *built) {
    collide_path outline;
    must_succeed(collide_shape_outline(built, 0, NULL, &outline));
    shape_input copy = shape_path_of(in->memory, &outline, COLLIDE_FILL_CLOSED);
    collide_path_free(&outline);
    return copy;
}

shape_input shape_as_repaired(task *in, const shape_input *shape) {
    const collide_spec *spec = &shape->spec;
    shape_input mended = *shape, *parts = COPY(in->memory, shape->parts, shape->part_count);
    for (size_t i = 0; i < shape->part_count; i++)
        parts[i] = shape_as_repaired(in, &parts[i]);
    mended.parts = parts;
    builder build = {in, BUILD_AGAIN, 0};
    collide_shape *built =
        spec->kind == COLLIDE_POLYGON ? build_any(&build, NULL, &(shape_input){.spec = *spec}, true) : NULL;
    if (build.repairs > 0) {
        mended.path = shape_outline(in, built).path;
        mended.spec = (collide_spec){.kind = COLLIDE_PATH,
                                     .move = spec->move,
                                     .spin = spec->spin,
                                     .has_motion = spec->has_motion,
                                     .pivot = collide_shape_pivot(built),
                                     .has_pivot = spec->spin != 0};
    }
    return mended;
}

void shape_transform(task *in, const cJSON *at, shape_input *shape, collide_affine map) {
    collide_spec *spec = &shape->spec;
    size_t count = spec->kind == COLLIDE_RECT || spec->kind == COLLIDE_BOX ? 4 : spec->point_count;
    for (size_t i = 0; i < spec->hole_count; i++)
        count += spec->holes[i].count;
    collide_vec *points = arena_take(in->memory, count, sizeof *points);
    if (collide_spec_transform(spec, map, points, COPY(in->memory, spec->holes, spec->hole_count),
                               &in->error) == COLLIDE_OK)
        return;
    if (spec->kind != COLLIDE_CAPSULE && spec->kind < COLLIDE_ARC)
        refuse(in, at, "%s", in->error.message);
    shape_input image = shape_outline(in, build_shape(in, at, shape, BUILD_AGAIN));
    owner_drop(in->memory->owners);
    require(in, at, collide_path_transform(&image.path, map));
    *shape = (shape_input){image.spec, .id = shape->id, .keys = shape->keys, .path = image.path};
}
