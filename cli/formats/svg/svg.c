/* Walks the tree as a renderer does. Each element starts from a copy of its parent's context, and under a
 * `use` the parent is that `use`. A container's fault is inherited, and refuses each object that it holds.
 * The same walk gathers the shapes of a clip path, and those whose bounding box is needed. */
#include "formats/svg/svg.h"

#include <stdlib.h>

#include "base/extent.h"
#include "formats/svg/objects.h"
#include "formats/svg/paint.h"
#include "formats/svg/shapes.h"
#include "formats/svg/text.h"

enum {
    STEPS_TO_GATHER = 200 /* for an element, and for each command of its path */
};

typedef enum purpose {
    FOR_SCENE,
    FOR_CLIP,
    FOR_FILL_BOX,
    FOR_STROKE_BOX,
} purpose;

typedef struct gathering {
    collide_shape **shapes;
    size_t count;
    const problem *fault;
} gathering;

/* Most clip paths are used many times at one place. */
typedef struct last_clip {
    struct {
        collide_affine map;
        collide_vec viewport;
    } place;
    const collide_shape *shape;
    bool is_known, is_being_read;
} last_clip;

typedef struct walk {
    drawing d;
    last_clip *last_clips; /* by the number of the id */
    gathering clip_shapes; /* all that were built */
    uint32_t groups;
} walk;

typedef struct context {
    placed_element at;
    labels called;
    const clip *clips;
    purpose goal;
    gathering *gathered; /* unless it is for the scene */
    uint32_t group;      /* the number of the nearest */
    size_t depth;
} context;

static void visit(walk *w, const context *parent, const xml_element *element);
static void read_contents(walk *w, context *here);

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
static bool spoil(walk *w, context *here) {
    return css_add_fault(w->d.in->memory, &here->at.style, ROLE_PLACE, here->at.element, &w->d.in->why);
}

static bool take_fault(context *here, const gathering *from) {
    const problem **fault = &here->at.style.faults[ROLE_PLACE];
    *fault = *fault ? *fault : from->fault;
    return !*fault;
}

/* ---- Boxes, transforms and clips ---- */

/* In the element's own coordinates. */
static bool measure(walk *w, context *here, purpose goal, collide_rect *box) {
    gathering found = {0};
    context inner = *here;
    inner.at.map = IDENTITY_MAP;
    inner.clips = NULL;
    inner.goal = goal;
    inner.gathered = &found;
    read_contents(w, &inner);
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

static bool apply_transforms(walk *w, context *here) {
    int kind = css_choice(&here->at.style, CSS_TRANSFORM_BOX);
    collide_rect box = {0, 0, here->at.viewport.x, here->at.viewport.y};
    if (!svg_is_transformed(&here->at.style))
        return true;
    return (kind == 0 || measure(w, here, kind <= 2 ? FOR_FILL_BOX : FOR_STROKE_BOX, &box)) &&
           (svg_apply_transforms(&here->at, box, &w->d.in->why) || spoil(w, here));
}

static bool is_flat(collide_affine map) {
    return map.a * map.d == map.b * map.c && isfinite(map.a * map.d);
}

static void add_clip(walk *w, context *here, const collide_shape *shape) {
    clip *added = arena_take(w->d.in->memory, 1, sizeof *added);
    *added = (clip){shape, here->clips};
    here->clips = added;
}

/* The union of what the clip path holds. NULL if that is nothing, or after a fault. */
static const collide_shape *read_clip(walk *w, context *here, context *path) {
    gathering found = {0};
    collide_shape *whole = NULL;
    collide_error error;
    path->gathered = &found;
    read_contents(w, path);
    if (take_fault(here, &found) && found.count == 1) {
        whole = found.shapes[--found.count];
    } else if (!found.fault && found.count > 1 &&
               collide_shape_new_union(NULL, found.shapes, found.count, &whole, &error) != COLLIDE_OK) {
        problem_set(&w->d.in->why, "clip-path: %s", error.message);
        spoil(w, here);
    }
    path->gathered = NULL;
    gathering_free(&found);
    gather(&w->clip_shapes, whole);
    return whole;
}

/* Moves the clip path from the coordinates of the element that it clips into those of its contents. */
static bool place_clip(walk *w, context *here, context *path) {
    collide_rect box = {0, 0, 1, 1};
    bool is_fitted = strcmp(xml_value_or(path->at.element, "clipPathUnits", ""), "objectBoundingBox") == 0;
    if (is_fitted
            ? !measure(w, here, FOR_FILL_BOX, &box)
            : here->at.tag == TAG_USE && !svg_read_box(&here->at, &box, &w->d.in->why) && !spoil(w, here))
        return false;
    collide_affine fit = {box.w, 0, 0, box.h, box.x, box.y};
    if (!is_fitted)
        path->at.map = collide_affine_compose(path->at.map, translation((collide_vec){box.x, box.y}));
    apply_transforms(w, path);
    if (is_fitted)
        path->at.map = collide_affine_compose(path->at.map, fit);
    return take_fault(here, &(gathering){.fault = path->at.style.faults[ROLE_PLACE]});
}

/* Of the element, or of its clip path. An address that names no clip path clips nothing. */
static void apply_clip(walk *w, context *here, const css_style *style, size_t depth) {
    problem *why = &w->d.in->why;
    slice rest = style->values[CSS_CLIP_PATH], address;
    size_t number = 0;
    if (!css_is_on(style, CSS_CLIP_PATH) || here->at.style.faults[ROLE_PLACE])
        return;
    if (!take_url(&rest, &address) || !slice_starts_with(address, "#")) {
        problem_set(why, "clip-path: only a clipPath of this file is applied, found \"%s\"",
                    excerpt_of(style->values[CSS_CLIP_PATH]).text);
        spoil(w, here);
        return;
    }
    if (!references_find(&w->d.ids, address, &number, why) ||
        svg_tag_of(references_element(&w->d.ids, number)) != TAG_CLIP_PATH)
        return;
    last_clip *last = &w->last_clips[number];
    if (last->is_being_read || depth > MAX_XML_DEPTH) {
        problem_set(why, "clip-path: \"%s\" leads back to itself, or through more than %d elements",
                    excerpt_of(address).text, MAX_XML_DEPTH);
        spoil(w, here);
        return;
    }
    context path = {.at = {references_element(&w->d.ids, number), TAG_CLIP_PATH,
                           .viewport = here->at.viewport, .map = here->at.map},
                    .goal = FOR_CLIP,
                    .depth = depth + 1};
    css_compute_in_place(&w->d.sheet, path.at.element, &path.at.style);
    if (!place_clip(w, here, &path))
        return;
    last_clip next = {.place = {path.at.map, path.at.viewport}};
    last->is_being_read = true;
    if (!last->is_known || !slices_equal(slice_of_bytes(&last->place, sizeof last->place),
                                         slice_of_bytes(&next.place, sizeof next.place))) {
        last->place = next.place;
        last->shape = is_flat(path.at.map) ? NULL : read_clip(w, here, &path);
        last->is_known = !here->at.style.faults[ROLE_PLACE];
    }
    add_clip(w, here, last->shape);
    apply_clip(w, here, &path.at.style, depth + 1);
    last->is_being_read = false;
}

/* False if nothing shows in it. */
static bool enter_viewport(walk *w, context *here) {
    const placed_element *use = here->at.use;
    bool is_copied = use && references_follow(&w->d.ids, use->element, &w->d.in->why) == here->at.element;
    collide_affine outer = here->at.map;
    collide_rect r;
    region window;
    svg_outcome outcome = svg_enter_viewport(&here->at, is_copied ? use : NULL, &r, &w->d.in->why);
    if (outcome == SVG_READ && !css_is(&here->at.style, CSS_OVERFLOW, "visible") &&
        !css_is(&here->at.style, CSS_OVERFLOW, "auto") && here->goal < FOR_FILL_BOX && !isnan(r.w + r.h)) {
        if (!region_fill(w->d.in, (shape_input){.spec = collide_spec_rect(r.x, r.y, r.w, r.h)},
                         COLLIDE_FILL_NONZERO, outer, &window))
            outcome = SVG_REFUSED;
        gather(&w->clip_shapes, window.shape);
        add_clip(w, here, window.shape);
    }
    if (outcome == SVG_REFUSED)
        spoil(w, here);
    return outcome != SVG_EMPTY;
}

/* ---- Objects ---- */

static bool is_cut(const walk *w, const context *here) {
    return w->d.in->options.cut && here->goal == FOR_SCENE;
}

static bool needs_paint(const walk *w, const context *here) {
    return here->goal == FOR_STROKE_BOX || (here->goal == FOR_SCENE && !is_cut(w, here));
}

static const problem *fault_of(const walk *w, const context *here) {
    const problem *const *faults = here->at.style.faults;
    return faults[ROLE_PLACE] || !needs_paint(w, here) ? faults[ROLE_PLACE] : faults[ROLE_PAINT];
}

/* All but text, which is not measured before it is known to be wanted. */
static svg_outcome read_figure(walk *w, const context *here, shape_input *figure, paints *with) {
    const placed_element *at = &here->at;
    *with = (paints){true, false};
    if (at->tag == TAG_UNREAD && !element_has_text(at->element) && !svg_href(at->element))
        return SVG_EMPTY;
    if (at->tag == TAG_TEXT && here->goal == FOR_CLIP) {
        problem_set(&w->d.in->why,
                    "the outlines of its letters are needed to clip; turn the text into paths");
        return SVG_REFUSED;
    }
    if (at->tag == TAG_UNREAD) {
        problem_set(&w->d.in->why,
                    "could change the drawing, and is not applied; --where 'element!=%s' leaves it out",
                    at->element->name);
        return SVG_REFUSED;
    }
    svg_outcome outcome = at->tag == TAG_TEXT ? SVG_READ : svg_read_figure(w->d.in, at, figure);
    if (outcome != SVG_READ || at->tag > TAG_PATH || !needs_paint(w, here))
        return outcome;
    if (!paints_read(&w->d, at, &figure->path, with))
        return SVG_REFUSED;
    return with->has_fill || with->has_stroke || here->goal == FOR_STROKE_BOX ? SVG_READ : SVG_EMPTY;
}

static bool build_region(walk *w, const context *here, shape_input figure, paints with, region *points) {
    const placed_element *at = &here->at;
    collide_fill_rule rule = here->goal < FOR_FILL_BOX ? COLLIDE_FILL_NONZERO : COLLIDE_FILL_NONE;
    svg_outcome outcome =
        at->tag == TAG_TEXT ? svg_read_text(&w->d, at, here->goal == FOR_SCENE, &figure) : SVG_READ;
    if (outcome != SVG_READ)
        return outcome == SVG_EMPTY;
    w->d.sheet.steps += here->gathered ? figure.path.count * STEPS_TO_GATHER : 0;
    if (at->tag <= TAG_PATH && here->goal < FOR_FILL_BOX)
        rule = rule_of(&at->style, here->goal == FOR_CLIP ? CSS_CLIP_RULE : CSS_FILL_RULE);
    bool is_built = with.has_stroke
                        ? stroke_region(&w->d, at, figure, with.has_fill ? rule : COLLIDE_FILL_NONE, points)
                        : region_fill(w->d.in, figure, rule, at->map, points);
    return is_built && region_clip(w->d.in, points, here->clips);
}

static void read_object(walk *w, context *here) {
    drawing *d = &w->d;
    shape_input figure = {0}, named = {0};
    paints with = {0};
    region points = {0};
    svg_outcome outcome = fault_of(w, here) ? SVG_REFUSED : read_figure(w, here, &figure, &with);
    if (outcome == SVG_EMPTY)
        return;
    if (outcome == SVG_REFUSED && !fault_of(w, here))
        spoil(w, here);
    if (!here->gathered) {
        named = object_named(d, &here->at, &here->called);
        if (outcome == SVG_READ && is_cut(w, here) &&
            (cut_add(d, &named, figure, here->at.map, here->group, here->clips) || spoil(w, here)))
            return;
        if (!object_is_wanted(d, &named))
            return;
    }
    if (!fault_of(w, here) && !build_region(w, here, figure, with, &points))
        spoil(w, here);
    const problem *fault = fault_of(w, here);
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
static void visit_copy(walk *w, context *here) {
    problem *why = &w->d.in->why;
    const xml_element *use = here->at.element, *original = references_follow(&w->d.ids, use, why);
    collide_rect offset = {0, 0, 0, 0};
    if (original && svg_read_box(&here->at, &offset, why) &&
        (here->at.use || references_admit(&w->d.ids, use, why))) {
        context copy = *here;
        copy.at.map = collide_affine_compose(here->at.map, translation((collide_vec){offset.x, offset.y}));
        copy.at.use = &here->at;
        visit(w, &copy, original);
        return;
    }
    spoil(w, here);
    if (here->gathered) {
        here->gathered->fault = fault_of(w, here);
    } else {
        w->d.source->objects++;
        object_refuse(&w->d, &(shape_input){.id.text = here->called.id}, fault_of(w, here));
    }
}

static void read_contents(walk *w, context *here) {
    svg_tag tag = here->at.tag;
    const xml_element *element = here->at.element;
    if (tag <= TAG_UNREAD) {
        bool is_hidden =
            tag != TAG_TEXT && css_choice(&here->at.style, CSS_VISIBILITY) > 0 && here->goal < FOR_FILL_BOX;
        if (!is_hidden && (tag <= TAG_PATH || !is_cut(w, here) || strcmp(element->name, "script") == 0))
            read_object(w, here);
    } else if (tag == TAG_USE) {
        visit_copy(w, here);
    } else if ((tag != TAG_SVG && tag != TAG_SYMBOL) || !element->parent || enter_viewport(w, here)) {
        here->group = tag == TAG_LINK || tag == TAG_SWITCH ? here->group : ++w->groups;
        for (const xml_element *child = element->child; child && ++w->d.sheet.steps <= MAX_CSS_STEPS;
             child = child->next) {
            visit(w, here, child);
            if (tag == TAG_SWITCH && svg_tag_of(child) <= TAG_SYMBOL && svg_passes_conditions(child))
                return;
        }
    }
}

static void enter_page(walk *w, context *root) {
    drawing *d = &w->d;
    if (!svg_enter_page(&root->at, &d->in->options, &d->paper, &d->in->why))
        spoil(w, root);
    space *own = arena_take(d->in->memory, 1, sizeof *own);
    *own = (space){.kind = d->paper.is_measured ? SPACE_MILLIMETRES : SPACE_DRAWING,
                   .millimetres = d->paper.millimetres};
    d->source->space = own;
}

static void visit(walk *w, const context *parent, const xml_element *element) {
    svg_tag tag = svg_tag_of(element);
    if (w->d.sheet.steps > MAX_CSS_STEPS || tag > TAG_SYMBOL ||
        (tag == TAG_SYMBOL && parent->at.tag != TAG_USE) ||
        (parent->goal == FOR_CLIP && tag > TAG_TEXT && tag != TAG_USE) || !svg_passes_conditions(element))
        return;
    context here = *parent;
    const css_style *style = &here.at.style;
    here.at.element = element;
    here.at.tag = tag;
    w->d.sheet.steps += here.gathered ? STEPS_TO_GATHER : 0;
    here.called = labels_of(&here.at, &parent->called);
    css_compute(&w->d.sheet, element, &parent->at.style, &here.at.style);
    double opacity =
        here.goal == FOR_SCENE && !is_cut(w, &here) ? css_fraction(style->values[CSS_OPACITY]) : 1;
    if ((css_is(style, CSS_DISPLAY, "none") && tag != TAG_SYMBOL) || opacity <= 0)
        return;
    if (isnan(opacity) && !problem_set(&w->d.in->why, "opacity: must be a number"))
        spoil(w, &here);
    if (++here.depth > MAX_XML_DEPTH) {
        problem_set(&w->d.in->why, "copies nest it beyond the limit of %d elements", MAX_XML_DEPTH);
        spoil(w, &here);
        read_object(w, &here);
        return;
    }
    if (!element->parent)
        enter_page(w, &here);
    else if (apply_transforms(w, &here) && is_flat(here.at.map))
        return;
    if (here.goal < FOR_FILL_BOX)
        apply_clip(w, &here, style, here.depth);
    read_contents(w, &here);
}

void format_read_svg(scene_source *source, const xml_element *root) {
    reading *in = &source->in;
    walk w = {.d = {.source = source, .in = in, .sheet.memory = in->memory, .ids = references_of(root)}};
    w.last_clips = must_allocate(w.d.ids.ids.count, sizeof *w.last_clips);
    bool is_read = svg_tag_of(root) == TAG_SVG
                       ? css_read_sheets(&w.d.sheet, root, &w.d.ids, &in->why)
                       : problem_set(&in->why, "the root is in the namespace \"%s\", which is not SVG's",
                                     excerpt_of(slice_of(root->space)).text);
    if (is_read) {
        visit(&w,
              &(context){.at = {.tag = TAG_GROUP,
                                .style = INITIAL_STYLE,
                                .viewport = {NAN, NAN},
                                .map = IDENTITY_MAP}},
              root);
        cut_finish(&w.d);
    }
    if (w.d.sheet.steps > MAX_CSS_STEPS)
        is_read = problem_set(
            &in->why, "applying styles is beyond the limit of %d steps; the rest is not read", MAX_CSS_STEPS);
    if (!is_read)
        source_refuse_stray(source, NULL);
    gathering_free(&w.clip_shapes);
    free(w.last_clips);
    buffer_free(&w.d.stroke_key);
    fonts_free(w.d.fonts);
    references_free(&w.d.ids);
}
