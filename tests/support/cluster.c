#include "tests/support/cluster.h"

#include "cluster/etcd.h"
#include "messages/clock.h"
#include "messages/key.h"
#include "tests/support/stream.h"
#include "tests/support/suite.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <unistd.h>

enum {
    POLL_US = 10000,
    WAIT_MS = STREAM_WAIT_S * 1000,
};

/* Takes `command`. */
static process_t *spawn(cluster_t *cluster, GStrvBuilder *command, const char *const *arguments)
{
    g_strv_builder_addv(command, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_strv_builder_unref(command);
    g_autofree char *name = g_strdup_printf("process-%u.log", cluster->processes->len);
    process_t *process = process_spawn(argv, scratch_path(cluster->scratch, name));
    g_ptr_array_add(cluster->processes, process);
    return process;
}

/* The port stays bound here, though never listened on, so that no other test is given it. */
static uint16_t reserve_port(cluster_t *cluster)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof(address);
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int on = 1;
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
    cr_assert_eq(bind(descriptor, (struct sockaddr *)&address, size), 0);
    cr_assert_eq(getsockname(descriptor, (struct sockaddr *)&address, &size), 0);
    g_array_append_val(cluster->reservations, descriptor);
    return ntohs(address.sin_port);
}

cluster_t *cluster_new_without_etcd(const char *world, int etcd_members)
{
    cluster_t *cluster = g_new0(cluster_t, 1);
    cluster->scratch = scratch_new();
    cluster->world = scratch_write(cluster->scratch, "world.yaml", world);
    cluster->data = scratch_path(cluster->scratch, "data");
    cluster->key = scratch_path(cluster->scratch, "cluster.key");
    cr_assert(key_generate(cluster->key, NULL));
    cluster->processes = g_ptr_array_new_with_free_func(process_free);
    cluster->reservations = g_array_new(false, false, sizeof(int));
    cluster->members = etcd_members;
    GString *urls = g_string_new(NULL);
    for (int i = 0; i < etcd_members; i++) {
        cluster->client_ports[i] = reserve_port(cluster);
        cluster->peer_ports[i] = reserve_port(cluster);
        g_string_append_printf(urls, "%shttp://127.0.0.1:%u", i > 0 ? "," : "",
                               cluster->client_ports[i]);
    }
    cluster->etcd = g_string_free(urls, false);
    return cluster;
}

process_t *cluster_spawn_etcd_member(cluster_t *cluster, int member, const char *const *arguments)
{
    g_autoptr(GString) peers = g_string_new(NULL);
    for (int i = 0; i < cluster->members; i++) {
        g_string_append_printf(peers, "%setcd-%d=http://127.0.0.1:%u", i > 0 ? "," : "", i,
                               cluster->peer_ports[i]);
    }
    g_autofree char *name = g_strdup_printf("etcd-%d", member);
    g_auto(GStrv) clients = g_strsplit(cluster->etcd, ",", -1);
    g_autofree char *peer = g_strdup_printf("http://127.0.0.1:%u", cluster->peer_ports[member]);
    GStrvBuilder *command = g_strv_builder_new();
    g_strv_builder_add_many(
        command, "etcd", "--name", name, "--data-dir", scratch_path(cluster->scratch, name),
        "--listen-client-urls", clients[member], "--advertise-client-urls", clients[member],
        "--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster",
        peers->str, "--heartbeat-interval", cluster->members == 1 ? "10" : "30",
        "--election-timeout", cluster->members == 1 ? "100" : "300", NULL);
    cluster->etcd_members[member] = spawn(cluster, command, arguments);
    return cluster->etcd_members[member];
}

static bool is_running(const process_t *process)
{
    return process != NULL && process->pid != 0;
}

void cluster_start_etcd(cluster_t *cluster)
{
    for (int i = 0; i < cluster->members; i++) {
        if (!is_running(cluster->etcd_members[i])) {
            cluster_spawn_etcd_member(cluster, i, (const char *const[]){NULL});
        }
    }
    g_auto(GStrv) urls = g_strsplit(cluster->etcd, ",", -1);
    int64_t deadline_ms = clock_now_ms() + WAIT_MS;
    for (int i = 0; i < cluster->members; i++) {
        etcd_options_t options = {.urls = (char *[]){urls[i], NULL}, .prefix = "probe"};
        g_autoptr(etcd_t) etcd = etcd_new(&options);
        while (!etcd_load(etcd, "", NULL)) {
            g_autofree char *log = process_log(cluster->etcd_members[i]);
            cr_assert_lt(clock_now_ms(), deadline_ms, "etcd did not start:\n%s", log);
            g_usleep(POLL_US);
        }
    }
}

cluster_t *cluster_new(const char *world, int etcd_members)
{
    cluster_t *cluster = cluster_new_without_etcd(world, etcd_members);
    cluster_start_etcd(cluster);
    return cluster;
}

void cluster_wipe_etcd(cluster_t *cluster)
{
    for (int i = 0; i < cluster->members; i++) {
        if (is_running(cluster->etcd_members[i])) {
            process_kill(cluster->etcd_members[i]);
        }
        g_autofree char *name = g_strdup_printf("etcd-%d", i);
        g_autofree char *grave = g_strdup_printf("wiped-%d-%u", i, cluster->processes->len);
        rename(scratch_path(cluster->scratch, name), scratch_path(cluster->scratch, grave));
    }
}

static void stop_nodes(cluster_t *cluster)
{
    for (guint i = cluster->processes->len; i > 0; i--) {
        process_t *process = cluster->processes->pdata[i - 1];
        bool is_etcd = false;
        for (int member = 0; member < cluster->members; member++) {
            is_etcd |= cluster->etcd_members[member] == process;
        }
        if (!is_etcd && is_running(process)) {
            process_stop(process);
        }
    }
}

void cluster_stop_and_audit(cluster_t *cluster)
{
    stop_nodes(cluster);
    g_autoptr(outcome_t) audit = program_run("audit", "--data", cluster->data);
    cr_assert_eq(audit->status, 0, "%s%s", audit->out, audit->err);
}

void cluster_free(cluster_t *cluster)
{
    stop_nodes(cluster);
    cluster_wipe_etcd(cluster);
    for (guint i = 0; i < cluster->reservations->len; i++) {
        close(g_array_index(cluster->reservations, int, i));
    }
    g_array_unref(cluster->reservations);
    g_ptr_array_unref(cluster->processes);
    scratch_free(cluster->scratch);
    g_free(cluster->etcd);
    g_free(cluster);
}

static GStrvBuilder *begin_command(const cluster_t *cluster, const char *name)
{
    GStrvBuilder *command = g_strv_builder_new();
    g_strv_builder_add_many(command, program_path(), name, "--etcd", cluster->etcd, "--key",
                            cluster->key, NULL);
    return command;
}

process_t *cluster_spawn_shard_with(cluster_t *cluster, uint32_t id, const char *const *arguments)
{
    g_autofree char *number = g_strdup_printf("%u", id);
    GStrvBuilder *command = begin_command(cluster, "shard");
    g_strv_builder_add_many(command, cluster->world, "--id", number, "--data", cluster->data, NULL);
    return spawn(cluster, command, arguments);
}

process_t *cluster_spawn_gateway_with(cluster_t *cluster, const char *const *arguments)
{
    GStrvBuilder *command = begin_command(cluster, "gateway");
    g_strv_builder_add_many(command, "--telnet", "127.0.0.1:0", "--web", "127.0.0.1:0", "--set",
                            "passwords.passes=1", "--set", "passwords.memory_kib=8", NULL);
    return spawn(cluster, command, arguments);
}

outcome_t *cluster_run_with(const cluster_t *cluster, const char *command, const char *const *words)
{
    g_autoptr(GStrvBuilder) builder = begin_command(cluster, command);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return program_run_with((const char *const *)argv + 1);
}

json_t *cluster_admin_json(outcome_t *outcome)
{
    g_autoptr(outcome_t) taken = outcome;
    cr_assert_eq(taken->status, 0, "admin failed: %s", taken->err);
    return outcome_json(taken);
}

json_int_t cluster_shard_of(const cluster_t *cluster, const char *room)
{
    g_autoptr(json_t) report = cluster_admin(cluster, "state", "room", room);
    return json_count(report, "shard");
}
