#include "storage/row_writer.h"

#include "messages/codec.h"
#include "messages/errors.h"
#include "storage/store.h"

typedef enum {
    ENSURE_ACTOR,
    PUT_ACTOR,
    PUT_RESIDENCE,
    PUT_ALARM,
    PURGE_STATE,
    PURGE_ENTITIES,
    PURGE_ACCOUNTS,
    PURGE_LISTINGS,
    PURGE_SANCTIONS,
    PURGE_ADMIN_LOG,
    PURGE_CHANNELS,
    PURGE_MAIL,
    REMOVE_ENTITY,
    CHANGE_ENTITY,
    ADD_ENTITY,
    PUT_ACCOUNT,
    PUT_LISTING,
    PUT_SANCTION,
    REMOVE_SANCTION,
    PUT_LOG_ENTRY,
    REMOVE_LOG_ENTRY,
    PUT_MAIL,
    PUT_CHANNEL,
    REMOVE_MAIL,
    STATEMENT_COUNT,
} statement_t;

enum {
    KIND_NAME_BYTES_MAX = 32
};

/* The first parameter of each is the actor. */
static const char *const SQL[STATEMENT_COUNT] = {
    [ENSURE_ACTOR] = "INSERT OR IGNORE INTO actors (address) VALUES (?)",
    [PUT_ACTOR] = ("INSERT INTO actors (address, state) VALUES (?1, ?2)"
                   " ON CONFLICT (address) DO UPDATE SET state = ?2"),
    [PUT_RESIDENCE] = ("UPDATE actors SET generation = ?2, moved_to = ?3, confirmed = ?4"
                       " WHERE address = ?1"),
    [PUT_ALARM] = "UPDATE actors SET alarm_at_ms = ?2 WHERE address = ?1 AND alarm_at_ms IS NOT ?2",
    [PURGE_STATE] = "UPDATE actors SET state = NULL, alarm_at_ms = NULL WHERE address = ?",
    [PURGE_ENTITIES] = "DELETE FROM entities WHERE actor = ?",
    [PURGE_ACCOUNTS] = "DELETE FROM accounts WHERE actor = ?",
    [PURGE_LISTINGS] = "DELETE FROM listings WHERE actor = ?",
    [PURGE_SANCTIONS] = "DELETE FROM sanctions WHERE actor = ?",
    [PURGE_ADMIN_LOG] = "DELETE FROM admin_log WHERE actor = ?",
    [PURGE_CHANNELS] = "DELETE FROM channels WHERE actor = ?",
    [PURGE_MAIL] = "DELETE FROM mail WHERE actor = ?",
    [REMOVE_ENTITY] = "DELETE FROM entities WHERE actor = ? AND id = ?",
    /* Most writes change a row, which this does faster than an upsert or a REPLACE. */
    [CHANGE_ENTITY] = ("UPDATE entities SET kind = ?3, name = ?4, template = ?5, holder = ?6,"
                       " quantity = ?7, state = ?8 WHERE actor = ?1 AND id = ?2"),
    [ADD_ENTITY] = ("INSERT INTO entities (actor, id, kind, name, template, holder, quantity,"
                    " state) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"),
    [PUT_ACCOUNT] = "REPLACE INTO accounts (actor, key, name, state) VALUES (?, ?, ?, ?)",
    [PUT_LISTING] = "REPLACE INTO listings (actor, id, listing) VALUES (?, ?, ?)",
    [PUT_SANCTION] = "REPLACE INTO sanctions (actor, target, kind, sanction) VALUES (?, ?, ?, ?)",
    [REMOVE_SANCTION] = "DELETE FROM sanctions WHERE actor = ? AND target = ? AND kind = ?",
    [PUT_LOG_ENTRY] = "REPLACE INTO admin_log (actor, at_ms, key, entry) VALUES (?, ?, ?, ?)",
    [REMOVE_LOG_ENTRY] = "DELETE FROM admin_log WHERE actor = ? AND at_ms = ? AND key = ?",
    [PUT_MAIL] = "REPLACE INTO mail (actor, peer, number, letter) VALUES (?, ?, ?, ?)",
    [PUT_CHANNEL] = ("REPLACE INTO channels (actor, peer, sent, acknowledged, received)"
                     " VALUES (?, ?, ?, ?, ?)"),
    [REMOVE_MAIL] = "DELETE FROM mail WHERE actor = ? AND peer = ? AND number <= ?",
};

struct row_writer {
    sqlite3_stmt *statements[STATEMENT_COUNT];
    ledger_writer_t *ledger;
    arena_t *scratch;
    GByteArray *packed;
    const char *actor;
    bool is_listed; /* The actor is known to have its row in `actors`. */
};

row_writer_t *row_writer_new(sqlite3 *db, ledger_writer_t *ledger, GError **error)
{
    row_writer_t *writer = g_new0(row_writer_t, 1);
    writer->ledger = ledger;
    writer->scratch = arena_new();
    writer->packed = g_byte_array_new();
    if (!database_prepare_all(db, SQL, writer->statements, STATEMENT_COUNT, error)) {
        row_writer_free(writer);
        return NULL;
    }
    return writer;
}

void row_writer_free(row_writer_t *writer)
{
    if (writer != NULL) {
        database_finalize_all(writer->statements, STATEMENT_COUNT);
        arena_free(writer->scratch);
        g_byte_array_unref(writer->packed);
        g_free(writer);
    }
}

static sqlite3_stmt *start(row_writer_t *writer, statement_t which)
{
    database_bind_text(writer->statements[which], 1, writer->actor);
    return writer->statements[which];
}

static void bind_bytes(sqlite3_stmt *statement, int parameter, const uint8_t *bytes, size_t size)
{
    /* A null pointer would bind NULL, not an empty blob. */
    sqlite3_bind_blob64(statement, parameter, size > 0 ? (const void *)bytes : "", size,
                        SQLITE_STATIC);
}

static void bind_packed(row_writer_t *writer, sqlite3_stmt *statement, int parameter,
                        const ProtobufCMessage *message)
{
    g_byte_array_set_size(writer->packed, 0);
    codec_pack(writer->packed, message);
    bind_bytes(statement, parameter, writer->packed->data, writer->packed->len);
}

static bool list_actor(row_writer_t *writer, GError **error)
{
    bool was_listed = writer->is_listed;
    writer->is_listed = true;
    return was_listed || database_run(start(writer, ENSURE_ACTOR), error);
}

static bool put_state(row_writer_t *writer, ProtobufCBinaryData state, GError **error)
{
    writer->is_listed = true;
    sqlite3_stmt *put = start(writer, PUT_ACTOR);
    bind_bytes(put, 2, state.data, state.len);
    return database_run(put, error);
}

static bool put_residence(row_writer_t *writer, const Warren__Residence *residence, GError **error)
{
    sqlite3_stmt *put = start(writer, PUT_RESIDENCE);
    sqlite3_bind_int64(put, 2, (int64_t)residence->generation);
    if (residence->has_moved_to) {
        sqlite3_bind_int64(put, 3, residence->moved_to);
    } else {
        sqlite3_bind_null(put, 3);
    }
    sqlite3_bind_int(put, 4, residence->has_moved_to && residence->is_confirmed);
    return list_actor(writer, error) && database_run(put, error);
}

static bool put_alarm(row_writer_t *writer, int64_t at_ms, GError **error)
{
    sqlite3_stmt *put = start(writer, PUT_ALARM);
    if (at_ms != STORE_NO_ALARM) {
        sqlite3_bind_int64(put, 2, at_ms);
    } else {
        sqlite3_bind_null(put, 2);
    }
    return list_actor(writer, error) && database_run(put, error);
}

static bool purge(row_writer_t *writer, GError **error)
{
    bool ok = true;
    for (statement_t which = PURGE_STATE; ok && which <= PURGE_MAIL; which++) {
        ok = database_run(start(writer, which), error);
    }
    return ok;
}

static bool remove_entity(row_writer_t *writer, const char *id, GError **error)
{
    sqlite3_stmt *removal = start(writer, REMOVE_ENTITY);
    database_bind_text(removal, 2, id);
    return database_run(removal, error);
}

static bool run_for_entity(row_writer_t *writer, statement_t which, const Warren__Entity *entity,
                           const char *kind_name, GError **error)
{
    sqlite3_stmt *put = start(writer, which);
    database_bind_text(put, 2, entity->id);
    database_bind_text(put, 3, kind_name);
    database_bind_text(put, 4, entity->name);
    database_bind_text(put, 5, entity->template_);
    database_bind_text(put, 6, entity->holder);
    sqlite3_bind_int64(put, 7, entity->quantity);
    bind_packed(writer, put, 8, &entity->state->base);
    return database_run(put, error);
}

static bool put_entity(row_writer_t *writer, const Warren__Entity *entity, GError **error)
{
    const ProtobufCEnumValue *kind =
        protobuf_c_enum_descriptor_get_value(&warren__kind__descriptor, (int)entity->kind);
    if (kind == NULL) {
        return FAIL(error, "an entity has the unknown kind %d", (int)entity->kind);
    }
    char kind_name[KIND_NAME_BYTES_MAX] = "";
    for (size_t i = 0; kind->name[i] != '\0' && i + 1 < sizeof(kind_name); i++) {
        kind_name[i] = g_ascii_tolower(kind->name[i]);
    }

    if (!run_for_entity(writer, CHANGE_ENTITY, entity, kind_name, error)) {
        return false;
    }
    bool was_there = sqlite3_changes(sqlite3_db_handle(writer->statements[CHANGE_ENTITY])) > 0;
    writer->is_listed |= was_there;
    return was_there || run_for_entity(writer, ADD_ENTITY, entity, kind_name, error);
}

static bool put_account(row_writer_t *writer, const Warren__Account *account, GError **error)
{
    sqlite3_stmt *put = start(writer, PUT_ACCOUNT);
    database_bind_text(put, 2, account->key);
    database_bind_text(put, 3, account->name);
    bind_packed(writer, put, 4, &account->state->base);
    return database_run(put, error);
}

static bool put_listing(row_writer_t *writer, const Warren__Estate *listing, GError **error)
{
    sqlite3_stmt *put = start(writer, PUT_LISTING);
    database_bind_text(put, 2, listing->id);
    bind_packed(writer, put, 3, &listing->base);
    return database_run(put, error);
}

static bool put_sanction(row_writer_t *writer, const Warren__Sanction *sanction, GError **error)
{
    sqlite3_stmt *change = start(writer, sanction->is_lifted ? REMOVE_SANCTION : PUT_SANCTION);
    database_bind_text(change, 2, sanction->target);
    database_bind_text(change, 3, sanction->kind == WARREN__SANCTION__KIND__BAN ? "ban" : "mute");
    if (!sanction->is_lifted) {
        bind_packed(writer, change, 4, &sanction->base);
    }
    return database_run(change, error);
}

static bool put_log_entry(row_writer_t *writer, const Warren__AdminLogEntry *entry, GError **error)
{
    sqlite3_stmt *change = start(writer, entry->is_forgotten ? REMOVE_LOG_ENTRY : PUT_LOG_ENTRY);
    sqlite3_bind_int64(change, 2, entry->given_at_ms);
    sqlite3_bind_int64(change, 3, (int64_t)entry->key);
    if (!entry->is_forgotten) {
        bind_packed(writer, change, 4, &entry->base);
    }
    return database_run(change, error);
}

static bool put_world_rows(row_writer_t *writer, const Warren__Rows *rows, GError **error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < rows->n_listings; i++) {
        ok = put_listing(writer, rows->listings[i], error);
    }
    for (size_t i = 0; ok && i < rows->n_sanctions; i++) {
        ok = put_sanction(writer, rows->sanctions[i], error);
    }
    for (size_t i = 0; ok && i < rows->n_admin_log; i++) {
        ok = put_log_entry(writer, rows->admin_log[i], error);
    }
    return ok;
}

static bool put_mail(row_writer_t *writer, const Warren__StoredMail *mail, GError **error)
{
    sqlite3_stmt *put = start(writer, PUT_MAIL);
    database_bind_text(put, 2, mail->peer);
    sqlite3_bind_int64(put, 3, (int64_t)mail->number);
    bind_bytes(put, 4, mail->letter.data, mail->letter.len);
    return database_run(put, error);
}

static bool put_channel(row_writer_t *writer, const Warren__Channel *channel, GError **error)
{
    sqlite3_stmt *put = start(writer, PUT_CHANNEL);
    database_bind_text(put, 2, channel->peer);
    sqlite3_bind_int64(put, 3, (int64_t)channel->sent);
    sqlite3_bind_int64(put, 4, (int64_t)channel->acknowledged);
    sqlite3_bind_int64(put, 5, (int64_t)channel->received);

    sqlite3_stmt *removal = start(writer, REMOVE_MAIL);
    database_bind_text(removal, 2, channel->peer);
    sqlite3_bind_int64(removal, 3, (int64_t)channel->acknowledged);
    return database_run(put, error) && database_run(removal, error);
}

bool row_writer_apply(row_writer_t *writer, const Warren__ActorWrite *write, GError **error)
{
    arena_reset(writer->scratch);
    const Warren__Rows *rows =
        codec_unpack(writer->scratch, &warren__rows__descriptor, write->rows.data, write->rows.len);
    if (rows == NULL) {
        return FAIL(error, "its rows are malformed");
    }
    writer->actor = write->actor;
    writer->is_listed = false;
    bool ok = (!rows->purge || purge(writer, error)) &&
              (!rows->has_state || put_state(writer, rows->state, error)) &&
              (rows->residence == NULL || put_residence(writer, rows->residence, error)) &&
              (!rows->has_alarm_at_ms || put_alarm(writer, rows->alarm_at_ms, error));
    for (size_t i = 0; ok && i < rows->n_removed_entities; i++) {
        ok = remove_entity(writer, rows->removed_entities[i], error);
    }
    for (size_t i = 0; ok && i < rows->n_entities; i++) {
        ok = put_entity(writer, rows->entities[i], error);
    }
    for (size_t i = 0; ok && i < rows->n_accounts; i++) {
        ok = put_account(writer, rows->accounts[i], error);
    }
    ok = ok && put_world_rows(writer, rows, error);
    /* Mail comes before channels, which may acknowledge it. */
    for (size_t i = 0; ok && i < rows->n_mail; i++) {
        ok = put_mail(writer, rows->mail[i], error);
    }
    for (size_t i = 0; ok && i < rows->n_channels; i++) {
        ok = put_channel(writer, rows->channels[i], error);
    }
    return ok && list_actor(writer, error) &&
           ledger_writer_apply(writer->ledger, write->actor, rows, error);
}
