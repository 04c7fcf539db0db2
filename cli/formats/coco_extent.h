/* The box of a COCO annotation that states none, as the results of segmentation and pose models do. */
#ifndef CLI_FORMATS_COCO_EXTENT_H
#define CLI_FORMATS_COCO_EXTENT_H

#include "input/reading.h"

/* The rect around its polygons, its run-length mask, or else its labelled keypoints. */
bool coco_extent(reading *in, const cJSON *annotation, collide_spec *rect);

#endif
