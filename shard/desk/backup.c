/* A cut is made in two rounds. Every active store takes a snapshot and stops committing; then each
 * is released, and says whether it held throughout. If all did, the snapshots are what the files
 * held at the moment between the rounds, so they are a state that a power cut could have left. */
#include "shard/desk/backup.h"

#include "messages/address.h"

typedef struct {
    bool is_releasing;
    uint64_t roster_version;
} cut_t;

static void begin_round(job_t *job)
{
    job_gather(job, 0, NULL);
}

/* False if the shard is down, which has ended the job. */
static bool require_shard(job_t *job, uint32_t shard)
{
    bool is_up = directory_shard_life(job->desk->directory, shard) != 0;
    if (!is_up) {
        job_fail(job, WARREN__CODE__UNAVAILABLE,
                 "Shard %u is down, and a backup needs every shard that has not been drained.",
                 shard);
    }
    return is_up;
}

static void ask_store(job_t *job, uint32_t shard, Warren__BackupRequest *step)
{
    Warren__AdminRequest request = *job->request;
    request.backup = step;
    g_autofree char *store = address_of_store(shard);
    job_ask_also(job, store, &request);
}

static void hold_all(job_t *job)
{
    const directory_t *directory = job->desk->directory;
    *(cut_t *)job->work = (cut_t){.roster_version = directory_roster_version(directory)};
    uint32_t down = 0;
    if (directory_find_down_shard(directory, &down) && !require_shard(job, down)) {
        return;
    }
    begin_round(job);
    Warren__BackupRequest hold = *job->request->backup;
    hold.step = WARREN__BACKUP_REQUEST__STEP__HOLD;
    hold.has_attempt = true;
    hold.attempt = job->ticket;
    const Warren__Roster *roster = directory_roster(directory, job->desk->scratch);
    for (size_t i = 0; i < roster->n_members; i++) {
        if (!roster->members[i]->drained) {
            ask_store(job, roster->members[i]->shard, &hold);
        }
    }
    if (job->awaited->len == 0) {
        job_fail(job, WARREN__CODE__UNAVAILABLE, "No shard has joined the world yet.");
    }
}

static void release_all(job_t *job, const Warren__BackupReply *held)
{
    ((cut_t *)job->work)->is_releasing = true;
    begin_round(job);
    Warren__BackupRequest release = *job->request->backup;
    release.step = WARREN__BACKUP_REQUEST__STEP__RELEASE;
    release.has_snapshot = true;
    for (size_t i = 0; i < held->n_parts; i++) {
        release.snapshot = held->parts[i]->snapshot;
        ask_store(job, held->parts[i]->shard, &release);
    }
}

static void continue_cut(job_t *job, Warren__AdminReply *reply)
{
    const cut_t *cut = job->work;
    directory_t *directory = job->desk->directory;
    bool has_lapsed = false;
    for (size_t i = 0; i < reply->backup->n_parts; i++) {
        const Warren__BackupPart *part = reply->backup->parts[i];
        has_lapsed |= part->lapsed;
        /* A file can know of a shard that this process has not yet heard of. */
        if (part->roster != NULL) {
            directory_merge_roster(directory, part->roster);
        }
    }
    /* Read before its version is, so that it cannot be newer than the one that is checked. */
    reply->backup->roster = directory_roster(directory, job->desk->scratch);
    bool is_spoiled = has_lapsed || directory_roster_version(directory) != cut->roster_version;
    if (is_spoiled && job->desk->now_ms >= job->give_up_at_ms) {
        job_fail(job, WARREN__CODE__UNAVAILABLE, "The shards could not all pause at one moment.");
    } else if (is_spoiled) {
        hold_all(job);
    } else if (!cut->is_releasing) {
        release_all(job, reply->backup);
    } else {
        job_finish(job, reply);
    }
}

void backup_start(job_t *job)
{
    Warren__BackupRequest *step = job->request->backup;
    if (step->step == WARREN__BACKUP_REQUEST__STEP__CUT) {
        job->work = g_new(cut_t, 1);
        job->free_work = g_free;
        hold_all(job);
    } else if (step->step == WARREN__BACKUP_REQUEST__STEP__DROP) {
        job_gather(job, MAILBOXES_STORES, NULL);
    } else if (step->step != WARREN__BACKUP_REQUEST__STEP__READ) {
        job_fail(job, WARREN__CODE__BAD_REQUEST, "The steps of a backup are CUT, READ and DROP.");
    } else if (require_shard(job, step->shard)) {
        begin_round(job);
        ask_store(job, step->shard, step);
    }
}

void backup_on_reply(job_t *job, Warren__AdminReply *reply)
{
    for (size_t i = 0; i < reply->backup->n_parts; i++) {
        const Warren__BackupPart *part = reply->backup->parts[i];
        if (part->refusal != NULL) {
            job_fail(job, WARREN__CODE__UNAVAILABLE, "Shard %u %s.", part->shard, part->refusal);
            return;
        }
    }
    if (reply->code == WARREN__CODE__OK && job->work != NULL) {
        continue_cut(job, reply);
    } else {
        job_finish(job, reply);
    }
}
