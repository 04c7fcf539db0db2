/* Whether the width of the band decides a pair's answer. Then two right answers may differ. */
#ifndef PROPERTY_EDGE_H
#define PROPERTY_EDGE_H

#include "support/figure.h"

/* The answer as if the pair's band were so wide, with none of the rounding that a far place would add. */
collide_status test_with_band(const figure pair[2], collide_fields fields, double band,
                              collide_result *result);

/* Whether parts of one outline, which a narrow band keeps apart, touch with a wide one. */
bool has_close_edges(const figure *source, double narrow, double wide);

#endif
