/* What the toys need of a terminal: a spare screen, and keys as they are pressed. */
#ifndef SAMPLES_TERMINAL_H
#define SAMPLES_TERMINAL_H

#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

/* An arrow key sends Escape, then [ or O, then one of these. */
enum {
    KEY_UP = 'A',
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_QUIT = 'q',
};

static struct termios usual_terminal;
static volatile sig_atomic_t quitting;

static inline void quit_soon(int number) {
    (void)number;
    quitting = 1;
}

static inline void restore_terminal(void) {
    fputs("\033[m\033[?7h\033[?25h\033[?1049l", stdout);
    fflush(stdout);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &usual_terminal);
}

/* Until the program ends. False if there is none. */
static inline bool take_terminal(void) {
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &usual_terminal) != 0)
        return false;
    static const int SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++)
        sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = quit_soon}, NULL);
    signal(SIGTSTP, SIG_IGN);
    atexit(restore_terminal);
    struct termios raw = usual_terminal;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &raw);
    setvbuf(stdout, NULL, _IOFBF, 0);
    fputs("\033[?1049h\033[?25l\033[?7l", stdout); /* a spare screen, no cursor, no wrapping */
    return true;
}

/* Shows what was drawn, and waits so long for a key. Gives its last byte, 0 if none came, or KEY_QUIT at the
 * end of the input or after a signal. */
static inline int next_key(int milliseconds) {
    struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
    char key = 0;
    fflush(stdout);
    while (!quitting && poll(&keyboard, 1, milliseconds) > 0) {
        quitting = read(STDIN_FILENO, &key, 1) != 1;
        if (key != '\033' && key != '[' && key != 'O')
            break;
    }
    return quitting ? KEY_QUIT : key;
}

#endif
