#include "usage/option_table.h"

#include <stdint.h>

#include "commands/commands.h"

const command_entry command_table[COMMAND_TOTAL] = {
    {"", "A B", "test one pair of shapes", 2, 2, command_pair,
     "  collide rect:0,0,10,10 rect:8,1,10,10\n"
     "      hit overlap rect=8,1,2,9 normal=1,0 depth=2 point=10,5.5\n"
     "  collide rect:50,-10,0.1,20 circle:0,0,1:move=100,0\n"
     "      hit overlap start=apart t=0.49 normal=-1,0 point=50,0 slide=49,0\n"
     "  collide scene --best distance --id name --csv zones.geojson points.csv\n"},
    {"batch", "[FILE]...", "answer each pair in the input, in order", 0, SIZE_MAX, command_batch,
     "  echo 'door rect:0,0,4,2 point:1,1' | collide batch -f depth\n"
     "  collide batch --json pairs.jsonl        # lines of {\"id\":1,\"a\":A,\"b\":B}\n"
     "  collide batch --csv --keep frame -f iou pairs.csv\n"},
    {"check", "[FILE]...", "compare each pair's answer with its \"expect\"", 0, SIZE_MAX, command_check,
     "  collide check hitboxes.jsonl    # lines of {\"a\":A,\"b\":B,\"expect\":{\"hit\":true}}\n"},
    {"scene", "FILE [FILE|SHAPE]", "every hit within a set, or between two", 0, 2, command_scene,
     "  collide scene -s -a layer=walls -b layer=actors level.tmj   # stuck in a wall\n"
     "  collide scene --best distance --id name zones.geojson points.csv    # nearest\n"
     "  collide scene --same image_id --min-iou 0.5 --only miss truth.json found.json\n"
     "  collide scene --inside --fail-on-miss -a id=sheet -b 'id!=sheet' parts.svg\n"},
    {"cast", "FILE FILE|SHAPE", "what each ray or moving shape meets first", 2, 2, command_cast,
     "  collide cast level.tmj ray:100,100:angle=30\n"
     "  collide cast --tiles -a layer=Ground -f travel level.tmj rect:0,0,8,8:move=4,9\n"
     "  collide cast --csv --keep layer level.tmj shots.jsonl\n"},
    {"shapes", "[FILE]...", "print a scene's shapes as JSON Lines", 0, SIZE_MAX, command_shapes,
     "  collide shapes level.tmj | head -n 1    # which keys are there?\n"
     "  collide shapes --whole --where name=France countries.geojson >france.json\n"},
};

command_id command_named(const char *name) {
    for (command_id id = COMMAND_BATCH; id < COMMAND_TOTAL; id++)
        if (strcmp(name, command_table[id].name) == 0)
            return id;
    return COMMAND_PAIR;
}

enum {
    PAIR = 1 << COMMAND_PAIR,
    BATCH = 1 << COMMAND_BATCH,
    CHECK = 1 << COMMAND_CHECK,
    SCENE = 1 << COMMAND_SCENE,
    CAST = 1 << COMMAND_CAST,
    SHAPES = 1 << COMMAND_SHAPES,
    EVERY = (1 << COMMAND_TOTAL) - 1,
    ANSWERING = PAIR | BATCH | SCENE | CAST,
    MEASURING = PAIR | BATCH | CHECK | SCENE,
    SELECTING = SCENE | CAST | SHAPES,
};

const option_entry option_table[OPTION_TOTAL] = {
    {"json", NULL, 'j', EVERY, "print one JSON object a line"},
    {"csv", NULL, 0, ANSWERING, "print a header and fixed columns, with commas"},
    {"tsv", NULL, 0, ANSWERING, "the same with tabs"},
    {"fields", "LIST", 'f', ANSWERING, "print only these fields; also all, or none"},
    {"keep", "KEY,...", 0, ANSWERING, "also print these keys, as a_KEY and b_KEY"},
    {"precision", "N", 'p', ANSWERING | CHECK, "print at most N decimals"},
    {"quiet", NULL, 'q', ANSWERING | CHECK, "print nothing; only the exit status tells"},
    {"count", NULL, 'c', ANSWERING, "print only the number of hits"},
    {"only", "hit|miss", 0, ANSWERING, "print only the hits, or each b that has none"},
    {"best", "FIELD", 0, SCENE, "one a for each b, by iou, area, depth or distance"},
    {"strict", NULL, 's', ANSWERING | CHECK, "a touch is no hit"},
    {"min-depth", "D", 0, MEASURING, "only an overlap deeper than D is a hit"},
    {"min-iou", "R", 0, MEASURING, "only an overlap with IoU above R is a hit"},
    {"min-area", "A", 0, MEASURING, "only an overlap of more area than A is a hit"},
    {"inside", NULL, 0, MEASURING, "only \"A contains B\" is a hit"},
    {"within", "D", 0, MEASURING, "a gap of at most D is a hit too"},
    {"where", "TEST", 0, SELECTING, "read only shapes with KEY=VALUE, KEY!=VALUE or KEY"},
    {"where-a", "TEST", 'a', SCENE | CAST, "the same for a alone"},
    {"where-b", "TEST", 'b', SCENE | CAST, "the same for b alone"},
    {"whole", NULL, 0, SELECTING, "the parts of an object are one shape"},
    {"merge", "KEY", 0, SELECTING, "shapes with equal values of KEY are one shape"},
    {"id", "KEY", 0, SELECTING, "name shapes by KEY"},
    {"same", "KEY", 0, SCENE, "only pairs whose values of KEY are equal"},
    {"different", "KEY", 0, SCENE, "only pairs whose values of KEY differ"},
    {"allow", "FILE", 0, SCENE, "skip what is in FILE, an earlier --json output"},
    {"repair", NULL, 0, EVERY, "mend polygons that cross themselves"},
    {"as", "TYPE", 0, EVERY, "the type of records and rows that name none"},
    {"tiles", NULL, 0, EVERY, "also read the cells of a level's tile layers"},
    {"segmentation", NULL, 0, EVERY, "read COCO's polygons in place of its boxes"},
    {"fail-on-hit", NULL, 0, ANSWERING, "exit 1 if something hit, else 0"},
    {"fail-on-miss", NULL, 0, ANSWERING, "exit 1 if some pair, or some b, has no hit, else 0"},
    {"svg", "FILE", 0, ANSWERING, "also draw the shapes and answers"},
    {"y-up", NULL, 0, ANSWERING, "draw with y pointing up"},
    {"threads", "N", 0, EVERY, "use N threads (default: all cores); same output"},
    {"help", NULL, 'h', EVERY, "show this help"},
    {"version", NULL, 'V', EVERY, "show the version"},
};
