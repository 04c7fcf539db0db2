/* A program written for release 1.1.0. It needs only the header and libc, and prints what it finds wrong. */
#include <collide.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static int failures;

static void note(bool holds, int line, const char *condition) {
    if (!holds) {
        printf("line %d: %s\n", line, condition);
        failures++;
    }
}

#define EXPECT(condition) note(condition, __LINE__, #condition)

static bool near(double actual, double expected) {
    return fabs(actual - expected) < 1e-9;
}

static bool at(collide_vec point, double x, double y) {
    return near(point.x, x) && near(point.y, y);
}

static bool spans(collide_rect rect, collide_rect expected) {
    return near(rect.x, expected.x) && near(rect.y, expected.y) && near(rect.w, expected.w) &&
           near(rect.h, expected.h);
}

static collide_shape *shape_of(collide_spec spec) {
    collide_shape *shape = NULL;
    EXPECT(collide_shape_new(&spec, &shape, NULL) == COLLIDE_OK);
    return shape;
}

static collide_result answer(collide_spec spec_a, collide_spec spec_b, const collide_query *query) {
    collide_shape *a = shape_of(spec_a), *b = shape_of(spec_b);
    collide_result result;
    EXPECT(collide_test(a, b, query, &result) == COLLIDE_OK);
    collide_shape_free(a);
    collide_shape_free(b);
    return result;
}

static void every_kind_fits_the_released_storage(void) {
    const collide_vec points[] = {{0, 0}, {2, 4}, {4, 0}};
    const struct {
        collide_spec spec;
        collide_rect bounds;
        bool is_bounded, is_solid;
    } kinds[] = {
        {collide_spec_point(1, 2), {1, 2, 0, 0}, true, false},
        {collide_spec_segment(1, 2, 4, 6), {1, 2, 3, 4}, true, false},
        {collide_spec_line(1, 2, 4, 6), {1, 2, 0, 0}, false, false},
        {collide_spec_ray(1, 2, 4, 6), {1, 2, 0, 0}, false, false},
        {collide_spec_rect(1, 2, 4, 6), {1, 2, 4, 6}, true, true},
        {collide_spec_box(1, 2, 4, 6), {1, 2, 3, 4}, true, true},
        {collide_spec_circle(1, 2, 3), {-2, -1, 6, 6}, true, true},
        {collide_spec_capsule(1, 2, 4, 6, 1), {0, 1, 5, 6}, true, true},
        {collide_spec_ellipse(1, 2, 4, 6), {-3, -4, 8, 12}, true, true},
        {collide_spec_polygon(points, 3), {0, 0, 4, 4}, true, true},
        {collide_spec_polyline(points, 3), {0, 0, 4, 4}, true, false},
        {collide_spec_bezier(points, 3), {0, 0, 4, 2}, true, false},
        {collide_spec_parabola(points[0], points[1], (collide_vec){0, -4}, 2), {0, 0, 4, 2}, true, false},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        collide_storage storage[2] = {{{0}}}, untouched = {{0}};
        collide_shape *shape;
        collide_rect bounds;
        EXPECT(collide_shape_init(storage, &kinds[i].spec, &shape, NULL) == COLLIDE_OK);
        EXPECT(memcmp(&storage[1], &untouched, sizeof untouched) == 0);
        EXPECT(collide_shape_bounds(shape, &bounds) == kinds[i].is_bounded);
        EXPECT(spans(bounds, kinds[i].bounds));
        EXPECT(collide_shape_is_solid(shape) == kinds[i].is_solid);
        collide_shape_free(shape);
    }
}

static void a_spec_filled_by_hand(void) {
    collide_spec spec = {.kind = COLLIDE_RECT,
                         .value_count = 4,
                         .values = {0, 0, 4, 2},
                         .angle = 90,
                         .pivot = {4, 0},
                         .has_pivot = true};
    collide_shape *shape = shape_of(spec);
    collide_rect bounds;
    EXPECT(collide_shape_bounds(shape, &bounds) && spans(bounds, (collide_rect){2, -4, 2, 4}));
    EXPECT(at(collide_shape_pivot(shape), 4, 0) && near(collide_shape_scale(shape), 4));
    collide_shape_free(shape);

    collide_error error;
    spec = collide_spec_circle(0, 0, -2);
    EXPECT(collide_shape_new(&spec, &shape, &error) == COLLIDE_INVALID && !shape);
    EXPECT(strcmp(error.key, "r") == 0 && error.message[0]);
    EXPECT(collide_status_text(COLLIDE_INVALID)[0] && strcmp(collide_version(), COLLIDE_VERSION) == 0);
}

static void still_pairs(void) {
    collide_spec wall = collide_spec_rect(0, 0, 10, 10), crate = collide_spec_rect(8, 1, 10, 10);
    collide_query all = {.fields = COLLIDE_FIELDS_ALL};
    collide_result result = answer(wall, crate, &all);
    EXPECT(result.hit && result.relation == COLLIDE_OVERLAP && near(result.scale, 18));
    EXPECT(at(result.normal, 1, 0) && near(result.depth, 2) && at(result.point, 10, 5.5));
    EXPECT(spans(result.rect, (collide_rect){8, 1, 2, 9}) && result.contains == COLLIDE_CONTAINS_NONE);
    EXPECT(near(result.area, 18) && near(result.iou, 18.0 / 182) && result.contacts.count == 2);
    EXPECT(result.crossings.count == 2 && at(result.crossings.items[0], 8, 10));
    collide_result_free(&result);

    EXPECT(!answer(wall, crate, &(collide_query){.has_min_depth = true, .min_depth = 3}).hit);
    EXPECT(!answer(wall, crate, &(collide_query){.has_min_iou = true, .min_iou = 0.5}).hit);
    EXPECT(!answer(wall, collide_spec_point(0, 0), &(collide_query){.strict = true}).hit);

    collide_query close = {
        .fields = COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_CLOSEST, .has_within = true, .within = 4};
    result = answer(wall, collide_spec_point(13, 5), &close);
    EXPECT(result.hit && result.relation == COLLIDE_APART && result.fields == close.fields);
    EXPECT(near(result.distance, 3) && at(result.closest[0], 10, 5) && at(result.closest[1], 13, 5));

    const collide_vec shell[] = {{0, 0}, {9, 0}, {9, 9}, {0, 9}}, hole[] = {{1, 1}, {8, 1}, {8, 8}, {1, 8}};
    collide_spec frame = collide_spec_polygon(shell, 4);
    frame.holes = &(collide_ring){hole, 4};
    frame.hole_count = 1;
    EXPECT(near(answer(frame, collide_spec_point(3, 4), NULL).distance, 2));
}

static void moving_pairs(void) {
    collide_spec ball = collide_spec_circle(0, 0, 1), door = collide_spec_segment(-4, 0, 4, 0);
    ball.move = (collide_vec){100, 0};
    collide_result result = answer(collide_spec_rect(50, -10, 1, 20), ball, NULL);
    EXPECT(result.start == COLLIDE_APART && near(result.t, 0.49) && at(result.slide, 49, 0));
    door.spin = 180;
    EXPECT(near(answer(collide_spec_point(0, 3), door, NULL).t, 0.5));
}

static bool add_depth(void *context, const collide_hit *hit) {
    EXPECT(hit->status == COLLIDE_OK);
    *(double *)context += hit->result.depth;
    return true;
}

static bool skip_the_first(void *context, size_t a, size_t b) {
    (void)context, (void)b;
    return a != 0;
}

static void scenes(void) {
    collide_shape *shapes[] = {shape_of(collide_spec_circle(0, 0, 2)), shape_of(collide_spec_circle(3, 0, 2)),
                               shape_of(collide_spec_circle(1, 0, 2))};
    collide_shape *ray = shape_of(collide_spec_ray(-9, 0, 1, 0));
    const uint32_t groups[] = {7, 7, 8};
    collide_scene *scene;
    EXPECT(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = 3, .groups = groups}, &scene) ==
           COLLIDE_OK);

    double sum = 0;
    collide_search search = {
        .query.fields = COLLIDE_FIELD_DEPTH, .visit = add_depth, .context = &sum, .group = 7};
    EXPECT(collide_scene_find(scene, shapes[2], &search) == COLLIDE_OK && near(sum, 3 + 2));
    sum = 0;
    EXPECT(collide_scene_between(scene, scene, &search) == COLLIDE_OK && near(sum, 3 * 4 + 2 * 1));
    sum = 0;
    for (search.shares = 2; search.share < search.shares; search.share++)
        EXPECT(collide_scene_pairs(scene, &search) == COLLIDE_OK);
    EXPECT(near(sum, 1));

    collide_hit first;
    search = (collide_search){.query.fields = COLLIDE_FIELDS_DEFAULT, .accept = skip_the_first, .group = 7};
    EXPECT(collide_scene_cast(scene, ray, &search, &first) == COLLIDE_OK);
    EXPECT(first.a == 1 && first.b == 0 && near(first.result.distance, 10));
    search.group = 9;
    EXPECT(collide_scene_cast(scene, ray, &search, &first) == COLLIDE_OK && first.a == COLLIDE_NO_SHAPE);

    collide_scene_free(scene);
    collide_shape_free(ray);
    for (size_t i = 0; i < 3; i++)
        collide_shape_free(shapes[i]);
}

int main(void) {
    every_kind_fits_the_released_storage();
    a_spec_filled_by_hand();
    still_pairs();
    moving_pairs();
    scenes();
    return failures != 0;
}
