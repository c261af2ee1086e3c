#include "bench/process.h"

#include "cli/sandbox.h"
#include "messages/errors.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define WEB_LABEL "web="

enum {
    READY_LINE_BYTES_MAX = 512
};

struct process {
    GPid pid;
    FILE *output;
    char *web_address;
    clockid_t cpu_clock;
};

static cpu_set_t both_cores;

static cpu_set_t only(int core)
{
    if (core == PROCESS_BOTH_CORES) {
        return both_cores;
    }
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)core, &cores);
    return cores;
}

/* The first and the last, as neighbours are often two threads of one core. */
bool process_split_cores(int *server_core, GError **error)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof(allowed), &allowed) != 0 || CPU_COUNT(&allowed) < 2) {
        return FAIL(error, "two cores are needed: one for the server, one for the generator");
    }
    int first = -1;
    for (int core = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET((size_t)core, &allowed)) {
            first = first < 0 ? core : first;
            *server_core = core;
        }
    }
    cpu_set_t own = only(first);
    both_cores = own;
    CPU_SET((size_t)*server_core, &both_cores);
    return sched_setaffinity(0, sizeof(own), &own) == 0 ||
           FAIL(error, "cannot keep to one core: %s", g_strerror(errno));
}

process_t *process_spawn(const char *const *argv, int core, const char *log_path, GError **error)
{
    cpu_set_t cores = only(core);
    GPid pid = 0;
    int output = -1;
    if (!sandbox_spawn(&(child_plan_t){argv, log_path, &cores}, &pid, &output, error)) {
        return NULL;
    }
    process_t *process = g_new(process_t, 1);
    *process = (process_t){.pid = pid, .output = fdopen(output, "r")};
    return process;
}

static bool await_ready(process_t *process)
{
    char line[READY_LINE_BYTES_MAX] = "";
    while (!g_str_has_prefix(line, "ready")) {
        if (fgets(line, sizeof(line), process->output) == NULL) {
            return false;
        }
    }
    const char *address = strstr(line, WEB_LABEL);
    if (address != NULL) {
        address += strlen(WEB_LABEL);
        process->web_address = g_strndup(address, strcspn(address, " \n"));
    }
    return true;
}

process_t *process_start(const char *const *argv, int core, const char *log_path, GError **error)
{
    g_autoptr(process_t) process = process_spawn(argv, core, log_path, error);
    if (process == NULL) {
        return NULL;
    }
    if (!await_ready(process) || clock_getcpuclockid(process->pid, &process->cpu_clock) != 0) {
        error_set(error, "%s did not start", argv[0]);
        return NULL;
    }
    return g_steal_pointer(&process);
}

void process_free(process_t *process)
{
    if (process != NULL) {
        kill(process->pid, SIGKILL);
        waitpid(process->pid, NULL, 0);
        fclose(process->output);
        g_free(process->web_address);
        g_free(process);
    }
}

const char *process_web_address(const process_t *process)
{
    return process->web_address;
}

static int64_t read_ns(clockid_t clock)
{
    struct timespec used = {0};
    clock_gettime(clock, &used);
    return used.tv_sec * 1000 * G_USEC_PER_SEC + used.tv_nsec;
}

int64_t process_cpu_ns(const process_t *process)
{
    return read_ns(process->cpu_clock);
}

int64_t process_own_cpu_ns(void)
{
    return read_ns(CLOCK_PROCESS_CPUTIME_ID);
}

/* The number after `label` in one of its files in /proc, or 0. */
static int64_t read_figure(const process_t *process, const char *file, const char *label)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", process->pid, file);
    g_autofree char *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    return found != NULL ? g_ascii_strtoll(found + strlen(label), NULL, 10) : 0;
}

/* smaps_rollup walks the page tables, where statm reads counters that lag. */
int64_t process_resident_bytes(const process_t *process)
{
    return read_figure(process, "smaps_rollup", "\nRss:") * 1024;
}

int64_t process_written_bytes(const process_t *process)
{
    return read_figure(process, "io", "\nwrite_bytes:");
}
