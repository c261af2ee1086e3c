#include "actors/actor.h"

#include "messages/address.h"

static const actor_kind_t *const kinds[] = {&room_kind, &bucket_kind, &world_kind};

const actor_kind_t *actor_kind_of(const char *address)
{
    for (size_t i = 0; address_is_actor(address) && i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_has_prefix(address, kinds[i]->prefix)) {
            return kinds[i];
        }
    }
    return NULL;
}
