#include "shard/desk/scribe.h"

#include "messages/address.h"
#include "messages/admin/spelling.h"
#include "messages/record.h"
#include "messages/text.h"
#include "shard/desk/job.h"

#include <string.h>

#define ELLIPSIS "..."

enum {
    NOTES_MAX = 16384, /* Past it the oldest goes to the process's log instead. */
    RESEND_AFTER_MS = 500,
    PATIENCE_MS = 1500,
    NAME_BYTES_MAX = 64,
    TEXT_BYTES_MAX = 400,
};

typedef struct {
    Warren__AdminLogEntry *entry;
    int64_t resend_at_ms;
    unsigned attempts;
    uint64_t paused_job;       /* The ticket of one that waits for this, or 0. */
    Warren__AdminReply *reply; /* One that waits for this, or NULL. */
    char *client;
    int64_t reply_at_ms; /* At the latest. */
} note_t;

static void note_free(void *data)
{
    note_t *note = data;
    record_free(note->entry);
    record_free(note->reply);
    g_free(note->client);
    g_free(note);
}

void scribe_clear(scribe_t *scribe)
{
    g_queue_clear_full(&scribe->notes, note_free);
}

static char *fit(const char *text, size_t bytes_max, arena_t *arena)
{
    g_autofree char *clean = text_clean_line(text);
    if (strlen(clean) <= bytes_max) {
        return arena_strdup(arena, clean);
    }
    const char *end = g_utf8_find_prev_char(clean, clean + bytes_max - strlen(ELLIPSIS) + 1);
    return arena_printf(arena, "%.*s" ELLIPSIS, (int)(end - clean), clean);
}

static Warren__AdminLogEntry entry_of(const job_t *job)
{
    arena_t *scratch = job->desk->scratch;
    g_autofree char *command = spelling_of_request(job->request);
    Warren__AdminLogEntry entry = WARREN__ADMIN_LOG_ENTRY__INIT;
    entry.key = job->clearance.log_key;
    RECORD_SET(&entry, given_at_ms, job->clearance.given_at_ms);
    entry.who = fit(clearance_who(job), NAME_BYTES_MAX, scratch);
    entry.tool = fit(clearance_tool(job), NAME_BYTES_MAX, scratch);
    entry.command = fit(command, TEXT_BYTES_MAX, scratch);
    return entry;
}

/* A reachable one on another shard than the world actor's; or NULL. */
static const char *find_bucket(desk_t *desk, uint64_t first)
{
    uint32_t home = SHARDS_MAX;
    directory_shard_of(desk->directory, ADDRESS_WORLD, &home);
    for (uint64_t i = 0; i < ACCOUNT_BUCKETS; i++) {
        g_autofree char *bucket = address_of_bucket((uint32_t)((first + i) % ACCOUNT_BUCKETS));
        uint32_t shard = 0;
        if (directory_shard_of(desk->directory, bucket, &shard) && shard != home &&
            directory_route(desk->directory, bucket) != NULL) {
            return arena_strdup(desk->scratch, bucket);
        }
    }
    return NULL;
}

static void send_to(desk_t *desk, const char *address, Warren__AdminLogEntry *entry)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = (char *)address;
    envelope.from = desk->address;
    envelope.body_case = WARREN__ENVELOPE__BODY_LOG_ENTRY;
    envelope.log_entry = entry;
    desk_post(desk, &envelope);
}

static void send_note(desk_t *desk, note_t *note)
{
    send_to(desk, ADDRESS_WORLD, note->entry);
    if (note->attempts > 0 || directory_route(desk->directory, ADDRESS_WORLD) == NULL) {
        const char *bucket = find_bucket(desk, note->attempts);
        if (bucket != NULL) {
            send_to(desk, bucket, note->entry);
        }
    }
    note->attempts++;
    note->resend_at_ms = desk->now_ms + RESEND_AFTER_MS;
}

static void release_reply(desk_t *desk, note_t *note)
{
    if (note->reply != NULL) {
        desk_reply(desk, note->client, note->reply);
        g_clear_pointer(&note->reply, record_free);
    }
}

static note_t *add_note(desk_t *desk, const Warren__AdminLogEntry *entry)
{
    GQueue *notes = &desk->scribe.notes;
    if (notes->length >= NOTES_MAX) {
        note_t *oldest = g_queue_pop_head(notes);
        g_warning("the admin log cannot be written, and lacks this of %s: %s", oldest->entry->who,
                  oldest->entry->command);
        release_reply(desk, oldest);
        note_free(oldest);
    }
    note_t *note = g_new0(note_t, 1);
    note->entry = record_copy(&entry->base);
    g_queue_push_tail(notes, note);
    send_note(desk, note);
    return note;
}

void scribe_note_start(job_t *job, void (*proceed)(job_t *job))
{
    job_keep_alive(job);
    job_pause(job, PATIENCE_MS, proceed, "The desk was held up, so nothing was done.");
    const Warren__AdminLogEntry entry = entry_of(job);
    add_note(job->desk, &entry)->paused_job = job->ticket;
}

void scribe_note_end(job_t *job, const Warren__AdminReply *reply)
{
    desk_t *desk = job->desk;
    Warren__AdminLogEntry entry = entry_of(job);
    RECORD_SET(&entry, outcome, reply->code);
    if (reply->message != NULL) {
        entry.message = fit(reply->message, TEXT_BYTES_MAX, desk->scratch);
    }
    note_t *note = add_note(desk, &entry);
    note->reply = record_copy(&reply->base);
    note->client = g_strdup(job->client);
    note->reply_at_ms = desk->now_ms + PATIENCE_MS;
}

bool scribe_holds_reply(const scribe_t *scribe, const char *client, uint64_t id)
{
    for (const GList *link = scribe->notes.head; link != NULL; link = link->next) {
        const note_t *note = link->data;
        if (note->reply != NULL && note->reply->id == id && strcmp(note->client, client) == 0) {
            return true;
        }
    }
    return false;
}

void scribe_on_logged(desk_t *desk, const Warren__AdminLogEntry *entry)
{
    for (GList *link = desk->scribe.notes.head; link != NULL; link = link->next) {
        note_t *note = link->data;
        if (note->entry->key == entry->key && note->entry->has_outcome == entry->has_outcome) {
            g_queue_delete_link(&desk->scribe.notes, link);
            desk_cut_pause_short(desk, note->paused_job);
            release_reply(desk, note);
            note_free(note);
            return;
        }
    }
}

int64_t scribe_turn(desk_t *desk)
{
    int64_t deadline_ms = STATION_NO_DEADLINE;
    for (GList *link = desk->scribe.notes.head; link != NULL; link = link->next) {
        note_t *note = link->data;
        if (desk->now_ms >= note->reply_at_ms) {
            release_reply(desk, note);
        }
        if (desk->now_ms >= note->resend_at_ms) {
            send_note(desk, note);
        }
        deadline_ms = MIN(deadline_ms, note->resend_at_ms);
        deadline_ms = note->reply != NULL ? MIN(deadline_ms, note->reply_at_ms) : deadline_ms;
    }
    return deadline_ms;
}
