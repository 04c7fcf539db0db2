/* COCO's run-length masks: runs of unset and set pixels in turn, down each column and on into the next. */
#ifndef CLI_FORMATS_COCO_MASK_H
#define CLI_FORMATS_COCO_MASK_H

#include "shape/geometry.h"

/* Adds polygons that cover just the set pixels, each of which is a unit square. */
bool coco_read_mask(reading *in, const cJSON *encoded, geometry_parts *parts);

#endif
