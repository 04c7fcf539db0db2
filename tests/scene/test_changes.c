/* A scene that has changed answers as one that is built afresh, and as testing every pair. SEED and CASES
 * vary the run. */
#include <stdlib.h>
#include <string.h>

#include "scene/crowd.h"
#include "support/testing.h"

enum {
    IDS = 320,
    TEAM_COLUMNS = 2,
    CHANGES = 1500,
    CHECKS = 4,
};

typedef struct world {
    rng random;
    crowd_style style;
    bool has_traits;
    size_t ids; /* that were ever given */
    figure figures[IDS];
    collide_shape *shapes[IDS]; /* NULL if vacant */
    collide_bits bits[IDS];
    uint32_t groups[IDS], teams[IDS][TEAM_COLUMNS];
    collide_scene *scene;
} world;

static unsigned char visits[IDS][IDS];

static bool count_visit(void *context, const collide_hit *hit) {
    (void)context;
    visits[hit->a][hit->b]++;
    return true;
}

static collide_bits random_bits(rng *random) {
    return (collide_bits){(uint64_t)rng_int(random, 1, 7) << 61, (uint64_t)rng_int(random, 0, 7) << 61 | 1};
}

/* One shape in six is the twin of another. */
static figure next_figure(world *all) {
    size_t other = (size_t)rng_int(&all->random, 0, 3);
    return rng_one_in(&all->random, 6) && all->shapes[other]
               ? all->figures[other]
               : crowd_figure(&all->random, all->style, GRAIN_WHOLE);
}

static collide_shape *build(world *all, const figure *described) {
    collide_shape *shape = NULL;
    if (rng_one_in(&all->random, 50))
        assert_int_equal(collide_shape_new_empty(&shape), COLLIDE_OK);
    return shape ? shape : figure_build(described);
}

static void add(world *all) {
    figure described = next_figure(all);
    collide_shape *shape = build(all, &described);
    bool has_traits = all->has_traits && rng_one_in(&all->random, 2);
    collide_bits bits = has_traits ? random_bits(&all->random) : (collide_bits){1, UINT64_MAX};
    uint32_t teams[TEAM_COLUMNS] = {has_traits ? (uint32_t)rng_int(&all->random, 0, 3) : 0, has_traits};
    collide_member member = {.shape = shape,
                             .bits = has_traits ? &bits : NULL,
                             .group = has_traits ? (uint32_t)rng_int(&all->random, 0, 1) : 0,
                             .teams = has_traits ? teams : NULL};
    size_t id;
    assert_int_equal(collide_scene_add(all->scene, &member, &id), COLLIDE_OK);
    assert_true(id <= all->ids && id < IDS && !all->shapes[id]);
    all->ids += id == all->ids;
    all->figures[id] = described;
    all->shapes[id] = shape;
    all->bits[id] = bits;
    all->groups[id] = member.group;
    memcpy(all->teams[id], teams, sizeof teams);
}

static void change(world *all, int adding) {
    size_t id = (size_t)rng_int(&all->random, 0, IDS - 1);
    if (!all->shapes[id]) {
        assert_int_equal(collide_scene_remove(all->scene, id), COLLIDE_INVALID);
        if (rng_int(&all->random, 0, 9) < adding)
            add(all);
        return;
    }
    collide_shape *before = all->shapes[id];
    if (rng_int(&all->random, 0, 9) >= adding) {
        all->shapes[id] = NULL;
        assert_int_equal(collide_scene_remove(all->scene, id), COLLIDE_OK);
    } else {
        all->figures[id] = rng_one_in(&all->random, 2)
                               ? next_figure(all)
                               : figure_moved(all->figures[id], random_vec(&all->random, 1, GRAIN_REAL));
        all->shapes[id] = build(all, &all->figures[id]);
        assert_int_equal(collide_scene_move(all->scene, id, all->shapes[id]), COLLIDE_OK);
    }
    collide_shape_free(before);
}

static bool may_meet(const world *all, size_t id, collide_bits bits, uint32_t group, const uint32_t *teams) {
    for (size_t i = 0; i < TEAM_COLUMNS; i++)
        if (teams[i] != 0 && teams[i] == all->teams[id][i])
            return false;
    return all->shapes[id] && all->groups[id] == group && (all->bits[id].category & bits.mask) &&
           (all->bits[id].mask & bits.category);
}

static bool hits(const collide_shape *a, const collide_shape *b) {
    bool hit;
    return collide_hits(a, b, NULL, &hit) != COLLIDE_OK || hit;
}

static size_t check_pairs(world *all) {
    memset(visits, 0, sizeof visits);
    collide_search search = {
        .visit = count_visit, .hits_only = true, .shares = (size_t)rng_int(&all->random, 1, 4)};
    for (; search.share < search.shares; search.share++)
        collide_scene_pairs(all->scene, &search);
    size_t found = 0;
    for (size_t a = 0; a < all->ids; a++)
        for (size_t b = a + 1; b < all->ids; b++) {
            bool expected = all->shapes[b] && may_meet(all, a, all->bits[b], all->groups[b], all->teams[b]) &&
                            hits(all->shapes[a], all->shapes[b]);
            assert_int_equal(visits[a][b], expected);
            found += expected;
        }
    return found;
}

static void assert_same_hit(collide_hit *changed, collide_hit *fresh, const size_t *ids) {
    assert_int_equal(changed->status, fresh->status);
    if (fresh->status != COLLIDE_OK)
        return;
    assert_int_equal(changed->a, fresh->a == COLLIDE_NO_SHAPE ? COLLIDE_NO_SHAPE : ids[fresh->a]);
    assert_int_equal(changed->result.hit, fresh->result.hit);
    assert_int_equal(changed->result.fields, fresh->result.fields);
    if (fresh->result.fields & COLLIDE_FIELD_T)
        assert_near(changed->result.t, fresh->result.t, 1e-9);
}

/* The fresh scene has only the shapes that the filter lets through, and so needs none. */
static void check_lone_shape(world *all) {
    collide_bits bits = all->has_traits ? random_bits(&all->random) : (collide_bits){1, 1};
    uint32_t teams[TEAM_COLUMNS] = {all->has_traits ? (uint32_t)rng_int(&all->random, 0, 3) : 0, 0};
    collide_search plain = {.query.fields = COLLIDE_FIELD_T, .visit = count_visit}, filtered = plain;
    filtered.bits = &bits;
    filtered.teams = teams;
    filtered.group = all->has_traits && rng_one_in(&all->random, 4);
    collide_shape *kept[IDS];
    size_t ids[IDS], count = 0;
    for (size_t id = 0; id < all->ids; id++)
        if (may_meet(all, id, bits, filtered.group, teams)) {
            ids[count] = id;
            kept[count++] = all->shapes[id];
        }
    collide_scene *fresh;
    assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = kept, .count = count}, &fresh),
                     COLLIDE_OK);

    collide_vec at = random_vec(&all->random, all->style == CROWD_TILES ? 2 : 40, GRAIN_REAL);
    figure ball = figure_of(collide_spec_circle(at.x, at.y, 0.25));
    collide_shape *still = figure_build(&ball);
    ball.spec.move = (collide_vec){-at.x, -at.y};
    collide_shape *mover = figure_build(&ball);
    collide_hit answers[2];
    collide_scene_nearest(all->scene, still, &filtered, &answers[0]);
    collide_scene_nearest(fresh, still, &plain, &answers[1]);
    assert_same_hit(&answers[0], &answers[1], ids);
    collide_scene_cast(all->scene, mover, &filtered, &answers[0]);
    collide_scene_cast(fresh, mover, &plain, &answers[1]);
    assert_same_hit(&answers[0], &answers[1], ids);
    memset(visits, 0, sizeof visits);
    collide_scene_find(all->scene, mover, &filtered);
    for (size_t id = 0; id < all->ids; id++)
        assert_int_equal(visits[id][0],
                         may_meet(all, id, bits, filtered.group, teams) && hits(all->shapes[id], mover));
    collide_shape_free(still);
    collide_shape_free(mover);
    collide_scene_free(fresh);
}

static void start(world *all, uint64_t index) {
    static const crowd_style styles[] = {CROWD_TILES, CROWD_STRAWS, CROWD_DISTANT, CROWD_STILL};
    memset(all, 0, sizeof *all);
    all->random = rng_for_case(number_from_environment("SEED", 1), index);
    all->style = styles[index % 4];
    all->has_traits = rng_one_in(&all->random, 2);
    all->ids = rng_one_in(&all->random, 3) ? 0 : (size_t)rng_int(&all->random, 1, IDS / 2);
    for (size_t id = 0; id < all->ids; id++) {
        all->figures[id] = next_figure(all);
        all->shapes[id] = build(all, &all->figures[id]);
        all->bits[id] = (collide_bits){1, UINT64_MAX};
    }
    collide_scene_spec spec = {.shapes = all->shapes,
                               .count = all->ids,
                               .teams = all->teams[0],
                               .team_columns = all->has_traits ? TEAM_COLUMNS : 0};
    assert_int_equal(collide_scene_new(&spec, &all->scene), COLLIDE_OK);
}

static void a_changed_scene_answers_as_a_fresh_one(void **state) {
    (void)state;
    static const int adding[CHECKS] = {9, 5, 0,
                                       7}; /* of ten changes: it fills, churns, empties and fills again */
    static world all;
    size_t found = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 12); index++) {
        start(&all, index);
        for (int check = 0; check < CHECKS; check++) {
            for (int i = 0; i < CHANGES; i++)
                change(&all, adding[check]);
            found += check_pairs(&all);
            for (int i = 0; i < 5; i++)
                check_lone_shape(&all);
        }
        collide_scene_free(all.scene);
        for (size_t id = 0; id < all.ids; id++)
            collide_shape_free(all.shapes[id]);
    }
    assert_true(found > 0);
}

static bool count_proposal(void *context, size_t a, size_t b) {
    (void)a, (void)b;
    ++*(size_t *)context;
    return true;
}

static void the_nearest_of_many_twins_is_found_at_once(void **state) {
    (void)state;
    enum {
        TWINS = 4000,
        PLACES = 4
    };
    static collide_shape *shapes[TWINS];
    for (size_t i = 0; i < TWINS; i++) {
        double x = 10.0 * (double)(i % PLACES);
        const collide_vec corners[] = {{x, 0}, {x + 1, 0}, {x, 1}};
        const collide_spec specs[PLACES] = {collide_spec_point(x, 0), collide_spec_circle(x, 0, 1),
                                            collide_spec_rect(x, 0, 1, 1), collide_spec_polygon(corners, 3)};
        assert_int_equal(collide_shape_new(&specs[i % PLACES], &shapes[i], NULL), COLLIDE_OK);
    }
    collide_scene *scene;
    assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = TWINS}, &scene),
                     COLLIDE_OK);
    for (size_t i = 0; i < 2 * (size_t)PLACES; i++) {
        double offset = i < PLACES ? 0 : 3;
        figure spot = figure_of(collide_spec_point(10.0 * (double)(i % PLACES) + offset, offset));
        collide_shape *shape = figure_build(&spot);
        size_t proposals = 0;
        collide_hit nearest;
        collide_search search = {.accept = count_proposal, .context = &proposals};
        assert_int_equal(collide_scene_nearest(scene, shape, &search, &nearest), COLLIDE_OK);
        assert_int_equal(nearest.a, i % PLACES);
        assert_in_range(proposals, 1, 40);
        collide_shape_free(shape);
    }
    collide_scene_free(scene);
    for (size_t i = 0; i < TWINS; i++)
        collide_shape_free(shapes[i]);
}

static void a_category_of_zero_is_refused(void **state) {
    (void)state;
    figure ball = figure_of(collide_spec_circle(0, 0, 1));
    collide_shape *shape = figure_build(&ball);
    const collide_bits nothing = {.mask = 1};
    collide_scene *scene;
    collide_scene_spec spec = {.shapes = &shape, .count = 1, .bits = &nothing};
    assert_int_equal(collide_scene_new(&spec, &scene), COLLIDE_INVALID);
    spec.bits = NULL;
    assert_int_equal(collide_scene_new(&spec, &scene), COLLIDE_OK);
    size_t id;
    assert_int_equal(collide_scene_add(scene, &(collide_member){.shape = shape, .bits = &nothing}, &id),
                     COLLIDE_INVALID);
    assert_int_equal(
        collide_scene_find(scene, shape, &(collide_search){.visit = count_visit, .bits = &nothing}),
        COLLIDE_INVALID);
    collide_scene_free(scene);
    collide_shape_free(shape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_scene_answers_as_a_fresh_one),
        cmocka_unit_test(the_nearest_of_many_twins_is_found_at_once),
        cmocka_unit_test(a_category_of_zero_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
