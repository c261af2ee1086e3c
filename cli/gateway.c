/* `warren gateway`: one gateway of a cluster. */
#include "cli/serve/addresses.h"
#include "cli/serve/member.h"
#include "cluster/enrolment.h"

static bool start(member_t *member, GError **error)
{
    server_t *server = member->server;
    enrolment_t enrolment = {.etcd = member->etcd, .self = &member->listing};
    directory_add_local_node(server->directory, &member->node);
    return enrolment_check_gateway(&enrolment, error) && server_open_bus(server, error) &&
           server_start_gateway(server, member->node.name, error) &&
           member_join(member, NULL, error);
}

/* Serves until the cluster is replaced, and then returns true. */
static bool serve_one_cluster(server_t *server, bool is_first, GError **error)
{
    member_t member;
    member_init(&member, server, server_name_gateway());
    const char *reason = NULL;
    if (start(&member, error)) {
        if (is_first) {
            g_autofree char *detail = g_strconcat("name=", member.node.name, NULL);
            server_announce(server, detail);
        } else {
            g_message("serving again, as %s", member.node.name);
        }
        reason = member_await_end(&member);
    }
    bool is_replaced = reason != NULL;
    if (is_replaced) {
        g_message("%s, so this gateway starts afresh", reason);
    }
    member_leave(&member);
    return is_replaced;
}

static void serve(server_t *server, GError **error)
{
    bool should_serve = key_load(server->options->key_file, &server->key, error) &&
                        addresses_probe(server->options, error);
    for (bool is_first = true; should_serve; is_first = false) {
        should_serve = serve_one_cluster(server, is_first, error);
    }
}

int command_gateway(int argc, char **argv)
{
    return server_main(SERVES_PLAYERS | SERVES_IN_CLUSTER,
                       "Takes players' connections for a cluster.", serve, argc, argv);
}
