/* Large polygons, beside tg, and beside GEOS and its prepared test of whether two geometries intersect. */
#include "bench/rings.h"

#include <math.h>
#include <stdlib.h>

enum {
    CONCAVE_PAIRS = 200,
    CONCAVE_VERTICES = 1000,
    COUNTRIES = 20,
    COUNTRY_VERTICES = 3000,
    POINTS = 500, /* for each country */
    PLACINGS = 20000,
    ROUNDS = 15
};

typedef struct figure {
    collide_shape *shapes[VERSIONS];
    GEOSGeometry *geometry;
    const GEOSPreparedGeometry *prepared;
} figure;

typedef struct figure_pair {
    const figure *a, *b;
} figure_pair;

typedef struct atlas {
    GEOSContextHandle_t geos;
    figure *figures;
    figure_pair *pairs;
    size_t figure_count, pair_count;
} atlas;

static atlas atlas_new(size_t room) {
    return (atlas){GEOS_init_r(), allocate(room, sizeof(figure)), allocate(room, sizeof(figure_pair)), 0, 0};
}

static const figure *add_figure(atlas *maps, const collide_spec *spec, GEOSGeometry *geometry) {
    figure *made = &maps->figures[maps->figure_count++];
    *made = (figure){.geometry = geometry, .prepared = GEOSPrepare_r(maps->geos, geometry)};
    for (version which = OURS; version_runs(which); which++)
        made->shapes[which] = build_shape(which, spec);
    return made;
}

/* Frees the ring. */
static const figure *add_ring(atlas *maps, ring outline) {
    collide_spec spec = collide_spec_polygon(outline.points, outline.count);
    const figure *made = add_figure(maps, &spec, ring_geometry(maps->geos, outline));
    free(outline.points);
    return made;
}

static void keep_figures(atlas *maps, size_t count) {
    while (maps->figure_count > count) {
        const figure *last = &maps->figures[--maps->figure_count];
        GEOSPreparedGeom_destroy_r(maps->geos, last->prepared);
        GEOSGeom_destroy_r(maps->geos, last->geometry);
        for (version which = OURS; version_runs(which); which++)
            ENGINES[which].shape_free(last->shapes[which]);
    }
}

static void atlas_free(atlas *maps) {
    keep_figures(maps, 0);
    GEOS_finish_r(maps->geos);
    free(maps->figures);
    free(maps->pairs);
}

static bool geos_hits(const atlas *maps, figure_pair pair) {
    return GEOSPreparedIntersects_r(maps->geos, pair.a->prepared, pair.b->geometry) == 1;
}

static bool version_hits(version which, figure_pair pair, bool needs_relation) {
    static const collide_query no_fields = {0};
    const collide_shape *a = pair.a->shapes[which], *b = pair.b->shapes[which];
    collide_result result;
    if (!needs_relation)
        return ENGINES[which].hits(a, b, &no_fields, &result.hit) == COLLIDE_OK && result.hit;
    return ENGINES[which].test(a, b, &no_fields, &result) == COLLIDE_OK && result.hit;
}

/* Frees the atlas. */
static void race_geos(const row *self, atlas *maps, bool needs_relation) {
    scores times = scores_against("GEOS");
    bool *hits = allocate(maps->pair_count, sizeof *hits);
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        for (size_t i = 0; i < maps->pair_count; i++)
            hits[i] = geos_hits(maps, maps->pairs[i]);
        record_lap(&times.rival, cpu_seconds() - start, maps->pair_count);
        for (version which = OURS; version_runs(which); which++) {
            size_t differing = 0;
            start = cpu_seconds();
            for (size_t i = 0; i < maps->pair_count; i++)
                differing += version_hits(which, maps->pairs[i], needs_relation) != hits[i];
            record_lap(&times.of[which], cpu_seconds() - start, maps->pair_count);
            if (differing > 0)
                give_up("%s: GEOS differs on %zu of %zu pairs", self->name, differing, maps->pair_count);
        }
    }
    report_speedup(self, times);
    atlas_free(maps);
    free(hits);
}

/* Near enough that the bounding boxes seldom settle it. */
static figure_pair random_concave_pair(rng *random, atlas *maps) {
    for (bool to_hit = rng_one_in(random, 2);; keep_figures(maps, maps->figure_count - 2)) {
        double angle = rng_real(random, 0, 2 * M_PI), apart = rng_real(random, 1.8, 2.7);
        figure_pair pair = {.a = add_ring(maps, rough_ring(random, CONCAVE_VERTICES, (collide_vec){0, 0}))};
        pair.b = add_ring(maps, rough_ring(random, CONCAVE_VERTICES,
                                           (collide_vec){apart * cos(angle), apart * sin(angle)}));
        if (geos_hits(maps, pair) == to_hit)
            return pair;
    }
}

void run_concave(const row *self) {
    rng random = rng_for_variant(0);
    atlas maps = atlas_new(2 * (size_t)CONCAVE_PAIRS);
    while (maps.pair_count < CONCAVE_PAIRS)
        maps.pairs[maps.pair_count++] = random_concave_pair(&random, &maps);
    race_geos(self, &maps, true);
}

/* Each tests points, which it is given as x and y, against one country, and returns how many it holds. */
static size_t count_held(version which, const collide_shape *country, const collide_vec *points) {
    const engine library = ENGINES[which];
    collide_spec origin = collide_spec_point(0, 0);
    collide_shape *point = build_shape(which, &origin);
    size_t held = 0;
    for (int i = 0; i < POINTS; i++) {
        collide_storage storage;
        collide_result result;
        library.test(country,
                     place_shape(&library, point, &(collide_placement){.position = points[i]}, &storage),
                     &(collide_query){0}, &result);
        held += result.hit;
    }
    library.shape_free(point);
    return held;
}

static size_t count_held_by_geos(GEOSContextHandle_t geos, const figure *country, const collide_vec *points) {
    size_t held = 0;
    for (int i = 0; i < POINTS; i++) {
        GEOSGeometry *point = GEOSGeom_createPointFromXY_r(geos, points[i].x, points[i].y);
        held += GEOSPreparedIntersects_r(geos, country->prepared, point) == 1;
        GEOSGeom_destroy_r(geos, point);
    }
    return held;
}

static size_t count_held_by_tg(const tg_country *country, const collide_vec *points) {
    size_t held = 0;
    for (int i = 0; i < POINTS; i++)
        held += tg_country_holds(country, points[i]);
    return held;
}

static void end_count(const row *self, size_t held, size_t expected, double start, record *timing) {
    record_lap(timing, cpu_seconds() - start, (size_t)COUNTRIES * POINTS);
    if (held != expected)
        give_up("%s: %s holds %zu points, and GEOS %zu", self->name, timing->name, held, expected);
}

/* The points lie in the country's bounding box, as those do that a broad phase hands on. */
void run_point_in_country(const row *self) {
    static collide_vec points[COUNTRIES][POINTS];
    rng random = rng_for_variant(0);
    atlas maps = atlas_new(COUNTRIES);
    bool has_tg = HAS_PEER(tg_country_new, "tg");
    tg_country *indexed[2][COUNTRIES]; /* in each of its two ways */
    for (int map = 0; map < COUNTRIES; map++) {
        ring outline = country_ring(map + 1, 0, COUNTRY_VERTICES);
        for (int way = 0; has_tg && way < 2; way++)
            indexed[way][map] = tg_country_new(outline.points, outline.count + 1, way);
        collide_rect box;
        collide_shape_bounds(add_ring(&maps, outline)->shapes[OURS], &box);
        for (int i = 0; i < POINTS; i++)
            points[map][i] =
                (collide_vec){box.x + rng_real(&random, 0, box.w), box.y + rng_real(&random, 0, box.h)};
    }
    scores times = scores_against("GEOS");
    record tg = {"tg", 0};
    for (int round = 0; round < ROUNDS; round++) {
        size_t expected = 0;
        double start = cpu_seconds();
        for (int map = 0; map < COUNTRIES; map++)
            expected += count_held_by_geos(maps.geos, &maps.figures[map], points[map]);
        end_count(self, expected, expected, start, &times.rival);
        for (int way = 0; has_tg && way < 2; way++) {
            size_t held = 0;
            start = cpu_seconds();
            for (int map = 0; map < COUNTRIES; map++)
                held += count_held_by_tg(indexed[way][map], points[map]);
            end_count(self, held, expected, start, &tg);
        }
        for (version which = OURS; version_runs(which); which++) {
            size_t held = 0;
            start = cpu_seconds();
            for (int map = 0; map < COUNTRIES; map++)
                held += count_held(which, maps.figures[map].shapes[which], points[map]);
            end_count(self, held, expected, start, &times.of[which]);
        }
    }
    times.rival = faster_of(times.rival, tg);
    report_speedup(self, times);
    for (int i = 0; has_tg && i < 2 * COUNTRIES; i++)
        tg_country_free(indexed[i % 2][i / 2]);
    atlas_free(&maps);
}

void run_border(const row *self) {
    atlas maps = atlas_new(2 * (size_t)COUNTRIES);
    for (int map = 1; map <= COUNTRIES; map++) {
        const figure *west = add_ring(&maps, country_ring(map, 0, COUNTRY_VERTICES));
        maps.pairs[maps.pair_count++] =
            (figure_pair){west, add_ring(&maps, country_ring(map, 1, COUNTRY_VERTICES))};
    }
    race_geos(self, &maps, false);
}

/* GEOS builds the index of a prepared geometry at its first test. */
static void geos_build(GEOSContextHandle_t geos, ring outline, const GEOSGeometry *probe) {
    GEOSGeometry *geometry = ring_geometry(geos, outline);
    const GEOSPreparedGeometry *prepared = GEOSPrepare_r(geos, geometry);
    if (GEOSisValid_r(geos, geometry) != 1 || GEOSPreparedIntersects_r(geos, prepared, probe) != 1)
        give_up("GEOS refuses a country");
    GEOSPreparedGeom_destroy_r(geos, prepared);
    GEOSGeom_destroy_r(geos, geometry);
}

void run_build(const row *self) {
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSGeometry *centre = GEOSGeom_createPointFromXY_r(geos, 0, 0);
    ring countries[COUNTRIES];
    for (int i = 0; i < COUNTRIES; i++)
        countries[i] = country_ring(i + 1, 0, COUNTRY_VERTICES);
    scores times = scores_against("GEOS");
    const size_t vertices = (size_t)COUNTRIES * COUNTRY_VERTICES;
    for (int round = 0; round < ROUNDS; round++) {
        for (version which = OURS; version_runs(which); which++) {
            double start = cpu_seconds();
            for (int i = 0; i < COUNTRIES; i++)
                ENGINES[which].shape_free(ring_shape(which, countries[i]));
            record_lap(&times.of[which], cpu_seconds() - start, vertices);
        }
        double start = cpu_seconds();
        for (int i = 0; i < COUNTRIES; i++)
            geos_build(geos, countries[i], centre);
        record_lap(&times.rival, cpu_seconds() - start, vertices);
    }
    report_speedup(self, times);
    for (int i = 0; i < COUNTRIES; i++)
        free(countries[i].points);
    GEOSGeom_destroy_r(geos, centre);
    GEOS_finish_r(geos);
}

static void time_placing(const collide_shape *shape, record *timing) {
    rng random = rng_for_variant(0);
    collide_storage storage;
    collide_shape *placed;
    double start = cpu_seconds();
    for (int i = 0; i < PLACINGS; i++)
        if (collide_shape_place(&storage, shape, &(collide_placement){.angle = rng_real(&random, 0, 360)},
                                &placed) != COLLIDE_OK)
            give_up("a shape cannot be placed");
    record_lap(timing, cpu_seconds() - start, PLACINGS);
}

void run_place_growth(const row *self) {
    ring rings[] = {country_ring(1, 0, 12), country_ring(1, 0, 120000)};
    collide_shape *shapes[] = {ring_shape(OURS, rings[0]), ring_shape(OURS, rings[1])};
    scores times = {.of[OURS] = {"12", 0}, .rival = {"120,000", 0}};
    for (int round = 0; round < ROUNDS; round++) {
        time_placing(shapes[0], &times.of[OURS]);
        time_placing(shapes[1], &times.rival);
    }
    report_growth(self, times);
    free_shapes(OURS, shapes, 2);
    free(rings[0].points);
    free(rings[1].points);
}
