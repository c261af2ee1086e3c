#include "cli/serve/auto_reload.h"

#include "cli/admin_client.h"
#include "content/gallery.h"
#include "content/sources.h"
#include "messages/admin/reloads.h"
#include "messages/clock.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LOOK_EVERY_MS = 200,
    REST_PER_LOOK = 20, /* So that looking at a huge world takes little of a core. */
};

static void note_file(GChecksum *sum, const char *path, const struct stat *status)
{
    const int64_t facts[] = {(int64_t)status->st_ino, status->st_size,
                             status->st_mtim.tv_sec,  status->st_mtim.tv_nsec,
                             status->st_ctim.tv_sec,  status->st_ctim.tv_nsec};
    g_checksum_update(sum, (const guchar *)path, (gssize)strlen(path) + 1);
    g_checksum_update(sum, (const guchar *)facts, sizeof(facts));
}

/* A reload may have failed for want of it. */
static bool may_be_attachment(const char *name)
{
    static const char *const extensions[] = {".lua",  ".png", ".jpg", ".jpeg",
                                             ".webp", ".gif", NULL};
    const char *dot = strrchr(name, '.');
    g_autofree char *extension = g_ascii_strdown(dot != NULL ? dot : "", -1);
    return g_strv_contains(extensions, extension);
}

/* A world that is one file has its scripts beside it, and the folders there are not its own. */
static void note_folder(GChecksum *sum, const char *path, bool is_the_world)
{
    FTS *tree = sources_open_tree(path);
    if (tree == NULL) {
        return;
    }
    for (FTSENT *entry; (entry = fts_read(tree)) != NULL;) {
        bool is_below = entry->fts_level > 0 && entry->fts_info == FTS_D;
        bool is_wanted = may_be_attachment(entry->fts_name) ||
                         (is_the_world && sources_is_world_file(entry->fts_name));
        if (sources_is_skipped(entry->fts_name, entry->fts_level) || (is_below && !is_the_world)) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_F && is_wanted) {
            note_file(sum, entry->fts_path, entry->fts_statp);
        }
    }
    fts_close(tree);
}

static void note_path(GChecksum *sum, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        note_file(sum, path, &status);
    }
}

/* No file of a data folder has a name that counts here. */
static char *fingerprint_files(edition_t *edition)
{
    const char *path = edition_path(edition);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        note_folder(sum, path, true);
    } else {
        g_autofree char *folder = g_path_get_dirname(path);
        note_path(sum, path);
        note_folder(sum, folder, false);
    }
    g_autoptr(world_t) world = edition_take(edition);
    size_t count = 0;
    const script_file_t *const *scripts = world_scripts(world, &count);
    for (size_t i = 0; i < count; i++) {
        note_path(sum, scripts[i]->path);
    }
    g_autoptr(GList) images = gallery_files(world_gallery(world));
    for (const GList *image = images; image != NULL; image = image->next) {
        note_path(sum, image->data);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static const Warren__AdminReply *order_reload(const char *data, arena_t *arena, GError **error)
{
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_RELOAD;
    request.reload = &nothing;
    request.has_wants_progress = true;
    request.wants_progress = true;
    g_autoptr(admin_client_t) client = admin_client_connect(data, error);
    if (client == NULL || !admin_client_send(client, &request, error)) {
        return NULL;
    }
    const Warren__AdminReply *reply = NULL;
    do {
        reply = admin_client_receive(client, arena, error);
    } while (reply != NULL && reply->more);
    return reply;
}

/* Returns whether it worked. A reload that changes nothing is news only after a failure. */
static bool reload(const char *data, bool has_failed)
{
    g_autoptr(arena_t) arena = arena_new();
    g_autoptr(GError) error = NULL;
    const Warren__AdminReply *reply = order_reload(data, arena, &error);
    bool has_outcome = reply != NULL && reply->body_case == WARREN__ADMIN_REPLY__BODY_RELOAD;
    if (has_outcome) {
        g_autofree char *problems = reloads_describe_problems(reply->reload);
        fputs(problems, stderr);
    }
    if (reply == NULL || !admin_reply_is_ok(reply, &error)) {
        g_warning("not reloaded: %s", error->message);
        return false;
    }
    if (has_outcome && (reply->reload->changed || has_failed)) {
        g_autofree char *changes = reloads_describe_changes(reply->reload);
        g_auto(GStrv) lines = g_strsplit(g_strchomp(changes), "\n", -1);
        g_autofree char *line = g_strjoinv("; ", lines);
        g_message("reloaded. %s", line);
    }
    return true;
}

/* It reloads once two looks in a row agree, so a save of several files is one reload. The first is
 * at the start, for a save that came while the server was starting. */
void auto_reload_run(const server_t *server)
{
    g_autofree char *loaded = NULL;
    g_autofree char *seen = NULL;
    bool has_failed = false;
    struct pollfd signals = {.fd = server->stop_signals, .events = POLLIN};
    int64_t rest_ms = 0;
    while (poll(&signals, 1, (int)rest_ms) <= 0) {
        int64_t began_at_ms = clock_now_ms();
        g_autofree char *earlier = seen;
        seen = fingerprint_files(server->edition);
        int64_t took_ms = clock_now_ms() - began_at_ms;
        rest_ms = MAX(LOOK_EVERY_MS, took_ms * REST_PER_LOOK);
        if (g_strcmp0(seen, earlier) == 0 && g_strcmp0(seen, loaded) != 0) {
            g_free(loaded);
            loaded = g_strdup(seen);
            has_failed = !reload(server->options->data, has_failed);
        }
    }
    server_await_stop(server, -1);
}
