#include "gateway/switchboard/throttle.h"

#include <arpa/inet.h>
#include <glib.h>
#include <string.h>

enum {
    MINUTE_MS = 60000,
    IPV6_NETWORK_BYTES = 8,
};

struct login_throttle {
    GTree *paces; /* By address. Not a hash table, as clients choose the keys. */
};

int64_t throttle_take(int64_t *paced_until_us, uint32_t count, int64_t period_ms, int64_t now_ms)
{
    if (count == 0) {
        return now_ms;
    }
    int64_t after_this_us = MAX(*paced_until_us, now_ms * 1000) + period_ms * 1000 / count;
    int64_t allowed_at_ms = (after_this_us + 999) / 1000 - period_ms;
    if (allowed_at_ms > now_ms) {
        return allowed_at_ms;
    }
    *paced_until_us = after_this_us;
    return now_ms;
}

static int compare_addresses(const void *left, const void *right, G_GNUC_UNUSED void *unused)
{
    return strcmp(left, right);
}

login_throttle_t *login_throttle_new(void)
{
    login_throttle_t *throttle = g_new(login_throttle_t, 1);
    throttle->paces = g_tree_new_full(compare_addresses, NULL, g_free, g_free);
    return throttle;
}

void login_throttle_free(login_throttle_t *throttle)
{
    g_tree_unref(throttle->paces);
    g_free(throttle);
}

static const char *network_of(const char *peer, char buffer[INET6_ADDRSTRLEN])
{
    struct in6_addr address;
    if (inet_pton(AF_INET6, peer, &address) != 1 || IN6_IS_ADDR_V4MAPPED(&address)) {
        return peer;
    }
    memset(address.s6_addr + IPV6_NETWORK_BYTES, 0, sizeof(address) - IPV6_NETWORK_BYTES);
    return inet_ntop(AF_INET6, &address, buffer, INET6_ADDRSTRLEN);
}

bool login_throttle_admit(login_throttle_t *throttle, const char *peer, uint32_t per_minute,
                          int64_t now_ms)
{
    char buffer[INET6_ADDRSTRLEN];
    const char *network = network_of(peer, buffer);
    int64_t *pace = g_tree_lookup(throttle->paces, network);
    if (pace == NULL) {
        pace = g_new0(int64_t, 1);
        g_tree_insert(throttle->paces, g_strdup(network), pace);
    }
    return throttle_take(pace, per_minute, MINUTE_MS, now_ms) == now_ms;
}

void login_throttle_tidy(login_throttle_t *throttle, int64_t now_ms)
{
    g_autoptr(GPtrArray) rested = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(throttle->paces); node != NULL;
         node = g_tree_node_next(node)) {
        if (*(int64_t *)g_tree_node_value(node) <= now_ms * 1000) {
            g_ptr_array_add(rested, g_tree_node_key(node));
        }
    }
    for (guint i = 0; i < rested->len; i++) {
        g_tree_remove(throttle->paces, rested->pdata[i]);
    }
}
