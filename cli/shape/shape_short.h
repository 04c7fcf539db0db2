/* The short form of a shape: TYPE:NUMBER,NUMBER,...[:KEY=VALUE]... */
#ifndef CLI_SHAPE_SHAPE_SHORT_H
#define CLI_SHAPE_SHAPE_SHORT_H

#include "records/reading.h"

bool shape_read_short(reading *in, slice text, shape_input *shape);

#endif
