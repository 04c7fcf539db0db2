#include "commands/commands.h"
#include "usage/option_table.h"

const command_entry command_table[] = {
    {PAIR, "", "A B", "test one pair of shapes", 2, 2, command_pair,
     "  collide rect:0,0,10,10 rect:8,1,10,10\n"
     "      hit overlap rect=8,1,2,9 normal=1,0 depth=2 point=10,5.5\n"
     "  collide rect:50,-10,0.1,20 circle:0,0,1:move=100,0\n"
     "      hit overlap start=apart t=0.49 normal=-1,0 point=50,0 slide=49,0\n"
     "  collide scene --best distance --id name --csv zones.geojson points.csv\n"},
    {BATCH, "batch", "[FILE]...", "answer each pair in the input, in order", 0, SIZE_MAX, command_batch,
     "  echo 'door rect:0,0,4,2 point:1,1' | collide batch -f depth\n"
     "  collide batch --json pairs.jsonl        # lines of {\"id\":1,\"a\":A,\"b\":B}\n"
     "  collide batch --csv --keep frame -f iou pairs.csv\n"},
    {CHECK, "check", "[FILE]...", "compare each pair's answer with its \"expect\"", 0, SIZE_MAX,
     command_check,
     "  collide check hitboxes.jsonl    # lines of {\"a\":A,\"b\":B,\"expect\":{\"hit\":true}}\n"},
    {SCENE, "scene", "FILE [FILE|SHAPE]", "every hit within a set, or between two", 0, SIZE_MAX,
     command_scene,
     "  collide scene --each -s -a layer=walls -b class=spawn *.tmx # stuck in a wall\n"
     "  collide scene --best distance --id name zones.geojson points.csv    # nearest\n"
     "  collide scene --match 0.5 --only miss truth.json found.json     # unmatched\n"
     "  collide scene --inside --fail-on-miss -a id=sheet -b 'id!=sheet' parts.svg\n"},
    {CAST, "cast", "FILE FILE|SHAPE", "what each ray or moving shape meets first", 2, 2, command_cast,
     "  collide cast level.tmj ray:100,100:angle=30\n"
     "  collide cast -a layer=Ground -f travel level.tmj rect:0,0,8,8:move=4,9\n"
     "  collide cast --csv --keep layer level.tmj shots.jsonl\n"},
    {REACH, "reach", "FILE SHAPE", "where a body can get: to each target, or out", 2, SIZE_MAX, command_reach,
     "  collide reach -a layer=walls --from class=spawn -b class=coin a.tmx circle:0,0,6\n"
     "  collide reach --fail-on-hit --svg leak.svg arena.tmx circle:200,120,6  # a leak\n"},
    {SHAPES, "shapes", "[FILE]...", "print a scene's shapes as JSON Lines", 0, SIZE_MAX, command_shapes,
     "  collide shapes level.tmj | head -n 1    # which keys are there?\n"
     "  collide shapes --where name=France countries.geojson >france.json\n"},
    {0},
};

const command_entry *command_named(const char *name) {
    for (const command_entry *command = command_table + 1; command->summary; command++)
        if (strcmp(name, command->name) == 0)
            return command;
    return command_table;
}
