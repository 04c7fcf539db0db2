#include "support/watch.h"

#include <signal.h>
#include <unistd.h>

enum {
    SECONDS_ALLOWED = 60
};

static const figure *volatile watched_a, *volatile watched_b;

/* stdio is not safe in a handler, but the library under test never holds its locks. */
static void report(int number) {
    if (watched_a) {
        fprintf(stderr, "not ok - %s on\n    ", number == SIGALRM ? "a hang" : "a crash");
        figure_print_command(stderr, watched_a, watched_b);
    }
    raise(number);
}

void watch_pair(const figure *a, const figure *b) {
    static bool installed;
    static const int SIGNALS[] = {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    struct sigaction once = {.sa_handler = report, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; !installed && i < sizeof SIGNALS / sizeof *SIGNALS; i++)
        sigaction(SIGNALS[i], &once, NULL);
    installed = a != NULL; /* between watches, cmocka may put its own handlers back */
    watched_a = a;
    watched_b = b;
    alarm(a ? SECONDS_ALLOWED : 0);
}
