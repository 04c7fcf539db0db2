/* Walks the tree as a renderer does. Each element starts from a copy of its parent's context, and under a
 * `use` the parent is that `use`. A fault loses the element that has it, with whatever it holds. */
#include "formats/svg/svg.h"

#include <math.h>

#include "base/extent.h"
#include "formats/svg/references.h"
#include "formats/svg/shapes.h"
#include "records/json.h"

#define DEFAULT_FONT_SIZE 16.0

typedef struct drawing {
    scene_source *source;
    problem *why;
    css_sheet sheet;
    references copies;
    unsigned omissions;
    bool is_abandoned;
} drawing;

typedef struct context {
    placed_element at;
    const char *layer; /* or NULL */
    bool is_copy;
    const char *use_id, *use_class; /* of the outermost `use` that it is a copy for; or NULL */
    bool is_cropped;                /* by a nested viewport */
    extent crop;                    /* around that viewport, in root units */
    size_t depth;
} context;

static void visit(drawing *d, const context *parent, const xml_element *element);

static const char *unless_empty(const char *text) {
    return text && text[0] ? text : NULL;
}

/* A copy cannot go by the id of its original, which all the copies share. */
static ident id_of(const context *here) {
    return (ident){here->is_copy ? here->use_id : unless_empty(xml_value(here->at.element, "id")), false};
}

/* ---- Coordinates ---- */

static void apply_map(context *here, collide_affine map) {
    here->at.map = collide_affine_compose(here->at.map, map);
}

/* Only `em` and `ex` need it, so one that cannot be read is no fault until they occur. */
static void read_font_size(placed_element *at) {
    double outer = at->basis.font_size;
    problem ignored;
    if (css_is_set(&at->style, CSS_FONT_SIZE) &&
        !svg_read_length(at->style.values[CSS_FONT_SIZE], &(length_basis){{outer, outer}, outer}, ALONG_X,
                         &at->basis.font_size, &ignored))
        at->basis.font_size = NAN;
}

static bool apply_transform(context *here, problem *why) {
    const css_style *style = &here->at.style;
    collide_affine map;
    collide_vec origin = {0, 0};
    if (!css_is_on(style, CSS_TRANSFORM))
        return true;
    if (css_is_set(style, CSS_TRANSFORM_BOX) && !css_is(style, CSS_TRANSFORM_BOX, "view-box")) {
        problem_set(why, "only view-box is read");
        return problem_in_key(why, css_names[CSS_TRANSFORM_BOX]);
    }
    if (!svg_read_transform(style->values[CSS_TRANSFORM], &here->at.basis, &map, why))
        return problem_in_key(why, css_names[CSS_TRANSFORM]);
    if (css_is_set(style, CSS_TRANSFORM_ORIGIN) &&
        !svg_read_transform_origin(style->values[CSS_TRANSFORM_ORIGIN], &here->at.basis, &origin, why))
        return problem_in_key(why, css_names[CSS_TRANSFORM_ORIGIN]);
    apply_map(here, translation(origin));
    apply_map(here, map);
    apply_map(here, translation((collide_vec){-origin.x, -origin.y}));
    return true;
}

static bool read_place_and_size(const placed_element *at, collide_rect *rect, problem *why) {
    return svg_read_property(at, CSS_X, &rect->x, why) && svg_read_property(at, CSS_Y, &rect->y, why) &&
           svg_read_property(at, CSS_WIDTH, &rect->w, why) &&
           svg_read_property(at, CSS_HEIGHT, &rect->h, why);
}

static void note_crop(context *here, collide_rect viewport) {
    const css_style *style = &here->at.style;
    if (css_is(style, CSS_OVERFLOW, "visible") || css_is(style, CSS_OVERFLOW, "auto"))
        return;
    here->is_cropped = !isnan(viewport.w + viewport.h);
    here->crop = EMPTY_EXTENT;
    for (int i = 0; i < 4; i++) {
        collide_vec corner = {viewport.x + (i & 1) * viewport.w, viewport.y + (i >> 1) * viewport.h};
        extent_add(&here->crop, collide_affine_apply(here->at.map, corner));
    }
}

/* For a nested `svg` or a `symbol`. The size of a `use` that names it overrides its own. */
static svg_outcome enter_viewport(context *here, const context *parent, problem *why) {
    placed_element *at = &here->at;
    collide_rect viewport = {0, 0, at->basis.viewport.x, at->basis.viewport.y}, box;
    if (!read_place_and_size(at, &viewport, why) ||
        (parent->at.tag == TAG_USE && (!svg_read_property(&parent->at, CSS_WIDTH, &viewport.w, why) ||
                                       !svg_read_property(&parent->at, CSS_HEIGHT, &viewport.h, why))))
        return SVG_REFUSED;
    const char *view_box = unless_empty(xml_value(at->element, "viewBox")),
               *aspect = xml_value_or(at->element, "preserveAspectRatio", "");
    box = (collide_rect){0, 0, viewport.w, viewport.h};
    if (view_box && !svg_read_view_box(slice_of(view_box), &box, why)) {
        problem_in_key(why, "viewBox");
        return SVG_REFUSED;
    }
    if (viewport.w == 0 || viewport.h == 0 || box.w == 0 || box.h == 0)
        return SVG_EMPTY;
    if (view_box && isnan(viewport.w + viewport.h)) {
        problem_set(why, "needs a width and a height, since the root has no viewBox or size");
        return SVG_REFUSED;
    }
    collide_affine fit = translation((collide_vec){viewport.x, viewport.y});
    if (view_box && !svg_fit_view_box(slice_of(aspect), box, viewport, &fit, why)) {
        problem_in_key(why, "preserveAspectRatio");
        return SVG_REFUSED;
    }
    note_crop(here, viewport);
    apply_map(here, fit);
    at->basis.viewport = (collide_vec){box.w, box.h};
    return SVG_READ;
}

/* The root's transform and viewBox only say how its user units lie on the page. Its size matters to
 * percentages alone, so one that cannot be read is no fault until they occur. */
static void enter_root(placed_element *root) {
    const char *view_box = xml_value(root->element, "viewBox");
    collide_rect box = {0, 0, NAN, NAN};
    problem ignored;
    if (view_box ? svg_read_view_box(slice_of(view_box), &box, &ignored)
                 : read_place_and_size(root, &box, &ignored))
        root->basis.viewport = (collide_vec){box.w, box.h};
}

/* ---- Shapes ---- */

static slice paint_of(const css_style *style, css_property paint, const char *initial) {
    if (css_is(style, paint, "currentcolor") && css_is_set(style, CSS_COLOR))
        return style->values[CSS_COLOR];
    return css_is_set(style, paint) ? style->values[paint] : slice_of(initial);
}

static cJSON *keys_of(arena *memory, const context *here) {
    const xml_element *element = here->at.element;
    cJSON *keys = json_new_object(memory, &(cJSON){.valueint = (int)element->lines_down});
    const char *classes = here->use_class ? here->use_class : unless_empty(xml_value(element, "class"));
    if (here->layer)
        member_new_text(memory, keys, "layer", slice_of(here->layer));
    if (classes)
        member_new_text(memory, keys, "class", slice_trim(slice_of(classes)));
    member_new_text(memory, keys, "fill", paint_of(&here->at.style, CSS_FILL, "black"));
    member_new_text(memory, keys, "stroke", paint_of(&here->at.style, CSS_STROKE, "none"));
    return keys;
}

static bool sticks_out(const context *here, const collide_shape *shape) {
    collide_rect bounds;
    collide_shape_bounds(shape, &bounds);
    collide_vec min = here->crop.min, max = here->crop.max;
    double slack = 1e-3 * (max.x - min.x + max.y - min.y); /* editors round the viewBox */
    return bounds.x < min.x - slack || bounds.x + bounds.w > max.x + slack || bounds.y < min.y - slack ||
           bounds.y + bounds.h > max.y + slack;
}

static unsigned omissions_of_shape(const context *here, const collide_shape *shape) {
    const css_style *style = &here->at.style;
    double width = 1;
    problem ignored;
    svg_read_property(&here->at, CSS_STROKE_WIDTH, &width, &ignored);
    unsigned omissions = css_is_on(style, CSS_STROKE) && width != 0 ? OMITS_STROKE_WIDTH : 0;
    for (css_property marker = CSS_MARKER; marker <= CSS_MARKER_END; marker++)
        omissions |= css_is_on(style, marker) ? OMITS_MARKERS : 0U;
    return omissions | (shape && here->is_cropped && sticks_out(here, shape) ? OMITS_CLIPPING : 0U);
}

static svg_outcome add_shape(drawing *d, const context *here) {
    scene_source *source = d->source;
    shape_input shape;
    svg_outcome outcome = svg_read_shape(&source->in, &here->at, &shape);
    if (outcome != SVG_READ)
        return outcome;
    source->objects++;
    shape.id = id_of(here);
    cJSON *keys = keys_of(source->in.memory, here);
    shape.keys = keys;
    scene_item *item = source_add(source, &shape, keys, NULL);
    for (const cJSON *key = keys->child; key; key = key->next) /* inherited text counts toward the limit */
        d->sheet.steps += strlen(key->valuestring);
    d->omissions |= omissions_of_shape(here, item->shape);
    return SVG_READ;
}

/* ---- Structure ---- */

/* As a renderer in English without extensions, behind which Illustrator hides its own data. */
static bool passes_conditions(const xml_element *element) {
    const char *languages = xml_value(element, "systemLanguage");
    if (xml_value(element, "requiredExtensions"))
        return false;
    for (const char *at = languages; at && (at = strstr(at, "en")); at++)
        if ((at == languages || at[-1] == ',' || is_blank(at[-1])) && !is_letter(at[2]))
            return true;
    return !languages;
}

static void visit_children(drawing *d, const context *here) {
    for (const xml_element *child = here->at.element->child; child; child = child->next) {
        visit(d, here, child);
        if (here->at.tag == TAG_SWITCH && svg_tag_of(child) <= TAG_UNKNOWN && passes_conditions(child))
            return;
    }
}

static bool visit_copy(drawing *d, context *here) {
    const xml_element *use = here->at.element, *original = references_follow(&d->copies, use, d->why);
    collide_rect offset = {0, 0, 0, 0};
    if (!original || !read_place_and_size(&here->at, &offset, d->why) ||
        (!here->is_copy && !references_admit(&d->copies, use, d->why)))
        return false;
    if (!here->is_copy) {
        here->is_copy = true;
        here->use_id = unless_empty(xml_value(use, "id"));
        here->use_class = unless_empty(xml_value(use, "class"));
    }
    apply_map(here, translation((collide_vec){offset.x, offset.y}));
    visit(d, here, original);
    return true;
}

static const char *label_of(const xml_element *group) {
    const char *label =
        unless_empty(xml_value_in(group, "http://www.inkscape.org/namespaces/inkscape", "label"));
    return label ? label : unless_empty(xml_value(group, "id"));
}

static svg_outcome enter_coordinates(context *here, const context *parent, problem *why) {
    placed_element *at = &here->at;
    read_font_size(at);
    if (!at->element->parent) {
        enter_root(at);
        return SVG_READ;
    }
    if (!apply_transform(here, why))
        return SVG_REFUSED;
    if (at->map.a * at->map.d == at->map.b * at->map.c && isfinite(at->map.a * at->map.d))
        return SVG_EMPTY;
    return at->tag == TAG_SVG || at->tag == TAG_SYMBOL ? enter_viewport(here, parent, why) : SVG_READ;
}

static svg_outcome read_element(drawing *d, context *here, const context *parent) {
    static const unsigned omitted[] = {[TAG_TEXT] = OMITS_TEXT,
                                       [TAG_IMAGE] = OMITS_IMAGES,
                                       [TAG_FOREIGN_OBJECT] = OMITS_FOREIGN_OBJECTS,
                                       [TAG_UNKNOWN] = OMITS_UNKNOWN_ELEMENTS};
    const css_style *style = &here->at.style;
    svg_tag tag = here->at.tag;
    bool is_invisible = css_is(style, CSS_VISIBILITY, "hidden") || css_is(style, CSS_VISIBILITY, "collapse");
    if ((css_is(style, CSS_DISPLAY, "none") && tag != TAG_SYMBOL) ||
        (is_invisible && tag != TAG_USE && !tag_is_container(tag)))
        return SVG_READ;
    d->omissions |= omitted[tag] | (css_is_on(style, CSS_CLIP_PATH) ? OMITS_CLIPPING : 0U) |
                    (css_is_on(style, CSS_MASK) ? OMITS_MASKS : 0U) |
                    (css_is_on(style, CSS_FILTER) ? OMITS_FILTERS : 0U);
    if (omitted[tag])
        return SVG_READ;
    svg_outcome outcome = enter_coordinates(here, parent, d->why);
    if (outcome != SVG_READ)
        return outcome;
    if (tag <= TAG_PATH)
        return add_shape(d, here);
    if (tag == TAG_USE)
        return visit_copy(d, here) ? SVG_READ : SVG_REFUSED;
    if (tag == TAG_GROUP && !here->layer)
        here->layer = label_of(here->at.element);
    visit_children(d, here);
    return SVG_READ;
}

static void visit(drawing *d, const context *parent, const xml_element *element) {
    svg_tag tag = svg_tag_of(element);
    if (d->is_abandoned || tag > TAG_UNKNOWN || (tag == TAG_SYMBOL && parent->at.tag != TAG_USE) ||
        !passes_conditions(element))
        return;
    context here = *parent;
    here.at.element = element;
    here.at.tag = tag;
    svg_outcome outcome = SVG_REFUSED;
    d->sheet.steps += here.use_id ? strlen(here.use_id) : 0;
    d->is_abandoned = !css_compute(&d->sheet, element, &parent->at.style, &here.at.style);
    if (d->is_abandoned)
        problem_set(d->why, "applying styles is beyond the limit of %d steps; the rest is not read",
                    MAX_CSS_STEPS);
    else if (++here.depth > MAX_XML_DEPTH)
        problem_set(d->why, "copies nest it beyond the limit of %d elements", MAX_XML_DEPTH);
    else
        outcome = read_element(d, &here, parent);
    d->omissions |= outcome == SVG_EMPTY ? OMITS_EMPTY_ELEMENTS : 0U;
    if (outcome != SVG_REFUSED)
        return;
    problem_in_key(d->why, element->name);
    d->why->lines_down = element->lines_down;
    d->source->objects++;
    source_refuse(d->source, id_of(&here), NULL);
}

static bool is_animated(const xml_element *root) {
    const xml_element *element = root;
    do
        element = element_after(element);
    while (element && svg_tag_of(element) != TAG_ANIMATION);
    return element != NULL;
}

void format_read_svg(scene_source *source, const xml_element *root) {
    drawing d = {source, &source->in.why, {.memory = source->in.memory}, references_of(root), 0, false};
    css_read_sheets(&d.sheet, root);
    context page = {.at = {.tag = TAG_GROUP, .basis = {{NAN, NAN}, DEFAULT_FONT_SIZE}, .map = IDENTITY_MAP}};
    if (svg_tag_of(root) == TAG_SVG) {
        visit(&d, &page, root);
    } else {
        problem_set(d.why, "the root is in the namespace \"%s\", which is not SVG's",
                    excerpt_of(slice_of(root->space)).text);
        source_refuse_stray(source, NULL);
    }
    d.omissions |=
        (d.sheet.has_unread_rules ? OMITS_CSS_RULES : 0U) | (is_animated(root) ? OMITS_ANIMATION : 0U);
    if (d.omissions) {
        buffer list = {0};
        omissions_write(&list, d.omissions);
        report_warning(source->in.log, (place){source->in.where.file, 0}, "not applied: %s",
                       buffer_text(&list));
        buffer_free(&list);
    }
    css_free(&d.sheet);
    references_free(&d.copies);
}
