/* What of an element is painted. Colours matter only in that one may be wholly transparent. */
#include "formats/svg/drawing.h"

#include <math.h>
#include <stdlib.h>

/* ---- Regions ---- */

static void empty(region *points) {
    collide_shape_free(points->shape);
    *points = (region){0};
}

/* Leaves the closed subpaths, and tells whether there were others. */
static bool drop_thin(collide_path *outline) {
    size_t kept = 0, start = 0, count = outline->count;
    for (size_t i = 0; i < count; i++) {
        start = outline->commands[i].verb == COLLIDE_MOVE_TO ? i : start;
        if (outline->commands[i].verb != COLLIDE_CLOSE)
            continue;
        memmove(outline->commands + kept, outline->commands + start,
                (i + 1 - start) * sizeof *outline->commands);
        kept += i + 1 - start;
    }
    outline->count = kept;
    return kept < count;
}

/* Describes the shape by its outline, unless it `is_described` and loses nothing. */
static bool finish(reading *in, region *points, bool keeps_thin, bool is_described) {
    collide_path outline;
    must_succeed(collide_shape_outline(points->shape, 0, NULL, &outline));
    bool has_lost = !keeps_thin && drop_thin(&outline), is_empty = outline.count == 0;
    if (has_lost || is_empty)
        empty(points);
    if (!is_empty && (has_lost || !is_described))
        points->description = shape_path_of(in->memory, &outline, COLLIDE_FILL_CLOSED);
    collide_path_free(&outline);
    return is_empty || points->shape || (points->shape = rebuild_shape(&points->description, &in->why));
}

bool region_fill(reading *in, shape_input figure, collide_fill_rule rule, collide_affine map,
                 region *filled) {
    bool is_path = figure.spec.kind == COLLIDE_PATH || rule == COLLIDE_FILL_NONE;
    *filled = (region){0};
    if (is_path)
        figure = (shape_input){.spec.kind = COLLIDE_PATH, .path = figure.path, .fill_rule = rule};
    else
        figure = (shape_input){.spec = figure.spec};
    if (!(is_path ? collide_path_transform(&figure.path, map) == COLLIDE_OK
                  : shape_transform(in, &figure, map)))
        return problem_set(&in->why, "its transforms scale or move it beyond the range of numbers");
    *filled = (region){figure, rebuild_shape(&figure, &in->why)};
    return filled->shape && (!is_path || rule == COLLIDE_FILL_NONE || finish(in, filled, false, true));
}

/* A filled circle stays one under its stroke, and so does a rect with sharp corners. */
static bool grow_plain_kind(collide_spec *spec, const collide_stroke *stroke) {
    double *v = spec->values, width = stroke->width;
    bool is_mitred = stroke->join == COLLIDE_JOIN_MITER && stroke->miter_limit >= M_SQRT2;
    if (spec->kind == COLLIDE_CIRCLE)
        v[2] += width / 2;
    else if (spec->kind == COLLIDE_RECT && is_mitred)
        *spec = collide_spec_rect(v[0] - width / 2, v[1] - width / 2, v[2] + width, v[3] + width);
    else
        return false;
    return true;
}

/* The stroke, and what `rule` fills. The stroke's map must be set. */
static bool region_stroke(reading *in, shape_input figure, collide_fill_rule rule,
                          const collide_stroke *stroke, region *stroked) {
    if (rule != COLLIDE_FILL_NONE && grow_plain_kind(&figure.spec, stroke))
        return region_fill(in, figure, rule, *stroke->map, stroked);
    collide_error error;
    *stroked = (region){0};
    if (collide_shape_new_stroke(NULL, &figure.path, rule, stroke, &stroked->shape, &error) == COLLIDE_OK)
        return finish(in, stroked, false, false);
    problem_set(&in->why, "%s", error.message);
    return problem_in_key(&in->why, "stroke");
}

bool region_clip(reading *in, region *cut, const clip *clips) {
    for (; clips && cut->shape; clips = clips->outer) {
        bool is_inside = false, is_thin = !collide_shape_is_solid(cut->shape);
        if (clips->shape &&
            collide_hits(clips->shape, cut->shape, &(collide_query){.inside = true}, &is_inside) ==
                COLLIDE_OK &&
            is_inside)
            continue;
        collide_shape *common = NULL;
        collide_error error;
        bool has_failed = clips->shape && collide_shape_new_intersection(cut->shape, clips->shape, &common,
                                                                         &error) != COLLIDE_OK;
        empty(cut);
        cut->shape = common;
        if (has_failed) {
            problem_set(&in->why, "%s", error.message);
            return problem_in_key(&in->why, "clip-path");
        }
        if (common && !finish(in, cut, is_thin, false))
            return false;
    }
    return true;
}

/* ---- Paint ---- */

enum {
    MAX_TEMPLATES = 32 /* in a chain of gradients or patterns that take from each other */
};

/* Each of these gives an opacity, or NaN and the reason. */

static double opacity_of(const css_style *style, css_property property, problem *why) {
    double opacity = css_fraction(style->values[property]);
    if (isnan(opacity))
        problem_set(why, "its opacity must be a number, found \"%s\"",
                    excerpt_of(style->values[property]).text);
    return opacity < 0 ? 0 : opacity;
}

static double colour_opacity(const css_style *style, slice colour, problem *why) {
    colour = slice_is_name(colour, "currentcolor") ? style->values[CSS_COLOR] : colour;
    double alpha = colour.start == colour.end ? 1 : slice_is_name(colour, "none") ? 0 : css_alpha(colour);
    if (isnan(alpha))
        problem_set(why, "cannot tell whether \"%s\" is transparent", excerpt_of(colour).text);
    return alpha < 0 ? 0 : alpha;
}

/* That of the first stop that shows. Negative if there are no stops. */
static double stops_opacity(drawing *d, const xml_element *gradient) {
    double opacity = -1;
    for (const xml_element *stop = gradient->child; stop && opacity <= 0 && d->sheet.steps++ < MAX_CSS_STEPS;
         stop = stop->next) {
        if (strcmp(stop->name, "stop") != 0)
            continue;
        css_style style;
        css_compute_in_place(&d->sheet, stop, &style);
        opacity = colour_opacity(&style, style.values[CSS_STOP_COLOR], &d->in->why) *
                  opacity_of(&style, CSS_STOP_OPACITY, &d->in->why);
        if (style.faults[ROLE_PAINT]) {
            d->in->why = *style.faults[ROLE_PAINT];
            return NAN;
        }
    }
    return opacity;
}

static bool is_level_or_upright(const collide_path *path) {
    bool is_level = true, is_upright = true;
    for (size_t at = 0; at < path->count; at++) {
        const collide_command *command = &path->commands[at];
        const collide_vec points[] = {command->to, command->control[0], command->control[1]};
        for (int i = 0; i < (command->verb == COLLIDE_CUBIC_TO ? 3 : 1); i++) {
            is_level &= points[i].y == path->commands->to.y && command->verb != COLLIDE_ARC_TO;
            is_upright &= points[i].x == path->commands->to.x && command->verb != COLLIDE_ARC_TO;
        }
    }
    return is_level || is_upright;
}

/* The gradient or pattern that one of its kind takes what it lacks from, or NULL. */
static const xml_element *template_of(drawing *d, const xml_element *server, int *count) {
    const xml_element *next = svg_href(server) && ++*count < MAX_TEMPLATES
                                  ? references_follow(&d->ids, server, &(problem){0})
                                  : NULL;
    return next && strstr(next->name, strstr(server->name, "Gradient") ? "Gradient" : "pattern") ? next
                                                                                                 : NULL;
}

static const char *server_value(drawing *d, const xml_element *server, const char *name) {
    for (int count = 0; server; server = template_of(d, server, &count))
        if (xml_value(server, name))
            return xml_value(server, name);
    return "";
}

/* Negative if the fallback is used: it is no paint server, is empty, or is fitted to a box that has no area.
 */
static double server_opacity(drawing *d, const xml_element *server, const collide_path *outline) {
    bool is_pattern = strcmp(server->name, "pattern") == 0;
    if (!is_pattern && !strstr(server->name, "Gradient"))
        return place_among(slice_of(server->name), "meshgradient hatch solidcolor") >= 0 ? 1 : -1;
    const char *units = server_value(d, server, is_pattern ? "patternUnits" : "gradientUnits");
    if ((outline && strcmp(units, "userSpaceOnUse") != 0 && is_level_or_upright(outline)) ||
        (is_pattern && !(strtod(server_value(d, server, "width"), NULL) > 0 &&
                         strtod(server_value(d, server, "height"), NULL) > 0)))
        return -1;
    double opacity = -1;
    for (int count = 0; server && opacity < 0; server = template_of(d, server, &count))
        opacity = !is_pattern ? stops_opacity(d, server) : server->child ? 1 : -1;
    return opacity;
}

static double paint_opacity(drawing *d, const placed_element *at, css_property property,
                            const collide_path *outline) {
    slice paint = at->style.values[property], address;
    int borrowed = place_among(paint, "context-fill context-stroke");
    if (borrowed >= 0)
        return at->use ? paint_opacity(d, at->use, borrowed ? CSS_STROKE : CSS_FILL, NULL) : 0;
    if (!css_is_set(&at->style, property))
        return property == CSS_FILL;
    if (take_url(&paint, &address)) {
        const target *server = references_find(&d->ids, address, &d->in->why);
        if (!server && slice_length(address) > 0 && *address.start != '#')
            return NAN;
        double opacity = server ? server_opacity(d, server->element, outline) : -1;
        if (!(opacity < 0) || paint.start == paint.end)
            return opacity;
    }
    return colour_opacity(&at->style, paint, &d->in->why);
}

static bool read_paint(drawing *d, const placed_element *at, css_property property,
                       const collide_path *outline, bool *shows) {
    double opacity = paint_opacity(d, at, property, outline);
    if (opacity > 0)
        opacity =
            opacity_of(&at->style, property == CSS_FILL ? CSS_FILL_OPACITY : CSS_STROKE_OPACITY, &d->in->why);
    *shows = opacity > 0;
    return !isnan(opacity) || problem_in_key(&d->in->why, css_definitions[property].name);
}

bool paints_read(drawing *d, const placed_element *at, const collide_path *outline, paints *found) {
    double width = 1;
    if (!read_paint(d, at, CSS_FILL, outline, &found->has_fill) ||
        !read_paint(d, at, CSS_STROKE, outline, &found->has_stroke) ||
        (found->has_stroke && !svg_read_property(at, CSS_STROKE_WIDTH, &width, &d->in->why)))
        return false;
    found->has_fill &= at->tag != TAG_LINE;
    found->has_stroke &= width > 0;
    return true;
}

/* The markers of a plot are thousands of copies that differ only in place, so the last stroke is kept. */
static bool stroke_copy(drawing *d, shape_input figure, collide_fill_rule rule, collide_stroke stroke,
                        region *painted) {
    collide_affine map = *stroke.map, linear = {map.a, map.b, map.c, map.d, 0, 0};
    const double numbers[] = {
        map.a, map.b, map.c, map.d, rule, stroke.width, stroke.cap, stroke.join, stroke.miter_limit};
    buffer key = {0};
    buffer_add(&key, (const char *)numbers, sizeof numbers);
    buffer_add(&key, (const char *)figure.path.commands, figure.path.count * sizeof *figure.path.commands);
    bool is_known = slices_equal(buffer_slice(&key), buffer_slice(&d->stroke_key));
    buffer_free(&d->stroke_key);
    d->stroke_key = key;
    stroke.map = &linear;
    if (!is_known) {
        bool is_made = region_stroke(d->in, figure, rule, &stroke, painted);
        if (!painted->shape) {
            buffer_free(&d->stroke_key);
            return is_made;
        }
        d->last_stroke = painted->description;
        collide_shape_free(painted->shape);
    }
    return region_fill(d->in, shape_copy(d->in->memory, &d->last_stroke), COLLIDE_FILL_CLOSED,
                       translation((collide_vec){map.e, map.f}), painted);
}

bool stroke_region(drawing *d, const placed_element *at, shape_input figure, collide_fill_rule rule,
                   region *painted) {
    const css_style *style = &at->style;
    collide_affine map = at->map;
    collide_stroke stroke = {.width = 1,
                             .cap = (collide_cap)css_choice(style, CSS_LINECAP),
                             .join = (collide_join)css_choice(style, CSS_LINEJOIN),
                             .miter_limit = 4,
                             .map = &map};
    if (!svg_read_property(at, CSS_STROKE_WIDTH, &stroke.width, &d->in->why) ||
        !svg_read_property(at, CSS_MITERLIMIT, &stroke.miter_limit, &d->in->why))
        return false;
    if (css_is(style, CSS_LINEJOIN, "arcs"))
        return problem_set(&d->in->why, "stroke-linejoin: arcs is not applied; choose miter, round or bevel");
    if (css_is(style, CSS_VECTOR_EFFECT, "non-scaling-stroke")) {
        if (collide_path_transform(&figure.path, map) != COLLIDE_OK)
            return problem_set(&d->in->why, "its transforms scale or move it beyond the range of numbers");
        figure.spec = (collide_spec){.kind = COLLIDE_PATH};
        map = IDENTITY_MAP;
        stroke.width *= d->paper.millimetres > 0 ? MILLIMETRES_PER_PIXEL / d->paper.millimetres : 1;
    }
    return at->use ? stroke_copy(d, figure, rule, stroke, painted)
                   : region_stroke(d->in, figure, rule, &stroke, painted);
}
