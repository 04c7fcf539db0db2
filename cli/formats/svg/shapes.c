#include "formats/svg/shapes.h"

#include <math.h>

#include "shape/read.h"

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

static svg_outcome read_rect(reading *in, const placed_element *at, shape_input *shape) {
    collide_rect r = {0, 0, 0, 0};
    collide_vec radii = {0, 0};
    r.w = r.h = at->tag == TAG_IMAGE ? NAN : 0;
    if (!svg_read_box(at, &r, &in->why) || (at->tag == TAG_RECT && !read_radii(at, &radii, &in->why)))
        return SVG_REFUSED;
    if (isnan(r.w + r.h)) {
        problem_set(&in->why, "needs a width and a height, as its pixels are not read");
        return SVG_REFUSED;
    }
    if (r.w == 0 || r.h == 0)
        return SVG_EMPTY;
    bool is_rounded = radii.x > 0 && radii.y > 0;
    radii = is_rounded ? (collide_vec){fmin(radii.x, r.w / 2), fmin(radii.y, r.h / 2)} : (collide_vec){0, 0};
    *shape = rounded_box(in->memory, (collide_vec){r.x + radii.x, r.y + radii.y},
                         (collide_vec){r.x + (r.w - radii.x), r.y + (r.h - radii.y)}, radii);
    if (!is_rounded)
        shape->spec = collide_spec_rect(r.x, r.y, r.w, r.h);
    return SVG_READ;
}

static svg_outcome read_ellipse(reading *in, const placed_element *at, shape_input *shape) {
    collide_vec centre = {0, 0}, radii = {0, 0};
    bool is_circle = at->tag == TAG_CIRCLE;
    if (!svg_read_property(at, CSS_CX, &centre.x, &in->why) ||
        !svg_read_property(at, CSS_CY, &centre.y, &in->why) ||
        !(is_circle ? svg_read_property(at, CSS_R, &radii.x, &in->why) : read_radii(at, &radii, &in->why)))
        return SVG_REFUSED;
    radii.y = is_circle ? radii.x : radii.y;
    if (radii.x == 0 || radii.y == 0)
        return SVG_EMPTY;
    *shape = rounded_box(in->memory, centre, centre, radii);
    if (is_circle)
        shape->spec = collide_spec_circle(centre.x, centre.y, radii.x);
    else
        shape->spec = collide_spec_ellipse(centre.x, centre.y, radii.x, radii.y);
    return SVG_READ;
}

static svg_outcome read_line(reading *in, const placed_element *at, shape_input *shape) {
    collide_command ends[] = {{.verb = COLLIDE_MOVE_TO}, {.verb = COLLIDE_LINE_TO}};
    if (!svg_read_attribute(at, "x1", ALONG_X, &ends[0].to.x, &in->why) ||
        !svg_read_attribute(at, "y1", ALONG_Y, &ends[0].to.y, &in->why) ||
        !svg_read_attribute(at, "x2", ALONG_X, &ends[1].to.x, &in->why) ||
        !svg_read_attribute(at, "y2", ALONG_Y, &ends[1].to.y, &in->why))
        return SVG_REFUSED;
    *shape = path_of(in->memory, ends, COUNT_OF(ends));
    return SVG_READ;
}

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
    slice data = at->style.values[CSS_D], rest = data, name, inside;
    if (slice_starts_with(data, "path(") && take_call(&rest, &name, &inside))
        data = unquoted(inside);
    if (css_is_on(&at->style, CSS_D) && !path_read_data(in, data, &shape->path)) {
        problem_in_key(&in->why, "d");
        return SVG_REFUSED;
    }
    for (size_t i = 0; i < shape->path.count; i++)
        if (shape->path.commands[i].verb != COLLIDE_MOVE_TO)
            return SVG_READ;
    return SVG_EMPTY;
}

svg_outcome svg_read_figure(reading *in, const placed_element *at, shape_input *figure) {
    *figure = (shape_input){.spec.kind = COLLIDE_PATH};
    switch (at->tag) {
    case TAG_CIRCLE:
    case TAG_ELLIPSE:
        return read_ellipse(in, at, figure);
    case TAG_LINE:
        return read_line(in, at, figure);
    case TAG_POLYLINE:
    case TAG_POLYGON:
        return read_points(in, at, figure);
    case TAG_PATH:
        return read_path(in, at, figure);
    default:
        return read_rect(in, at, figure);
    }
}
