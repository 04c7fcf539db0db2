/* The extent of a COCO annotation apart from its `bbox`, which the results of segmentation and pose models
 * lack. */
#ifndef CLI_FORMATS_COCO_EXTENT_H
#define CLI_FORMATS_COCO_EXTENT_H

#include "records/reading.h"

/* The union of a `segmentation` that is a list. The caller names the key. */
bool coco_read_polygons(reading *in, const cJSON *list, shape_input *whole);

/* The rect around its polygons, its run-length mask, or else its labelled keypoints. */
bool coco_extent(reading *in, const cJSON *annotation, collide_spec *rect);

#endif
