/* The steps of collide_cut, which share a list of outlines. */
#ifndef COLLIDE_CUT_STEPS_H
#define COLLIDE_CUT_STEPS_H

#include "math/list.h"
#include "math/vec.h"

/* One subpath, without its move. */
typedef struct CutLine {
    const collide_command *commands;
    size_t count, source;
    Vec ends[2];
    uint32_t group;
    size_t joints[2]; /* ends that meet have the same number, which is below twice the count of lines */
} CutLine;

/* An end is twice its line's index, plus one for the last point. */
static inline Vec point_of_end(const CutLine *lines, size_t end) {
    return lines[end / 2].ends[end % 2];
}

static inline size_t joint_of_end(const CutLine *lines, size_t end) {
    return lines[end / 2].joints[end % 2];
}

/* A command of the line as it is drawn from that end. */
collide_command command_from_end(const CutLine *lines, size_t end, size_t index);

/* Whether two lines, from these ends at one joint, are twins: the same line, drawn twice. */
bool lines_run_alike(const CutLine *lines, size_t end, size_t other, double tolerance, Budget *budget);

typedef struct CutOutline {
    collide_part part;
    size_t first_line;
} CutOutline;

typedef struct CutOutlines {
    CutOutline *items; /* with room for one for each line */
    size_t count;
} CutOutlines;

/* Sets `joints`. */
void find_joints(CutLine *lines, size_t count, double tolerance, Budget *budget);

/* Adds a nonzero part for each closed outline, and a thin one for each open one, in no order. */
void join_lines(const CutLine *lines, size_t count, double tolerance, CutOutlines *outlines, Budget *budget);

/* Moves each hole among the outlines of one source into the part around it, and leaves its own path empty. */
collide_status nest_outlines(CutOutline *outlines, size_t count);

#endif
