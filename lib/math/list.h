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

/* Like qsort, but up to `few` items are sorted by insertion, which is quicker than the call. */
#define SORT_SHORT(Item, items, count, few, compare)                                                         \
    do {                                                                                                     \
        Item *sort_items = (items);                                                                          \
        size_t sort_count = (count);                                                                         \
        if (sort_count > (few)) {                                                                            \
            qsort(sort_items, sort_count, sizeof(Item), compare);                                            \
            break;                                                                                           \
        }                                                                                                    \
        for (size_t sort_next = 1; sort_next < sort_count; sort_next++) {                                    \
            Item sort_item = sort_items[sort_next];                                                          \
            size_t sort_at = sort_next;                                                                      \
            for (; sort_at > 0 && compare(&sort_items[sort_at - 1], &sort_item) > 0; sort_at--)              \
                sort_items[sort_at] = sort_items[sort_at - 1];                                               \
            sort_items[sort_at] = sort_item;                                                                 \
        }                                                                                                    \
    } while (0)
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
static inline int compare_doubles(const void *a, const void *b) {
    return compare_numbers(*(const double *)a, *(const double *)b);
}

#endif
