/* What `warren run` keeps in its data folder beside the shards' files.
 *
 *   warren.lock    held while a server runs
 *   directory.pb   the first placements, for actors that no shard has stored
 *   cluster.key    the admin key
 *   server.address where the running server listens */
#pragma once

#include "cluster/directory.h"
#include "messages/arena.h"
#include "messages/key.h"
#include "messages/stored.pb-c.h"

/* Makes the folder if need be, and locks it. Returns a descriptor to close at the end, or -1. */
int embedded_lock(const char *folder, GError **error);

/* Sets `*placements`, in `arena`, to what is recorded, or to NULL if nothing is. */
bool embedded_read_placements(const char *folder, arena_t *arena, Warren__Placements **placements,
                              GError **error);
bool embedded_write_placements(const char *folder, const Warren__Placements *placements,
                               GError **error);

/* With `may_create`, makes the key if there is none. */
bool embedded_load_key(const char *folder, bool may_create, cluster_key_t *key, GError **error);

bool embedded_publish(const char *folder, const Warren__ServerAddresses *addresses, GError **error);
void embedded_withdraw(const char *folder);

/* The addresses, in `arena`, of the server that is running on the folder. */
Warren__ServerAddresses *embedded_find_server(const char *folder, arena_t *arena, GError **error);
