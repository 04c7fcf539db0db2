#include "usage/option_table.h"

#include <stdint.h>

#include "commands/commands.h"

const command_entry command_table[COMMAND_COUNT] = {
    {"", "A B", "test one pair of shapes", 2, 2, command_pair},
    {"batch", "[FILE]...", "answer each pair in the input, in order", 0, SIZE_MAX, command_batch},
    {"check", "[FILE]...", "compare each pair's answer with its \"expect\"", 0, SIZE_MAX, command_check},
    {"scene", "FILE [FILE|SHAPE]", "every hit within a set, or between two", 0, 2, command_scene},
    {"cast", "FILE FILE|SHAPE", "what each ray or moving shape meets first", 2, 2, command_cast},
    {"shapes", "[FILE]...", "print a scene's shapes as JSON Lines", 0, SIZE_MAX, command_shapes},
};

enum {
    PAIR = 1 << COMMAND_PAIR,
    BATCH = 1 << COMMAND_BATCH,
    CHECK = 1 << COMMAND_CHECK,
    SCENE = 1 << COMMAND_SCENE,
    CAST = 1 << COMMAND_CAST,
    EVERY = (1 << COMMAND_COUNT) - 1,
    ANSWERING = PAIR | BATCH | SCENE | CAST,
    MEASURING = PAIR | BATCH | CHECK | SCENE,
};

const option_entry option_table[OPTION_TOTAL] = {
    {"json", NULL, 'j', EVERY, "print one JSON object a line"},
    {"fields", "LIST", 'f', ANSWERING, "print only these fields; also all, or none"},
    {"precision", "N", 'p', ANSWERING | CHECK, "print at most N decimals"},
    {"quiet", NULL, 'q', ANSWERING | CHECK, "print nothing; only the exit status tells"},
    {"count", NULL, 'c', ANSWERING, "print only the number of hits"},
    {"strict", NULL, 's', ANSWERING | CHECK, "a touch is no hit"},
    {"min-depth", "D", 0, MEASURING, "only an overlap deeper than D is a hit"},
    {"min-iou", "R", 0, MEASURING, "only an overlap with IoU above R is a hit"},
    {"within", "D", 0, MEASURING, "a gap of at most D is a hit too"},
    {"only", "hit|miss", 0, PAIR | BATCH | CAST, "batch, cast: print only those answers"},
    {"fail-on-hit", NULL, 0, ANSWERING, "exit 1 if something hit, and 0 if nothing did"},
    {"same", "KEY", 0, SCENE, "scene: only pairs whose values of KEY are equal"},
    {"different", "KEY", 0, SCENE, "scene: only pairs whose values of KEY differ"},
    {"allow", "FILE", 0, SCENE, "scene: skip the pairs in FILE, an earlier --json output"},
    {"repair", NULL, 0, EVERY, "mend polygons that cross themselves"},
    {"as", "TYPE", 0, EVERY, "the type of records and rows that name none"},
    {"tiles", NULL, 0, EVERY, "also read the cells of a level's tile layers"},
    {"segmentation", NULL, 0, EVERY, "read COCO's polygons in place of its boxes"},
    {"svg", "FILE", 0, ANSWERING, "also draw the shapes and answers"},
    {"y-up", NULL, 0, ANSWERING, "draw with y pointing up"},
    {"threads", "N", 0, EVERY, "use N threads (default: all cores); same output"},
    {"help", NULL, 'h', EVERY, "show this help"},
    {"version", NULL, 'V', EVERY, "show the version"},
};
