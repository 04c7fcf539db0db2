#include "math/list.h"

#include <string.h>

/* Part of the budget: no search may fill the machine's memory. */
#define MAX_LIST_BYTES ((size_t)400 << 20)

void *list_grown(void *items, const void *local, size_t *capacity, size_t item_size, Budget *budget) {
    size_t bytes = *capacity * item_size;
    if (2 * bytes > MAX_LIST_BYTES) {
        budget_fail(budget, COLLIDE_OUT_OF_BUDGET);
        return items;
    }
    bool is_local = items == local;
    void *grown = realloc(is_local ? NULL : items, 2 * bytes);
    if (!grown) {
        budget_fail(budget, COLLIDE_NO_MEMORY);
        return items;
    }
    if (is_local)
        memcpy(grown, local, bytes);
    *capacity *= 2;
    return grown;
}
