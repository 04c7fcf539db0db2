/* Walks the tree as a renderer does. Each element starts from a copy of its parent's context, and under a
 * `use` the parent is that `use`. A container's fault is inherited, and refuses each object that it holds.
 * The same walk gathers the shapes of a clip path, and those whose bounding box is needed; a fault there is
 * one of the element that needs them. */
#include "formats/svg/drawing.h"

enum {
    STEPS_TO_GATHER = 200 /* for an element, and for each command of its path */
};

typedef enum purpose {
    FOR_SCENE,
    FOR_CLIP,
    FOR_FILL_BOX,
    FOR_STROKE_BOX,
} purpose;

/* Most clip paths are used many times at one place. */
typedef struct last_clip {
    double place[8];
    const collide_shape *shape;
} last_clip;

typedef LIST(collide_shape *) gathering;

typedef struct context {
    placed_element at;
    labels called;
    const clip *clips;
    purpose goal;
    gathering *gathered;             /* unless it is for the scene */
    const struct context *clip_path; /* the innermost that is being read, or NULL */
    uint32_t group;                  /* the number of the nearest */
    size_t depth;
    const struct context *called_by; /* of a clip path: the one that was being read before it */
} context;

static void visit(drawing *d, const context *parent, const xml_element *element);
static void read_contents(drawing *d, context *here);

/* Takes a step. In the scene, a refusal becomes a fault of the element and of all that it holds. */
static void attempt(drawing *d, context *here, void (*step)(drawing *d, context *here)) {
    const problem **const fault = &here->at.style.faults[ROLE_PLACE];
    TRY (d->in)
        step(d, here);
    else if (here->gathered)
        refuse_with(d->in, d->in->why);
    else if (!*fault)
        *fault = COPY(d->in->memory, &d->in->why, 1);
}

/* ---- Boxes, transforms and clips ---- */

/* In the element's own coordinates. */
static collide_rect measure(drawing *d, const context *here, purpose goal) {
    const owner *before = d->in->memory->owners;
    context inner = {here->at,        here->called, NULL,        goal, &(gathering){0},
                     here->clip_path, here->group,  here->depth, NULL};
    inner.at.map = IDENTITY_MAP;
    read_contents(d, &inner);
    extent all = EMPTY_EXTENT;
    collide_rect box = {0};
    for (size_t i = 0; i < inner.gathered->count; extent_add_rect(&all, box))
        collide_shape_bounds(inner.gathered->items[i++], &box);
    arena_drop_since(d->in->memory, before);
    return inner.gathered->count > 0 ? extent_rect(all) : box;
}

static void apply_transforms(drawing *d, context *here) {
    int kind = css_choice(&here->at.style, CSS_TRANSFORM_BOX);
    if (svg_is_transformed(&here->at.style))
        svg_apply_transforms(&here->at, kind == 0
                                            ? (collide_rect){0, 0, here->at.viewport.x, here->at.viewport.y}
                                            : measure(d, here, kind <= 2 ? FOR_FILL_BOX : FOR_STROKE_BOX));
}

static bool is_flat(collide_affine map) {
    return map.a * map.d == map.b * map.c && isfinite(map.a * map.d);
}

/* The union of what the clip path holds, moved from the coordinates of the element that it clips. NULL if
 * that is nothing. */
static const collide_shape *read_clip(drawing *d, const context *here, context *path, last_clip **last) {
    bool is_fitted = strcmp(xml_value_or(path->at.element, "clipPathUnits", ""), "objectBoundingBox") == 0;
    collide_rect box = is_fitted                 ? measure(d, here, FOR_FILL_BOX)
                       : here->at.tag == TAG_USE ? svg_box(&here->at, (collide_vec){1, 1})
                                                 : (collide_rect){0};
    collide_affine *map = &path->at.map;
    if (path->at.style.faults[ROLE_PLACE])
        refuse_with(d->in, *path->at.style.faults[ROLE_PLACE]);
    *map = is_fitted ? *map : collide_affine_compose(*map, translation((collide_vec){box.x, box.y}));
    apply_transforms(d, path);
    *map =
        is_fitted ? collide_affine_compose(*map, (collide_affine){box.w, 0, 0, box.h, box.x, box.y}) : *map;
    last_clip next = {
        {map->a, map->b, map->c, map->d, map->e, map->f, path->at.viewport.x, path->at.viewport.y}, NULL};
    if (!*last || !slices_equal(BYTES_OF((*last)->place), BYTES_OF(next.place))) {
        read_contents(d, path);
        const gathering *found = path->gathered;
        next.shape = found->count > 1 ? MAKE(d->in, place_of(&here->at, "clip-path"), collide_shape_new_union,
                                             NULL, found->items, found->count)
                     : found->count   ? found->items[0]
                                      : NULL;
        *last = COPY(d->in->memory, &next, 1);
    }
    return (*last)->shape;
}

/* Applies the clip-path of `from`: the element, or its clip path. An address that names no clip path clips
 * nothing. */
static void apply_clip_of(drawing *d, context *here, const context *from) {
    slice value = from->at.style.values[CSS_CLIP_PATH], rest = value, address;
    if (!css_is_on(&from->at.style, CSS_CLIP_PATH) || here->at.style.faults[ROLE_PLACE])
        return;
    if (!take_url(&rest, &address) || !slice_starts_with(address, "#"))
        refuse(d->in, &here->at.element->place,
               "clip-path: only a clipPath of this file is applied, found \"%s\"", SHOWN(value));
    target *found = references_find(&d->sheet, address);
    if (!found || svg_tag_of(found->element) != TAG_CLIP_PATH)
        return;
    const context *outer = from->clip_path;
    while (outer && outer->at.element != found->element)
        outer = outer->called_by;
    if (outer || from->depth > MAX_XML_DEPTH)
        refuse(d->in, &here->at.element->place,
               "clip-path: \"%s\" leads back to itself, or through more than %d elements", SHOWN(address),
               MAX_XML_DEPTH);
    context path = {{d->in, found->element, TAG_CLIP_PATH, .viewport = here->at.viewport, here->at.map},
                    .goal = FOR_CLIP,
                    &(gathering){0},
                    &path,
                    .depth = from->depth + 1,
                    from->clip_path};
    css_compute_in_place(&d->sheet, found->element, &path.at.style);
    here->clips = NEW(d->in->memory, clip, read_clip(d, here, &path, &found->clip), here->clips);
    apply_clip_of(d, here, &path);
}

static void apply_clip(drawing *d, context *here) {
    apply_clip_of(d, here, here);
}

static void enter_viewport(drawing *d, context *here) {
    const placed_element *use = here->at.use;
    collide_affine outer = here->at.map;
    collide_rect r = svg_enter_viewport(
        &here->at, use && references_follow(&d->sheet, use->element) == here->at.element ? use : NULL);
    shape_input window = {.spec = collide_spec_rect(r.x, r.y, r.w, r.h)};
    if (css_choice(&here->at.style, CSS_OVERFLOW) <= 2 && here->goal < FOR_FILL_BOX && r.w * r.h > 0)
        here->clips =
            NEW(d->in->memory, clip,
                region_fill(d->in, &here->at.element->place, window, COLLIDE_FILL_NONZERO, outer).shape,
                here->clips);
}

static bool is_cut(const drawing *d, const context *here) {
    return d->in->given->cut && here->goal == FOR_SCENE;
}

static bool needs_paint(const drawing *d, const context *here) {
    return here->goal == FOR_STROKE_BOX || (here->goal == FOR_SCENE && !is_cut(d, here));
}

static void refuse_inherited(const drawing *d, const context *here) {
    const problem *const *faults = here->at.style.faults, *fault = faults[ROLE_PLACE] || !needs_paint(d, here)
                                                                       ? faults[ROLE_PLACE]
                                                                       : faults[ROLE_PAINT];
    if (fault)
        refuse_with(d->in, *fault);
}

static region build_region(drawing *d, const context *here, shape_input figure, paints with) {
    const placed_element *at = &here->at;
    bool is_even_odd = at->tag <= TAG_PATH &&
                       css_is(&at->style, here->goal == FOR_CLIP ? CSS_CLIP_RULE : CSS_FILL_RULE, "evenodd");
    collide_fill_rule rule = here->goal >= FOR_FILL_BOX ? COLLIDE_FILL_NONE
                             : is_even_odd              ? COLLIDE_FILL_EVENODD
                                                        : COLLIDE_FILL_NONZERO;
    if (at->tag == TAG_TEXT)
        svg_read_text(d, at, here->goal == FOR_SCENE, &figure);
    if (figure.path.count == 0)
        return (region){0};
    d->sheet.steps += here->gathered ? figure.path.count * STEPS_TO_GATHER : 0;
    return region_clip(d->in, &at->element->place,
                       with.has_stroke
                           ? region_stroke(d, at, figure, with.has_fill ? rule : COLLIDE_FILL_NONE)
                           : region_fill(d->in, &at->element->place, figure, rule, at->map),
                       here->clips);
}

/* Text is not measured before it is known to be wanted. */
static void read_object(drawing *d, context *here) {
    const placed_element *at = &here->at;
    const cJSON *own = &at->element->place;
    refuse_inherited(d, here);
    if (at->tag == TAG_TEXT && here->goal == FOR_CLIP)
        refuse(d->in, own, "the outlines of its letters are needed to clip; turn it into paths");
    if (at->tag == TAG_UNREAD && (element_has_text(at->element) || svg_href(at->element)))
        refuse(d->in, own,
               "could change the drawing, and is not applied; --where 'element!=%s' leaves it out",
               at->element->name);
    shape_input figure = at->tag == TAG_TEXT || at->tag == TAG_UNREAD ? (shape_input){0} : svg_figure(at);
    paints with = figure.path.count > 0 && at->tag <= TAG_PATH && needs_paint(d, here)
                      ? paints_of(d, at, &figure.path)
                      : (paints){true, false};
    if (at->tag != TAG_TEXT &&
        (figure.path.count == 0 || !(with.has_fill || with.has_stroke || here->goal == FOR_STROKE_BOX)))
        return;
    shape_input named = here->gathered ? figure : object_named(d, at, &here->called);
    collide_shape *shape = here->gathered ? build_region(d, here, figure, with).shape : NULL;
    if (shape)
        APPEND(d->in->memory, *here->gathered, shape);
    else if (is_cut(d, here))
        cut_add(d, at, &named, figure, here->group, here->clips);
    else if (!here->gathered && object_is_wanted(d, &named))
        object_deliver(d, own, &named, build_region(d, here, figure, with));
}

/* No test can excuse a failure here, as the keys of what was to be copied are not known. */
static void read_copy(drawing *d, context *here) {
    const xml_element *use = here->at.element, *original = references_follow(&d->sheet, use);
    if (!original)
        references_refuse(d->in, place_of(&here->at, "href"),
                          slice_trim(slice_of(svg_href(use) ? svg_href(use) : "")));
    collide_rect offset = svg_box(&here->at, (collide_vec){0, 0});
    if (!here->at.use)
        references_admit(&d->sheet, use, d->has_too_many_copies);
    context copy = *here;
    copy.at.map = collide_affine_compose(here->at.map, translation((collide_vec){offset.x, offset.y}));
    copy.at.use = &here->at;
    visit(d, &copy, original);
}

/* An object's fault is an error only if its keys pass the tests. */
static void add_object(drawing *d, context *here, void (*read)(drawing *d, context *here)) {
    const size_t before = d->source->objects;
    TRY (d->in) {
        read(d, here);
    } else if (here->gathered) {
        refuse_with(d->in, d->in->why);
    } else if (read == read_copy) {
        source_begin(d->source)->id.text = here->called.id;
        source_refuse(d->source);
    } else if (d->source->objects > before ||
               object_is_wanted(d, (shape_input[]){object_named(d, &here->at, &here->called)})) {
        source_refuse(d->source);
    }
}

/* ---- Structure ---- */

static void read_contents(drawing *d, context *here) {
    svg_tag tag = here->at.tag;
    const xml_element *element = here->at.element;
    if (tag <= TAG_USE) {
        bool is_hidden =
            tag != TAG_TEXT && css_choice(&here->at.style, CSS_VISIBILITY) > 0 && here->goal < FOR_FILL_BOX;
        if (tag == TAG_USE || (!is_hidden && (tag <= TAG_PATH || !is_cut(d, here))))
            add_object(d, here, tag == TAG_USE ? read_copy : read_object);
        return;
    }
    if (tag >= TAG_SVG && tag <= TAG_SYMBOL && element->parent)
        attempt(d, here, enter_viewport);
    if (is_flat(here->at.map) && !here->at.style.faults[ROLE_PLACE])
        return;
    here->group = tag == TAG_LINK || tag == TAG_SWITCH ? here->group : ++d->groups;
    for (const xml_element *child = element->child; child && ++d->sheet.steps <= MAX_CSS_STEPS;
         child = child->next) {
        visit(d, here, child);
        if (tag == TAG_SWITCH && svg_tag_of(child) <= TAG_SYMBOL && svg_passes_conditions(child))
            return;
    }
}

static void take_place(drawing *d, context *here) {
    const cJSON *own = &here->at.element->place;
    if (here->goal == FOR_SCENE && !is_cut(d, here) &&
        isnan(css_fraction(here->at.style.values[CSS_OPACITY])))
        refuse(d->in, own, "opacity: must be a number");
    if (here->depth > MAX_XML_DEPTH)
        refuse(d->in, own, "copies nest it beyond the limit of %d elements", MAX_XML_DEPTH);
    if (here->at.element->parent)
        apply_transforms(d, here);
    else
        svg_enter_page(d, &here->at);
}

static void visit(drawing *d, const context *parent, const xml_element *element) {
    svg_tag tag = svg_tag_of(element);
    if (d->sheet.steps > MAX_CSS_STEPS || tag > TAG_SYMBOL ||
        (tag == TAG_SYMBOL && parent->at.tag != TAG_USE) ||
        (parent->goal == FOR_CLIP && tag > TAG_TEXT && tag != TAG_USE) || !svg_passes_conditions(element))
        return;
    context here = *parent;
    const css_style *style = &here.at.style;
    here.at.element = element;
    here.at.tag = tag;
    here.depth++;
    d->sheet.steps += here.gathered ? STEPS_TO_GATHER : 0;
    here.called = labels_of(&here.at, &parent->called);
    css_compute(&d->sheet, element, &parent->at.style, &here.at.style);
    if ((css_is(style, CSS_DISPLAY, "none") && tag != TAG_SYMBOL) ||
        (here.goal == FOR_SCENE && !is_cut(d, &here) && css_fraction(style->values[CSS_OPACITY]) <= 0))
        return;
    attempt(d, &here, take_place);
    if (!element->parent)
        d->source->space = NEW(d->in->memory, space, d->is_measured ? SPACE_MILLIMETRES : SPACE_DRAWING,
                               .millimetres = d->millimetres);
    if (is_flat(here.at.map))
        return;
    if (here.goal < FOR_FILL_BOX)
        attempt(d, &here, apply_clip);
    if (here.depth > MAX_XML_DEPTH)
        add_object(d, &here, read_object);
    else
        read_contents(d, &here);
}

/* A script runs wherever it stands, even among definitions. */
static void refuse_scripts(drawing *d, const context *page, const xml_element *root) {
    for (const xml_element *element = root; element; element = element_after(element)) {
        if (svg_tag_of(element) != TAG_SCRIPT)
            continue;
        context here = *page;
        here.at.element = element;
        here.at.tag = TAG_UNREAD;
        here.called = labels_of(&here.at, &page->called);
        add_object(d, &here, read_object);
    }
}

static void read_drawing(drawing *d, const xml_element *root) {
    if (svg_tag_of(root) != TAG_SVG)
        refuse(d->in, NULL, "the root is in the namespace \"%s\", which is not SVG's", SHOWN(root->space));
    d->has_too_many_copies = references_index(&d->sheet, root);
    css_read_sheets(&d->sheet, root);
    context page = {.at = {d->in, NULL, TAG_GROUP, INITIAL_STYLE, {NAN, NAN}, IDENTITY_MAP, NULL}};
    visit(d, &page, root);
    cut_finish(d);
    refuse_scripts(d, &page, root);
    if (d->sheet.steps > MAX_CSS_STEPS)
        refuse(d->in, NULL, "applying styles is beyond the limit of %d steps; the rest is not read",
               MAX_CSS_STEPS);
}

void format_read_svg(scene_source *source, const xml_element *root) {
    drawing *const d = NEW(source->in->memory, drawing, source, source->in, .sheet.in = source->in);
    TRY (d->in)
        read_drawing(d, root);
    else
        source_refuse_stray(source);
    fonts_free(d);
    arena_free(&d->sheet.scratch);
    arena_free(&d->characters);
}
