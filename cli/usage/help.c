#include "base/shape_types.h"
#include "usage/option_table.h"

static const char examples[] =
    "collide tells whether 2D shapes hit, where, and how to part them.\n"
    "\n"
    "Examples:\n"
    "  collide rect:0,0,10,10 rect:8,1,10,10\n"
    "      hit overlap rect=8,1,2,9 normal=1,0 depth=2 point=10,5.5\n"
    "  collide --json circle:0,0,1 circle:5,0,1\n"
    "      {\"hit\":false,\"relation\":\"apart\",\"distance\":3}\n"
    "  collide rect:50,-10,0.1,20 circle:0,0,1:move=100,0\n"
    "      hit overlap start=apart t=0.49 normal=-1,0 point=50,0 slide=49,0\n"
    "  collide batch --json pairs.jsonl    # lines of {\"id\":1,\"a\":A,\"b\":B} or ID A B\n"
    "  collide scene --strict --same layer level.tmj\n"
    "  collide cast level.tmj ray:100,100:angle=30\n";

/* Pads the current line, which began at `start`, to a column, and ends it with the summary. */
static void end_row(buffer *out, size_t start, int column, const char *summary) {
    int padding = summary[0] ? column - (int)(out->length - start) : 0;
    buffer_printf(out, "%*s%s\n", padding, "", summary);
}

static void write_commands(buffer *out) {
    buffer_add_text(out, "\nUsage (options may stand anywhere; - or no FILE is standard input):\n");
    for (const command_entry *command = command_table; command < command_table + COMMAND_COUNT; command++) {
        size_t start = out->length;
        buffer_printf(out, "  collide %s%s%s", command->name, command->name[0] ? " " : "", command->operands);
        end_row(out, start, 35, command->summary);
    }
}

static void write_shapes(buffer *out) {
    buffer_add_text(out, "\nShapes (a short form as below, a JSON object with these keys, or @FILE):\n");
    for (const shape_type *type = shape_types; type < shape_types + SHAPE_TYPE_COUNT; type++) {
        size_t start = out->length;
        buffer_add_text(out, "  ");
        shape_type_write_form(out, type);
        end_row(out, start, 31, type->note);
    }
    buffer_add_text(out, "  Add any of  :angle=DEGREES  :pivot=X,Y  :move=DX,DY  :spin=DEGREES  :id=NAME\n");
}

static void write_options(buffer *out) {
    buffer_add_text(out, "\nOptions:\n");
    for (const option_entry *option = option_table; option < option_table + OPTION_TOTAL; option++) {
        size_t start = out->length;
        if (option->letter)
            buffer_printf(out, "  -%c,", option->letter);
        buffer_printf(out, "%s --%s %s", option->letter ? "" : "     ", option->name,
                      option->value ? option->value : "");
        end_row(out, start, 23, option->summary);
    }
}

static void write_fields(buffer *out, const char *title, collide_fields set) {
    buffer_add_text(out, title);
    for (const answer_field *field = answer_fields; field < answer_fields + ANSWER_FIELD_COUNT; field++)
        if (field->bit & set)
            buffer_printf(out, " %s", field->name.text);
    buffer_add_char(out, '\n');
}

static exit_status print_and_free(buffer *out) {
    buffer_print(out);
    buffer_free(out);
    return EXIT_YES;
}

exit_status command_help(const options *given) {
    (void)given;
    buffer out = {0};
    buffer_add_text(&out, examples);
    write_commands(&out);
    write_shapes(&out);
    write_options(&out);
    write_fields(&out, "\nFields by default:", COLLIDE_FIELDS_DEFAULT);
    write_fields(&out, "Fields on request:", COLLIDE_FIELDS_ALL & ~COLLIDE_FIELDS_DEFAULT);
    buffer_add_text(&out, "Exit status: 0 something hit, 1 nothing hit, 2 an error (check: 0 all passed).\n"
                          "More in collide(1); formats in collide(5); meanings in collide(7).\n");
    return print_and_free(&out);
}

exit_status command_version(const options *given) {
    (void)given;
    buffer out = {0};
    buffer_printf(&out, "collide %s\n", collide_version());
    return print_and_free(&out);
}
