/* Turns bytes into two shapes, and asks every question about them. FUZZ_SHOW=1 prints each pair as a command.
 */
#include <math.h>
#include <stdlib.h>

#include "base/fatal.h"
#include "base/shape_types.h"
#include "fuzz/targets.h"
#include "support/flaw.h"

enum {
    MOST_POINTS = 12
};

static unsigned take_byte(slice *bytes) {
    return bytes->start < bytes->end ? (unsigned char)*bytes->start++ : 0;
}

/* Mostly small whole numbers and tenths, which meet exactly; now and then a near miss or an extreme. */
static double take_number(slice *bytes) {
    static const double extremes[] = {1e15, 1e12, 1e7,   360,   180,    90,     45,
                                      30,   1e-7, 1e-13, 1e-30, 1e-160, 1e-300, 5e-324};
    unsigned code = take_byte(bytes);
    if (code < 128)
        return (double)((code + 8) % 17) - 8;
    if (code < 208)
        return ((double)code - 168) / 10;
    if (code < 208 + 2 * COUNT_OF(extremes))
        return extremes[(code - 208) / 2] * (code % 2 ? -1 : 1);
    double whole = (double)(take_byte(bytes) % 17) - 8;
    return whole + ((double)take_byte(bytes) - 128) * pow(10, 236.0 - code);
}

static collide_vec take_point(slice *bytes) {
    double x = take_number(bytes);
    return (collide_vec){x, take_number(bytes)};
}

static figure take_figure(slice *bytes) {
    const shape_type *type = &shape_types[take_byte(bytes) % SHAPE_TYPE_COUNT];
    unsigned choices = take_byte(bytes);
    figure made = {.spec = {.kind = type->kind, .value_count = choices & 1 ? type->required : type->count}};
    collide_spec *spec = &made.spec;
    for (unsigned i = 0; i < spec->value_count; i++)
        spec->values[i] = take_number(bytes);
    if (type->count == 0)
        spec->point_count =
            type->kind == COLLIDE_BEZIER ? 3 + (choices & 1) : 1 + take_byte(bytes) % MOST_POINTS;
    if (type->kind == COLLIDE_POLYGON && (choices & 1))
        made.hole_points = 3 + take_byte(bytes) % 2;
    for (size_t i = 0; i < spec->point_count + made.hole_points; i++)
        made.points[i] = take_point(bytes);
    spec->angle = choices & 2 ? take_number(bytes) : 0;
    spec->has_pivot = choices & 4;
    spec->pivot = spec->has_pivot ? take_point(bytes) : spec->pivot;
    spec->move = (choices & 24) == 24 ? take_point(bytes) : spec->move;
    spec->spin = (choices & 224) == 224 ? take_number(bytes) : 0;
    return made;
}

static collide_shape *try_to_build(const figure *source) {
    collide_ring hole;
    collide_spec spec = figure_spec(source, &hole);
    collide_shape *shape = NULL;
    collide_error error;
    collide_status status = collide_shape_new(&spec, &shape, &error);
    promise(status != COLLIDE_INTERNAL, error.message);
    if (status != COLLIDE_OK)
        promise(!shape && error.message[0] != '\0', "a refused shape has a reason");
    return shape;
}

static bool moves(const figure *source) {
    return source->spec.move.x != 0 || source->spec.move.y != 0 || source->spec.spin != 0;
}

/* A query may fail, but never because the library contradicts itself. */
static bool succeeds(collide_status status) {
    promise(status != COLLIDE_INTERNAL, collide_status_text(status));
    return status == COLLIDE_OK;
}

static bool count_hit(void *context, const collide_hit *hit) {
    *(size_t *)context += succeeds(hit->status);
    return true;
}

static void ask_scene(collide_shape *const *shapes, bool hits) {
    collide_scene *scene = NULL;
    promise(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = 1}, &scene) == COLLIDE_OK,
            "a scene builds");
    size_t found = 0;
    if (collide_scene_find(scene, shapes[1], &(collide_search){.visit = count_hit, .context = &found}) ==
        COLLIDE_OK)
        promise(found == hits, "a scene finds what the pair's test does");
    collide_hit first;
    succeeds(collide_scene_cast(scene, shapes[1], NULL, &first));
    collide_result_free(&first.result);
    collide_scene_free(scene);
}

static void ask(const pairing *pair, collide_shape *const *shapes) {
    collide_result result;
    collide_status status =
        collide_test(shapes[0], shapes[1], &(collide_query){.fields = COLLIDE_FIELDS_ALL}, &result);
    if (status == COLLIDE_OUT_OF_BUDGET || status == COLLIDE_ENDLESS_SPIN)
        return;
    promise(status == COLLIDE_OK, collide_status_text(status));
    const char *flaw = flaw_in_answer(pair, &result);
    promise(!flaw, flaw);
    bool hits = result.hit;
    collide_relation relation = result.relation;
    collide_result_free(&result);
    if (succeeds(
            collide_test(shapes[0], shapes[1], &(collide_query){.has_within = true, .within = 1}, &result)))
        promise(result.hit || !hits, "a hit is within every distance");
    if (succeeds(collide_test(shapes[0], shapes[1], &(collide_query){0}, &result)))
        promise(result.relation == relation, "the fields leave the verdict alone");
    ask_scene(shapes, hits);
}

void fuzz_queries(slice bytes) {
    pairing pair = {.a = take_figure(&bytes), .has_exact_contacts = true};
    pair.b = take_figure(&bytes);
    if (moves(&pair.a) || moves(&pair.b))
        pair.moves = pair.a.spec.spin != 0 || pair.b.spec.spin != 0 ? MOTION_SPIN : MOTION_STRAIGHT;
    if (getenv("FUZZ_SHOW"))
        figure_print_command(stderr, &pair.a, &pair.b);
    collide_shape *shapes[] = {try_to_build(&pair.a), try_to_build(&pair.b)};
    if (shapes[0] && shapes[1])
        ask(&pair, shapes);
    collide_shape_free(shapes[0]);
    collide_shape_free(shapes[1]);
}
