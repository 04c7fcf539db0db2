#include "base/fields.h"
#include "scene/loader.h"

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

/* A level has its own worlds, and to ask for different images is to lay them over each other. */
static bool names_world(const options *given, const space *declared, const cJSON *key) {
    return is_among(key->string, "image_id world_id") && !cJSON_IsNull(key) && !declared->world &&
           declared->kind != SPACE_LEVEL && !names_include(given->different, key->string);
}

/* `shapes` prints `world_id` and `unit`, so that a scene reads back in its space. */
const space *space_of_shape(task *in, const shape_input *input, const collide_shape *built) {
    if (in->given->planar || (!input->space && !input->keys))
        return NULL;
    space found = input->space ? *input->space : (space){0};
    FOR_EACH (key, input->keys) {
        if (!strchr("iwuIWU ", key->string[0]))
            continue;
        if (names_world(in->given, &found, key))
            found.world = arena_text(in->memory, value_compared(json_spelling(in->memory, key).text));
        else if (!found.kind && names_equal(key->string, "unit") && cJSON_IsString(key) &&
                 names_equal(key->valuestring, "mm"))
            found = (space){.kind = SPACE_MILLIMETRES, .world = found.world, .millimetres = 1};
    }
    if (in->given->lonlat && found.kind != SPACE_PLANE)
        found.kind = SPACE_GLOBE;
    else if (found.kind == SPACE_GEOJSON && !is_in_range(built))
        found.kind = SPACE_UNNAMED;
    return !found.world && found.kind == (input->space ? input->space->kind : SPACE_PLANE)
               ? input->space
               : COPY(in->memory, &found, 1);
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

const char *space_join(arena *memory, space *known, const space *other, bool is_one_file) {
    if (!other || other->kind == SPACE_PLANE ||
        (is_one_file && known->kind == SPACE_UNNAMED && other->kind == SPACE_GEOJSON))
        return NULL;
    if (known->kind == SPACE_PLANE ||
        (is_one_file && known->kind == SPACE_GEOJSON && other->kind == SPACE_UNNAMED)) {
        *known = (space){other->kind, other->system, NULL, other->millimetres};
        return NULL;
    }
    if (!is_one_file && known->kind == SPACE_LEVEL && other->kind == SPACE_LEVEL)
        return "two levels are not one place; --each makes each file a scene of its own, and --planar lays "
               "one over the other";
    return can_meet(known, other) ? NULL
                                  : arena_printf(memory,
                                                 "shapes in %s cannot meet shapes in %s; convert one of "
                                                 "them, or --planar takes the numbers as they stand",
                                                 name_of(known), name_of(other));
}

/* One may be rounded. */
static bool has_other_place(const shape_input *point) {
    FOR_EACH (item, point->keys) {
        key_id key = key_of(item);
        if ((key == KEY_LON || key == KEY_LAT) &&
            fabs(number_or_nan(item) - point->spec.values[key - KEY_LON]) > 0.01)
            return true;
    }
    return false;
}

plane_need plane_needed_by(const shape_input *input) {
    plane_need need = NEEDS_NO_PLANE;
    if (spec_moves(&input->spec) || input->grow != 0)
        return MOVES_OR_GROWS;
    if (input->spec.kind == COLLIDE_POINT && !input->space && has_other_place(input))
        return HAS_TWO_PLACES;
    const shape_type *type = &shape_types[input->spec.kind];
    if (type->count > 0 && key_is_in(type->keys[2], KEY_RANGE(KEY_R, KEY_RX)) &&
        fabs(input->spec.values[1]) + input->spec.values[2] > most_latitude)
        return PASSES_A_POLE;
    for (size_t i = 0; i < input->part_count && !need; i++)
        need = plane_needed_by(&input->parts[i]);
    return need;
}

/* A box around the whole world is no fault, but a shape that lies wholly off it is in other numbers. */
const char *space_refuses(arena *memory, const space *where, const collide_shape *built, plane_need need) {
    static const char *const reasons[] = {
        [MOVES_OR_GROWS] = "a shape cannot move or grow in longitude and latitude" AS_THEY_STAND,
        [HAS_TWO_PLACES] =
            "its lon and lat give another place; --ignore x,y takes those, and --ignore lon,lat this",
        [PASSES_A_POLE] = "the radius is in degrees, and passes a pole; for metres, give a point and "
                          "--within" AS_THEY_STAND};
    collide_rect box;
    if (!space_is_globe(where->kind))
        return NULL;
    if (need || !collide_shape_bounds(built, &box) ||
        (fmax(box.x, -box.x - box.w) <= 2 * most_longitude && fmax(box.y, -box.y - box.h) <= most_latitude))
        return reasons[need];
    return arena_printf(memory, "%.10g,%.10g is no longitude and latitude" AS_THEY_STAND, box.x, box.y);
}

void refuse_if(task *in, const cJSON *at, const char *reason) {
    if (reason)
        refuse(in, at, "%s", reason);
}

static double length_in(task *in, const space *where, written_length written) {
    double unit = space_is_globe(where->kind) ? 1000 : where->kind == SPACE_MILLIMETRES ? 1 : 0;
    if (written.millimetres > 0 && unit == 0)
        refuse(in, NULL, "%s: the shapes are in %s, with no known unit; give a bare number", written.option,
               name_of(where));
    return written.millimetres > 0 ? written.number * written.millimetres / unit : written.number;
}

void options_in_space(task *in, const space *where, options *suited) {
    suited->query.within = length_in(in, where, suited->within);
    suited->query.min_depth = length_in(in, where, suited->min_depth);
    suited->character.step = length_in(in, where, suited->step);
    suited->character.snap = length_in(in, where, suited->snap);
    suited->grow.number = length_in(in, where, suited->grow);
    suited->query.lonlat = space_is_globe(where->kind);
    const char *planar = suited->min_depth.option     ? suited->min_depth.option
                         : suited->best == BEST_DEPTH ? "--best depth"
                                                      : suited->grow.option;
    for (size_t i = 0; suited->named_fields & PLANAR_FIELDS && i < ANSWER_FIELD_COUNT; i++)
        planar =
            answer_fields[i].bit & suited->named_fields & PLANAR_FIELDS ? answer_fields[i].name.text : planar;
    if (planar && suited->query.lonlat)
        refuse(in, NULL, "%s has no meaning in longitude and latitude" AS_THEY_STAND, planar);
}

collide_shape *shape_grown(task *in, const cJSON *at, collide_shape *built, double distance) {
    if (distance == 0)
        return built;
    if (collide_shape_new_grown(built, distance, &in->made, &in->error) != COLLIDE_OK)
        refuse(in, at, "--grow: %s", in->error.message);
    return arena_own(in->memory, in->made);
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
