/* The table of commands, and the help that is written from both tables. */
#include "usage/usage.h"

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

enum {
    LINE_WIDTH = 80,
};

/* Pads the current line, which began at `start`, to a column, and ends it with the summary. */
static void end_row(buffer *out, size_t start, int column, const char *summary) {
    int padding = summary[0] ? column - (int)(out->length - start) : 0;
    buffer_printf(out, "%*s%s\n", padding, "", summary);
}

/* Adds an item to a list that wraps, and whose current line began at *start. */
static void add_wrapped(buffer *out, size_t *start, const char *gap, const char *item) {
    if (out->length - *start + strlen(gap) + strlen(item) > LINE_WIDTH) {
        buffer_add_char(out, '\n');
        *start = out->length;
        gap = "  ";
    }
    buffer_printf(out, "%s%s", gap, item);
}

static void write_commands(buffer *out) {
    buffer_add_text(out, "\nUsage (- or no FILE is standard input; `collide COMMAND --help` tells more):\n");
    for (const command_entry *command = command_table; command->summary; command++) {
        size_t start = out->length;
        buffer_printf(out, "  collide %s%s%s", command->name, command->name[0] ? " " : "", command->operands);
        end_row(out, start, 35, command->summary);
    }
}

static void write_shapes(buffer *out) {
    buffer_add_text(out, "\nShapes (a short form as below, JSON with these keys, WKT, or @FILE):\n");
    size_t start = out->length;
    for (const shape_type *type = shape_types; type < shape_types + COUNT_OF(shape_types); type++)
        if (type->kind != COLLIDE_UNION) /* it has no short form */
            add_wrapped(out, &start, "  ", shape_type_form(&parsed.memory, type));
    buffer_add_text(out, "\n  A polygon takes :hole=x,y,... and a path is SVG's; JSON also has \"union\".");
    buffer_add_text(out,
                    "\n  Add any of :angle=DEGREES :pivot=X,Y :move=DX,DY :spin=DEGREES :grow=D :id=ID\n");
}

/* Those of a set of commands, each under the heading of its step. */
static void write_options(buffer *out, unsigned commands) {
    const char *heading = NULL;
    buffer_add_text(out, "\nOptions, which may stand anywhere (KEYS is one key, or several with commas):\n");
    for (const option_entry *option = option_table; option->summary; option++) {
        heading = option->name ? heading : option->summary;
        if (!(option->commands & commands))
            continue;
        if (heading)
            buffer_printf(out, " %s\n", heading);
        heading = NULL;
        size_t start = out->length;
        if (option->letter)
            buffer_printf(out, "  -%c,", option->letter);
        buffer_printf(out, "%s %s %s", option->letter ? "" : "     ", option->name,
                      option->value ? option->value : "");
        end_row(out, start, 23, option->summary);
    }
}

static void write_field_list(buffer *out, const char *title, collide_fields set) {
    size_t start = out->length;
    buffer_add_text(out, title);
    for (const answer_field *field = answer_fields; field < answer_fields + ANSWER_FIELD_COUNT; field++)
        if (field->bit & set)
            add_wrapped(out, &start, " ", field->name.text);
    buffer_add_char(out, '\n');
}

static void write_fields(buffer *out) {
    buffer_add_char(out, '\n');
    write_field_list(out, "Fields by default:", COLLIDE_FIELDS_DEFAULT);
    write_field_list(out, "Fields on request:", COLLIDE_FIELDS_ALL & ~COLLIDE_FIELDS_DEFAULT);
}

void write_help(buffer *out, text_list operands) {
    size_t at = operands.count > 0 && strcmp(operands.items[0], "help") == 0;
    const command_entry *command = command_named(at < operands.count ? operands.items[at] : "");
    if (command->bit == PAIR) {
        buffer_printf(out,
                      "collide tells whether 2D shapes hit, where, and how to part them.\n\nExamples:\n%s",
                      command->examples);
        write_commands(out);
        write_shapes(out);
    } else {
        buffer_printf(out, "collide %s %s: %s\nExamples:\n%s", command->name, command->operands,
                      command->summary, command->examples);
    }
    write_options(out, command->bit == PAIR ? ~0U : command->bit);
    if (command->bit != SHAPES)
        write_fields(out);
    if (command->bit == PAIR)
        buffer_add_text(out,
                        "Exit status: 0 something hit, 1 nothing hit, 2 an error (check: 0 all passed).\n");
    buffer_add_text(out, "More in collide(1); formats in collide(5); meanings in collide(7).\n");
}
