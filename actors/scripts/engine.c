#include "actors/scripts/engine.h"

#include "actors/scripts/handle.h"
#include "actors/scripts/scripts.h"

#include <inttypes.h>
#include <string.h>

enum {
    QUIET_MS = 60000,
    COMPLAINTS_MAX = 4096,
};

typedef struct {
    int64_t quiet_until_ms;
    uint64_t unlogged;
} complaint_t;

static uint32_t draw(void *call, uint32_t bound)
{
    return (uint32_t)chance_below(call_chance(call), bound);
}

static const sandbox_host_t host = {.install = handle_install, .draw = draw};

scripts_t *scripts_new(void)
{
    scripts_t *scripts = g_new0(scripts_t, 1);
    scripts->sandbox = sandbox_new(&host);
    scripts->complaints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return scripts;
}

void scripts_free(scripts_t *scripts)
{
    sandbox_free(scripts->sandbox);
    g_hash_table_unref(scripts->complaints);
    g_free(scripts);
}

static complaint_t *complaint_about(GHashTable *complaints, const char *message)
{
    const char *end = strstr(message, ": ");
    g_autofree char *place = g_strndup(message, end != NULL ? (size_t)(end - message) : 0);
    complaint_t *complaint = g_hash_table_lookup(complaints, place);
    if (complaint == NULL) {
        if (g_hash_table_size(complaints) >= COMPLAINTS_MAX) {
            g_hash_table_remove_all(complaints);
        }
        complaint = g_new0(complaint_t, 1);
        g_hash_table_insert(complaints, g_steal_pointer(&place), complaint);
    }
    return complaint;
}

void engine_log(const step_t *step, const char *room_id, const char *message)
{
    complaint_t *complaint = complaint_about(step->setting->scripts->complaints, message);
    if (step->now_ms < complaint->quiet_until_ms) {
        complaint->unlogged++;
        return;
    }
    if (complaint->unlogged > 0) {
        g_warning("script failed in room %s: %s (and %" PRIu64 " times since it was last logged)",
                  room_id, message, complaint->unlogged);
    } else {
        g_warning("script failed in room %s: %s", room_id, message);
    }
    *complaint = (complaint_t){.quiet_until_ms = step->now_ms + QUIET_MS};
}
