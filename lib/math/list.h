/* A typed list that starts in its own storage and moves to the heap only if it outgrows that. It must stay in
 * place between LIST_INIT and LIST_FREE. */
#ifndef COLLIDE_MATH_LIST_H
#define COLLIDE_MATH_LIST_H

#include "math/budget.h"

#include <stdlib.h>

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses
#define LIST(Item, room)                                                                                     \
    struct {                                                                                                 \
        Item *items;                                                                                         \
        size_t count, capacity;                                                                              \
        Item local[room];                                                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)

#define LIST_INIT(list)                                                                                      \
    ((list)->items = (list)->local, (list)->count = 0,                                                       \
     (list)->capacity = sizeof(list)->local / sizeof(list)->local[0])

/* Drops the item and fails `budget` if there is no room for it. */
#define LIST_PUSH(list, item, budget)                                                                        \
    do {                                                                                                     \
        if ((list)->count == (list)->capacity)                                                               \
            (list)->items =                                                                                  \
                list_grown((list)->items, (list)->local, &(list)->capacity, sizeof(list)->local[0], budget); \
        if ((list)->count < (list)->capacity)                                                                \
            (list)->items[(list)->count++] = (item);                                                         \
    } while (0)

#define LIST_SORT(list, compare) qsort((list)->items, (list)->count, sizeof(list)->local[0], compare)

#define LIST_FREE(list) ((list)->items != (list)->local ? free((list)->items) : (void)0)

/* The items in a larger block, or else where they were. */
void *list_grown(void *items, const void *local, size_t *capacity, size_t item_size, Budget *budget);

/* For qsort: -1, 0 or 1. */
static inline int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

#endif
