#include "formats/svg/placing.h"

#include <math.h>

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
    const char *text = svg_value(element, "viewBox", NULL);
    return !text || svg_read_view_box(slice_of(text), box, why) || problem_in_key(why, "viewBox");
}

static bool fit_view_box(const xml_element *element, collide_rect box, collide_rect viewport,
                         collide_affine *fit, problem *why) {
    return svg_fit_view_box(slice_of(xml_value_or(element, "preserveAspectRatio", "")), box, viewport, fit,
                            why) ||
           problem_in_key(why, "preserveAspectRatio");
}

svg_outcome svg_enter_viewport(placed_element *at, const placed_element *use, collide_rect *viewport,
                               problem *why) {
    *viewport = (collide_rect){0, 0, at->viewport.x, at->viewport.y};
    if (!svg_read_box(at, viewport, why) || (use && (!svg_read_property(use, CSS_WIDTH, &viewport->w, why) ||
                                                     !svg_read_property(use, CSS_HEIGHT, &viewport->h, why))))
        return SVG_REFUSED;
    bool has_view_box = svg_value(at->element, "viewBox", NULL);
    collide_rect box = {0, 0, viewport->w, viewport->h};
    collide_affine fit = translation((collide_vec){viewport->x, viewport->y});
    if (!read_view_box(at->element, &box, why))
        return SVG_REFUSED;
    if (viewport->w == 0 || viewport->h == 0 || box.w == 0 || box.h == 0)
        return SVG_EMPTY;
    if (has_view_box && isnan(viewport->w + viewport->h)) {
        problem_set(why, "needs a width and a height, since the root has no viewBox or size");
        return SVG_REFUSED;
    }
    if (has_view_box && !fit_view_box(at->element, box, *viewport, &fit, why))
        return SVG_REFUSED;
    at->map = collide_affine_compose(at->map, fit);
    at->viewport = (collide_vec){box.w, box.h};
    return SVG_READ;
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
        if (!is_read ||
            (svg_is_transformed(style) &&
             !problem_set(why,
                          "a transform of the page leaves its size unclear; --planar reads its user units")))
            return false;
        paper->millimetres = options->millimetres > 0 ? options->millimetres : 1;
        scale = (collide_vec){fit.a / paper->millimetres,
                              (paper->is_measured ? fit.d : fit.a) / paper->millimetres};
    }
    paper->side = fmax(box.w * scale.x, box.h * scale.y);
    root->viewport = (collide_vec){box.w, box.h};
    root->map = (collide_affine){scale.x, 0, 0, scale.y, 0, 0};
    return true;
}
