/* An element becomes one of the plain kinds where that says the same, since they are the quickest to test and
 * to read back. Any other is written as the path that SVG defines for it. The library then maps either. */
#include "formats/svg/shapes.h"

#include <math.h>

#include "shape/read.h"

bool svg_read_property(const placed_element *at, css_property property, double *length, problem *why) {
    if (!css_is_set(&at->style, property) || css_is(&at->style, property, "auto"))
        return true;
    bool is_place = property == CSS_X || property == CSS_Y || property == CSS_CX || property == CSS_CY,
         is_upright = property == CSS_Y || property == CSS_CY || property == CSS_HEIGHT || property == CSS_RY;
    length_axis axis = property == CSS_R ? ALONG_DIAGONAL : is_upright ? ALONG_Y : ALONG_X;
    slice text = at->style.values[property];
    return (svg_read_length(text, &at->basis, axis, length, why) &&
            (is_place || *length >= 0 ||
             problem_set(why, "must not be negative, found %s", excerpt_of(text).text))) ||
           problem_in_key(why, css_names[property]);
}

/* Either stands for the other where only one is given. */
static bool read_radii(const placed_element *at, collide_vec *radii, problem *why) {
    double x = NAN, y = NAN;
    if (!svg_read_property(at, CSS_RX, &x, why) || !svg_read_property(at, CSS_RY, &y, why))
        return false;
    *radii = (collide_vec){fmax(isnan(x) ? y : x, 0), fmax(isnan(y) ? x : y, 0)};
    return true;
}

static shape_input path_of(arena *memory, collide_command *commands, size_t count) {
    return shape_path_of(memory, &(collide_path){commands, count}, COLLIDE_FILL_NONE);
}

/* Four corners of `radii` around the box from `min` to `max`, which may have no size. */
static shape_input rounded_box(arena *memory, collide_vec min, collide_vec max, collide_vec radii) {
    const collide_vec corners[][2] = {{{max.x, min.y - radii.y}, {max.x + radii.x, min.y}},
                                      {{max.x + radii.x, max.y}, {max.x, max.y + radii.y}},
                                      {{min.x, max.y + radii.y}, {min.x - radii.x, max.y}},
                                      {{min.x - radii.x, min.y}, {min.x, min.y - radii.y}}};
    collide_command commands[2 * COUNT_OF(corners) + 2] = {{.verb = COLLIDE_MOVE_TO, .to = corners[3][1]}};
    size_t count = 1;
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        collide_vec from = commands[count - 1].to, to = corners[i][0];
        if (from.x != to.x || from.y != to.y)
            commands[count++] = (collide_command){.verb = COLLIDE_LINE_TO, .to = to};
        if (radii.x > 0)
            commands[count++] =
                (collide_command){.verb = COLLIDE_ARC_TO, .sweep = true, .to = corners[i][1], .radii = radii};
    }
    commands[count++] = (collide_command){.verb = COLLIDE_CLOSE, .to = commands[0].to};
    return path_of(memory, commands, count);
}

static svg_outcome read_rect(reading *in, const placed_element *at, bool is_filled, shape_input *shape) {
    collide_rect r = {0, 0, 0, 0};
    collide_vec radii;
    if (!svg_read_property(at, CSS_X, &r.x, &in->why) || !svg_read_property(at, CSS_Y, &r.y, &in->why) ||
        !svg_read_property(at, CSS_WIDTH, &r.w, &in->why) ||
        !svg_read_property(at, CSS_HEIGHT, &r.h, &in->why) || !read_radii(at, &radii, &in->why))
        return SVG_REFUSED;
    if (r.w == 0 || r.h == 0)
        return SVG_EMPTY;
    bool is_rounded = radii.x > 0 && radii.y > 0;
    radii = is_rounded ? (collide_vec){fmin(radii.x, r.w / 2), fmin(radii.y, r.h / 2)} : (collide_vec){0, 0};
    if (is_filled && !is_rounded)
        shape->spec = collide_spec_rect(r.x, r.y, r.w, r.h);
    else
        *shape = rounded_box(in->memory, (collide_vec){r.x + radii.x, r.y + radii.y},
                             (collide_vec){r.x + (r.w - radii.x), r.y + (r.h - radii.y)}, radii);
    return SVG_READ;
}

static svg_outcome read_ellipse(reading *in, const placed_element *at, bool is_filled, shape_input *shape) {
    collide_vec centre = {0, 0}, radii = {0, 0};
    bool is_circle = at->tag == TAG_CIRCLE;
    if (!svg_read_property(at, CSS_CX, &centre.x, &in->why) ||
        !svg_read_property(at, CSS_CY, &centre.y, &in->why) ||
        !(is_circle ? svg_read_property(at, CSS_R, &radii.x, &in->why) : read_radii(at, &radii, &in->why)))
        return SVG_REFUSED;
    radii.y = is_circle ? radii.x : radii.y;
    if (radii.x == 0 || radii.y == 0)
        return SVG_EMPTY;
    if (!is_filled)
        *shape = rounded_box(in->memory, centre, centre, radii);
    else if (is_circle)
        shape->spec = collide_spec_circle(centre.x, centre.y, radii.x);
    else
        shape->spec = collide_spec_ellipse(centre.x, centre.y, radii.x, radii.y);
    return SVG_READ;
}

static svg_outcome read_line(reading *in, const placed_element *at, shape_input *shape) {
    static const char *const names[] = {"x1", "y1", "x2", "y2"};
    shape->spec = collide_spec_segment(0, 0, 0, 0);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = xml_value(at->element, names[i]);
        if (text && !svg_read_length(slice_of(text), &at->basis, i % 2 ? ALONG_Y : ALONG_X,
                                     &shape->spec.values[i], &in->why)) {
            problem_in_key(&in->why, names[i]);
            return SVG_REFUSED;
        }
    }
    return SVG_READ;
}

/* These are paths too, because they may cross themselves. */
static svg_outcome read_points(reading *in, const placed_element *at, shape_input *shape) {
    slice all = slice_trim(slice_of(xml_value_or(at->element, "points", ""))), rest = all;
    size_t numbers = 0;
    for (double number; svg_take_number(&rest, &number);)
        numbers++;
    size_t count = numbers / 2;
    if (slice_length(rest) > 0 || numbers % 2 || count > COLLIDE_MAX_VERTICES) {
        if (slice_length(rest) > 0)
            problem_set(&in->why, "expected a number, found \"%s\"", excerpt_of(rest).text);
        else
            problem_set(&in->why, "must be pairs of numbers, at most %d, found %zu numbers",
                        COLLIDE_MAX_VERTICES, numbers);
        problem_in_key(&in->why, "points");
        return SVG_REFUSED;
    }
    if (count < 2)
        return SVG_EMPTY;
    collide_command *commands = arena_take(in->memory, count + 1, sizeof *commands);
    for (size_t i = 0; i < count; i++) {
        commands[i] = (collide_command){.verb = i == 0 ? COLLIDE_MOVE_TO : COLLIDE_LINE_TO};
        svg_take_number(&all, &commands[i].to.x);
        svg_take_number(&all, &commands[i].to.y);
    }
    commands[count] = (collide_command){.verb = COLLIDE_CLOSE, .to = commands[0].to};
    *shape = (shape_input){.spec.kind = COLLIDE_PATH, .path = {commands, count + (at->tag == TAG_POLYGON)}};
    return SVG_READ;
}

static svg_outcome read_path(reading *in, const placed_element *at, shape_input *shape) {
    shape->spec.kind = COLLIDE_PATH;
    if (css_is_on(&at->style, CSS_D) && !path_read_data(in, at->style.values[CSS_D], &shape->path)) {
        problem_in_key(&in->why, "d");
        return SVG_REFUSED;
    }
    for (size_t i = 0; i < shape->path.count; i++)
        if (shape->path.commands[i].verb != COLLIDE_MOVE_TO)
            return SVG_READ;
    return SVG_EMPTY;
}

static bool read_fill_rule(const css_style *style, collide_fill_rule *rule, problem *why) {
    *rule = css_is(style, CSS_FILL_RULE, "evenodd") ? COLLIDE_FILL_EVENODD : COLLIDE_FILL_NONZERO;
    if (*rule == COLLIDE_FILL_EVENODD || !css_is_set(style, CSS_FILL_RULE) ||
        css_is(style, CSS_FILL_RULE, "nonzero"))
        return true;
    problem_set(why, "must be nonzero or evenodd, found \"%s\"",
                excerpt_of(style->values[CSS_FILL_RULE]).text);
    return problem_in_key(why, css_names[CSS_FILL_RULE]);
}

/* A path is the element's own, and keeps its commands as they were written. */
static bool map_shape(reading *in, collide_affine map, shape_input *shape) {
    return (shape->spec.kind == COLLIDE_PATH ? collide_path_transform(&shape->path, map) == COLLIDE_OK
                                             : shape_transform(in, shape, map)) ||
           problem_set(&in->why, "its transforms scale or move it beyond the range of numbers");
}

svg_outcome svg_read_shape(reading *in, const placed_element *at, shape_input *shape) {
    bool is_filled = !css_is(&at->style, CSS_FILL, "none");
    svg_outcome outcome;
    *shape = (shape_input){0};
    switch (at->tag) {
    case TAG_RECT:
        outcome = read_rect(in, at, is_filled, shape);
        break;
    case TAG_CIRCLE:
    case TAG_ELLIPSE:
        outcome = read_ellipse(in, at, is_filled, shape);
        break;
    case TAG_LINE:
        outcome = read_line(in, at, shape);
        break;
    case TAG_PATH:
        outcome = read_path(in, at, shape);
        break;
    default:
        outcome = read_points(in, at, shape);
        break;
    }
    if (outcome != SVG_READ)
        return outcome;
    if (shape->spec.kind == COLLIDE_PATH) {
        shape->fill_rule = COLLIDE_FILL_NONE;
        if (is_filled && !read_fill_rule(&at->style, &shape->fill_rule, &in->why))
            return SVG_REFUSED;
    }
    return map_shape(in, at->map, shape) ? SVG_READ : SVG_REFUSED;
}
