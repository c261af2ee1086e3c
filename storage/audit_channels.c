#include "storage/audit_channels.h"

#include "messages/address.h"
#include "messages/arena.h"

#include <inttypes.h>
#include <string.h>

/* One direction of a channel, as its two ends tell it. */
typedef struct {
    const char *sender;
    const char *receiver;
    uint64_t sent;
    uint64_t acknowledged;
    uint64_t received;
    uint64_t letters; /* Those that the sender holds and should hold. */
} route_t;

struct audit_channels {
    audit_report_t *report;
    arena_t *arena;
    GHashTable *index; /* A set of the routes. */
    GPtrArray *routes; /* In the order first seen. */
};

static guint hash_route(const void *data)
{
    const route_t *route = data;
    return (guint)(address_hash(route->sender) * 31 + address_hash(route->receiver));
}

static gboolean is_same_route(const void *left, const void *right)
{
    const route_t *first = left;
    const route_t *second = right;
    return strcmp(first->sender, second->sender) == 0 &&
           strcmp(first->receiver, second->receiver) == 0;
}

audit_channels_t *audit_channels_new(audit_report_t *report)
{
    audit_channels_t *channels = g_new(audit_channels_t, 1);
    *channels = (audit_channels_t){.report = report,
                                   .arena = arena_new(),
                                   .index = g_hash_table_new(hash_route, is_same_route),
                                   .routes = g_ptr_array_new()};
    return channels;
}

void audit_channels_free(audit_channels_t *channels)
{
    g_hash_table_unref(channels->index);
    g_ptr_array_unref(channels->routes);
    arena_free(channels->arena);
    g_free(channels);
}

static route_t *find_route(const audit_channels_t *channels, const char *sender,
                           const char *receiver)
{
    return g_hash_table_lookup(channels->index, &(route_t){.sender = sender, .receiver = receiver});
}

static route_t *ensure_route(audit_channels_t *channels, const char *sender, const char *receiver)
{
    route_t *route = find_route(channels, sender, receiver);
    if (route == NULL) {
        route = arena_alloc(channels->arena, sizeof(*route));
        route->sender = arena_strdup(channels->arena, sender);
        route->receiver = arena_strdup(channels->arena, receiver);
        g_hash_table_add(channels->index, route);
        g_ptr_array_add(channels->routes, route);
    }
    return route;
}

void audit_channels_add(audit_channels_t *channels, const char *actor, const Warren__Rows *rows)
{
    for (size_t i = 0; i < rows->n_channels; i++) {
        const Warren__Channel *channel = rows->channels[i];
        ensure_route(channels, channel->peer, actor)->received = channel->received;
        route_t *outward = ensure_route(channels, actor, channel->peer);
        outward->sent = channel->sent;
        outward->acknowledged = channel->acknowledged;
        outward->letters = 0;
    }
    for (size_t i = 0; i < rows->n_mail; i++) {
        const Warren__StoredMail *mail = rows->mail[i];
        route_t *route = ensure_route(channels, actor, mail->peer);
        if (mail->number > route->acknowledged && mail->number <= route->sent) {
            route->letters++;
        } else {
            audit_report_problem(channels->report,
                                 "mail from %s to %s: letter %" PRIu64 " is stray (%" PRIu64
                                 " sent, %" PRIu64 " acknowledged)",
                                 actor, mail->peer, mail->number, route->sent, route->acknowledged);
        }
    }
}

static void check_route(audit_report_t *report, const route_t *route)
{
    if (route->acknowledged > route->received || route->received > route->sent) {
        audit_report_problem(report,
                             "mail from %s to %s: the two disagree (%" PRIu64 " sent, %" PRIu64
                             " received, %" PRIu64 " acknowledged)",
                             route->sender, route->receiver, route->sent, route->received,
                             route->acknowledged);
    }
    if (route->acknowledged + route->letters < route->sent) {
        audit_report_problem(
            report,
            "mail from %s to %s: missing %" PRIu64 " of the letters %" PRIu64 " to %" PRIu64,
            route->sender, route->receiver, route->sent - route->acknowledged - route->letters,
            route->acknowledged + 1, route->sent);
    }
}

void audit_channels_check(const audit_channels_t *channels)
{
    for (guint i = 0; i < channels->routes->len; i++) {
        check_route(channels->report, channels->routes->pdata[i]);
    }
}

uint64_t audit_channels_received(const audit_channels_t *channels, const char *sender,
                                 const char *receiver)
{
    const route_t *route = find_route(channels, sender, receiver);
    return route != NULL ? route->received : 0;
}
