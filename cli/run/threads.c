#define _GNU_SOURCE /* for sched_getaffinity */

#include "run/threads.h"

#include <math.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    ADDRESS_SPACE_PER_THREAD = 512 << 20,
};

unsigned available_cores(void) {
    long cores = 0;
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    if (cores < 1)
        cores = sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)fmin(fmax((double)cores, 1), MOST_THREADS);
}

/* Each thread reserves a stack and a heap. Under `ulimit -v`, too many would leave no room for the work. */
unsigned threads_that_fit(unsigned wanted) {
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur / ADDRESS_SPACE_PER_THREAD >= wanted)
        return wanted;
    return cap.rlim_cur < ADDRESS_SPACE_PER_THREAD ? 1 : (unsigned)(cap.rlim_cur / ADDRESS_SPACE_PER_THREAD);
}
