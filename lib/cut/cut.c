/* The parts that a cutter makes of some paths: subpaths are joined into outlines, and those are nested. */
#include "cut/steps.h"
#include "path/walk.h"
#include "spec/path_shape.h"

typedef LIST(CutLine, 16) CutLines;

static void add_lines(CutLines *lines, const collide_path *path, CutLine line, Budget *budget) {
    for (Subpath subpath = {0}; next_subpath(path, &subpath);) {
        line.commands = &path->commands[subpath.first];
        line.count = subpath.end - subpath.first;
        line.ends[0] = subpath.start;
        line.ends[1] = subpath.closed ? subpath.start : path->commands[subpath.end - 1].to;
        LIST_PUSH(lines, line, budget);
    }
}

static int by_first_line(const void *a, const void *b) {
    size_t first = ((const CutOutline *)a)->first_line, second = ((const CutOutline *)b)->first_line;
    return (first > second) - (first < second);
}

/* A source whose outlines cannot be nested gives one part, which says why. */
static void nest_each_source(CutOutlines *outlines, Budget *budget) {
    CutOutline *all = outlines->items;
    for (size_t first = 0, end = 0; first < outlines->count && budget_ok(budget); first = end) {
        size_t closed = 0;
        for (; end < outlines->count && all[end].part.source == all[first].part.source; end++)
            closed += all[end].part.fill_rule != COLLIDE_FILL_NONE;
        collide_status status = closed > 1 ? nest_outlines(all + first, end - first) : COLLIDE_OK;
        all[first].part.status = status;
        for (size_t i = first; i < end && status != COLLIDE_OK; i++)
            collide_path_free(&all[i].part.path);
        if (status == COLLIDE_NO_MEMORY)
            budget_fail(budget, status);
    }
}

static void deliver(CutOutlines *outlines, collide_parts *parts, Budget *budget) {
    if (budget_ok(budget) && outlines->count > 0 &&
        !(parts->items = calloc(outlines->count, sizeof *parts->items)))
        budget_fail(budget, COLLIDE_NO_MEMORY);
    for (size_t i = 0; i < outlines->count; i++) {
        collide_part *part = &outlines->items[i].part;
        if (parts->items && (part->path.count > 0 || part->status != COLLIDE_OK))
            parts->items[parts->count++] = *part;
        else
            collide_path_free(&part->path);
    }
}

collide_status collide_cut(const collide_path *paths, const uint32_t *groups, size_t count, double tolerance,
                           collide_parts *parts) {
    if (parts)
        *parts = (collide_parts){NULL, 0};
    if (!parts || (count > 0 && !paths) || !(tolerance >= 0 && tolerance <= COLLIDE_MAX_NUMBER))
        return COLLIDE_INVALID;
    tolerance = fmax(tolerance, COLLIDE_BAND * COLLIDE_MIN_SCALE);
    Budget budget = budget_start();
    CutLines lines;
    LIST_INIT(&lines);
    for (size_t i = 0; i < count; i++) {
        if (paths[i].count > 0)
            budget_fail(&budget, path_check_commands(&paths[i], NULL));
        if (budget_ok(&budget))
            add_lines(&lines, &paths[i], (CutLine){.source = i, .group = groups ? groups[i] : 0}, &budget);
    }
    CutOutlines outlines = {calloc(lines.count + 1, sizeof(CutOutline)), 0};
    if (!outlines.items)
        budget_fail(&budget, COLLIDE_NO_MEMORY);
    find_joints(lines.items, lines.count, tolerance, &budget);
    if (outlines.items && budget_ok(&budget)) {
        join_lines(lines.items, lines.count, tolerance, &outlines, &budget);
        qsort(outlines.items, outlines.count, sizeof(CutOutline), by_first_line);
        nest_each_source(&outlines, &budget);
        deliver(&outlines, parts, &budget);
    }
    LIST_FREE(&lines);
    free(outlines.items);
    return budget.status;
}

void collide_parts_free(collide_parts *parts) {
    if (!parts)
        return;
    for (size_t i = 0; i < parts->count; i++)
        collide_path_free(&parts->items[i].path);
    free(parts->items);
    *parts = (collide_parts){NULL, 0};
}
