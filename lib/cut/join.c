/* Lines are the edges of a graph of joints. A depth-first search takes each cycle off as it closes, and
 * leaves the lines of a dead end open. At a fork it takes the earliest line, which follows the order of
 * drawing. An open line may still close a cycle with lines that are taken, as where two parts share an edge.
 */
#include "cut/web.h"

#define NO_END SIZE_MAX

typedef enum LineState {
    LINE_FREE,
    LINE_TAKEN,
    LINE_OPEN,
    LINE_USED, /* by an outline */
} LineState;

/* The trail has the end by which each of its lines is entered. */
typedef struct Search {
    const CutLine *lines;
    size_t count, length;
    double tolerance;
    size_t *first_end, *place; /* for each joint: its list of ends; 1 + where the trail leaves it, or 0 */
    size_t *next_end, *trail;
    LineState *states;
    CutOutlines *outlines;
    Budget *budget;
} Search;

static size_t joint_of(const Search *search, size_t end) {
    return joint_of_end(search->lines, end);
}

/* Takes the trail from `first` on. A straight line bridges each gap. */
static void take_outline(Search *search, size_t first, bool is_closed) {
    size_t room = 1, earliest = SIZE_MAX, length = search->length;
    for (size_t i = first; i < length; i++) {
        size_t line = search->trail[i] / 2;
        room += search->lines[line].count + 1;
        earliest = line < earliest && search->states[line] != LINE_USED ? line : earliest;
        search->states[line] = LINE_USED;
        search->place[joint_of(search, search->trail[i])] = 0;
    }
    search->length = first;
    collide_command *commands =
        budget_spend(search->budget, (int64_t)room) ? calloc(room, sizeof *commands) : NULL;
    size_t count = 0;
    if (!commands) {
        budget_fail(search->budget, COLLIDE_NO_MEMORY);
        return;
    }
    for (size_t i = first; i < length; i++) {
        size_t end = search->trail[i];
        const CutLine *line = &search->lines[end / 2];
        Vec start = point_of_end(search->lines, end);
        if (count == 0 || !vec_equal(start, commands[count - 1].to))
            commands[count++] =
                (collide_command){.verb = i == first ? COLLIDE_MOVE_TO : COLLIDE_LINE_TO, .to = start};
        for (size_t k = 0; k < line->count; k++)
            commands[count++] = command_from_end(search->lines, end, k);
    }
    if (is_closed && commands[count - 1].verb != COLLIDE_CLOSE)
        commands[count++] = (collide_command){.verb = COLLIDE_CLOSE, .to = commands[0].to};
    CutOutline outline = {{.path = {commands, count},
                           .fill_rule = is_closed ? COLLIDE_FILL_NONZERO : COLLIDE_FILL_NONE,
                           .source = search->lines[earliest].source},
                          earliest};
    search->outlines->items[search->outlines->count++] = outline;
}

static void enter_line(Search *search, size_t end) {
    search->states[end / 2] = LINE_TAKEN;
    search->trail[search->length++] = end;
    search->place[joint_of(search, end)] = search->length;
}

static void list_ends(Search *search, LineState state) {
    for (size_t joint = 0; joint < 2 * search->count; joint++)
        search->first_end[joint] = NO_END;
    for (size_t end = 2 * search->count; end-- > 0;) {
        if (search->states[end / 2] == state) {
            search->next_end[end] = search->first_end[joint_of(search, end)];
            search->first_end[joint_of(search, end)] = end;
        }
    }
}

/* Goes on from the last point of the trail, along a line in that state, but not back along a twin. */
static bool extend_trail(Search *search, LineState state) {
    size_t last = search->trail[search->length - 1] ^ 1, *end = &search->first_end[joint_of(search, last)];
    while (*end != NO_END && budget_ok(search->budget)) {
        if (search->states[*end / 2] != state) {
            *end = search->next_end[*end];
        } else if (lines_run_alike(search->lines, last, *end, search->tolerance, search->budget)) {
            end = &search->next_end[*end];
        } else {
            enter_line(search, *end);
            return true;
        }
    }
    return false;
}

static void take_cycles(Search *search, size_t line) {
    for (enter_line(search, 2 * line); search->length > 0;) {
        size_t last = search->trail[search->length - 1], passed = search->place[joint_of(search, last ^ 1)];
        if (passed > 0) {
            take_outline(search, passed - 1, true);
        } else if (!extend_trail(search, LINE_FREE)) {
            search->states[last / 2] = LINE_OPEN;
            search->place[joint_of(search, last)] = 0;
            search->length--;
        }
    }
}

/* Of the lines that are open, one that is drawn again is dropped, and one that closes a cycle takes the
 * shortest. */
static void take_ears(Search *search) {
    Web web;
    bool is_open = web_open(&web, search->lines, search->count, search->budget);
    for (size_t line = 0; line < search->count && is_open; line++)
        if (search->states[line] == LINE_USED)
            web_add(&web, line);
    for (size_t line = 0; line < search->count && budget_ok(search->budget); line++) {
        if (search->states[line] != LINE_OPEN || joint_of(search, 2 * line) == joint_of(search, 2 * line + 1))
            continue;
        if (web_has_twin(&web, line, search->tolerance)) {
            search->states[line] = LINE_TAKEN;
            continue;
        }
        if (web_connects(&web, line)) {
            search->trail[0] = 2 * line;
            search->length = 1 + web_way_back(&web, line, search->trail + 1);
            take_outline(search, 0, true);
        }
        web_add(&web, line);
    }
    web_close(&web);
}

static void take_chain(Search *search, size_t line) {
    enter_line(search, 2 * line + 1);
    while (extend_trail(search, LINE_OPEN)) {
    }
    for (size_t low = 0, high = search->length; low < high--; low++) {
        size_t end = search->trail[low];
        search->trail[low] = search->trail[high] ^ 1;
        search->trail[high] = end ^ 1;
    }
    while (extend_trail(search, LINE_OPEN)) {
    }
    take_outline(search, 0, false);
}

/* Whether it stays within a joint, and so encloses nothing. */
static bool is_speck(const CutLine *line, double tolerance) {
    for (const collide_command *command = line->commands; command < line->commands + line->count; command++) {
        bool strays = command->verb == COLLIDE_CUBIC_TO &&
                      (vec_distance(command->control[0], line->ends[0]) > tolerance ||
                       vec_distance(command->control[1], line->ends[0]) > tolerance);
        if (strays || (command->verb == COLLIDE_ARC_TO && command->large) ||
            vec_distance(command->to, line->ends[0]) > tolerance)
            return false;
    }
    return true;
}

/* A line that closes by itself joins no other. A speck between other lines is a gap, and is bridged. */
static void take_loops(Search *search) {
    for (size_t line = 0; line < search->count; line++) {
        if (joint_of(search, 2 * line) != joint_of(search, 2 * line + 1))
            continue;
        search->states[line] = LINE_OPEN;
        if (!is_speck(&search->lines[line], search->tolerance)) {
            enter_line(search, 2 * line);
            take_outline(search, 0, true);
        }
    }
    list_ends(search, LINE_FREE);
    for (size_t line = 0; line < search->count; line++)
        if (search->states[line] == LINE_OPEN && search->first_end[joint_of(search, 2 * line)] != NO_END)
            search->states[line] = LINE_TAKEN;
}

void join_lines(const CutLine *lines, size_t count, double tolerance, CutOutlines *outlines, Budget *budget) {
    size_t *numbers = calloc(count + 1, 7 * sizeof *numbers);
    LineState *states = calloc(count + 1, sizeof *states);
    if (numbers && states) {
        Search search = {lines,
                         count,
                         0,
                         tolerance,
                         numbers,
                         numbers + 2 * count,
                         numbers + 4 * count,
                         numbers + 6 * count,
                         states,
                         outlines,
                         budget};
        take_loops(&search);
        for (size_t line = 0; line < count; line++)
            if (states[line] == LINE_FREE)
                take_cycles(&search, line);
        take_ears(&search);
        list_ends(&search, LINE_OPEN);
        for (size_t line = 0; line < count; line++)
            if (states[line] == LINE_OPEN)
                take_chain(&search, line);
    } else {
        budget_fail(budget, COLLIDE_NO_MEMORY);
    }
    free(numbers);
    free(states);
}
