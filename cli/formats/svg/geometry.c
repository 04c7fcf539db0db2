#include "formats/svg/geometry.h"

#include <math.h>

#include "shape/read.h"

length_basis svg_basis(const placed_element *at) {
    return (length_basis){at->viewport, at->style.font_size, at->style.root_font_size};
}

bool svg_read_attribute(const placed_element *at, const char *name, length_axis axis, double *length,
                        problem *why) {
    const char *text = svg_value(at->element, name, NULL);
    length_basis basis = svg_basis(at);
    return !text || svg_read_length(slice_of(text), &basis, axis, length, why) || problem_in_key(why, name);
}

bool svg_read_property(const placed_element *at, css_property property, double *length, problem *why) {
    const css_style *style = &at->style;
    if (!css_is_set(style, property) || css_is(style, property, "auto") || css_is(style, property, "normal"))
        return true;
    bool is_size = property == CSS_STROKE_WIDTH || (property >= CSS_WIDTH && property <= CSS_RY),
         is_upright = property == CSS_Y || property == CSS_CY || property == CSS_HEIGHT || property == CSS_RY;
    length_axis axis = property == CSS_R || property == CSS_STROKE_WIDTH ? ALONG_DIAGONAL
                       : is_upright                                      ? ALONG_Y
                                                                         : ALONG_X;
    length_basis basis = {at->viewport, style->ems[property], style->root_font_size};
    slice text = style->values[property];
    if (property == CSS_BASELINE_SHIFT)
        basis.viewport.x = style->font_size;
    else if (css_definitions[property].role == ROLE_TEXT && text.end[-1] == '%')
        return problem_set(why, "renderers disagree on a %s in %%; give it in em",
                           css_definitions[property].name);
    return (svg_read_length(text, &basis, axis, length, why) &&
            (!is_size || *length >= 0 ||
             problem_set(why, "must not be negative, found %s", excerpt_of(text).text))) ||
           problem_in_key(why, css_definitions[property].name);
}

bool svg_read_box(const placed_element *at, collide_rect *box, problem *why) {
    return svg_read_property(at, CSS_X, &box->x, why) && svg_read_property(at, CSS_Y, &box->y, why) &&
           svg_read_property(at, CSS_WIDTH, &box->w, why) && svg_read_property(at, CSS_HEIGHT, &box->h, why);
}

bool svg_is_transformed(const css_style *style) {
    return css_is_on(style, CSS_TRANSLATE) || css_is_on(style, CSS_ROTATE) || css_is_on(style, CSS_SCALE) ||
           css_is_on(style, CSS_TRANSFORM);
}

bool svg_apply_transforms(placed_element *at, collide_rect box, problem *why) {
    const css_style *style = &at->style;
    length_basis basis = {{box.w, box.h}, style->font_size, style->root_font_size};
    collide_vec origin = {0, 0};
    if (css_is_set(style, CSS_TRANSFORM_ORIGIN) &&
        !svg_read_transform_origin(style->values[CSS_TRANSFORM_ORIGIN], &basis, &origin, why))
        return problem_in_key(why, css_definitions[CSS_TRANSFORM_ORIGIN].name);
    collide_affine whole = translation((collide_vec){box.x + origin.x, box.y + origin.y}), next;
    for (css_property p = CSS_TRANSLATE; p <= CSS_TRANSFORM; p++) {
        const char *name = css_definitions[p].name;
        if (!css_is_on(style, p))
            continue;
        if (!(p == CSS_TRANSFORM
                  ? svg_read_transform(style->values[p], &basis, &next, why)
                  : svg_read_transform_function(slice_of(name), style->values[p], &basis, &next, why)))
            return problem_in_key(why, name);
        whole = collide_affine_compose(whole, next);
    }
    whole = collide_affine_compose(whole, translation((collide_vec){-box.x - origin.x, -box.y - origin.y}));
    at->map = collide_affine_compose(at->map, whole);
    return true;
}

static bool read_view_box(const xml_element *element, collide_rect *box, problem *why) {
    slice text = slice_of(xml_value_or(element, "viewBox", "")), rest = text;
    bool is_read = svg_take_number(&rest, &box->x) && svg_take_number(&rest, &box->y) &&
                   svg_take_number(&rest, &box->w) && svg_take_number(&rest, &box->h);
    if (text.start == text.end || (is_read && slice_length(rest) == 0 && box->w >= 0 && box->h >= 0))
        return true;
    svg_expected(text, "x, y, and a width and a height that are not negative", why);
    return problem_in_key(why, "viewBox");
}

static bool fit_view_box(const xml_element *element, collide_rect box, collide_rect viewport,
                         collide_affine *fit, problem *why) {
    slice text = slice_of(svg_value(element, "preserveAspectRatio", "xMidYMid")), rest = text;
    slice_take_name(&rest, "defer");
    int align =
        place_among(take_word(&rest),
                    "xMinYMin xMidYMin xMaxYMin xMinYMid xMidYMid xMaxYMid xMinYMax xMidYMax xMaxYMax none");
    int mode = rest.start == rest.end ? 0 : place_among(slice_trim(rest), "meet slice"), row = align / 3;
    if (align < 0 || mode < 0) {
        svg_expected(text, "none, or like \"xMidYMid meet\"", why);
        return problem_in_key(why, "preserveAspectRatio");
    }
    *fit = (collide_affine){viewport.w / box.w, 0, 0, viewport.h / box.h, 0, 0};
    if (row < 3)
        fit->a = fit->d = mode ? fmax(fit->a, fit->d) : fmin(fit->a, fit->d);
    fit->e = viewport.x + (viewport.w - box.w * fit->a) * (align % 3) / 2 - box.x * fit->a;
    fit->f = viewport.y + (viewport.h - box.h * fit->d) * (row % 3) / 2 - box.y * fit->d;
    return true;
}

bool svg_enter_viewport(placed_element *at, const placed_element *use, collide_rect *viewport, problem *why) {
    *viewport = (collide_rect){0, 0, at->viewport.x, at->viewport.y};
    if (!svg_read_box(at, viewport, why) || (use && (!svg_read_property(use, CSS_WIDTH, &viewport->w, why) ||
                                                     !svg_read_property(use, CSS_HEIGHT, &viewport->h, why))))
        return false;
    collide_rect box = {0, 0, viewport->w, viewport->h};
    collide_affine fit = translation((collide_vec){viewport->x, viewport->y});
    if (!read_view_box(at->element, &box, why))
        return false;
    if (viewport->w == 0 || viewport->h == 0 || box.w == 0 || box.h == 0)
        fit = (collide_affine){0};
    else if (svg_value(at->element, "viewBox", NULL) && !fit_view_box(at->element, box, *viewport, &fit, why))
        return false;
    if (isnan(fit.e + fit.f))
        return problem_set(why, "needs a width and a height, since the root has no viewBox or size");
    at->map = collide_affine_compose(at->map, fit);
    at->viewport = (collide_vec){box.w, box.h};
    return true;
}

/* In user units the root's viewBox and size matter to percentages alone, and its transform to nothing. */
bool svg_enter_page(placed_element *root, const reading_options *options, page *paper, problem *why) {
    const css_style *style = &root->style;
    collide_rect box = {0, 0, NAN, NAN};
    collide_rect sheet = {0, 0, svg_millimetres(style->values[CSS_WIDTH], &paper->is_measured),
                          svg_millimetres(style->values[CSS_HEIGHT], &paper->is_measured)};
    collide_affine fit = {MILLIMETRES_PER_PIXEL, 0, 0, MILLIMETRES_PER_PIXEL, 0, 0};
    bool is_read = read_view_box(root->element, &box, why), is_sized = !isnan(sheet.w) || !isnan(sheet.h);
    if (!is_read || !(box.w > 0 && box.h > 0)) {
        box = (collide_rect){0, 0, NAN, NAN};
        svg_read_box(root, &box, &(problem){0});
    } else if (is_sized) {
        sheet.w = isnan(sheet.w) ? sheet.h / box.h * box.w : sheet.w;
        sheet.h = isnan(sheet.h) ? sheet.w / box.w * box.h : sheet.h;
        is_read = fit_view_box(root->element, box, sheet, &fit, why);
    }
    if (slice_starts_with(style->values[CSS_WIDTH], "-") || slice_starts_with(style->values[CSS_HEIGHT], "-"))
        return problem_set(why, "its size must not be negative");
    collide_vec scale = {1, 1};
    paper->millimetres = is_sized ? fit.a : 0;
    if (is_sized && !options->planar && (paper->is_measured || options->millimetres > 0)) {
        if (!is_read)
            return false;
        if (svg_is_transformed(style))
            return problem_set(why, "a transform leaves its size unclear; --planar reads its user units");
        paper->millimetres = options->millimetres > 0 ? options->millimetres : 1;
        scale = (collide_vec){fit.a / paper->millimetres,
                              (paper->is_measured ? fit.d : fit.a) / paper->millimetres};
    }
    paper->side = fmax(box.w * scale.x, box.h * scale.y);
    root->viewport = (collide_vec){box.w, box.h};
    root->map = (collide_affine){scale.x, 0, 0, scale.y, 0, 0};
    return true;
}

/* ---- Figures ---- */

/* Either stands for the other where only one is given. */
static bool read_radii(const placed_element *at, collide_vec *radii, problem *why) {
    double x = NAN, y = NAN;
    if (!svg_read_property(at, CSS_RX, &x, why) || !svg_read_property(at, CSS_RY, &y, why))
        return false;
    *radii = (collide_vec){fmax(isnan(x) ? y : x, 0), fmax(isnan(y) ? x : y, 0)};
    return true;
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
    return shape_path_of(memory, &(collide_path){commands, count}, COLLIDE_FILL_NONE);
}

static bool read_rect(reading *in, const placed_element *at, shape_input *shape) {
    collide_rect r = {0, 0, at->tag == TAG_IMAGE ? NAN : 0, at->tag == TAG_IMAGE ? NAN : 0};
    collide_vec radii = {0, 0};
    if (!svg_read_box(at, &r, &in->why) || (at->tag == TAG_RECT && !read_radii(at, &radii, &in->why)))
        return false;
    if (isnan(r.w + r.h))
        return problem_set(&in->why, "needs a width and a height, as its pixels are not read");
    if (r.w == 0 || r.h == 0)
        return true;
    bool is_rounded = radii.x > 0 && radii.y > 0;
    radii = is_rounded ? (collide_vec){fmin(radii.x, r.w / 2), fmin(radii.y, r.h / 2)} : (collide_vec){0, 0};
    *shape = rounded_box(in->memory, (collide_vec){r.x + radii.x, r.y + radii.y},
                         (collide_vec){r.x + (r.w - radii.x), r.y + (r.h - radii.y)}, radii);
    if (!is_rounded)
        shape->spec = collide_spec_rect(r.x, r.y, r.w, r.h);
    return true;
}

static bool read_ellipse(reading *in, const placed_element *at, shape_input *shape) {
    collide_vec centre = {0, 0}, radii = {0, 0};
    bool is_circle = at->tag == TAG_CIRCLE;
    if (!svg_read_property(at, CSS_CX, &centre.x, &in->why) ||
        !svg_read_property(at, CSS_CY, &centre.y, &in->why) ||
        !(is_circle ? svg_read_property(at, CSS_R, &radii.x, &in->why) : read_radii(at, &radii, &in->why)))
        return false;
    radii.y = is_circle ? radii.x : radii.y;
    if (radii.x == 0 || radii.y == 0)
        return true;
    *shape = rounded_box(in->memory, centre, centre, radii);
    shape->spec = is_circle ? collide_spec_circle(centre.x, centre.y, radii.x)
                            : collide_spec_ellipse(centre.x, centre.y, radii.x, radii.y);
    return true;
}

static bool read_line(reading *in, const placed_element *at, shape_input *shape) {
    collide_command ends[] = {{.verb = COLLIDE_MOVE_TO}, {.verb = COLLIDE_LINE_TO}};
    if (!svg_read_attribute(at, "x1", ALONG_X, &ends[0].to.x, &in->why) ||
        !svg_read_attribute(at, "y1", ALONG_Y, &ends[0].to.y, &in->why) ||
        !svg_read_attribute(at, "x2", ALONG_X, &ends[1].to.x, &in->why) ||
        !svg_read_attribute(at, "y2", ALONG_Y, &ends[1].to.y, &in->why))
        return false;
    *shape = shape_path_of(in->memory, &(collide_path){ends, COUNT_OF(ends)}, COLLIDE_FILL_NONE);
    return true;
}

static bool read_points(reading *in, const placed_element *at, collide_path *path) {
    slice all = slice_trim(slice_of(xml_value_or(at->element, "points", ""))), rest = all;
    size_t numbers = 0;
    for (double number; svg_take_number(&rest, &number);)
        numbers++;
    size_t count = numbers / 2;
    if (slice_length(rest) > 0)
        return problem_set(&in->why, "expected a number, found \"%s\"", excerpt_of(rest).text);
    if (numbers % 2 || count > COLLIDE_MAX_VERTICES)
        return problem_set(&in->why, "must be pairs of numbers, at most %d, found %zu numbers",
                           COLLIDE_MAX_VERTICES, numbers);
    collide_command *commands = arena_take(in->memory, count + 1, sizeof *commands);
    for (size_t i = 0; i < count; i++) {
        commands[i] = (collide_command){.verb = i == 0 ? COLLIDE_MOVE_TO : COLLIDE_LINE_TO};
        svg_take_number(&all, &commands[i].to.x);
        svg_take_number(&all, &commands[i].to.y);
    }
    if (count >= 2) {
        commands[count] = (collide_command){.verb = COLLIDE_CLOSE, .to = commands[0].to};
        *path = (collide_path){commands, count + (at->tag == TAG_POLYGON)};
    }
    return true;
}

static bool read_path(reading *in, const placed_element *at, shape_input *shape) {
    slice data = at->style.values[CSS_D], rest = data, name, inside;
    if (slice_starts_with(data, "path(") && take_call(&rest, &name, &inside))
        data = unquoted(inside);
    if (css_is_on(&at->style, CSS_D) && !path_read_data(in, data, &shape->path))
        return problem_in_key(&in->why, "d");
    while (shape->path.count > 0 && shape->path.commands[shape->path.count - 1].verb == COLLIDE_MOVE_TO)
        shape->path.count--;
    return true;
}

bool svg_read_figure(reading *in, const placed_element *at, shape_input *figure) {
    *figure = (shape_input){.spec.kind = COLLIDE_PATH};
    switch (at->tag) {
    case TAG_CIRCLE:
    case TAG_ELLIPSE:
        return read_ellipse(in, at, figure);
    case TAG_LINE:
        return read_line(in, at, figure);
    case TAG_POLYLINE:
    case TAG_POLYGON:
        return read_points(in, at, &figure->path) || problem_in_key(&in->why, "points");
    case TAG_PATH:
        return read_path(in, at, figure);
    default:
        return read_rect(in, at, figure);
    }
}
