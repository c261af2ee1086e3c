#include "cli/load/gateways.h"

struct gateways {
    uv_loop_t *loop;
    GHashTable *dialers; /* By address. One that is no longer listed may still have sockets. */
    GPtrArray *listed;
    guint turn;
};

gateways_t *gateways_new(uv_loop_t *loop)
{
    gateways_t *gateways = g_new0(gateways_t, 1);
    gateways->loop = loop;
    gateways->dialers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)dialer_free);
    gateways->listed = g_ptr_array_new();
    return gateways;
}

void gateways_free(gateways_t *gateways)
{
    g_ptr_array_unref(gateways->listed);
    g_hash_table_unref(gateways->dialers);
    g_free(gateways);
}

bool gateways_list(gateways_t *gateways, char *const *addresses, GError **error)
{
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (; *addresses != NULL; addresses++) {
        dialer_t *dialer = g_hash_table_lookup(gateways->dialers, *addresses);
        if (dialer == NULL) {
            dialer = dialer_new(gateways->loop, *addresses, error);
            if (dialer == NULL) {
                return false;
            }
            g_hash_table_insert(gateways->dialers, g_strdup(*addresses), dialer);
        }
        g_ptr_array_add(listed, dialer);
    }
    g_ptr_array_unref(gateways->listed);
    gateways->listed = g_steal_pointer(&listed);
    return true;
}

static dialer_t *take_turn(gateways_t *gateways)
{
    return g_ptr_array_index(gateways->listed, gateways->turn++ % gateways->listed->len);
}

dialer_t *gateways_next(gateways_t *gateways, const dialer_t *shunned)
{
    dialer_t *dialer = take_turn(gateways);
    return dialer != shunned ? dialer : take_turn(gateways);
}
