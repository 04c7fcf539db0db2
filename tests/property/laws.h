/* The same question, asked another way, gets the same answer in every field. */
#ifndef PROPERTY_LAWS_H
#define PROPERTY_LAWS_H

#include "property/trial.h"

enum {
    LAW_COUNT = 12
};

/* Their `cases` are those of a quick test of still pairs. */
extern const property LAWS[LAW_COUNT];

#endif
