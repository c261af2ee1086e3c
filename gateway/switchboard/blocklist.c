#include "gateway/switchboard/blocklist.h"

#include "messages/networks.h"
#include "messages/record.h"

#include <string.h>

/* The sanctions of one kind. */
typedef struct {
    GTree *by_target;
    unsigned networks[IPV6_BITS + 1]; /* How many there are of each size. */
} shelf_t;

struct blocklist {
    uint64_t version;
    shelf_t shelves[2]; /* Mutes, and bans. */
};

static size_t shelf_of(Warren__Sanction__Kind kind)
{
    return kind == WARREN__SANCTION__KIND__BAN;
}

static int compare_targets(const void *left, const void *right, G_GNUC_UNUSED void *context)
{
    return strcmp(left, right);
}

blocklist_t *blocklist_new(void)
{
    blocklist_t *list = g_new0(blocklist_t, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(list->shelves); i++) {
        list->shelves[i].by_target = g_tree_new_full(compare_targets, NULL, NULL, record_free);
    }
    return list;
}

void blocklist_free(blocklist_t *list)
{
    for (size_t i = 0; i < G_N_ELEMENTS(list->shelves); i++) {
        g_tree_unref(list->shelves[i].by_target);
    }
    g_free(list);
}

uint64_t blocklist_version(const blocklist_t *list)
{
    return list->version;
}

static void apply_change(shelf_t *shelf, const Warren__Sanction *change)
{
    unsigned bits = 0;
    bool is_network = network_bits(change->target, &bits);
    if (g_tree_remove(shelf->by_target, change->target)) {
        shelf->networks[bits] -= is_network;
    }
    if (!change->is_lifted) {
        Warren__Sanction *kept = record_copy(&change->base);
        g_tree_insert(shelf->by_target, kept->target, kept);
        shelf->networks[bits] += is_network;
    }
}

bool blocklist_apply(blocklist_t *list, const Warren__SanctionBulletin *bulletin)
{
    if (bulletin->since != list->version) {
        return false;
    }
    for (size_t i = 0; bulletin->is_whole && i < G_N_ELEMENTS(list->shelves); i++) {
        g_tree_remove_all(list->shelves[i].by_target);
        memset(list->shelves[i].networks, 0, sizeof(list->shelves[i].networks));
    }
    for (size_t i = 0; i < bulletin->n_changes; i++) {
        apply_change(&list->shelves[shelf_of(bulletin->changes[i]->kind)], bulletin->changes[i]);
    }
    list->version = bulletin->version;
    return true;
}

/* `sanction` may be NULL. */
static int64_t end_of(const Warren__Sanction *sanction)
{
    if (sanction == NULL) {
        return INT64_MIN;
    }
    return sanction->has_ends_at_ms ? sanction->ends_at_ms : INT64_MAX;
}

const Warren__Sanction *blocklist_find(const blocklist_t *list, Warren__Sanction__Kind kind,
                                       const suspect_t *suspect, int64_t now_ms)
{
    const shelf_t *shelf = &list->shelves[shelf_of(kind)];
    if (g_tree_nnodes(shelf->by_target) == 0) {
        return NULL;
    }
    const Warren__Sanction *last =
        suspect->player != NULL ? g_tree_lookup(shelf->by_target, suspect->player) : NULL;
    struct in6_addr address;
    bool has_address = ip_parse(suspect->peer, &address);
    for (unsigned bits = 0; has_address && bits <= IPV6_BITS; bits++) {
        if (shelf->networks[bits] == 0) {
            continue;
        }
        char network[NETWORK_TEXT_BYTES];
        network_format(&address, bits, network);
        const Warren__Sanction *found = g_tree_lookup(shelf->by_target, network);
        if (found != NULL && found->rank > suspect->role && end_of(found) > end_of(last)) {
            last = found;
        }
    }
    return end_of(last) > now_ms ? last : NULL;
}
