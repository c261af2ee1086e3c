#include "bench/workload.h"

#include "cli/sandbox.h"
#include "messages/errors.h"

#include <stdio.h>
#include <string.h>

static const char *const peer_names[] = {"floor",    "gathered", "colyseus", "patches", "lean",
                                         "scripted", "erlang",   "none",     NULL};

bool bench_check_peers(const bench_t *bench, GError **error)
{
    for (char **name = bench->peers; name != NULL && *name != NULL; name++) {
        if (!g_strv_contains(peer_names, *name)) {
            g_autofree char *list = g_strjoinv(", ", (char **)peer_names);
            return FAIL(error, "there is no peer '%s', only %s", *name, list);
        }
    }
    return true;
}

bool bench_wants_peer(const bench_t *bench, const char *name)
{
    if (strcmp(name, peer_warren.name) == 0) {
        return true;
    }
    g_assert(g_strv_contains(peer_names, name));
    return bench->peers == NULL || g_strv_contains((const char *const *)bench->peers, name);
}

bool bench_open_venue(const bench_t *bench, uint32_t players, uint32_t per_room, venue_t *venue,
                      GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("warren-bench-XXXXXX", error);
    if (folder == NULL) {
        return false;
    }
    arena_t *arena = arena_new();
    *venue = (venue_t){.programs = bench->programs,
                       .folder = arena_strdup(arena, folder),
                       .log_path = arena_printf(arena, "%s/log", folder),
                       .core = bench->server_core,
                       .players = players,
                       .per_room = per_room,
                       .arena = arena};
    return true;
}

static void show_log(const char *path)
{
    g_autofree char *log = NULL;
    if (g_file_get_contents(path, &log, NULL, NULL)) {
        fputs(log, stderr);
    }
}

void bench_close_venue(venue_t *venue, bool has_failed)
{
    process_free(venue->process);
    if (has_failed) {
        show_log(venue->log_path);
    }
    sandbox_remove_folder(venue->folder);
    arena_free(venue->arena);
}
