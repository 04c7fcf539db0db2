/* Turns bytes into two shapes, and asks every question about them. Where A is a union, its parts are a scene
 * too, and a cast must answer as the pair does. FUZZ_SHOW=1 prints each pair as a command. */
#include <math.h>
#include <stdlib.h>

#include "base/keys.h"
#include "fuzz/targets.h"
#include "support/flaw.h"
#include "support/stage.h"
#include "support/width_laws.h"

enum {
    MOST_POINTS = 12,
    MOST_COMMANDS = 8,
    MOST_PARTS = 6,
};

typedef struct tape {
    slice rest;
    bool has_odd_number; /* a near miss or an extreme, which may leave an answer to the band */
} tape;

static unsigned take_byte(tape *bytes) {
    return bytes->rest.start < bytes->rest.end ? (unsigned char)*bytes->rest.start++ : 0;
}

/* Mostly small whole numbers and tenths, which meet exactly; now and then a near miss or an extreme. */
static double take_number(tape *bytes) {
    static const double extremes[] = {1e15, 1e12, 1e7,   360,   180,    90,     45,
                                      30,   1e-7, 1e-13, 1e-30, 1e-160, 1e-300, 5e-324};
    unsigned code = take_byte(bytes);
    if (code < 128)
        return (double)((code + 8) % 17) - 8;
    if (code < 208)
        return ((double)code - 168) / 10;
    bytes->has_odd_number = true;
    if (code < 208 + 2 * COUNT_OF(extremes))
        return extremes[(code - 208) / 2] * (code % 2 ? -1 : 1);
    double whole = (double)(take_byte(bytes) % 17) - 8;
    return whole + ((double)take_byte(bytes) - 128) * pow(10, 236.0 - code);
}

static collide_vec take_point(tape *bytes) {
    double x = take_number(bytes);
    return (collide_vec){x, take_number(bytes)};
}

static void take_commands(tape *bytes, figure *path) {
    unsigned code = take_byte(bytes);
    path->fill_rule = (collide_fill_rule)(code % 4);
    for (unsigned i = 0; i < 2 + code / 4 % (MOST_COMMANDS - 1); i++) {
        unsigned choices = i ? take_byte(bytes) : 0;
        collide_command command = {
            .verb = (collide_verb)(choices % 8 % 5), .large = choices & 8, .sweep = choices & 16};
        command.to = command.verb != COLLIDE_CLOSE ? take_point(bytes) : command.to;
        for (int k = 0; k < 2 && command.verb == COLLIDE_CUBIC_TO; k++)
            command.control[k] = take_point(bytes);
        if (command.verb == COLLIDE_ARC_TO) {
            command.radii.x = take_number(bytes);
            command.radii.y = choices & 32 ? take_number(bytes) : command.radii.x;
            command.angle = choices & 64 ? 15 * take_number(bytes) : 0;
        }
        figure_add_command(path, command);
    }
}

static figure take_figure(tape *bytes, bool is_part);

static void take_parts(tape *bytes, figure *whole) {
    for (unsigned count = 1 + take_byte(bytes) % MOST_PARTS; count > 0; count--) {
        figure part = take_figure(bytes, true);
        figure_add_part(whole, &part);
    }
}

/* A third of all whole figures are unions. One bad part would spoil them, so a part is bounded and still, its
 * values are not negative, and its polygon is a triangle. */
static figure take_figure(tape *bytes, bool is_part) {
    unsigned code = take_byte(bytes);
    const shape_type *type = &shape_types[code % COUNT_OF(shape_types)];
    bool is_bad_part = type->kind == COLLIDE_UNION || type->kind == COLLIDE_RAY || type->kind == COLLIDE_LINE;
    if (is_part ? is_bad_part : code >= 180)
        type = &shape_types[is_part ? COLLIDE_RECT : COLLIDE_UNION];
    unsigned choices = take_byte(bytes) & (is_part ? 7 : 255);
    figure made = {.spec = {.kind = type->kind, .value_count = choices & 1 ? type->required : type->count}};
    collide_spec *spec = &made.spec;
    for (unsigned i = 0; i < spec->value_count; i++)
        spec->values[i] = is_part ? fabs(take_number(bytes)) : take_number(bytes);
    for (unsigned i = 3; i < spec->value_count && (type->kind == COLLIDE_ARC || type->kind == COLLIDE_SECTOR);
         i++)
        spec->values[i] *= choices & 1 ? 45 : 1;
    if (type->kind == COLLIDE_UNION)
        take_parts(bytes, &made);
    else if (type->kind == COLLIDE_PATH)
        take_commands(bytes, &made);
    else if (type->kind == COLLIDE_POLYGON && is_part)
        spec->point_count = 3;
    else if (type->count == 0)
        spec->point_count =
            type->kind == COLLIDE_BEZIER ? 3 + (choices & 1) : 1 + take_byte(bytes) % MOST_POINTS;
    if (type->kind == COLLIDE_POLYGON && !is_part && (choices & 1))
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
    collide_shape *shape = NULL;
    collide_error error;
    collide_status status = figure_try_build(source, &shape, &error);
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

static bool differ(collide_vec a, collide_vec b) {
    return !(hypot(a.x - b.x, a.y - b.y) <= 1e-3);
}

static void require_same_stop(const collide_result *cast, const collide_result *pair) {
    promise(cast->hit == pair->hit, "a cast is stopped when the pair overlaps");
    collide_fields both = cast->hit ? cast->fields & pair->fields : 0;
    promise(!(both & COLLIDE_FIELD_T) || fabs(cast->t - pair->t) <= 1e-3, "a cast has the pair's t");
    promise(!(both & COLLIDE_FIELD_DEPTH) || fabs(cast->depth - pair->depth) <= 1e-9,
            "a cast has the pair's depth");
    promise(!(both & COLLIDE_FIELD_SLIDE) || !differ(cast->slide, pair->slide),
            "a cast has the pair's slide");
    promise(!(both & COLLIDE_FIELD_TRAVEL) || !differ(cast->travel, pair->travel),
            "a cast has the pair's travel");
}

static void cast_on_parts(const pairing *pair, collide_shape *const *shapes, bool has_odd_number) {
    collide_query query = {.fields = COLLIDE_FIELDS_DEFAULT | COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS,
                           .strict = true};
    stage world = {0};
    for (size_t i = 0; i < pair->a.part_count && has_odd_number;
         i++) /* a placed part might be out of range */
        stage_add(&world, figure_part(&pair->a, i));
    if (!has_odd_number)
        stage_add_parts(&world, &pair->a);
    collide_result cast, whole = {0};
    if (succeeds(stage_cast(&world, &pair->b, query, &cast)) && !has_odd_number && moves(&pair->b) &&
        !is_endless(&pair->b) && succeeds(collide_test(shapes[0], shapes[1], &query, &whole)))
        require_same_stop(&cast, &whole);
    collide_result_free(&cast);
    collide_result_free(&whole);
    stage_clear(&world);
}

static void ask_for_the_rest(collide_shape *const *shapes) {
    collide_result result;
    collide_query query = {.fields = COSTLY_FIELDS};
    if (succeeds(collide_test(shapes[0], shapes[1], &query, &result))) {
        const char *flaw = flaw_in_values(&result);
        promise(!flaw, flaw);
    }
    collide_result_free(&result);
}

static void ask(const pairing *pair, collide_shape *const *shapes) {
    collide_result result;
    collide_status status = collide_test(
        shapes[0], shapes[1], &(collide_query){.fields = COLLIDE_FIELDS_ALL & ~COSTLY_FIELDS}, &result);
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
    ask_for_the_rest(shapes);
    ask_scene(shapes, hits);
}

/* The laws take a still shape of ordinary size. */
static void widen(const figure *source, const collide_shape *shape, tape *bytes) {
    double distance = take_number(bytes);
    unsigned code = take_byte(bytes);
    bool is_plain = !bytes->has_odd_number && !moves(source) && distance != 0;
    collide_shape *wide = NULL;
    if (succeeds(collide_shape_new_grown(shape, distance, &wide, NULL)) && is_plain &&
        collide_shape_scale(shape) < 100) {
        const char *flaw = flaw_in_growth(shape, wide, distance, 1e-6 * fabs(distance) + 1e-9);
        promise(!flaw, flaw);
    }
    collide_shape_free(wide);
    figure copy = *source;
    collide_path path = {copy.commands, copy.part_count ? 0 : copy.command_count};
    collide_stroke stroke = {
        .width = fabs(distance), (collide_cap)(code % 3), (collide_join)(code / 3 % 4), 1 + (code >> 5)};
    succeeds(collide_shape_new_stroke(NULL, &path, source->fill_rule, &stroke, &wide, NULL));
    collide_shape_free(wide);
}

/* B is the body. Test builds check each route with sweeps. */
static void ask_reach(collide_shape *const *shapes, tape *bytes) {
    collide_reach *reach = NULL;
    if (!succeeds(collide_reach_new(&(collide_reach_spec){.ground = shapes, .count = 1, .body = shapes[1]},
                                    &reach, NULL)))
        return;
    bool hit;
    collide_points route;
    succeeds(collide_reach_arrives(reach, take_point(bytes), &hit, &route));
    collide_points_free(&route);
    succeeds(collide_reach_leaks(reach, &hit, &route));
    collide_points_free(&route);
    succeeds(collide_reach_touches(reach, shapes[0], &hit, &route));
    collide_points_free(&route);
    collide_shape *cover = NULL;
    succeeds(collide_reach_cover(reach, &cover, NULL));
    collide_shape_free(cover);
    collide_reach_free(reach);
}

void fuzz_queries(slice bytes) {
    tape input = {.rest = bytes};
    pairing pair = {.a = take_figure(&input, false), .has_exact_contacts = true};
    pair.b = take_figure(&input, false);
    if (moves(&pair.a) || moves(&pair.b))
        pair.moves = pair.a.spec.spin != 0 || pair.b.spec.spin != 0 ? MOTION_SPIN : MOTION_STRAIGHT;
    if (getenv("FUZZ_SHOW"))
        figure_print_command(stderr, &pair.a, &pair.b);
    collide_shape *shapes[] = {try_to_build(&pair.a), try_to_build(&pair.b)};
    if (shapes[0] && shapes[1])
        ask(&pair, shapes);
    if (shapes[0] && shapes[1] && pair.a.part_count > 0)
        cast_on_parts(&pair, shapes, input.has_odd_number);
    if (shapes[0])
        widen(&pair.a, shapes[0], &input);
    if (shapes[0] && shapes[1])
        ask_reach(shapes, &input);
    collide_shape_free(shapes[0]);
    collide_shape_free(shapes[1]);
}
