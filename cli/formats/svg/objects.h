/* Hands elements to the scene, under their ids and keys. */
#ifndef CLI_FORMATS_SVG_OBJECTS_H
#define CLI_FORMATS_SVG_OBJECTS_H

#include "formats/svg/drawing.h"
#include "formats/svg/region.h"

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
