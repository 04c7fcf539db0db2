/* A path as SVG path data without blanks, so that it is one word of an answer: M0,0L4,0A4,4,0,0,1,0,4Z */
#ifndef CLI_OUTPUT_PATH_OUT_H
#define CLI_OUTPUT_PATH_OUT_H

#include "base/buffer.h"
#include "collide.h"

void path_write_exact(buffer *out, const collide_path *path);

/* Lengths get this many decimals. */
void path_write_rounded(buffer *out, const collide_path *path, int decimals);

#endif
