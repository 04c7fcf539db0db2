/* The lines that have been laid so far, as a graph of joints. */
#ifndef COLLIDE_CUT_WEB_H
#define COLLIDE_CUT_WEB_H

#include "cut/steps.h"

typedef struct Web {
    const CutLine *lines;
    struct WebJoint *joints;
    size_t *next_end; /* at the same joint, plus one; or 0 */
    size_t searches;
    Budget *budget;
} Web;

/* False if memory runs out. */
bool web_open(Web *web, const CutLine *lines, size_t count, Budget *budget);
void web_close(Web *web);

void web_add(Web *web, size_t line);

/* These are asked of a line that has not been added. The first tells whether it would close a cycle. */
bool web_connects(Web *web, size_t line);
bool web_has_twin(const Web *web, size_t line, double tolerance);

/* Of a line that closes a cycle: the shortest way from its last joint back to its first, as the end by which
 * each line is entered. Returns their number, which is 0 on failure. */
size_t web_way_back(Web *web, size_t line, size_t *way);

#endif
