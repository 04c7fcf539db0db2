/* What of an element is painted. Colours matter only in that one may be wholly transparent. */
#include <stdlib.h>

#include "formats/svg/drawing.h"

#define BEYOND_RANGE "its transforms scale or move it beyond the range of numbers"

/* ---- Regions ---- */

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

/* The region of the shape that the task has come to own last. It is described by its outline, unless it has a
 * `description` and loses nothing. */
static region region_of(task *in, const cJSON *at, collide_shape *built, bool keeps_thin,
                        const shape_input *description) {
    shape_input outline = shape_outline(in, built);
    if ((keeps_thin || !drop_thin(&outline.path)) && outline.path.count > 0)
        return (region){description ? *description : outline, built};
    owner_drop(in->memory->owners);
    return (region){outline, outline.path.count > 0 ? build_shape(in, at, &outline, BUILD_AGAIN) : NULL};
}

void map_path(task *in, const cJSON *at, collide_path *path, collide_affine map) {
    if (collide_path_transform(path, map) != COLLIDE_OK)
        refuse(in, at, BEYOND_RANGE);
}

region region_fill(task *in, const cJSON *at, shape_input figure, collide_fill_rule rule,
                   collide_affine map) {
    bool is_path = figure.spec.kind == COLLIDE_PATH || rule == COLLIDE_FILL_NONE;
    figure = is_path ? (shape_input){.spec.kind = COLLIDE_PATH, .path = figure.path, .fill_rule = rule}
                     : (shape_input){.spec = figure.spec};
    if (is_path)
        map_path(in, at, &figure.path, map);
    else if (collide_spec_transform(&figure.spec, map, ZEROS(in->memory, collide_vec, 4), NULL, NULL) !=
             COLLIDE_OK)
        refuse(in, at, BEYOND_RANGE);
    collide_shape *built = build_shape(in, at, &figure, BUILD_AGAIN);
    return !is_path || rule == COLLIDE_FILL_NONE ? (region){figure, built}
                                                 : region_of(in, at, built, false, &figure);
}

/* A filled circle stays one under its stroke, and so does a rect with sharp corners. */
static region stroke_once(const placed_element *at, shape_input figure, collide_fill_rule rule,
                          const collide_stroke *stroke) {
    double *v = figure.spec.values, width = stroke->width;
    bool is_mitred = stroke->join == COLLIDE_JOIN_MITER && stroke->miter_limit >= M_SQRT2;
    if (rule == COLLIDE_FILL_NONE ||
        !(figure.spec.kind == COLLIDE_CIRCLE || (figure.spec.kind == COLLIDE_RECT && is_mitred)))
        return region_of(
            at->in, &at->element->place,
            MAKE(at->in, place_of(at, "stroke"), collide_shape_new_stroke, NULL, &figure.path, rule, stroke),
            false, NULL);
    figure.spec = figure.spec.kind == COLLIDE_CIRCLE
                      ? collide_spec_circle(v[0], v[1], v[2] + width / 2)
                      : collide_spec_rect(v[0] - width / 2, v[1] - width / 2, v[2] + width, v[3] + width);
    return region_fill(at->in, &at->element->place, figure, rule, *stroke->map);
}

/* The markers of a plot are thousands of copies that differ only in place, so the stroke of each is kept. */
static region stroke_copy(drawing *d, const placed_element *at, shape_input figure, collide_fill_rule rule,
                          collide_stroke stroke) {
    collide_affine map = *stroke.map, linear = {map.a, map.b, map.c, map.d, 0, 0};
    const double numbers[] = {
        map.a, map.b, map.c, map.d, rule, stroke.width, stroke.cap, stroke.join, stroke.miter_limit};
    buffer key = {.memory = &d->sheet.scratch};
    buffer_add(&key, BYTES_OF(numbers));
    buffer_add(&key, slice_of_bytes(figure.path.commands, figure.path.count * sizeof *figure.path.commands));
    entry *known = dictionary_add(d->in->memory, &d->strokes, buffer_slice(&key));
    stroke.map = &linear;
    region *unmoved = known->value =
        known->value ? known->value
                     : COPY(d->in->memory, (region[]){stroke_once(at, figure, rule, &stroke)}, 1);
    if (!unmoved->shape)
        return *unmoved;
    return region_fill(d->in, &at->element->place, shape_copy(d->in->memory, &unmoved->description),
                       COLLIDE_FILL_CLOSED, translation((collide_vec){map.e, map.f}));
}

region region_stroke(drawing *d, const placed_element *at, shape_input figure, collide_fill_rule rule) {
    const css_style *style = &at->style;
    collide_stroke stroke = {.width = svg_property(at, CSS_STROKE_WIDTH, 1),
                             .cap = (collide_cap)css_choice(style, CSS_LINECAP),
                             .join = (collide_join)css_choice(style, CSS_LINEJOIN),
                             .miter_limit = svg_property(at, CSS_MITERLIMIT, 4),
                             .map = &at->map};
    static const collide_affine identity = {1, 0, 0, 1, 0, 0};
    if (css_is(style, CSS_LINEJOIN, "arcs"))
        refuse(d->in, &at->element->place,
               "stroke-linejoin: arcs is not applied; choose miter, round or bevel");
    if (css_is(style, CSS_VECTOR_EFFECT, "non-scaling-stroke")) {
        map_path(d->in, &at->element->place, &figure.path, at->map);
        figure.spec = (collide_spec){.kind = COLLIDE_PATH};
        stroke.map = &identity;
        stroke.width *= d->millimetres > 0 ? MILLIMETRES_PER_PIXEL / d->millimetres : 1;
    }
    return at->use ? stroke_copy(d, at, figure, rule, stroke) : stroke_once(at, figure, rule, &stroke);
}

region region_clip(task *in, const cJSON *at, region whole, const clip *clips) {
    for (; clips && whole.shape; clips = clips->outer) {
        bool is_inside = false;
        if (!clips->shape)
            return (region){0};
        if (collide_hits(clips->shape, whole.shape, &(collide_query){.inside = true}, &is_inside) ==
                COLLIDE_OK &&
            is_inside)
            continue;
        collide_shape *common =
            MAKE(in, member(in, at, "clip-path"), collide_shape_new_intersection, whole.shape, clips->shape);
        whole = region_of(in, at, common, !collide_shape_is_solid(whole.shape), NULL);
    }
    return whole;
}

enum {
    MAX_TEMPLATES = 32 /* in a chain of gradients or patterns that take from each other */
};

/* The paint that is being read. Each of the functions below gives an opacity. */
typedef struct paint_reader {
    drawing *d;
    const placed_element *at;
    const char *key;
} paint_reader;

static double opacity_of(const paint_reader *r, const css_style *style, css_property property) {
    if (isnan(css_fraction(style->values[property])))
        refuse(r->d->in, place_of(r->at, r->key), "its opacity must be a number, found \"%s\"",
               SHOWN(style->values[property]));
    return fmax(css_fraction(style->values[property]), 0);
}

static double colour_opacity(const paint_reader *r, const css_style *style, slice colour) {
    colour = slice_is_name(colour, "currentcolor") ? style->values[CSS_COLOR] : colour;
    double alpha = colour.start == colour.end ? 1 : slice_is_name(colour, "none") ? 0 : css_alpha(colour);
    if (isnan(alpha))
        refuse(r->d->in, place_of(r->at, r->key), "cannot tell whether \"%s\" is transparent", SHOWN(colour));
    return fmax(alpha, 0);
}

/* That of the first stop that shows. Negative if there are no stops. */
static double stops_opacity(const paint_reader *r, const xml_element *gradient) {
    double opacity = -1;
    for (const xml_element *stop = gradient->child;
         stop && opacity <= 0 && r->d->sheet.steps++ < MAX_CSS_STEPS; stop = stop->next) {
        if (strcmp(stop->name, "stop") != 0)
            continue;
        css_style style;
        css_compute_in_place(&r->d->sheet, stop, &style);
        if (style.faults[ROLE_PAINT])
            refuse_with(r->d->in, *style.faults[ROLE_PAINT]);
        opacity =
            colour_opacity(r, &style, style.values[CSS_STOP_COLOR]) * opacity_of(r, &style, CSS_STOP_OPACITY);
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
static const xml_element *template_of(const drawing *d, const xml_element *server, int *count) {
    const xml_element *next = ++*count < MAX_TEMPLATES ? references_follow(&d->sheet, server) : NULL;
    return next && strstr(next->name, strstr(server->name, "Gradient") ? "Gradient" : "pattern") ? next
                                                                                                 : NULL;
}

static const char *server_value(drawing *d, const xml_element *server, const char *name) {
    for (int count = 0; server; server = template_of(d, server, &count))
        if (xml_value(server, name))
            return xml_value(server, name);
    return "";
}

/* Negative if the fallback is used: it is no paint server, is empty, or is fitted to a box with no area. */
static double server_opacity(const paint_reader *r, const xml_element *server, const collide_path *outline) {
    drawing *d = r->d;
    bool is_pattern = strcmp(server->name, "pattern") == 0;
    if (!is_pattern && !strstr(server->name, "Gradient"))
        return is_among(server->name, "meshgradient hatch solidcolor") ? 1 : -1;
    const char *units = server_value(d, server, is_pattern ? "patternUnits" : "gradientUnits");
    if ((outline && strcmp(units, "userSpaceOnUse") != 0 && is_level_or_upright(outline)) ||
        (is_pattern && !(strtod(server_value(d, server, "width"), NULL) > 0 &&
                         strtod(server_value(d, server, "height"), NULL) > 0)))
        return -1;
    double opacity = -1;
    for (int count = 0; server && opacity < 0; server = template_of(d, server, &count))
        opacity = !is_pattern ? stops_opacity(r, server) : server->child ? 1 : -1;
    return opacity;
}

static double paint_opacity(const paint_reader *r, const placed_element *at, css_property property,
                            const collide_path *outline) {
    slice paint = at->style.values[property], address;
    int borrowed = place_among(paint, "context-fill context-stroke");
    if (borrowed >= 0)
        return at->use ? paint_opacity(r, at->use, borrowed ? CSS_STROKE : CSS_FILL, NULL) : 0;
    if (!css_is_set(&at->style, property))
        return property == CSS_FILL;
    if (take_url(&paint, &address)) {
        const target *server = references_find(&r->d->sheet, address);
        if (!server && slice_length(address) > 0 && *address.start != '#')
            references_refuse(at->in, place_of(r->at, r->key), address);
        double opacity = server ? server_opacity(r, server->element, outline) : -1;
        if (opacity >= 0 || paint.start == paint.end)
            return opacity;
    }
    return colour_opacity(r, &at->style, paint);
}

paints paints_of(drawing *d, const placed_element *at, const collide_path *outline) {
    const paint_reader fill = {d, at, "fill"}, stroke = {d, at, "stroke"};
    bool has_fill = paint_opacity(&fill, at, CSS_FILL, outline) > 0 &&
                    opacity_of(&fill, &at->style, CSS_FILL_OPACITY) > 0;
    return (paints){has_fill && at->tag != TAG_LINE,
                    paint_opacity(&stroke, at, CSS_STROKE, outline) > 0 &&
                        opacity_of(&stroke, &at->style, CSS_STROKE_OPACITY) > 0 &&
                        svg_property(at, CSS_STROKE_WIDTH, 1) > 0};
}
