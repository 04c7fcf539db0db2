/* How it was cut does not matter: every answer depends only on the set of points. */
#include "property/comparison.h"
#include "support/rewrite.h"

enum {
    STILL_CASES = 8,
    MOVING_CASES = 1
};

typedef figure rewriter(rng *random, const figure *source);

/* Rewrites A, B or both. */
static void compare_rewritten(trial *t, rewriter *rewrite) {
    move_to_any_frame(t);
    int which = rng_int(&t->random, 1, 3);
    figure a = which & 1 ? rewrite(&t->random, &t->pair.a) : t->pair.a;
    figure b = which & 2 ? rewrite(&t->random, &t->pair.b) : t->pair.b;
    compare(t, a, b, RECUT, COLLIDE_FIELD_COMMON - 1);
}

static void cutting_into_pieces(trial *t) {
    compare_rewritten(t, figure_cut_up);
}

static void writing_as_a_path(trial *t) {
    compare_rewritten(t, figure_as_path);
}

static figure as_split_path(rng *random, const figure *source) {
    figure path = figure_as_path(random, source);
    return figure_split(random, &path);
}

static void splitting_curves(trial *t) {
    compare_rewritten(t, as_split_path);
}

int main(void) {
    static property properties[] = {
        STILL_AND_MOVING(cutting_into_pieces),
        STILL_AND_MOVING(writing_as_a_path),
        STILL_AND_MOVING(splitting_curves),
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
