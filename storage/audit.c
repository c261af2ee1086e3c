/* An audit goes in stages, each reading one actor at a time. If a stage finds something that it
 * cannot read, the later ones are left out, as they would report it as losses. */
#include "storage/audit.h"

#include "messages/address.h"
#include "messages/codec.h"
#include "storage/audit_books.h"
#include "storage/audit_channels.h"
#include "storage/audit_copies.h"
#include "storage/audit_estates.h"
#include "storage/audit_ledger.h"
#include "storage/audit_moderation.h"
#include "storage/audit_owners.h"
#include "storage/audit_slots.h"

#include <inttypes.h>
#include <string.h>

/* Each actor that has a row anywhere, and whether it is in `actors`. */
static const char ALL_ACTORS[] =
    "SELECT owner, owner IN (SELECT address FROM actors) FROM ("
    " SELECT address AS owner FROM actors UNION SELECT actor FROM entities"
    " UNION SELECT actor FROM accounts UNION SELECT actor FROM channels"
    " UNION SELECT actor FROM mail UNION SELECT actor FROM ledger"
    " UNION SELECT actor FROM listings UNION SELECT actor FROM sanctions"
    " UNION SELECT actor FROM admin_log)";
static const char MOVED_ACTORS[] = "SELECT address FROM actors WHERE generation != 0";
static const char SENDERS[] = "SELECT DISTINCT actor FROM mail";

typedef struct {
    audit_report_t *report;
    audit_books_t *books;
    audit_channels_t *channels;
    audit_copies_t *copies;
    audit_estates_t *estates;
    audit_ledger_t *ledger;
    audit_moderation_t *moderation;
    audit_owners_t *owners;
    audit_slots_t *slots;
    arena_t *scratch;
    const audit_shard_t *shard; /* The one being read. */
    bool is_damaged;
} audit_t;

static void report_damage(audit_t *audit, const char *cause)
{
    audit->is_damaged = true;
    audit_report_problem(audit->report, "%s is damaged: %s", audit->shard->path, cause);
}

static bool check_integrity(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    if (strcmp(database_text(row, 0), "ok") != 0) {
        g_autofree char *verdict = g_strdup(database_text(row, 0));
        report_damage(context, g_strdelimit(verdict, "\n", ' '));
    }
    return true;
}

/* Returns the index of each entity's holder, or `count` for none. */
static size_t *resolve_holders(audit_t *audit, const char *place, Warren__Entity **entities,
                               size_t count)
{
    g_autoptr(GHashTable) slots = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        g_hash_table_insert(slots, entities[i]->id, &entities[i]);
    }
    size_t *holders = arena_alloc(audit->scratch, count * sizeof(*holders));
    for (size_t i = 0; i < count; i++) {
        const char *holder = entities[i]->holder;
        Warren__Entity **slot = holder != NULL ? g_hash_table_lookup(slots, holder) : NULL;
        holders[i] = slot != NULL ? (size_t)(slot - entities) : count;
        if (holder != NULL && slot == NULL) {
            audit_report_problem(audit->report, "%s in %s is held by %s, which is not there",
                                 entities[i]->id, place, holder);
        }
    }
    return holders;
}

static void check_holders(audit_t *audit, const char *place, Warren__Entity **entities,
                          size_t count)
{
    const size_t *holders = resolve_holders(audit, place, entities, count);
    /* Walks outward from each entity in turn. A walk that meets its own mark is in a cycle. */
    size_t *marks = arena_alloc(audit->scratch, count * sizeof(*marks));
    for (size_t walk = 1; walk <= count; walk++) {
        size_t at = walk - 1;
        while (at < count && marks[at] == 0) {
            marks[at] = walk;
            at = holders[at];
        }
        if (at < count && marks[at] == walk) {
            audit_report_problem(audit->report, "%s in %s is inside itself", entities[at]->id,
                                 place);
        }
    }
}

static void count_place(audit_t *audit, const char *place, Warren__Entity **entities, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const audit_entry_t entry = audit_entry_of(entities[i]);
        audit_books_add_entity(audit->books, &entry);
        audit_ledger_add_entity(audit->ledger, entities[i]);
        audit_slots_add_entity(audit->slots, entities[i]);
    }
    check_holders(audit, place, entities, count);
}

static void count_tallies(audit_t *audit, Warren__Tally *const *tallies, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        audit_books_add_tally(audit->books, tallies[i]);
    }
}

static void count_world(audit_t *audit, const Warren__Rows *rows)
{
    const Warren__WorldState *state = codec_unpack(audit->scratch, &warren__world_state__descriptor,
                                                   rows->state.data, rows->state.len);
    count_tallies(audit, state->tallies, state->n_tallies);
}

/* A login goes by the berth, so one that is missing or left over wakes a player somewhere else. */
static void check_berths(audit_t *audit, const char *actor, const Warren__Rows *rows)
{
    bool is_dormitory = address_is_dormitory(actor);
    for (size_t i = 0; i < rows->n_entities; i++) {
        const Warren__Entity *entity = rows->entities[i];
        bool has_berth = entity->state->player != NULL && entity->state->player->berth != NULL;
        if (entity->kind == WARREN__KIND__PLAYER && has_berth != is_dormitory) {
            audit_report_problem(audit->report, "%s is in %s, and has %s to go back to", entity->id,
                                 actor, has_berth ? "another room" : "no room");
        }
    }
}

static void count_room(audit_t *audit, const char *actor, const Warren__Rows *rows)
{
    audit->report->rooms += address_is_counted_room(actor);
    check_berths(audit, actor, rows);
    if (!rows->has_state) {
        return;
    }
    const Warren__RoomState *state = codec_unpack(audit->scratch, &warren__room_state__descriptor,
                                                  rows->state.data, rows->state.len);
    count_tallies(audit, state->tallies, state->n_tallies);
    if (state->estate != NULL) {
        audit_estates_add_room(audit->estates, address_room_id(actor));
    }
    for (size_t i = 0; i < state->n_spawns; i++) {
        audit_slots_add_group(audit->slots, actor, state->spawns[i]);
    }
}

/* The rows of the actor in the first column. They last until the next call. */
static const Warren__Rows *load(audit_t *audit, sqlite3_stmt *row)
{
    arena_reset(audit->scratch);
    bool is_text = sqlite3_column_type(row, 0) == SQLITE_TEXT;
    const char *actor = database_text(row, 0);
    if (!is_text || strlen(actor) != (size_t)sqlite3_column_bytes(row, 0)) {
        report_damage(audit, arena_printf(audit->scratch, "the address %s is not text", actor));
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    const Warren__Rows *rows = row_reader_load(audit->shard->reader, actor, audit->scratch, &error);
    if (rows == NULL) {
        report_damage(audit, arena_printf(audit->scratch, "in %s, %s", actor, error->message));
    }
    return rows;
}

static bool note_move(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    audit_t *audit = context;
    const Warren__Rows *rows = load(audit, row);
    if (rows != NULL) {
        audit_owners_note(audit->owners, database_text(row, 0), rows->residence);
    }
    return true;
}

static bool count_actor(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    audit_t *audit = context;
    const Warren__Rows *rows = load(audit, row);
    if (rows == NULL) {
        return true;
    }
    const char *actor = database_text(row, 0);
    if (sqlite3_column_int(row, 1) == 0) {
        audit_report_problem(audit->report, "%s has rows in shard %u, but is not among its actors",
                             actor, audit->shard->file.identity.shard);
    }
    if (!audit_owners_judge(audit->owners, audit->shard, actor, rows)) {
        return true;
    }
    if (address_room_id(actor) != NULL) {
        count_room(audit, actor, rows);
    } else if (rows->n_entities > 0) {
        audit_report_problem(audit->report, "%s is in %s, which is not a room",
                             rows->entities[0]->id, actor);
    }
    if (rows->has_state && strcmp(actor, ADDRESS_WORLD) == 0) {
        count_world(audit, rows);
    }
    count_place(audit, actor, rows->entities, rows->n_entities);
    for (size_t i = 0; i < rows->n_accounts; i++) {
        audit_books_add_account(audit->books, actor, rows->accounts[i]);
    }
    for (size_t i = 0; i < rows->n_listings; i++) {
        audit_estates_add_listing(audit->estates, rows->listings[i]->id);
    }
    audit_moderation_add(audit->moderation, actor, rows);
    audit_channels_add(audit->channels, actor, rows);
    return true;
}

static void count_arrival(audit_t *audit, const char *sender, const Warren__StoredMail *mail,
                          const Warren__Arrival *arrival)
{
    const char *place = arena_printf(audit->scratch, "letter %" PRIu64 " from %s to %s",
                                     mail->number, sender, mail->peer);
    count_place(audit, place, arrival->entities, arrival->n_entities);
    for (size_t i = 0; i < arrival->n_entities; i++) {
        audit_copies_add_in_flight(audit->copies, place, arrival->entities[i]);
    }
}

static void count_letter(audit_t *audit, const char *sender, const Warren__StoredMail *mail)
{
    audit->report->in_flight++;
    const Warren__Letter *letter = codec_unpack(audit->scratch, &warren__letter__descriptor,
                                                mail->letter.data, mail->letter.len);
    if (letter->body_case == WARREN__LETTER__BODY_ARRIVAL) {
        count_arrival(audit, sender, mail, letter->arrival);
    } else if (letter->body_case == WARREN__LETTER__BODY_VACANCY) {
        audit_slots_add_vacancy(audit->slots, mail->peer, letter->vacancy);
    } else if (letter->body_case == WARREN__LETTER__BODY_CHARTER) {
        audit_estates_add_room(audit->estates, letter->charter->estate->id);
    } else if (letter->body_case == WARREN__LETTER__BODY_TALLIES) {
        count_tallies(audit, letter->tallies->tallies, letter->tallies->n_tallies);
    }
}

static bool count_mail(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    audit_t *audit = context;
    const Warren__Rows *rows = load(audit, row);
    const char *sender = database_text(row, 0);
    if (g_hash_table_contains(audit->shard->superseded, sender)) {
        return true;
    }
    for (size_t i = 0; rows != NULL && i < rows->n_mail; i++) {
        const Warren__StoredMail *mail = rows->mail[i];
        if (mail->number > audit_channels_received(audit->channels, sender, mail->peer)) {
            count_letter(audit, sender, mail);
        }
    }
    return true;
}

/* Visits the query's rows in every shard. Returns whether the next stage can run. */
static bool run_stage(audit_t *audit, const GPtrArray *shards, const char *sql,
                      database_visit_t visit)
{
    for (guint i = 0; i < shards->len; i++) {
        audit->shard = shards->pdata[i];
        g_autoptr(GError) error = NULL;
        if (!database_query(audit->shard->file.db, sql, visit, audit, &error)) {
            report_damage(audit, error->message);
        }
    }
    return !audit->is_damaged;
}

static void run_stages(audit_t *audit, const GPtrArray *shards)
{
    if (!run_stage(audit, shards, "PRAGMA integrity_check(10)", check_integrity) ||
        !run_stage(audit, shards, MOVED_ACTORS, note_move) ||
        !run_stage(audit, shards, ALL_ACTORS, count_actor) ||
        !run_stage(audit, shards, SENDERS, count_mail)) {
        return;
    }
    audit_channels_check(audit->channels);
    g_autoptr(GError) error = NULL;
    if (!audit_copies_find(audit->copies, shards, &error)) {
        audit_report_problem(audit->report, "cannot compare the shards' ids: %s", error->message);
        return;
    }
    audit_books_close(audit->books);
    audit_estates_check(audit->estates);
    audit_moderation_check(audit->moderation);
    audit_slots_check(audit->slots);
    audit_ledger_check(audit->ledger, shards);
}

audit_report_t *audit_folders(const char *const *folders, GError **error)
{
    g_autoptr(arena_t) identities = arena_new();
    g_autoptr(GPtrArray) shards = audit_shards_open(folders, identities, error);
    if (shards == NULL) {
        return NULL;
    }
    audit_t audit = {.report = audit_report_new(), .scratch = arena_new()};
    audit.report->shards = shards->len;
    audit.books = audit_books_new(audit.report);
    audit.channels = audit_channels_new(audit.report);
    audit.copies = audit_copies_new(audit.report, audit.books);
    audit.estates = audit_estates_new(audit.report);
    audit.moderation = audit_moderation_new(audit.report);
    audit.ledger = audit_ledger_new(audit.report);
    audit.owners = audit_owners_new(audit.report);
    audit.slots = audit_slots_new(audit.report);

    run_stages(&audit, shards);

    audit_slots_free(audit.slots);
    audit_owners_free(audit.owners);
    audit_ledger_free(audit.ledger);
    audit_estates_free(audit.estates);
    audit_moderation_free(audit.moderation);
    audit_copies_free(audit.copies);
    audit_channels_free(audit.channels);
    audit_books_free(audit.books);
    arena_free(audit.scratch);
    return audit.report;
}
