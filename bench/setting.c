#include "bench/setting.h"

#include <glib.h>
#include <sqlite3.h>
#include <sys/utsname.h>
#include <uv.h>

enum {
    MIB = 1024 * 1024
};

static const struct {
    const char *key;
    const char *command;
} versions[] = {
    {"commit", "git describe --always --dirty"},
    {"commit_time", "git log -1 --format=%cI"},
    {"node", "node --version"},
};

/* JSON's null if it cannot be run. */
static json_t *output_of(const char *command)
{
    g_autofree char *output = NULL;
    g_autofree char *complaints = NULL;
    int status = 0;
    if (!g_spawn_command_line_sync(command, &output, &complaints, &status, NULL) || status != 0) {
        return json_null();
    }
    return json_string(g_strstrip(output));
}

static json_t *describe_processor(void)
{
    uv_cpu_info_t *cores = NULL;
    int count = 0;
    if (uv_cpu_info(&cores, &count) != 0) {
        return json_null();
    }
    json_t *model = json_string(cores[0].model);
    uv_free_cpu_info(cores, count);
    return model;
}

static json_t *describe_machine(void)
{
    struct utsname kernel = {0};
    uname(&kernel);
    g_autofree char *system = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    return json_pack("{so si sI ss ss?}", "processor", describe_processor(), "cores",
                     (int)uv_available_parallelism(), "memory_mib",
                     (json_int_t)(uv_get_total_memory() / MIB), "kernel", kernel.release, "system",
                     system);
}

static json_t *describe_versions(void)
{
    json_t *json = json_pack("{ss ss ss}", "compiler", __VERSION__, "sqlite", sqlite3_libversion(),
                             "libuv", uv_version_string());
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        json_object_set_new(json, versions[i].key, output_of(versions[i].command));
    }
    return json;
}

json_t *setting_describe(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%FT%TZ");
    return json_pack("{ss so so}", "date", date, "machine", describe_machine(), "versions",
                     describe_versions());
}
