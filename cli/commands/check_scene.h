/* The scenes that `check` casts into: a list of shapes in the record, or a file beside the record's. */
#ifndef CLI_COMMANDS_CHECK_SCENE_H
#define CLI_COMMANDS_CHECK_SCENE_H

#include "shape/pair.h"

/* Casts the record's `b` into its `scene`. `met` gets the id, or else the position, of the shape that is met.
 * Free the result unless this fails. Any thread may call it; a file is read once. */
bool check_cast(reading *in, const pair_input *cast, const collide_query *query, collide_result *result,
                ident *met);

/* Frees the scenes of the files. */
void check_forget_files(void);

#endif
