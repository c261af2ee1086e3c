/* `warren shard`: one shard of a cluster, with an admin desk. */
#include "cli/serve/addresses.h"
#include "cli/serve/member.h"
#include "messages/address.h"
#include "messages/errors.h"
#include "shard/tenure.h"

#include <inttypes.h>

static void describe(member_t *member)
{
    const server_t *server = member->server;
    member->node.has_shard = true;
    member->node.shard = (uint32_t)server->options->id;
    member->node.has_workers = true;
    member->node.workers = (uint32_t)server->options->workers;
}

static bool start(member_t *member, tenure_t *tenure, GError **error)
{
    server_t *server = member->server;
    /* The ports are tried first, because a shard that has made its claim is missed by the rest. */
    if (!tenure_lock(tenure, error) || !addresses_probe(server->options, error) ||
        !tenure_claim(tenure, error)) {
        return false;
    }
    const shard_duties_t *duties = tenure_duties(tenure);
    Warren__Node *node = &member->node;
    node->has_epoch = true;
    node->epoch = duties->claim->epoch;
    directory_add_local_node(server->directory, node);
    if (!server_open_bus(server, error) ||
        !server_start_shard(server, node->shard, tenure_store(tenure), duties->cluster->id,
                            error) ||
        !member_join(member, duties, error)) {
        return false;
    }
    g_message("serving shard %u of %s", node->shard, member->listing.world_name);
    g_autofree char *detail = g_strdup_printf("shard=%u epoch=%" PRIu64, node->shard, node->epoch);
    server_announce(server, detail);
    return true;
}

static void serve(server_t *server, GError **error)
{
    if (!key_load(server->options->key_file, &server->key, error)) {
        return;
    }
    g_autofree char *name = address_of_shard((uint32_t)server->options->id);
    member_t member;
    member_init(&member, server, name);
    describe(&member);
    tenure_t *tenure = tenure_new(&(tenure_options_t){.folder = server->options->data,
                                                      .edition = server->edition,
                                                      .etcd = member.etcd,
                                                      .self = &member.listing,
                                                      .directory = server->directory});
    const char *loss = start(&member, tenure, error) ? member_await_end(&member) : NULL;
    if (loss != NULL) {
        error_set(error, "%s", loss);
    }
    member_leave(&member);
    /* The lock goes last, so that a standby finds the ports free. */
    tenure_free(tenure);
}

int command_shard(int argc, char **argv)
{
    return server_main(SERVES_SHARDS | SERVES_IN_CLUSTER,
                       "Serves one shard of a cluster. A second process with the same id and data "
                       "is a standby.",
                       serve, argc, argv);
}
