/* Each target takes any bytes, and aborts if the code under test breaks a promise. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include <stdbool.h>

#include "base/text.h"

typedef struct fuzz_target {
    const char *name; /* also of its folder under seeds/ */
    void (*run)(slice bytes);
    const struct fuzz_target *next;
} fuzz_target;

extern const fuzz_target *fuzz_targets;

/* Declares the function fuzz_NAME, and puts it on that list before main runs. */
#define FUZZ_TARGET(NAME)                                                                                    \
    void fuzz_##NAME(slice bytes);                                                                           \
    __attribute__((constructor)) static void list_##NAME(void) {                                             \
        static fuzz_target target = {#NAME, fuzz_##NAME, NULL};                                              \
        target.next = fuzz_targets;                                                                          \
        fuzz_targets = &target;                                                                              \
    }                                                                                                        \
    void fuzz_##NAME(slice bytes)

void fuzz_tiled(slice bytes);
void fuzz_queries(slice bytes);

_Noreturn void break_promise(const char *what);

#define promise(condition, what) ((condition) ? (void)0 : break_promise(what))

#endif
