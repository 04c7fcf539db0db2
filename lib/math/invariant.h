/* Assertions. Test and fuzz builds define COLLIDE_ASSERTIONS; without it they cost nothing, and the library
 * never aborts. A contradiction that rounding could cause is no invariant: it fails the query with
 * COLLIDE_INTERNAL. */
#ifndef COLLIDE_MATH_INVARIANT_H
#define COLLIDE_MATH_INVARIANT_H

#ifdef COLLIDE_ASSERTIONS

#include <stdio.h>
#include <stdlib.h>

static inline _Noreturn void invariant_broken(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
    abort();
}

#define INVARIANT(condition) ((condition) ? (void)0 : invariant_broken(#condition, __FILE__, __LINE__))
#define UNREACHABLE() invariant_broken("unreachable", __FILE__, __LINE__)

#else

#define INVARIANT(condition) ((void)(0 && (condition)))

/* Follows a switch that returns for every value of its enum. Unlike `default:`, it leaves the compiler to
 * name a missing case. */
#define UNREACHABLE() __builtin_unreachable()

#endif

#endif
