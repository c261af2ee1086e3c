#include "cli/serve/member.h"

#include "cli/serve/addresses.h"

void member_init(member_t *member, server_t *server, const char *name)
{
    *member = (member_t){.server = server,
                         .node = WARREN__NODE__INIT,
                         .listing = WARREN__LISTING__INIT,
                         .etcd = etcd_new(&server->options->etcd)};
    member->node.name = (char *)g_intern_string(name);
    member->listing.node = &member->node;
    member->listing.protocol = BUS_PROTOCOL_VERSION;
    g_autofree char *key_hash =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, server->key.public_text, -1);
    member->listing.key_hash = (char *)g_intern_string(key_hash);
    etcd_link_set_interrupt(etcd_link(member->etcd), server->stop_signals);
    server->directory = directory_new();
    directory_set_record_state(server->directory, RECORD_CUT_OFF, 0);
}

static void introduce(void *context, const char *cluster)
{
    const member_t *member = context;
    bridge_introduce(member->server->bridge, cluster, member->node.name, member->node.epoch);
}

bool member_join(member_t *member, const shard_duties_t *duties, GError **error)
{
    const server_t *server = member->server;
    member->node.bus = server->bound.bus;
    member->node.metrics = server->bound.metrics;
    member->node.telnet = server->bound.telnet;
    member->node.web = server->bound.web;
    addresses_advertise(server->options, &member->node, server->options->arena);
    directory_add_local_node(server->directory, &member->node);
    introduce(member, duties != NULL ? duties->cluster->id : NULL);
    agent_options_t options = {.etcd = member->etcd,
                               .directory = server->directory,
                               .self = &member->listing,
                               .duties = duties,
                               .context = member,
                               .learn_cluster = introduce};
    member->agent = agent_start(&options, error);
    return member->agent != NULL;
}

const char *member_await_end(const member_t *member)
{
    bool is_signal = server_await_stop(member->server, agent_end_descriptor(member->agent));
    return is_signal ? NULL : agent_end_reason(member->agent);
}

void member_leave(member_t *member)
{
    server_stop_stations(member->server);
    agent_stop(member->agent);
    server_close_bus(member->server);
    etcd_free(member->etcd);
    g_clear_pointer(&member->server->directory, directory_free);
}
