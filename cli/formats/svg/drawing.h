/* What the steps of reading one drawing share, and the steps that the walk calls. */
#ifndef CLI_FORMATS_SVG_DRAWING_H
#define CLI_FORMATS_SVG_DRAWING_H

#include "formats/formats.h"
#include "formats/svg/css.h"

/* A clip path or a viewport, with those further out. */
typedef struct clip {
    const collide_shape *shape; /* NULL lets nothing through */
    const struct clip *outer;
} clip;

typedef struct drawing {
    scene_source *source;
    task *in;
    css_sheet sheet;
    bool has_too_many_copies;
    bool is_measured;                  /* the root is sized in mm, cm or in */
    double millimetres;                /* of a unit that the drawing is read in; 0 if it has no size */
    double side;                       /* the page's longer one, in those units; or NaN */
    struct font_library *fonts;        /* NULL until there is text */
    LIST(struct cut_element *) to_cut; /* under --cut, the elements so far */
    dictionary strokes;                /* of copies, before they are moved into place */
    uint32_t groups;                   /* so far */
    arena characters;                  /* of the current text */
} drawing;

/* An element at one place in the drawing: a `use` can put it in many. */
typedef struct placed_element {
    task *in;
    const xml_element *element;
    svg_tag tag;
    css_style style;
    collide_vec viewport;             /* what percentages refer to; NaN where the file does not say */
    collide_affine map;               /* to the units that the drawing is read in */
    const struct placed_element *use; /* the innermost that it is a copy for, or NULL */
} placed_element;

static inline const cJSON *place_of(const placed_element *at, const char *key) {
    return member(at->in, &at->element->place, key);
}

/* ---- geometry.c: where an element lies, and what outline it has ---- */

length_basis svg_basis(const placed_element *at, const char *key);

/* These three give `otherwise` for a length that is not given. The last two refuse a negative size. */
double svg_attribute(const placed_element *at, const char *name, length_axis axis, double otherwise);
double svg_property(const placed_element *at, css_property property, double otherwise);
collide_rect svg_box(const placed_element *at, collide_vec otherwise);

/* Whether it has any of translate, rotate, scale and transform. */
bool svg_is_transformed(const css_style *style);

/* Applies those four, about the origin in `box`, which is the one that transform-box names. */
void svg_apply_transforms(placed_element *at, collide_rect box);

/* For a nested `svg` or a `symbol`. The size of `use`, which may be NULL, overrides its own. Returns the
 * viewport in the coordinates that it had before. One of no size leaves the map flat. */
collide_rect svg_enter_viewport(placed_element *at, const placed_element *use);

/* Scales the root's user units to those that the options ask for. The origin stays. */
void svg_enter_page(drawing *d, placed_element *root);

/* In the element's own coordinates. It has the path that SVG defines for it, which is empty if it has no
 * size. Its `spec` is a plain kind where that is the same when filled, since those are the quickest to test
 * and to read back. */
shape_input svg_figure(const placed_element *at);

/* ---- paint.c ---- */

/* A set of points, built, and described so that it can be printed. All zeros is the empty region. */
typedef struct region {
    shape_input description;
    collide_shape *shape;
} region;

void map_path(task *in, const cJSON *at, collide_path *path, collide_affine map);

/* Maps the figure's path in place. With COLLIDE_FILL_NONE it is thin. Otherwise what has no width is left
 * out, as it takes no paint. */
region region_fill(task *in, const cJSON *at, shape_input figure, collide_fill_rule rule, collide_affine map);

/* The same for its stroke, with what `rule` fills. */
region region_stroke(drawing *d, const placed_element *at, shape_input figure, collide_fill_rule rule);

region region_clip(task *in, const cJSON *at, region whole, const clip *clips);

typedef struct paints {
    bool has_fill, has_stroke;
} paints;

/* `outline` may be NULL. */
paints paints_of(drawing *d, const placed_element *at, const collide_path *outline);

/* ---- text.c, and fonts.c for the measures of characters in the fonts that fontconfig picks and FreeType
 * reads ---- */

/* The boxes of its characters in the element's own coordinates, to be filled by the nonzero rule. */
void svg_read_text(drawing *d, const placed_element *at, bool needs_paint, shape_input *figure);

typedef struct font font;

/* `families` as CSS lists them, a weight from 1 to 1000, and a width in percent. Equal requests give the same
 * font. */
const font *fonts_choose(drawing *d, const cJSON *at, slice families, double weight, double width,
                         bool is_slanted);

bool font_has_family(const drawing *d, const font *chosen, slice family);

/* In ems. */
typedef struct glyph {
    double advance, ascent, descent, x_height;
    double kerning; /* to add to the advance of the character before */
} glyph;

/* A character that the font lacks is taken from the nearest font that has it. `before` may be 0. */
glyph font_measure(drawing *d, const cJSON *at, const font *chosen, uint32_t before, uint32_t code);
void fonts_free(drawing *d);

/* ---- objects.c ---- */

/* What an element is called, after itself and the elements around it. Any may be NULL. */
typedef struct labels {
    const char *id, *layer, *group, *title, *classes;
    bool is_copy, has_class_of_use;
} labels;

labels labels_of(const placed_element *at, const labels *outer);

/* An id and keys, without geometry. */
shape_input object_named(drawing *d, const placed_element *at, const labels *called);

/* Starts it, and tells whether any test lets it through. */
bool object_is_wanted(drawing *d, const shape_input *named);

/* The region may be empty. */
void object_deliver(drawing *d, const cJSON *at, const shape_input *named, region points);

/* Keeps a shape element for cut_finish. Lines of one group may be joined, unless a test tells them apart
 * by colour or class, as it does an engraved line from a cut. */
void cut_add(drawing *d, const placed_element *at, const shape_input *named, shape_input figure,
             uint32_t group, const clip *clips);
void cut_finish(drawing *d);

#endif
