#include "cli/chaos/nodes.h"

#include "cli/sandbox.h"
#include "messages/errors.h"
#include "messages/key.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    REST_AFTER_CRASH_MS = 1000,
};

typedef struct {
    const char *name;
    const char *bus;
    child_plan_t command;
    GPid pid; /* 0 while it is down. */
    int output;
    bool is_ready;
    bool is_paused;
    int64_t due_ms; /* To start, or to continue. */
} node_t;

struct nodes {
    arena_t *arena;
    findings_t *findings;
    GArray *port_holders;
    admin_target_t target;
    const char *program;
    const char *folder;
    const char *data;
    bool is_stopping;
    node_t etcd;
    uint32_t count;
    node_t members[];
};

static bool start(node_t *node, GError **error)
{
    if (!sandbox_spawn(&node->command, &node->pid, &node->output, error)) {
        node->pid = 0;
        return false;
    }
    fcntl(node->output, F_SETFL, O_NONBLOCK);
    return true;
}

static void note_reaped(node_t *node)
{
    close(node->output);
    node->pid = 0;
    node->is_ready = false;
    node->is_paused = false;
}

static void report_end(nodes_t *nodes, const node_t *node, int status)
{
    g_autofree char *how = WIFSIGNALED(status)
                               ? g_strdup_printf("died of signal %d (%s)", WTERMSIG(status),
                                                 g_strsignal(WTERMSIG(status)))
                               : g_strdup_printf("exited with %d", WEXITSTATUS(status));
    findings_add(nodes->findings, FINDING_CRASH, "%s %s; see %s", node->name, how,
                 node->command.log_path);
}

/* The status shows whether it had already ended by itself. */
static void kill_and_reap(nodes_t *nodes, node_t *node)
{
    if (node->pid == 0) {
        return;
    }
    int status = 0;
    kill(node->pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(node->pid, &status, 0));
    note_reaped(node);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGKILL) {
        report_end(nodes, node, status);
    }
}

static const char *reserve_port(nodes_t *nodes, GError **error)
{
    int holder = -1;
    const char *address = sandbox_reserve_port(nodes->arena, &holder, error);
    if (holder >= 0) {
        g_array_append_val(nodes->port_holders, holder);
    }
    return address;
}

static void name_node(nodes_t *nodes, node_t *node, const char *name)
{
    node->name = name;
    node->command.log_path = arena_printf(nodes->arena, "%s/%s.log", nodes->folder, name);
}

static bool start_etcd(nodes_t *nodes, GError **error)
{
    const char *clients = reserve_port(nodes, error);
    const char *peers = clients != NULL ? reserve_port(nodes, error) : NULL;
    if (peers == NULL) {
        return false;
    }
    char *url = arena_printf(nodes->arena, "http://%s", clients);
    nodes->target.etcd.urls = g_strdupv((char *[]){url, NULL});
    name_node(nodes, &nodes->etcd, "etcd");
    nodes->etcd.command.argv = sandbox_etcd_command(nodes->arena, nodes->folder, clients, peers);
    return etcd_options_check(&nodes->target.etcd, error) && start(&nodes->etcd, error);
}

static bool plan_member(nodes_t *nodes, const nodes_plan_t *plan, uint32_t number, GError **error)
{
    arena_t *arena = nodes->arena;
    node_t *node = &nodes->members[number];
    bool is_shard = number < plan->shards;
    const char *role = is_shard ? "shard" : "gateway";
    name_node(nodes, node,
              arena_printf(arena, "%s-%u", role, is_shard ? number : number - plan->shards));
    node->bus = reserve_port(nodes, error);
    if (node->bus == NULL) {
        return false;
    }
    const char *web = is_shard ? "" : reserve_port(nodes, error);
    if (web == NULL) {
        return false;
    }
    const char *argv[] = {
        nodes->program,
        role,
        arena_printf(arena, "--etcd=%s", nodes->target.etcd.urls[0]),
        arena_printf(arena, "--key=%s", nodes->target.key_file),
        arena_printf(arena, "--bus=%s", node->bus),
        is_shard ? arena_printf(arena, "--id=%u", number) : arena_printf(arena, "--web=%s", web),
        is_shard ? arena_printf(arena, "--data=%s", nodes->data) : "--telnet=127.0.0.1:0",
        is_shard ? plan->world_path : NULL,
        NULL,
    };
    node->command.argv = memcpy(arena_alloc_raw(arena, sizeof(argv)), argv, sizeof(argv));
    return true;
}

nodes_t *nodes_new(const nodes_plan_t *plan, findings_t *findings, GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    if (program == NULL) {
        return NULL;
    }
    uint32_t count = plan->shards + plan->gateways;
    nodes_t *nodes = g_malloc0(sizeof(nodes_t) + count * sizeof(node_t));
    nodes->arena = arena_new();
    nodes->findings = findings;
    nodes->port_holders = g_array_new(FALSE, FALSE, sizeof(int));
    nodes->program = arena_strdup(nodes->arena, program);
    nodes->folder = plan->folder;
    nodes->data = arena_printf(nodes->arena, "%s/data", plan->folder);
    nodes->target.key_file = g_build_filename(plan->folder, "cluster.key", NULL);
    nodes->count = count;
    bool ok = key_generate(nodes->target.key_file, error) && start_etcd(nodes, error);
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = plan_member(nodes, plan, i, error);
    }
    if (!ok) {
        g_clear_pointer(&nodes, nodes_free);
    }
    return nodes;
}

void nodes_kill_all(nodes_t *nodes)
{
    nodes->is_stopping = true;
    for (uint32_t i = 0; i < nodes->count; i++) {
        kill_and_reap(nodes, &nodes->members[i]);
    }
    kill_and_reap(nodes, &nodes->etcd);
}

void nodes_free(nodes_t *nodes)
{
    nodes_kill_all(nodes);
    for (guint i = 0; i < nodes->port_holders->len; i++) {
        close(g_array_index(nodes->port_holders, int, i));
    }
    g_array_unref(nodes->port_holders);
    admin_target_clear(&nodes->target);
    arena_free(nodes->arena);
    g_free(nodes);
}

static void tend_running(nodes_t *nodes, node_t *node, int64_t now_ms)
{
    int status = 0;
    if (waitpid(node->pid, &status, WNOHANG) != 0) {
        note_reaped(node);
        node->due_ms = now_ms + REST_AFTER_CRASH_MS;
        if (!nodes->is_stopping || status != 0) {
            report_end(nodes, node, status);
        }
        return;
    }
    if (node->is_paused && now_ms >= node->due_ms) {
        kill(node->pid, SIGCONT);
        node->is_paused = false;
    }
    /* The `ready` line is all that a server prints. */
    char output[BUFSIZ];
    node->is_ready |= read(node->output, output, sizeof(output)) > 0;
}

static void tend(nodes_t *nodes, node_t *node, int64_t now_ms)
{
    g_autoptr(GError) error = NULL;
    if (node->pid != 0) {
        tend_running(nodes, node, now_ms);
    } else if (!nodes->is_stopping && now_ms >= node->due_ms && !start(node, &error)) {
        findings_add(nodes->findings, FINDING_OTHER, "cannot start %s: %s", node->name,
                     error->message);
        node->due_ms = now_ms + REST_AFTER_CRASH_MS;
    }
}

void nodes_tend(nodes_t *nodes, int64_t now_ms)
{
    tend(nodes, &nodes->etcd, now_ms);
    for (uint32_t i = 0; i < nodes->count; i++) {
        tend(nodes, &nodes->members[i], now_ms);
    }
}

const char *nodes_find_unready(const nodes_t *nodes)
{
    for (const node_t *node = nodes->members; node < nodes->members + nodes->count; node++) {
        if (!node->is_ready || node->is_paused) {
            return node->name;
        }
    }
    return NULL;
}

uint32_t nodes_count(const nodes_t *nodes)
{
    return nodes->count;
}

bool nodes_kill(nodes_t *nodes, uint32_t number, int64_t restart_at_ms)
{
    node_t *node = &nodes->members[number];
    if (node->pid == 0) {
        return false;
    }
    kill_and_reap(nodes, node);
    node->due_ms = restart_at_ms;
    return true;
}

bool nodes_pause(nodes_t *nodes, uint32_t number, int64_t continue_at_ms)
{
    node_t *node = &nodes->members[number];
    if (node->pid == 0 || node->is_paused) {
        return false;
    }
    kill(node->pid, SIGSTOP);
    node->is_paused = true;
    node->due_ms = continue_at_ms;
    return true;
}

void nodes_stop(nodes_t *nodes)
{
    nodes->is_stopping = true;
    for (uint32_t i = 0; i < nodes->count; i++) {
        if (nodes->members[i].pid != 0) {
            kill(nodes->members[i].pid, SIGTERM);
        }
    }
}

const char *nodes_find_running(const nodes_t *nodes)
{
    for (uint32_t i = 0; i < nodes->count; i++) {
        if (nodes->members[i].pid != 0) {
            return nodes->members[i].name;
        }
    }
    return NULL;
}

const admin_target_t *nodes_target(const nodes_t *nodes)
{
    return &nodes->target;
}

const char *nodes_bus(const nodes_t *nodes, uint32_t number)
{
    return nodes->members[number].bus;
}

const char *nodes_data_folder(const nodes_t *nodes)
{
    return nodes->data;
}
