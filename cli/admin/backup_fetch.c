#include "cli/admin/backup_fetch.h"

#include "messages/errors.h"
#include "storage/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    PRIVATE_MODE = 0600,
    ASK_AGAIN_US = 10000, /* While no copy is ready. */
};

typedef struct {
    const Warren__BackupPart *cut;
    char *path;
    int descriptor;
    uint64_t received;
    bool is_whole;
} download_t;

static const Warren__BackupReply *ask(const backup_source_t *source, Warren__BackupRequest *step,
                                      arena_t *arena, GError **error)
{
    step->backup = source->backup;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_BACKUP;
    request.backup = step;
    const Warren__AdminReply *reply = source->call(source->context, &request, arena, error);
    if (reply == NULL) {
        return NULL;
    }
    if (reply->body_case != WARREN__ADMIN_REPLY__BODY_BACKUP || reply->backup->n_parts == 0 ||
        (step->step == WARREN__BACKUP_REQUEST__STEP__CUT && reply->backup->roster == NULL)) {
        error_set(error, "the server's reply is not part of a backup");
        return NULL;
    }
    return reply->backup;
}

static bool fail_to_write(const download_t *download, GError **error)
{
    return FAIL(error, "cannot write %s: %s", download->path, g_strerror(errno));
}

static bool append(download_t *download, const ProtobufCBinaryData *chunk, GError **error)
{
    for (size_t done = 0; done < chunk->len;) {
        ssize_t written = write(download->descriptor, chunk->data + done, chunk->len - done);
        if (written < 0) {
            return fail_to_write(download, error);
        }
        done += (size_t)written;
    }
    download->received += chunk->len;
    return true;
}

static bool pull_chunk(const backup_source_t *source, download_t *download, GError **error)
{
    Warren__BackupRequest step = WARREN__BACKUP_REQUEST__INIT;
    step.step = WARREN__BACKUP_REQUEST__STEP__READ;
    step.has_shard = true;
    step.shard = download->cut->shard;
    step.has_snapshot = true;
    step.snapshot = download->cut->snapshot;
    step.has_offset = true;
    step.offset = download->received;
    g_autoptr(arena_t) arena = arena_new();
    const Warren__BackupReply *reply = ask(source, &step, arena, error);
    if (reply == NULL || !reply->parts[0]->has_size) {
        return reply != NULL;
    }
    const Warren__BackupPart *part = reply->parts[0];
    if (part->chunk.len == 0) {
        return FAIL(error, "the copy of shard %u ends too soon", step.shard);
    }
    download->is_whole = download->received + part->chunk.len >= part->size;
    return append(download, &part->chunk, error);
}

/* The shards take turns, so that none goes unasked for long enough to drop its copy. */
static bool pull_all(const backup_source_t *source, download_t *downloads, size_t count,
                     GError **error)
{
    for (bool is_done = false; !is_done;) {
        is_done = true;
        bool has_advanced = false;
        for (download_t *download = downloads; download < downloads + count; download++) {
            uint64_t before = download->received;
            if (!download->is_whole && !pull_chunk(source, download, error)) {
                return false;
            }
            is_done &= download->is_whole;
            has_advanced |= download->received > before;
        }
        if (!has_advanced) {
            g_usleep(ASK_AGAIN_US);
        }
    }
    return true;
}

static bool finish_all(const download_t *downloads, size_t count, const Warren__Roster *roster,
                       GError **error)
{
    g_autofree char *cluster = g_uuid_string_random();
    for (const download_t *download = downloads; download < downloads + count; download++) {
        if (fsync(download->descriptor) != 0) {
            return fail_to_write(download, error);
        }
        if (!snapshot_stamp(download->path, cluster, roster, error)) {
            g_prefix_error(error, "%s: ", download->path);
            return false;
        }
    }
    return true;
}

bool backup_fetch(const backup_source_t *source, const char *folder, GError **error)
{
    g_autoptr(arena_t) arena = arena_new();
    Warren__BackupRequest step = WARREN__BACKUP_REQUEST__INIT;
    step.step = WARREN__BACKUP_REQUEST__STEP__CUT;
    const Warren__BackupReply *cut = ask(source, &step, arena, error);
    if (cut == NULL) {
        return false;
    }
    download_t *downloads = arena_alloc(arena, cut->n_parts * sizeof(*downloads));
    size_t count = 0;
    bool ok = true;
    for (; ok && count < cut->n_parts; count++) {
        download_t *download = &downloads[count];
        download->cut = cut->parts[count];
        download->path = store_path(folder, download->cut->shard);
        download->descriptor =
            open(download->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, PRIVATE_MODE);
        ok = download->descriptor >= 0 || fail_to_write(download, error);
    }
    ok = ok && pull_all(source, downloads, count, error) &&
         finish_all(downloads, count, cut->roster, error);
    for (size_t i = 0; i < count; i++) {
        if (downloads[i].descriptor >= 0) {
            close(downloads[i].descriptor);
        }
        g_free(downloads[i].path);
    }
    return ok;
}

void backup_end(const backup_source_t *source)
{
    g_autoptr(arena_t) arena = arena_new();
    Warren__BackupRequest step = WARREN__BACKUP_REQUEST__INIT;
    step.step = WARREN__BACKUP_REQUEST__STEP__DROP;
    ask(source, &step, arena, NULL);
}
