/* What the steps of reading one drawing share, and the steps that the walk calls. */
#ifndef CLI_FORMATS_SVG_DRAWING_H
#define CLI_FORMATS_SVG_DRAWING_H

#include "formats/scene_source.h"
#include "formats/svg/css.h"
#include "formats/svg/fonts.h"
#include "formats/svg/geometry.h"

typedef struct gathering {
    collide_shape **shapes;
    size_t count;
    const problem *fault;
} gathering;

typedef struct drawing {
    scene_source *source;
    reading *in; /* the source's */
    page paper;
    css_sheet sheet;
    references ids;
    font_library *fonts;        /* NULL until there is text */
    struct cut_element *to_cut; /* under --cut, the elements so far */
    size_t cut_count;
    buffer stroke_key;            /* all that went into the last stroke of a copy */
    shape_input last_stroke;      /* before it was moved into place */
    struct last_clip *last_clips; /* for each target */
    gathering clip_shapes;        /* all that were built */
    uint32_t groups;              /* so far */
} drawing;

/* ---- Regions and paint ---- */

/* A set of points, built, and described so that it can be printed. All zeros is the empty region, which is
 * also what a failure leaves. */
typedef struct region {
    shape_input description;
    collide_shape *shape;
} region;

/* A clip path or a viewport, with those further out. */
typedef struct clip {
    const collide_shape *shape; /* NULL lets nothing through */
    const struct clip *outer;
} clip;

/* The next two map the figure's path in place. */

/* With COLLIDE_FILL_NONE it is thin. Otherwise what has no width is left out, as it takes no paint. */
bool region_fill(reading *in, shape_input figure, collide_fill_rule rule, collide_affine map, region *filled);

bool region_clip(reading *in, region *cut, const clip *clips);

typedef struct paints {
    bool has_fill, has_stroke;
} paints;

/* `outline` may be NULL. */
bool paints_read(drawing *d, const placed_element *at, const collide_path *outline, paints *found);

/* With what `rule` fills. */
bool stroke_region(drawing *d, const placed_element *at, shape_input figure, collide_fill_rule rule,
                   region *painted);

/* By fill-rule or clip-rule. */
static inline collide_fill_rule rule_of(const css_style *style, css_property property) {
    return css_is(style, property, "evenodd") ? COLLIDE_FILL_EVENODD : COLLIDE_FILL_NONZERO;
}

/* ---- Text ---- */

/* The boxes of its characters in the element's own coordinates, to be filled by the nonzero rule. */
bool svg_read_text(drawing *d, const placed_element *at, bool needs_paint, shape_input *figure);

/* ---- Objects ---- */

/* What an element is called, after itself and the elements around it. Any may be NULL. */
typedef struct labels {
    const char *id, *layer, *group, *title, *classes;
    bool is_copy, has_class_of_use;
} labels;

labels labels_of(const placed_element *at, const labels *outer);

/* An id and keys, without geometry. */
shape_input object_named(drawing *d, const placed_element *at, const labels *called);

/* Counts it, and tells whether any test lets it through. */
bool object_is_wanted(drawing *d, const shape_input *named);

/* Takes over the region, which may be empty. */
void object_deliver(drawing *d, const shape_input *named, region *points);

void object_refuse(drawing *d, const shape_input *named, const problem *why);

/* Keeps a shape element for cut_finish. Lines of one group may be joined, unless a test tells them apart
 * by colour or class, as it does an engraved line from a cut. */
bool cut_add(drawing *d, const shape_input *named, shape_input figure, collide_affine map, uint32_t group,
             const clip *clips);
void cut_finish(drawing *d);

#endif
