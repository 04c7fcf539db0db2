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

/* Whether the shape moves or is grown, which takes a plane. */
bool shape_needs_plane(const shape_input *input);

/* Whether a shape can lie in the space. */
bool space_admits(const space *where, const collide_shape *built, bool needs_plane, problem *why);

static inline bool space_is_globe(const space *where) {
    return where->kind == SPACE_GLOBE || where->kind == SPACE_GEOJSON;
}

static inline bool space_has_north(const space *where) {
    return space_is_globe(where) || where->kind == SPACE_PROJECTED;
}

#endif
