/* What each option sets in `options`. */
#ifndef CLI_USAGE_OPTION_VALUES_H
#define CLI_USAGE_OPTION_VALUES_H

#include "usage/option_table.h"

/* Adds to one of the lists of `given`. */
void options_append(options *given, text_list *list, const char *text);

/* Does nothing for an option that takes no value. A wrong value is fatal. */
void options_apply_value(options *given, option_id id, const char *value);

/* Once all are read: the options without a value, the defaults, and what one option implies for another. */
void options_apply_flags(command_id id, options *given, const bool *seen);

#endif
