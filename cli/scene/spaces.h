/* Finds the one space that a question is asked in, and what its options mean there. */
#ifndef CLI_SCENE_SPACES_H
#define CLI_SCENE_SPACES_H

#include "run/options.h"

/* What a shape declares, by its format or its keys, under --planar and --lonlat; or NULL. */
const space *space_of_shape(const options *given, const shape_input *input, const collide_shape *built,
                            arena *memory);

/* Makes `known` the space of both, but for its `world`. False and the reason if there is none. */
bool space_join(space *known, const space *other, bool is_one_file, problem *why);

/* A copy of the options whose query suits the space, with each length in its unit. */
bool options_in_space(const options *given, const space *where, options *suited, problem *why);

/* A new shape, grown as the options of a space say; or NULL and the reason. */
collide_shape *shape_grown(const options *suited, const collide_shape *built, problem *why);

/* Takes off the digits that measuring on the ellipsoid does not get right. */
void round_on_globe(collide_result *result);

/* problem_set_status, with the way on. */
bool refuse_status(problem *why, collide_status status);

static inline bool spec_moves(const collide_spec *spec) {
    return spec->has_motion || spec->move.x != 0 || spec->move.y != 0 || spec->spin != 0;
}

/* Whether a shape can lie in the space. */
bool space_admits(const space *where, const collide_shape *built, bool needs_plane, problem *why);

#endif
