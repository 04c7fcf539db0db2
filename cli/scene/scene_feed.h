/* Reads the shapes of files in any scene format, or of a shape argument, on several threads. */
#ifndef CLI_SCENE_SCENE_FEED_H
#define CLI_SCENE_SCENE_FEED_H

#include "formats/scene_source.h"
#include "run/options.h"
#include "run/runner.h"

/* Both functions get a piece's list of items, with the refused ones, which the feed reports. A very long list
 * comes in several calls, and an item lasts only for its call. */
typedef struct scene_feed {
    void *context;
    /* Optional. Called for several pieces at once, before the positions are known. */
    void (*prepare)(void *context, const scene_item *items, piece *p);
    /* Called in order. */
    void (*take)(void *context, scene_item *items, piece *p);
} scene_feed;

/* Positions count on from one operand to the next. */
tally scene_feed_run(const scene_feed *feed, text_list operands, const options *given);

#endif
