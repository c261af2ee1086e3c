/* An item's entries lie in many rooms, and their numbers put them in order.
 *
 * The stores answer at different moments. So a room that is moving can show its entries twice,
 * which the numbers undo, or not at all. If anything is missing, the desk asks again until two
 * rounds in a row saw no move: what it still lacks then is in no file. */
#include "shard/desk/history.h"

#include "messages/codec.h"
#include "storage/write_queue.h"

#include <inttypes.h>
#include <string.h>

enum {
    ROUNDS_MAX = 40,
    ROUNDS_FOR_TRAVELLER = 8, /* An item that no room has may be in the mail. */
    AGAIN_AFTER_MS = 25,
    GAPS_NAMED_MAX = 5,
};

typedef struct {
    arena_t *arena;
    GTree *entries; /* By number. */
    char *template;
    bool is_last_known; /* Once it is, later entries are left for the next request. */
    bool exists;
    uint64_t last;
    uint64_t moves;
    unsigned rounds;
} inquiry_t;

static int compare_numbers(const void *left, const void *right)
{
    uint64_t left_number = *(const uint64_t *)left;
    uint64_t right_number = *(const uint64_t *)right;
    return (left_number > right_number) - (left_number < right_number);
}

static void inquiry_free(void *data)
{
    inquiry_t *inquiry = data;
    g_tree_unref(inquiry->entries);
    arena_free(inquiry->arena);
    g_free(inquiry);
}

static void ask_stores(job_t *job)
{
    job_gather(job, MAILBOXES_STORES, NULL);
}

void history_start(job_t *job)
{
    if (strchr(job->request->history, '#') == NULL) {
        job_fail(
            job, WARREN__CODE__BAD_REQUEST,
            "%s is not an item's id, such as quay#7. `state entity PLAYER` and `state room ID` "
            "list those.",
            job->request->history);
        return;
    }
    inquiry_t *inquiry = g_new0(inquiry_t, 1);
    inquiry->arena = arena_new();
    inquiry->entries = g_tree_new(compare_numbers);
    job->work = inquiry;
    job->free_work = inquiry_free;
    ask_stores(job);
}

static void learn_template(inquiry_t *inquiry, const char *template)
{
    if (inquiry->template == NULL && template != NULL) {
        inquiry->template = arena_strdup(inquiry->arena, template);
    }
}

static void learn_last(inquiry_t *inquiry, uint64_t last, bool exists)
{
    if (!inquiry->is_last_known) {
        inquiry->is_last_known = true;
        inquiry->last = last;
        inquiry->exists = exists;
    }
}

static void take_entry(inquiry_t *inquiry, Warren__LedgerEntry *entry)
{
    learn_template(inquiry, entry->template_);
    if (entry->ended) {
        learn_last(inquiry, entry->number, false);
    }
    if (!inquiry->is_last_known) {
        inquiry->last = MAX(inquiry->last, entry->number);
    }
    if (g_tree_lookup(inquiry->entries, &entry->number) == NULL) {
        entry->item = NULL;
        entry->template_ = NULL;
        Warren__LedgerEntry *kept = codec_copy(inquiry->arena, &entry->base);
        g_tree_insert(inquiry->entries, &kept->number, kept);
    }
}

/* False if a store could not look. */
static bool take_round(inquiry_t *inquiry, const Warren__LedgerExtracts *round)
{
    inquiry->rounds++;
    inquiry->moves = 0;
    for (size_t i = 0; i < round->n_extracts; i++) {
        const Warren__LedgerExtract *extract = round->extracts[i];
        if (extract->failed) {
            return false;
        }
        inquiry->moves += extract->moves;
        learn_template(inquiry, extract->template_);
        if (extract->has_count) {
            learn_last(inquiry, extract->count, true);
        }
        for (size_t j = 0; j < extract->n_entries; j++) {
            take_entry(inquiry, extract->entries[j]);
        }
    }
    return true;
}

/* The numbers between 1 and this do not fit in an answer. */
static uint64_t first_of_newest(const inquiry_t *inquiry)
{
    return inquiry->last > HISTORY_NEWEST_MAX ? inquiry->last - HISTORY_NEWEST_MAX + 1 : 2;
}

typedef struct {
    Warren__History history;
    GString *gaps; /* The missing numbers, such as "1 to 4, 9". */
    unsigned gap_count;
} draft_t;

static void name_gap(draft_t *draft, uint64_t first, uint64_t last)
{
    if (++draft->gap_count > GAPS_NAMED_MAX) {
        g_string_append(draft->gaps, draft->gap_count == GAPS_NAMED_MAX + 1 ? " and more" : "");
        return;
    }
    g_string_append_printf(draft->gaps, "%s%" PRIu64, draft->gap_count > 1 ? ", " : "", first);
    if (last > first) {
        g_string_append_printf(draft->gaps, " to %" PRIu64, last);
    }
}

/* Lists `count` numbers, starting at `first`. */
static void list_entries(const inquiry_t *inquiry, draft_t *draft, uint64_t first, uint64_t count)
{
    uint64_t missing = 0;
    for (uint64_t i = 0; i <= count; i++) {
        uint64_t number = first + i;
        Warren__LedgerEntry *entry = i < count ? g_tree_lookup(inquiry->entries, &number) : NULL;
        if (i < count && entry == NULL) {
            missing++;
            continue;
        }
        if (missing > 0) {
            name_gap(draft, number - missing, number - 1);
        }
        missing = 0;
        if (entry != NULL) {
            draft->history.entries[draft->history.n_entries++] = entry;
        }
    }
}

static draft_t draft_history(const job_t *job, GString *gaps)
{
    const inquiry_t *inquiry = job->work;
    draft_t draft = {.history = WARREN__HISTORY__INIT, .gaps = gaps};
    Warren__History *history = &draft.history;
    history->item = job->request->history;
    history->template_ = inquiry->template;
    history->has_exists = inquiry->is_last_known;
    history->exists = inquiry->exists;
    history->entries =
        arena_alloc_raw(job->desk->scratch, (HISTORY_NEWEST_MAX + 1) * sizeof(*history->entries));
    if (first_of_newest(inquiry) > 2) {
        list_entries(inquiry, &draft, 1, 1);
        list_entries(inquiry, &draft, first_of_newest(inquiry), HISTORY_NEWEST_MAX);
    } else {
        list_entries(inquiry, &draft, 1, inquiry->last);
    }
    history->complete = inquiry->is_last_known && history->n_entries == inquiry->last;
    return draft;
}

static bool lacks_anything(const draft_t *draft)
{
    return draft->gap_count > 0 || !draft->history.has_exists;
}

/* `obstacle` says why some entries may have been out of reach, or is NULL. */
static char *write_note(const job_t *job, const draft_t *draft, const char *obstacle)
{
    const inquiry_t *inquiry = job->work;
    g_autoptr(GString) note = g_string_new(NULL);
    if (draft->gap_count > 0) {
        g_string_append_printf(note, "Missing entries: %s. ", draft->gaps->str);
    }
    if (draft->gap_count > 0 && obstacle == NULL) {
        g_string_append(note, "Retention has removed them, or the ledger was off. ");
    }
    if (first_of_newest(inquiry) > 2) {
        g_string_append_printf(note, "Of %" PRIu64 " entries, only the first and the last %d fit. ",
                               inquiry->last, HISTORY_NEWEST_MAX);
    }
    if (!inquiry->is_last_known && obstacle == NULL) {
        g_string_append(note, "No room has it: it is between rooms, or its end is not on record. ");
    }
    g_string_append(note, obstacle != NULL ? obstacle : "");
    return note->len > 0 ? arena_strdup(job->desk->scratch, g_strchomp(note->str)) : NULL;
}

static void finish(job_t *job, draft_t *draft, const char *obstacle)
{
    if (draft->history.n_entries == 0 && !draft->history.has_exists && obstacle == NULL) {
        job_fail(job, WARREN__CODE__NOT_FOUND,
                 "No room has %s, and the ledger has no entry for it. It never existed, retention "
                 "has removed its entries, or the ledger was off.",
                 job->request->history);
        return;
    }
    draft->history.note = write_note(job, draft, obstacle);
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_HISTORY;
    reply.history = &draft->history;
    if (obstacle != NULL && lacks_anything(draft)) {
        reply.code = WARREN__CODE__UNAVAILABLE;
        reply.message = (char *)obstacle;
    }
    job_finish(job, &reply);
}

/* Who did not answer this round, or NULL. */
static const char *describe_outage(const job_t *job, const Warren__AdminReply *reply)
{
    uint32_t shard = 0;
    if (reply->code != WARREN__CODE__OK) {
        return reply->message;
    }
    return directory_find_down_shard(job->desk->directory, &shard)
               ? arena_printf(job->desk->scratch, "Shard %u is down.", shard)
               : NULL;
}

void history_on_reply(job_t *job, Warren__AdminReply *reply)
{
    inquiry_t *inquiry = job->work;
    const inquiry_t before = *inquiry;
    if (!take_round(inquiry, reply->extracts)) {
        job_fail(job, WARREN__CODE__UNAVAILABLE, "A shard cannot read its file; see its log.");
        return;
    }
    g_autoptr(GString) gaps = g_string_new(NULL);
    draft_t draft = draft_history(job, gaps);
    bool is_settled = (before.is_last_known || inquiry->rounds >= ROUNDS_FOR_TRAVELLER) &&
                      before.moves == inquiry->moves;
    const char *outage = describe_outage(job, reply);
    if (!lacks_anything(&draft) || is_settled || reply->code != WARREN__CODE__OK) {
        finish(job, &draft, outage);
    } else if (inquiry->rounds >= ROUNDS_MAX) {
        finish(job, &draft, outage != NULL ? outage : "Rooms are moving. Try again.");
    } else {
        job_pause(job, AGAIN_AFTER_MS, ask_stores, "The shards are slow to answer. Try again.");
    }
}
