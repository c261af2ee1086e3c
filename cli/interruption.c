#include "cli/interruption.h"

#include <glib.h>
#include <signal.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
static struct sigaction former[G_N_ELEMENTS(signals)];
static volatile sig_atomic_t pending;

static void note(int number)
{
    pending = number;
}

void interruption_hold(interruption_t held)
{
    int flags = held == INTERRUPTION_FIRST ? SA_RESTART | (int)SA_RESETHAND : 0;
    struct sigaction action = {.sa_handler = note, .sa_flags = flags};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        sigaction(signals[i], NULL, &former[i]);
        if (former[i].sa_handler != SIG_IGN) {
            sigaction(signals[i], &action, NULL);
        }
    }
}

bool interruption_is_pending(void)
{
    return pending != 0;
}

void interruption_release(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        sigaction(signals[i], &former[i], NULL);
    }
    if (pending != 0) {
        raise(pending);
    }
}
