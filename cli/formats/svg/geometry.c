#include "formats/svg/drawing.h"

length_basis svg_basis(const placed_element *at, const char *key) {
    return (length_basis){at->in,       at->element,         key,
                          at->viewport, at->style.font_size, at->style.root_font_size};
}

double svg_attribute(const placed_element *at, const char *name, length_axis axis, double otherwise) {
    length_basis basis = svg_basis(at, name);
    return svg_value(at->element, name, NULL)
               ? svg_length(slice_of(xml_value(at->element, name)), &basis, axis)
               : otherwise;
}

double svg_property(const placed_element *at, css_property property, double otherwise) {
    slice text = at->style.values[property];
    if (!css_is_set(&at->style, property) || place_among(text, "auto normal") >= 0)
        return otherwise;
    bool is_upright = property == CSS_Y || property == CSS_CY || property == CSS_HEIGHT || property == CSS_RY;
    length_basis basis = svg_basis(at, css_definitions[property].name);
    basis.font_size = at->style.ems[property];
    if (property == CSS_BASELINE_SHIFT)
        basis.viewport.x = at->style.font_size;
    else if (css_definitions[property].role == ROLE_TEXT && text.end[-1] == '%')
        refuse(at->in, &at->element->place, "renderers disagree on a %s in %%; give it in em", basis.key);
    double length = svg_length(text, &basis,
                               property == CSS_R || property == CSS_STROKE_WIDTH ? ALONG_DIAGONAL
                               : is_upright                                      ? ALONG_Y
                                                                                 : ALONG_X);
    if (length < 0 && (property == CSS_STROKE_WIDTH || (property >= CSS_WIDTH && property <= CSS_RY)))
        refuse(at->in, place_of_key(&basis), "must not be negative, found %s", SHOWN(text));
    return length;
}

collide_rect svg_box(const placed_element *at, collide_vec otherwise) {
    return (collide_rect){svg_property(at, CSS_X, 0), svg_property(at, CSS_Y, 0),
                          svg_property(at, CSS_WIDTH, otherwise.x),
                          svg_property(at, CSS_HEIGHT, otherwise.y)};
}

bool svg_is_transformed(const css_style *style) {
    return css_is_on(style, CSS_TRANSLATE) || css_is_on(style, CSS_ROTATE) || css_is_on(style, CSS_SCALE) ||
           css_is_on(style, CSS_TRANSFORM);
}

void svg_apply_transforms(placed_element *at, collide_rect box) {
    const css_style *style = &at->style;
    length_basis basis = svg_basis(at, "transform-origin");
    basis.viewport = (collide_vec){box.w, box.h};
    collide_vec origin = css_is_set(style, CSS_TRANSFORM_ORIGIN)
                             ? svg_transform_origin(style->values[CSS_TRANSFORM_ORIGIN], &basis)
                             : (collide_vec){0, 0};
    collide_affine whole = translation((collide_vec){box.x + origin.x, box.y + origin.y});
    for (css_property p = CSS_TRANSLATE; p <= CSS_TRANSFORM; p++) {
        basis.key = css_definitions[p].name;
        if (css_is_on(style, p))
            whole = collide_affine_compose(
                whole, p == CSS_TRANSFORM
                           ? svg_transform(style->values[p], &basis)
                           : svg_transform_function(slice_of(basis.key), style->values[p], &basis));
    }
    at->map = collide_affine_compose(
        at->map,
        collide_affine_compose(whole, translation((collide_vec){-box.x - origin.x, -box.y - origin.y})));
}

/* Leaves the box as it is if there is none. A bad one is refused if it `matters`, and else has no size. */
static void read_view_box(const placed_element *at, bool matters, collide_rect *box) {
    slice text = slice_of(xml_value_or(at->element, "viewBox", "")), rest = text;
    if (text.start == text.end || (svg_take_number(&rest, &box->x) && svg_take_number(&rest, &box->y) &&
                                   svg_take_number(&rest, &box->w) && svg_take_number(&rest, &box->h) &&
                                   rest.start == rest.end && box->w >= 0 && box->h >= 0))
        return;
    if (matters)
        svg_expected((length_basis[]){svg_basis(at, "viewBox")}, text,
                     "x, y, and a width and a height that are not negative");
    box->w = 0;
}

static collide_affine fit_view_box(const placed_element *at, bool matters, collide_rect box,
                                   collide_rect viewport) {
    slice text = slice_of(svg_value(at->element, "preserveAspectRatio", "xMidYMid")), rest = text;
    slice_take_name(&rest, "defer");
    int align =
        place_among(take_word(&rest),
                    "xMinYMin xMidYMin xMaxYMin xMinYMid xMidYMid xMaxYMid xMinYMax xMidYMax xMaxYMax none");
    int mode = rest.start == rest.end ? 0 : place_among(rest, "meet slice"), row = align / 3;
    if (matters && (align < 0 || mode < 0))
        svg_expected((length_basis[]){svg_basis(at, "preserveAspectRatio")}, text,
                     "none, or like \"xMidYMid meet\"");
    collide_affine fit = {viewport.w / box.w, 0, 0, viewport.h / box.h, 0, 0};
    if (row < 3)
        fit.a = fit.d = mode ? fmax(fit.a, fit.d) : fmin(fit.a, fit.d);
    fit.e = viewport.x + (viewport.w - box.w * fit.a) * (align % 3) / 2 - box.x * fit.a;
    fit.f = viewport.y + (viewport.h - box.h * fit.d) * (row % 3) / 2 - box.y * fit.d;
    return fit;
}

collide_rect svg_enter_viewport(placed_element *at, const placed_element *use) {
    collide_rect viewport = svg_box(at, at->viewport);
    viewport.w = use ? svg_property(use, CSS_WIDTH, viewport.w) : viewport.w;
    viewport.h = use ? svg_property(use, CSS_HEIGHT, viewport.h) : viewport.h;
    collide_rect box = {0, 0, viewport.w, viewport.h};
    read_view_box(at, true, &box);
    collide_affine fit = viewport.w == 0 || viewport.h == 0 || box.w == 0 || box.h == 0 ? (collide_affine){0}
                         : svg_value(at->element, "viewBox", NULL)
                             ? fit_view_box(at, true, box, viewport)
                             : translation((collide_vec){viewport.x, viewport.y});
    if (isnan(fit.e + fit.f))
        refuse(at->in, &at->element->place,
               "needs a width and a height, since the root has no viewBox or size");
    at->map = collide_affine_compose(at->map, fit);
    at->viewport = (collide_vec){box.w, box.h};
    return viewport;
}

/* In user units the root's viewBox and size matter to percentages alone, and its transform to nothing. */
void svg_enter_page(drawing *d, placed_element *root) {
    slice width = root->style.values[CSS_WIDTH], height = root->style.values[CSS_HEIGHT];
    collide_rect box = {0}, sheet = {0, 0, svg_millimetres(width, &d->is_measured),
                                     svg_millimetres(height, &d->is_measured)};
    collide_affine fit = {MILLIMETRES_PER_PIXEL, 0, 0, MILLIMETRES_PER_PIXEL, 0, 0};
    double wanted = d->source->wants->millimetres;
    bool is_sized = !isnan(sheet.w) || !isnan(sheet.h),
         is_scaled = is_sized && !d->in->given->planar && (d->is_measured || wanted > 0);
    if (slice_starts_with(width, "-") || slice_starts_with(height, "-"))
        refuse(d->in, &root->element->place, "its size must not be negative");
    read_view_box(root, is_scaled, &box);
    if (!(box.w > 0 && box.h > 0)) {
        length_basis basis = svg_basis(root, NULL);
        box = (collide_rect){0, 0, width.start ? svg_length_or_nan(width, &basis, ALONG_X) : NAN,
                             height.start ? svg_length_or_nan(height, &basis, ALONG_Y) : NAN};
    } else if (is_sized) {
        sheet.w = isnan(sheet.w) ? sheet.h / box.h * box.w : sheet.w;
        sheet.h = isnan(sheet.h) ? sheet.w / box.w * box.h : sheet.h;
        fit = fit_view_box(root, is_scaled, box, sheet);
    }
    if (is_scaled && svg_is_transformed(&root->style))
        refuse(d->in, &root->element->place,
               "a transform leaves its size unclear; --planar reads its user units");
    d->millimetres = is_scaled ? (wanted > 0 ? wanted : 1) : is_sized ? fit.a : 0;
    if (is_scaled)
        root->map = (collide_affine){
            fit.a / d->millimetres, 0, 0, (d->is_measured ? fit.d : fit.a) / d->millimetres, 0, 0};
    d->side = fmax(box.w * root->map.a, box.h * root->map.d);
    root->viewport = (collide_vec){box.w, box.h};
}

/* ---- Figures ---- */

/* Either stands for the other where only one is given. */
static collide_vec read_radii(const placed_element *at) {
    double x = svg_property(at, CSS_RX, NAN), y = svg_property(at, CSS_RY, x);
    return (collide_vec){fmax(isnan(x) ? y : x, 0), fmax(y, 0)};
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

static void read_rect(const placed_element *at, shape_input *shape) {
    collide_rect r = svg_box(at, at->tag == TAG_IMAGE ? (collide_vec){NAN, NAN} : (collide_vec){0, 0});
    collide_vec radii = at->tag == TAG_RECT ? read_radii(at) : (collide_vec){0, 0};
    if (isnan(r.w + r.h))
        refuse(at->in, &at->element->place, "needs a width and a height, as its pixels are not read");
    bool is_rounded = radii.x > 0 && radii.y > 0;
    radii = is_rounded ? (collide_vec){fmin(radii.x, r.w / 2), fmin(radii.y, r.h / 2)} : (collide_vec){0, 0};
    if (r.w != 0 && r.h != 0)
        *shape = rounded_box(at->in->memory, (collide_vec){r.x + radii.x, r.y + radii.y},
                             (collide_vec){r.x + (r.w - radii.x), r.y + (r.h - radii.y)}, radii);
    shape->spec = is_rounded ? shape->spec : collide_spec_rect(r.x, r.y, r.w, r.h);
}

static void read_ellipse(const placed_element *at, shape_input *shape) {
    collide_vec centre = {svg_property(at, CSS_CX, 0), svg_property(at, CSS_CY, 0)};
    collide_vec radii = at->tag == TAG_CIRCLE
                            ? (collide_vec){svg_property(at, CSS_R, 0), svg_property(at, CSS_R, 0)}
                            : read_radii(at);
    if (radii.x != 0 && radii.y != 0)
        *shape = rounded_box(at->in->memory, centre, centre, radii);
    shape->spec = at->tag == TAG_CIRCLE ? collide_spec_circle(centre.x, centre.y, radii.x)
                                        : collide_spec_ellipse(centre.x, centre.y, radii.x, radii.y);
}

static collide_path read_line(const placed_element *at) {
    collide_command ends[] = {
        {COLLIDE_MOVE_TO, .to = {svg_attribute(at, "x1", ALONG_X, 0), svg_attribute(at, "y1", ALONG_Y, 0)}},
        {COLLIDE_LINE_TO, .to = {svg_attribute(at, "x2", ALONG_X, 0), svg_attribute(at, "y2", ALONG_Y, 0)}}};
    return (collide_path){COPY(at->in->memory, ends, 2), 2};
}

static collide_path read_points(const placed_element *at) {
    LIST(collide_command) path = {0};
    slice rest = slice_trim(slice_of(xml_value_or(at->element, "points", "")));
    size_t numbers = 0;
    for (collide_vec to; svg_take_number(&rest, numbers % 2 ? &to.y : &to.x);)
        if (numbers++ % 2 && path.count <= COLLIDE_MAX_VERTICES)
            APPEND(at->in->memory, path,
                   (collide_command){path.count ? COLLIDE_LINE_TO : COLLIDE_MOVE_TO, .to = to});
    if (rest.start < rest.end)
        refuse(at->in, place_of(at, "points"), "expected a number, found \"%s\"", SHOWN(rest));
    if (numbers % 2 || path.count > COLLIDE_MAX_VERTICES)
        refuse(at->in, place_of(at, "points"), "must be pairs of numbers, at most %d, found %zu numbers",
               COLLIDE_MAX_VERTICES, numbers);
    if (path.count >= 2 && at->tag == TAG_POLYGON)
        APPEND(at->in->memory, path, (collide_command){COLLIDE_CLOSE, .to = path.items->to});
    return (collide_path){path.items, path.count};
}

static collide_path read_path(const placed_element *at) {
    slice data = at->style.values[CSS_D], rest = data, name, inside;
    if (slice_starts_with(data, "path(") && take_call(&rest, &name, &inside))
        data = unquoted(inside);
    return css_is_on(&at->style, CSS_D) ? path_read(at->in, place_of(at, "d"), data) : (collide_path){0};
}

shape_input svg_figure(const placed_element *at) {
    shape_input figure = {.spec.kind = COLLIDE_PATH};
    if (at->tag >= TAG_LINE && at->tag <= TAG_PATH)
        figure.path = at->tag == TAG_LINE   ? read_line(at)
                      : at->tag == TAG_PATH ? read_path(at)
                                            : read_points(at);
    else
        (at->tag == TAG_CIRCLE || at->tag == TAG_ELLIPSE ? read_ellipse : read_rect)(at, &figure);
    while (figure.path.count > 0 && figure.path.commands[figure.path.count - 1].verb == COLLIDE_MOVE_TO)
        figure.path.count--;
    return figure;
}
