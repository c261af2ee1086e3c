#include "shard/edition.h"

#include <pthread.h>
#include <stdatomic.h>

struct edition {
    char *path;
    pthread_mutex_t lock; /* Keeps a world from being freed while it is being taken. */
    _Atomic(world_t *) world;
};

edition_t *edition_new(const world_t *world, const char *path)
{
    edition_t *edition = g_new0(edition_t, 1);
    edition->path = g_strdup(path);
    pthread_mutex_init(&edition->lock, NULL);
    edition->world = world_hold(world);
    return edition;
}

void edition_free(edition_t *edition)
{
    if (edition != NULL) {
        world_free(edition->world);
        pthread_mutex_destroy(&edition->lock);
        g_free(edition->path);
        g_free(edition);
    }
}

const char *edition_path(const edition_t *edition)
{
    return edition->path;
}

world_t *edition_take(edition_t *edition)
{
    pthread_mutex_lock(&edition->lock);
    world_t *world = world_hold(edition->world);
    pthread_mutex_unlock(&edition->lock);
    return world;
}

bool edition_has(const edition_t *edition, const world_t *world)
{
    return edition->world == world;
}

void edition_put(edition_t *edition, const world_t *world)
{
    pthread_mutex_lock(&edition->lock);
    world_t *old = atomic_exchange(&edition->world, world_hold(world));
    pthread_mutex_unlock(&edition->lock);
    world_free(old);
}
