#include "cli/settings.h"

#include "gateway/password_pool.h"
#include "messages/errors.h"
#include "messages/mapping.h"

#include <inttypes.h>
#include <string.h>

static bool assign(arena_t *arena, Warren__Config *config, const char *assignment, GError **error)
{
    const char *equals = strchr(assignment, '=');
    if (equals == NULL) {
        return FAIL(error, "--set takes KEY=VALUE, not '%s'", assignment);
    }
    g_autofree char *key = g_strndup(assignment, (size_t)(equals - assignment));
    if (!mapping_set(arena, &config->base, key, equals + 1, error)) {
        g_prefix_error(error, "--set %s: ", assignment);
        return false;
    }
    return true;
}

static bool check_ranges(const Warren__Config *config, GError **error)
{
    const Warren__Limits *limits = config->limits;
    const struct {
        const char *key;
        int64_t value;
        int64_t least;
        int64_t most;
        const char *unit;
    } ranges[] = {
        {"limits.connections", limits->connections, 1, UINT32_MAX, ""},
        {"limits.unsent_bytes", limits->unsent_bytes, 1024, INT32_MAX, ""},
        {"limits.login_timeout", limits->login_timeout_millis, 100, DURATION_NEVER_MS, "ms"},
        {"limits.link_timeout", limits->link_timeout_millis, 100, DURATION_NEVER_MS, "ms"},
        {"limits.idle_timeout", limits->idle_timeout_millis, 100, DURATION_NEVER_MS, "ms"},
        {"passwords.passes", config->passwords->passes, 1, 100, ""},
        {"passwords.memory_kib", config->passwords->memory_kib, 8, 4194304, ""},
        {"passwords.threads", config->passwords->threads, 1, PASSWORD_THREADS_MAX, ""},
        {"shard.watchdog_after", config->shard->watchdog_after_millis, 1, DURATION_NEVER_MS, "ms"},
        {"shard.inbox_messages", config->shard->inbox_messages, 1, UINT32_MAX, ""},
        {"shard.write_queue_bytes", config->shard->write_queue_bytes, 1, 1 << 30, ""},
        {"ledger.keep_for", config->ledger->keep_for_millis, 1000, DURATION_NEVER_MS, "ms"},
        {"ledger.room_entries_max", config->ledger->room_entries_max, 1, 100000, ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        if (ranges[i].value < ranges[i].least || ranges[i].value > ranges[i].most) {
            bool is_low = ranges[i].value < ranges[i].least;
            return FAIL(error, "%s must be at %s %" PRId64 "%s", ranges[i].key,
                        is_low ? "least" : "most", is_low ? ranges[i].least : ranges[i].most,
                        ranges[i].unit);
        }
    }
    return true;
}

Warren__Config *settings_load(arena_t *arena, const char *file, char *const *assignments,
                              GError **error)
{
    Warren__Config *config = mapping_new_message(arena, &warren__config__descriptor);
    config->limits = mapping_new_message(arena, &warren__limits__descriptor);
    config->passwords = mapping_new_message(arena, &warren__passwords__descriptor);
    config->shard = mapping_new_message(arena, &warren__shard_config__descriptor);
    config->ledger = mapping_new_message(arena, &warren__ledger_config__descriptor);
    config->proxy = mapping_new_message(arena, &warren__proxy__descriptor);
    if (file != NULL && !mapping_merge_file(arena, &config->base, file, error)) {
        return NULL;
    }
    for (; assignments != NULL && *assignments != NULL; assignments++) {
        if (!assign(arena, config, *assignments, error)) {
            return NULL;
        }
    }
    return check_ranges(config, error) ? config : NULL;
}
