#include "tests/load/hosts.h"

#include "tests/support/suite.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sched.h>
#include <unistd.h>

#define IP_PROGRAM "/sbin/ip"

typedef struct {
    int space;
    char address[INET_ADDRSTRLEN];
} host_t;

struct hosts {
    int home;
    int switch_space;
    unsigned count;
    host_t each[];
};

static int current_space(void)
{
    return open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC);
}

static void enter(int space)
{
    cr_assert_eq(setns(space, CLONE_NEWNET), 0, "setns: %s", g_strerror(errno));
}

/* -1 on failure. */
static int make_space(int home)
{
    if (unshare(CLONE_NEWNET) != 0) {
        return -1;
    }
    int space = current_space();
    enter(home);
    return space;
}

G_GNUC_PRINTF(2, 3)
static bool run_ip(int space, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *command = g_strconcat(IP_PROGRAM " ", words, NULL);
    int before = current_space();
    int status = -1;
    enter(space);
    g_spawn_command_line_sync(command, NULL, NULL, &status, NULL);
    enter(before);
    close(before);
    return status == 0;
}

static bool add_host(hosts_t *hosts)
{
    unsigned number = hosts->count++;
    host_t *host = &hosts->each[number];
    host->space = make_space(hosts->home);
    g_snprintf(host->address, sizeof(host->address), "192.0.2.%u", number + 1);
    return host->space >= 0 &&
           run_ip(hosts->switch_space,
                  "link add port%u up master switch type veth peer name cable netns /proc/%d/fd/%d",
                  number, getpid(), host->space) &&
           run_ip(host->space, "address add %s/24 dev cable", host->address) &&
           run_ip(host->space, "link set cable up") && run_ip(host->space, "link set lo up");
}

hosts_t *hosts_new(unsigned count, const char **obstacle)
{
    g_autoptr(hosts_t) hosts = g_malloc0(sizeof(hosts_t) + count * sizeof(host_t));
    hosts->home = current_space();
    hosts->switch_space = make_space(hosts->home);
    if (hosts->switch_space < 0) {
        *obstacle = "network namespaces cannot be made without CAP_SYS_ADMIN";
        return NULL;
    }
    bool is_built = run_ip(hosts->switch_space, "link add switch up type bridge");
    while (is_built && hosts->count < count) {
        is_built = add_host(hosts);
    }
    if (!is_built) {
        *obstacle = IP_PROGRAM " is missing, or cannot make bridges and veth pairs";
        return NULL;
    }
    return g_steal_pointer(&hosts);
}

void hosts_free(hosts_t *hosts)
{
    if (hosts->switch_space >= 0) {
        enter(hosts->home);
        close(hosts->switch_space);
    }
    for (unsigned i = 0; i < hosts->count; i++) {
        close(hosts->each[i].space);
    }
    close(hosts->home);
    g_free(hosts);
}

const char *hosts_enter(const hosts_t *hosts, unsigned host)
{
    enter(hosts->each[host].space);
    return hosts->each[host].address;
}

void hosts_plug(const hosts_t *hosts, unsigned host, bool is_plugged)
{
    cr_assert(run_ip(hosts->switch_space, "link set port%u %s", host,
                     is_plugged ? "master switch" : "nomaster"));
}
