#include "scene/spaces.h"

#include <math.h>

#include "output/number.h"
#include "scene/selection.h"

#define AS_THEY_STAND "; --planar takes the numbers as they stand"

enum {
    PLANAR_FIELDS = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_POINT |
                    COLLIDE_FIELD_CONTACTS | COLLIDE_FIELD_MANIFOLD,
    METRE_DECIMALS = 3,
    AREA_DIGITS = 9,
};

/* Real maps pass the antimeridian and the poles by their rounding. */
static const double most_longitude = 180.001, most_latitude = 90.001;

static bool is_in_range(const collide_shape *built) {
    collide_rect box;
    return collide_shape_bounds(built, &box) && fmax(-box.x, box.x + box.w) <= most_longitude &&
           fmax(-box.y, box.y + box.h) <= most_latitude;
}

/* `shapes` prints the last two, so that a scene reads back in its space. */
static void read_keys(const cJSON *keys, space *found, arena *memory) {
    for (const cJSON *member = keys ? keys->child : NULL; member; member = member->next) {
        if (!strchr("iwuIWU ", member->string[0]))
            continue;
        buffer scratch = {0};
        if (!found->world &&
            (names_equal(member->string, "image_id") || names_equal(member->string, "world_id")))
            found->world = ident_copy(memory, value_spelling(member, &scratch)).text;
        else if (!found->kind && names_equal(member->string, "unit") && cJSON_IsString(member) &&
                 names_equal(member->valuestring, "mm"))
            *found = (space){.kind = SPACE_MILLIMETRES, .world = found->world, .millimetres = 1};
        buffer_free(&scratch);
    }
}

const space *space_of_shape(const options *given, const shape_input *input, const collide_shape *built,
                            arena *memory) {
    if (given->reading.planar || (!input->space && !input->keys))
        return NULL;
    space found = input->space ? *input->space : (space){0};
    read_keys(input->keys, &found, memory);
    if (given->lonlat && found.kind != SPACE_PLANE)
        found.kind = SPACE_GLOBE;
    else if (found.kind == SPACE_GEOJSON && !is_in_range(built))
        found.kind = SPACE_UNNAMED;
    if (!found.world && found.kind == (input->space ? input->space->kind : SPACE_PLANE))
        return input->space;
    return memcpy(arena_take(memory, 1, sizeof found), &found, sizeof found);
}

static const char *name_of(const space *where) {
    static const char *const names[] = {[SPACE_PLANE] = "a plane",
                                        [SPACE_LEVEL] = "a level",
                                        [SPACE_DRAWING] = "a drawing's user units",
                                        [SPACE_MILLIMETRES] = "millimetres",
                                        [SPACE_GEOJSON] = "longitude and latitude",
                                        [SPACE_UNNAMED] =
                                            "numbers beyond the range of longitude and latitude",
                                        [SPACE_GLOBE] = "longitude and latitude"};
    return where->kind == SPACE_PROJECTED ? where->system.text : names[where->kind];
}

static bool can_meet(const space *one, const space *other) {
    if (space_is_globe(one->kind) || space_is_globe(other->kind))
        return space_is_globe(one->kind) && space_is_globe(other->kind);
    if (one->kind == SPACE_UNNAMED || other->kind == SPACE_UNNAMED)
        return true;
    if (one->kind == SPACE_PROJECTED || other->kind == SPACE_PROJECTED)
        return strcmp(one->system.text, other->system.text) == 0;
    return (one->kind != SPACE_MILLIMETRES && other->kind != SPACE_MILLIMETRES) ||
           one->millimetres == other->millimetres;
}

bool space_join(space *known, const space *other, bool is_one_file, problem *why) {
    if (!other || other->kind == SPACE_PLANE)
        return true;
    if (is_one_file && known->kind == SPACE_UNNAMED && other->kind == SPACE_GEOJSON)
        return true;
    if (known->kind == SPACE_PLANE ||
        (is_one_file && known->kind == SPACE_GEOJSON && other->kind == SPACE_UNNAMED)) {
        *known = *other;
        known->world = NULL;
        return true;
    }
    if (!is_one_file && known->kind == SPACE_LEVEL && other->kind == SPACE_LEVEL)
        return problem_set(why, "two levels are not one place; --each makes each file a scene of its own, "
                                "and --planar lays one over the other");
    return can_meet(known, other) || problem_set(why,
                                                 "shapes in %s cannot meet shapes in %s; convert one of "
                                                 "them, or --planar takes the numbers as they stand",
                                                 name_of(known), name_of(other));
}

static bool length_in(const space *where, written_length written, double *number, problem *why) {
    double unit = space_is_globe(where->kind) ? 1000 : where->kind == SPACE_MILLIMETRES ? 1 : 0;
    *number =
        written.millimetres > 0 && unit > 0 ? written.number * written.millimetres / unit : written.number;
    return written.millimetres == 0 || unit > 0 ||
           problem_set(why, "%s: the shapes are in %s, with no known unit; give a bare number",
                       written.option, name_of(where));
}

static bool suit_globe(options *suited, problem *why) {
    const char *planar = suited->min_depth.option     ? suited->min_depth.option
                         : suited->best == BEST_DEPTH ? "--best depth"
                                                      : suited->grow.option;
    for (const answer_field *field = answer_fields; field < answer_fields + ANSWER_FIELD_COUNT; field++)
        planar = field->bit & suited->named_fields & PLANAR_FIELDS ? field->name.text : planar;
    suited->query.lonlat = true;
    return !planar || problem_set(why, "%s has no meaning in longitude and latitude" AS_THEY_STAND, planar);
}

bool options_in_space(const options *given, const space *where, options *suited, problem *why) {
    *suited = *given;
    return length_in(where, given->within, &suited->query.within, why) &&
           length_in(where, given->min_depth, &suited->query.min_depth, why) &&
           length_in(where, given->step, &suited->character.step, why) &&
           length_in(where, given->snap, &suited->character.snap, why) &&
           length_in(where, given->grow, &suited->grow.number, why) &&
           (!space_is_globe(where->kind) || suit_globe(suited, why));
}

collide_shape *shape_grown(const options *suited, const collide_shape *built, problem *why) {
    collide_shape *grown = NULL;
    collide_error error;
    if (collide_shape_new_grown(built, suited->grow.number, &grown, &error) != COLLIDE_OK)
        problem_set(why, "--grow: %s", error.message);
    return grown;
}

static double with_digits(double value, int decimals) {
    return value > 0 ? round(value * pow(10, decimals)) / pow(10, decimals) : value;
}

void round_on_globe(collide_result *result) {
    if (result->fields & COLLIDE_FIELD_DISTANCE)
        result->distance =
            with_digits(result->distance, result->distance < 10 ? METRE_DECIMALS + 3 : METRE_DECIMALS);
    if (result->fields & COLLIDE_FIELD_AREA)
        result->area = with_digits(result->area, number_decimals(result->area, AREA_DIGITS));
}

bool refuse_status(problem *why, collide_status status) {
    return problem_set(why, "%s%s", collide_status_text(status),
                       status == COLLIDE_OFF_THE_GLOBE ? AS_THEY_STAND : "");
}

/* A box around the whole world is no fault, but a shape that lies wholly off it is in other numbers. */
bool space_admits(const space *where, const collide_shape *built, bool needs_plane, problem *why) {
    collide_rect box;
    if (!space_is_globe(where->kind))
        return true;
    if (needs_plane)
        return problem_set(why, "a shape cannot move or grow in longitude and latitude" AS_THEY_STAND);
    return !collide_shape_bounds(built, &box) ||
           (fmax(box.x, -box.x - box.w) <= 2 * most_longitude &&
            fmax(box.y, -box.y - box.h) <= most_latitude) ||
           problem_set(why, "%.10g,%.10g is no longitude and latitude" AS_THEY_STAND, box.x, box.y);
}
