#include "cluster/bridge/lookup.h"

#include "messages/errors.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct lookup {
    atomic_int references; /* The thread has one, and the caller another. */
    char *address;
    int doorbell;
    atomic_bool is_done;
    endpoint_t endpoint;
    GError *error;
};

static void lookup_free(lookup_t *lookup)
{
    close(lookup->doorbell);
    g_free(lookup->address);
    g_clear_error(&lookup->error);
    g_free(lookup);
}

void lookup_abandon(lookup_t *lookup)
{
    if (--lookup->references == 0) {
        lookup_free(lookup);
    }
}

static void *look_up(void *data)
{
    lookup_t *lookup = data;
    endpoint_parse(lookup->address, &lookup->endpoint, &lookup->error);
    lookup->is_done = true;
    eventfd_write(lookup->doorbell, 1);
    lookup_abandon(lookup);
    return NULL;
}

lookup_t *lookup_start(const char *address)
{
    int doorbell = eventfd(0, EFD_CLOEXEC);
    if (doorbell < 0) {
        return NULL;
    }
    lookup_t *lookup = g_new0(lookup_t, 1);
    lookup->references = 2;
    lookup->address = g_strdup(address);
    lookup->doorbell = doorbell;
    pthread_t thread;
    int cause = pthread_create(&thread, NULL, look_up, lookup);
    if (cause != 0) {
        lookup_free(lookup);
        errno = cause;
        return NULL;
    }
    pthread_detach(thread);
    return lookup;
}

int lookup_descriptor(const lookup_t *lookup)
{
    return lookup->doorbell;
}

bool lookup_is_done(const lookup_t *lookup)
{
    return lookup->is_done;
}

bool lookup_result(const lookup_t *lookup, endpoint_t *endpoint, GError **error)
{
    *endpoint = lookup->endpoint;
    return lookup->error == NULL || FAIL(error, "%s", lookup->error->message);
}
