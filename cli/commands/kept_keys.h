/* Finds the keys of --keep that no pair has, as a misspelt one would just print nothing. */
#ifndef CLI_COMMANDS_KEPT_KEYS_H
#define CLI_COMMANDS_KEPT_KEYS_H

#include "run/options.h"
#include "shape/pair.h"

/* Any thread may call it. `line` is that of the pair in its file. */
void kept_keys_note(text_list keys, const pair_input *pair, size_t line);

/* At the end of the run: warns of each, if any pair was noted. */
void kept_keys_warn(text_list keys);

#endif
