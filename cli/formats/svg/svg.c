/* Walks the tree as a renderer does. Each element starts from a copy of its parent's context, and under a
 * `use` the parent is that `use`. A container's fault is inherited, and refuses each object that it holds.
 * The same walk gathers the shapes of a clip path, and those whose bounding box is needed. */
#include "formats/svg/svg.h"

#include <stdlib.h>

#include "base/extent.h"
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
    struct {
        collide_affine map;
        collide_vec viewport;
    } place;
    const collide_shape *shape;
    bool is_known, is_being_read;
} last_clip;

typedef struct context {
    placed_element at;
    labels called;
    const clip *clips;
    purpose goal;
    gathering *gathered; /* unless it is for the scene */
    uint32_t group;      /* the number of the nearest */
    size_t depth;
} context;

static void visit(drawing *d, const context *parent, const xml_element *element);
static void read_contents(drawing *d, context *here);

static void gather(gathering *into, collide_shape *shape) {
    if (!shape)
        return;
    into->shapes = must_extend(into->shapes, into->count, sizeof(collide_shape *));
    into->shapes[into->count++] = shape;
}

static void gathering_free(gathering *all) {
    for (size_t i = 0; i < all->count; i++)
        collide_shape_free(all->shapes[i]);
    free(all->shapes);
}

/* Makes the reader's reason a fault of this element and of all that it holds. Returns false. */
static bool spoil(drawing *d, context *here) {
    return css_add_fault(d->in->memory, &here->at.style, ROLE_PLACE, here->at.element, &d->in->why);
}

static bool take_fault(context *here, const gathering *from) {
    const problem **fault = &here->at.style.faults[ROLE_PLACE];
    *fault = *fault ? *fault : from->fault;
    return !*fault;
}

/* ---- Boxes, transforms and clips ---- */

/* In the element's own coordinates. */
static bool measure(drawing *d, context *here, purpose goal, collide_rect *box) {
    gathering found = {0};
    context inner = *here;
    inner.at.map = IDENTITY_MAP;
    inner.clips = NULL;
    inner.goal = goal;
    inner.gathered = &found;
    read_contents(d, &inner);
    extent all = EMPTY_EXTENT;
    for (size_t i = 0; i < found.count; i++) {
        collide_shape_bounds(found.shapes[i], box);
        extent_add(&all, (collide_vec){box->x, box->y});
        extent_add(&all, (collide_vec){box->x + box->w, box->y + box->h});
    }
    *box = found.count > 0 ? extent_rect(all) : (collide_rect){0, 0, 0, 0};
    gathering_free(&found);
    return take_fault(here, &found);
}

static bool apply_transforms(drawing *d, context *here) {
    int kind = css_choice(&here->at.style, CSS_TRANSFORM_BOX);
    collide_rect box = {0, 0, here->at.viewport.x, here->at.viewport.y};
    if (!svg_is_transformed(&here->at.style))
        return true;
    return (kind == 0 || measure(d, here, kind <= 2 ? FOR_FILL_BOX : FOR_STROKE_BOX, &box)) &&
           (svg_apply_transforms(&here->at, box, &d->in->why) || spoil(d, here));
}

static bool is_flat(collide_affine map) {
    return map.a * map.d == map.b * map.c && isfinite(map.a * map.d);
}

static void add_clip(drawing *d, context *here, const collide_shape *shape) {
    clip *added = arena_take(d->in->memory, 1, sizeof *added);
    *added = (clip){shape, here->clips};
    here->clips = added;
}

/* The union of what the clip path holds. NULL if that is nothing, or after a fault. */
static const collide_shape *read_clip(drawing *d, context *here, context *path) {
    gathering found = {0};
    collide_shape *whole = NULL;
    collide_error error;
    path->gathered = &found;
    read_contents(d, path);
    if (take_fault(here, &found) && found.count == 1) {
        whole = found.shapes[--found.count];
    } else if (!found.fault && found.count > 1 &&
               collide_shape_new_union(NULL, found.shapes, found.count, &whole, &error) != COLLIDE_OK) {
        problem_set(&d->in->why, "clip-path: %s", error.message);
        spoil(d, here);
    }
    path->gathered = NULL;
    gathering_free(&found);
    gather(&d->clip_shapes, whole);
    return whole;
}

/* Moves the clip path from the coordinates of the element that it clips into those of its contents. */
static bool place_clip(drawing *d, context *here, context *path) {
    collide_rect box = {0, 0, 1, 1};
    bool is_fitted = strcmp(xml_value_or(path->at.element, "clipPathUnits", ""), "objectBoundingBox") == 0;
    if (is_fitted ? !measure(d, here, FOR_FILL_BOX, &box)
                  : here->at.tag == TAG_USE && !svg_read_box(&here->at, &box, &d->in->why) && !spoil(d, here))
        return false;
    collide_affine fit = {box.w, 0, 0, box.h, box.x, box.y};
    if (!is_fitted)
        path->at.map = collide_affine_compose(path->at.map, translation((collide_vec){box.x, box.y}));
    apply_transforms(d, path);
    if (is_fitted)
        path->at.map = collide_affine_compose(path->at.map, fit);
    return take_fault(here, &(gathering){.fault = path->at.style.faults[ROLE_PLACE]});
}

/* Of the element, or of its clip path. An address that names no clip path clips nothing. */
static bool apply_clip(drawing *d, context *here, const css_style *style, size_t depth) {
    problem *why = &d->in->why;
    slice rest = style->values[CSS_CLIP_PATH], address;
    if (!css_is_on(style, CSS_CLIP_PATH) || here->at.style.faults[ROLE_PLACE])
        return true;
    if (!take_url(&rest, &address) || !slice_starts_with(address, "#"))
        return problem_set(why, "clip-path: only a clipPath of this file is applied, found \"%s\"",
                           excerpt_of(style->values[CSS_CLIP_PATH]).text);
    const target *found = references_find(&d->ids, address, why);
    if (!found || svg_tag_of(found->element) != TAG_CLIP_PATH)
        return true;
    last_clip *last = &d->last_clips[found - d->ids.targets];
    if (last->is_being_read || depth > MAX_XML_DEPTH)
        return problem_set(why, "clip-path: \"%s\" leads back to itself, or through more than %d elements",
                           excerpt_of(address).text, MAX_XML_DEPTH);
    context path = {.at = {found->element, TAG_CLIP_PATH, .viewport = here->at.viewport, .map = here->at.map},
                    .goal = FOR_CLIP,
                    .depth = depth + 1};
    css_compute_in_place(&d->sheet, path.at.element, &path.at.style);
    if (!place_clip(d, here, &path))
        return true;
    last_clip next = {.place = {path.at.map, path.at.viewport}};
    last->is_being_read = true;
    if (!last->is_known || !slices_equal(slice_of_bytes(&last->place, sizeof last->place),
                                         slice_of_bytes(&next.place, sizeof next.place))) {
        last->place = next.place;
        last->shape = read_clip(d, here, &path);
        last->is_known = !here->at.style.faults[ROLE_PLACE];
    }
    add_clip(d, here, last->shape);
    bool is_read = apply_clip(d, here, &path.at.style, depth + 1);
    last->is_being_read = false;
    return is_read;
}

static bool enter_viewport(drawing *d, context *here) {
    const placed_element *use = here->at.use;
    bool is_copied = use && references_follow(&d->ids, use->element, &d->in->why) == here->at.element;
    collide_affine outer = here->at.map;
    collide_rect r;
    if (!svg_enter_viewport(&here->at, is_copied ? use : NULL, &r, &d->in->why))
        return false;
    if (css_choice(&here->at.style, CSS_OVERFLOW) > 2 || here->goal >= FOR_FILL_BOX || !(r.w * r.h > 0))
        return true;
    shape_input box = {.spec = collide_spec_rect(r.x, r.y, r.w, r.h)};
    region window;
    bool is_built = region_fill(d->in, box, COLLIDE_FILL_NONZERO, outer, &window);
    gather(&d->clip_shapes, window.shape);
    add_clip(d, here, window.shape);
    return is_built;
}

/* ---- Objects ---- */

static bool is_cut(const drawing *d, const context *here) {
    return d->in->options.cut && here->goal == FOR_SCENE;
}

static bool needs_paint(const drawing *d, const context *here) {
    return here->goal == FOR_STROKE_BOX || (here->goal == FOR_SCENE && !is_cut(d, here));
}

static const problem *fault_of(const drawing *d, const context *here) {
    const problem *const *faults = here->at.style.faults;
    return faults[ROLE_PLACE] || !needs_paint(d, here) ? faults[ROLE_PLACE] : faults[ROLE_PAINT];
}

/* Clears *is_drawn if there is nothing to draw. Text is not measured before it is known to be wanted. */
static bool read_figure(drawing *d, const context *here, shape_input *figure, paints *with, bool *is_drawn) {
    const placed_element *at = &here->at;
    problem *why = &d->in->why;
    if (at->tag == TAG_TEXT)
        return here->goal != FOR_CLIP ||
               problem_set(why, "the outlines of its letters are needed to clip; turn it into paths");
    if (at->tag == TAG_UNREAD) {
        *is_drawn = element_has_text(at->element) || svg_href(at->element);
        return problem_set(
            why, "could change the drawing, and is not applied; --where 'element!=%s' leaves it out",
            at->element->name);
    }
    if (!svg_read_figure(d->in, at, figure) ||
        (figure->path.count > 0 && at->tag <= TAG_PATH && needs_paint(d, here) &&
         !paints_read(d, at, &figure->path, with)))
        return false;
    *is_drawn =
        figure->path.count > 0 && (with->has_fill || with->has_stroke || here->goal == FOR_STROKE_BOX);
    return true;
}

static bool build_region(drawing *d, const context *here, shape_input figure, paints with, region *points) {
    const placed_element *at = &here->at;
    collide_fill_rule rule = here->goal < FOR_FILL_BOX ? COLLIDE_FILL_NONZERO : COLLIDE_FILL_NONE;
    if (at->tag == TAG_TEXT && !svg_read_text(d, at, here->goal == FOR_SCENE, &figure))
        return false;
    if (figure.path.count == 0)
        return true;
    d->sheet.steps += here->gathered ? figure.path.count * STEPS_TO_GATHER : 0;
    if (at->tag <= TAG_PATH && here->goal < FOR_FILL_BOX)
        rule = rule_of(&at->style, here->goal == FOR_CLIP ? CSS_CLIP_RULE : CSS_FILL_RULE);
    bool is_built = with.has_stroke
                        ? stroke_region(d, at, figure, with.has_fill ? rule : COLLIDE_FILL_NONE, points)
                        : region_fill(d->in, figure, rule, at->map, points);
    return is_built && region_clip(d->in, points, here->clips);
}

static void read_object(drawing *d, context *here) {
    shape_input figure = {0}, named = {0};
    paints with = {true, false};
    region points = {0};
    bool is_drawn = true;
    if (!fault_of(d, here) && !read_figure(d, here, &figure, &with, &is_drawn))
        spoil(d, here);
    if (!is_drawn)
        return;
    if (!here->gathered) {
        named = object_named(d, &here->at, &here->called);
        if (!fault_of(d, here) && is_cut(d, here) &&
            (cut_add(d, &named, figure, here->at.map, here->group, here->clips) || spoil(d, here)))
            return;
        if (!object_is_wanted(d, &named))
            return;
    }
    if (!fault_of(d, here) && !build_region(d, here, figure, with, &points))
        spoil(d, here);
    const problem *fault = fault_of(d, here);
    if (here->gathered) {
        here->gathered->fault = fault ? fault : here->gathered->fault;
        gather(here->gathered, points.shape);
    } else if (fault) {
        object_refuse(d, &named, fault);
    } else {
        object_deliver(d, &named, &points);
    }
}

/* ---- Structure ---- */

/* No test can excuse a failure here, as the keys of what was to be copied are not known. */
static void visit_copy(drawing *d, context *here) {
    problem *why = &d->in->why;
    const xml_element *use = here->at.element, *original = references_follow(&d->ids, use, why);
    collide_rect offset = {0, 0, 0, 0};
    if (original && svg_read_box(&here->at, &offset, why) &&
        (here->at.use || references_admit(&d->ids, use, why))) {
        context copy = *here;
        copy.at.map = collide_affine_compose(here->at.map, translation((collide_vec){offset.x, offset.y}));
        copy.at.use = &here->at;
        visit(d, &copy, original);
        return;
    }
    spoil(d, here);
    if (here->gathered) {
        here->gathered->fault = fault_of(d, here);
    } else {
        d->source->objects++;
        object_refuse(d, &(shape_input){.id.text = here->called.id}, fault_of(d, here));
    }
}

static void read_contents(drawing *d, context *here) {
    svg_tag tag = here->at.tag;
    const xml_element *element = here->at.element;
    if (tag <= TAG_UNREAD) {
        bool is_hidden =
            tag != TAG_TEXT && css_choice(&here->at.style, CSS_VISIBILITY) > 0 && here->goal < FOR_FILL_BOX;
        if (!is_hidden && (tag <= TAG_PATH || !is_cut(d, here) || strcmp(element->name, "script") == 0))
            read_object(d, here);
    } else if (tag == TAG_USE) {
        visit_copy(d, here);
    } else {
        if (tag >= TAG_SVG && tag <= TAG_SYMBOL && element->parent && !enter_viewport(d, here))
            spoil(d, here);
        if (is_flat(here->at.map) && !fault_of(d, here))
            return;
        here->group = tag == TAG_LINK || tag == TAG_SWITCH ? here->group : ++d->groups;
        for (const xml_element *child = element->child; child && ++d->sheet.steps <= MAX_CSS_STEPS;
             child = child->next) {
            visit(d, here, child);
            if (tag == TAG_SWITCH && svg_tag_of(child) <= TAG_SYMBOL && svg_passes_conditions(child))
                return;
        }
    }
}

static void enter_page(drawing *d, context *root) {
    if (!svg_enter_page(&root->at, &d->in->options, &d->paper, &d->in->why))
        spoil(d, root);
    space *own = arena_take(d->in->memory, 1, sizeof *own);
    *own = (space){.kind = d->paper.is_measured ? SPACE_MILLIMETRES : SPACE_DRAWING,
                   .millimetres = d->paper.millimetres};
    d->source->space = own;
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
    d->sheet.steps += here.gathered ? STEPS_TO_GATHER : 0;
    here.called = labels_of(&here.at, &parent->called);
    css_compute(&d->sheet, element, &parent->at.style, &here.at.style);
    double opacity =
        here.goal == FOR_SCENE && !is_cut(d, &here) ? css_fraction(style->values[CSS_OPACITY]) : 1;
    if ((css_is(style, CSS_DISPLAY, "none") && tag != TAG_SYMBOL) || opacity <= 0)
        return;
    if (isnan(opacity) && !problem_set(&d->in->why, "opacity: must be a number"))
        spoil(d, &here);
    if (++here.depth > MAX_XML_DEPTH) {
        problem_set(&d->in->why, "copies nest it beyond the limit of %d elements", MAX_XML_DEPTH);
        spoil(d, &here);
        read_object(d, &here);
        return;
    }
    if (!element->parent)
        enter_page(d, &here);
    else if (apply_transforms(d, &here) && is_flat(here.at.map))
        return;
    if (here.goal < FOR_FILL_BOX && !apply_clip(d, &here, style, here.depth))
        spoil(d, &here);
    read_contents(d, &here);
}

void format_read_svg(scene_source *source, const xml_element *root) {
    reading *in = &source->in;
    drawing d = {.source = source, .in = in, .sheet.memory = in->memory, .ids = references_of(root)};
    d.last_clips = must_allocate(d.ids.ids.count, sizeof *d.last_clips);
    bool is_read = svg_tag_of(root) == TAG_SVG
                       ? css_read_sheets(&d.sheet, root, &d.ids, &in->why)
                       : problem_set(&in->why, "the root is in the namespace \"%s\", which is not SVG's",
                                     excerpt_of(slice_of(root->space)).text);
    if (is_read) {
        context outside = {.at = {NULL, TAG_GROUP, INITIAL_STYLE, {NAN, NAN}, IDENTITY_MAP, NULL}};
        visit(&d, &outside, root);
        cut_finish(&d);
    }
    if (d.sheet.steps > MAX_CSS_STEPS)
        is_read = problem_set(
            &in->why, "applying styles is beyond the limit of %d steps; the rest is not read", MAX_CSS_STEPS);
    if (!is_read)
        source_refuse_stray(source, NULL);
    gathering_free(&d.clip_shapes);
    free(d.last_clips);
    buffer_free(&d.stroke_key);
    fonts_free(d.fonts);
    references_free(&d.ids);
}
