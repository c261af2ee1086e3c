#include "storage/row_reader.h"

#include "messages/address.h"
#include "messages/codec.h"
#include "messages/errors.h"
#include "storage/ledger_reader.h"
#include "storage/printable.h"

#include <string.h>

typedef enum {
    ACTORS,
    ENTITIES,
    ACCOUNTS,
    LISTINGS,
    SANCTIONS,
    ADMIN_LOG,
    CHANNELS,
    MAIL,
    TABLE_COUNT,
} table_t;

/* The first column of each names the row in an error. */
static const char *const SQL[TABLE_COUNT] = {
    [ACTORS] = ("SELECT address, state, generation, moved_to, confirmed, alarm_at_ms FROM actors"
                " WHERE address = ?"),
    [ENTITIES] = ("SELECT id, kind, name, template, holder, quantity, state FROM entities"
                  " WHERE actor = ? ORDER BY id"),
    [ACCOUNTS] = "SELECT key, name, state FROM accounts WHERE actor = ? ORDER BY key",
    [LISTINGS] = "SELECT id, listing FROM listings WHERE actor = ? ORDER BY id",
    [SANCTIONS] = "SELECT target, sanction FROM sanctions WHERE actor = ? ORDER BY target, kind",
    [ADMIN_LOG] = "SELECT at_ms, entry FROM admin_log WHERE actor = ? ORDER BY at_ms, key",
    [CHANNELS] = ("SELECT peer, sent, acknowledged, received FROM channels"
                  " WHERE actor = ? ORDER BY peer"),
    [MAIL] = "SELECT peer, number, letter FROM mail WHERE actor = ? ORDER BY peer, number",
};

struct row_reader {
    sqlite3_stmt *statements[TABLE_COUNT];
};

/* One row being read. A bad value is noted, and read as something harmless. */
typedef struct {
    sqlite3_stmt *row;
    arena_t *arena;
    const char *bad_column;
} cursor_t;

row_reader_t *row_reader_new(sqlite3 *db, GError **error)
{
    row_reader_t *reader = g_new0(row_reader_t, 1);
    if (!database_prepare_all(db, SQL, reader->statements, TABLE_COUNT, error)) {
        row_reader_free(reader);
        return NULL;
    }
    return reader;
}

void row_reader_free(row_reader_t *reader)
{
    if (reader != NULL) {
        database_finalize_all(reader->statements, TABLE_COUNT);
        g_free(reader);
    }
}

static void require(cursor_t *cursor, int column, bool condition)
{
    if (!condition) {
        cursor->bad_column = sqlite3_column_name(cursor->row, column);
    }
}

static bool is_null(const cursor_t *cursor, int column)
{
    return sqlite3_column_type(cursor->row, column) == SQLITE_NULL;
}

static char *read_text(cursor_t *cursor, int column)
{
    require(cursor, column, sqlite3_column_type(cursor->row, column) == SQLITE_TEXT);
    const char *text = database_text(cursor->row, column);
    require(cursor, column, strlen(text) == (size_t)sqlite3_column_bytes(cursor->row, column));
    return arena_strdup(cursor->arena, text);
}

static uint64_t read_number(cursor_t *cursor, int column, int64_t most)
{
    require(cursor, column, sqlite3_column_type(cursor->row, column) == SQLITE_INTEGER);
    int64_t number = sqlite3_column_int64(cursor->row, column);
    require(cursor, column, number >= 0 && number <= most);
    return (uint64_t)number;
}

static ProtobufCBinaryData read_bytes(cursor_t *cursor, int column)
{
    const void *stored = sqlite3_column_blob(cursor->row, column);
    ProtobufCBinaryData bytes = {.len = (size_t)sqlite3_column_bytes(cursor->row, column)};
    bytes.data = arena_alloc_raw(cursor->arena, bytes.len);
    if (bytes.len > 0) {
        memcpy(bytes.data, stored, bytes.len);
    }
    return bytes;
}

static void *read_message(cursor_t *cursor, int column,
                          const ProtobufCMessageDescriptor *descriptor)
{
    const uint8_t *bytes = sqlite3_column_blob(cursor->row, column);
    size_t size = (size_t)sqlite3_column_bytes(cursor->row, column);
    void *message = codec_unpack(cursor->arena, descriptor, bytes, size);
    require(cursor, column, message != NULL);
    return message;
}

static Warren__Kind read_kind(cursor_t *cursor, int column)
{
    const char *name = database_text(cursor->row, column);
    for (unsigned i = 0; i < warren__kind__descriptor.n_values; i++) {
        if (g_ascii_strcasecmp(name, warren__kind__descriptor.values[i].name) == 0) {
            return (Warren__Kind)warren__kind__descriptor.values[i].value;
        }
    }
    require(cursor, column, false);
    return WARREN__KIND__ITEM;
}

/* From three columns, starting at `column`. NULL if the actor has never moved. */
static Warren__Residence *read_residence(cursor_t *cursor, int column)
{
    Warren__Residence *residence = arena_alloc_raw(cursor->arena, sizeof(*residence));
    warren__residence__init(residence);
    residence->generation = read_number(cursor, column, INT64_MAX);
    residence->has_moved_to = !is_null(cursor, column + 1);
    if (residence->has_moved_to) {
        require(cursor, column, residence->generation > 0);
        residence->moved_to = (uint32_t)read_number(cursor, column + 1, SHARDS_MAX - 1);
        residence->is_confirmed = read_number(cursor, column + 2, 1) != 0;
        residence->has_is_confirmed = residence->is_confirmed;
    }
    return residence->generation > 0 ? residence : NULL;
}

/* Gives Rows with only the actor's own record. */
static void *read_actor(cursor_t *cursor)
{
    Warren__Rows *rows = arena_alloc_raw(cursor->arena, sizeof(*rows));
    warren__rows__init(rows);
    rows->residence = read_residence(cursor, 2);
    rows->has_state = !is_null(cursor, 1);
    rows->state = read_bytes(cursor, 1);
    const char *address = database_text(cursor->row, 0);
    if (rows->has_state && address_room_id(address) != NULL) {
        read_message(cursor, 1, &warren__room_state__descriptor);
    } else if (rows->has_state && strcmp(address, ADDRESS_WORLD) == 0) {
        read_message(cursor, 1, &warren__world_state__descriptor);
    }
    rows->has_alarm_at_ms = !is_null(cursor, 5);
    if (rows->has_alarm_at_ms) {
        require(cursor, 5, sqlite3_column_type(cursor->row, 5) == SQLITE_INTEGER);
        rows->alarm_at_ms = sqlite3_column_int64(cursor->row, 5);
    }
    return rows;
}

static void *read_entity(cursor_t *cursor)
{
    Warren__Entity *entity = arena_alloc_raw(cursor->arena, sizeof(*entity));
    warren__entity__init(entity);
    entity->id = read_text(cursor, 0);
    entity->kind = read_kind(cursor, 1);
    entity->name = read_text(cursor, 2);
    entity->template_ = is_null(cursor, 3) ? NULL : read_text(cursor, 3);
    entity->holder = is_null(cursor, 4) ? NULL : read_text(cursor, 4);
    entity->quantity = (uint32_t)read_number(cursor, 5, UINT32_MAX);
    entity->state = read_message(cursor, 6, &warren__entity_state__descriptor);
    return entity;
}

static void *read_account(cursor_t *cursor)
{
    Warren__Account *account = arena_alloc_raw(cursor->arena, sizeof(*account));
    warren__account__init(account);
    account->key = read_text(cursor, 0);
    account->name = read_text(cursor, 1);
    account->state = read_message(cursor, 2, &warren__account_state__descriptor);
    return account;
}

static void *read_listing(cursor_t *cursor)
{
    return read_message(cursor, 1, &warren__estate__descriptor);
}

static void *read_sanction(cursor_t *cursor)
{
    return read_message(cursor, 1, &warren__sanction__descriptor);
}

static void *read_log_entry(cursor_t *cursor)
{
    return read_message(cursor, 1, &warren__admin_log_entry__descriptor);
}

static void *read_channel(cursor_t *cursor)
{
    Warren__Channel *channel = arena_alloc_raw(cursor->arena, sizeof(*channel));
    warren__channel__init(channel);
    channel->peer = read_text(cursor, 0);
    channel->sent = read_number(cursor, 1, INT64_MAX);
    channel->acknowledged = read_number(cursor, 2, INT64_MAX);
    channel->received = read_number(cursor, 3, INT64_MAX);
    return channel;
}

static void *read_mail(cursor_t *cursor)
{
    Warren__StoredMail *mail = arena_alloc_raw(cursor->arena, sizeof(*mail));
    warren__stored_mail__init(mail);
    mail->peer = read_text(cursor, 0);
    mail->number = read_number(cursor, 1, INT64_MAX);
    mail->letter = read_bytes(cursor, 2);
    read_message(cursor, 2, &warren__letter__descriptor);
    return mail;
}

static void *read_holding(cursor_t *cursor)
{
    Warren__Placement *placement = arena_alloc_raw(cursor->arena, sizeof(*placement));
    warren__placement__init(placement);
    placement->address = read_text(cursor, 0);
    placement->shard = (uint32_t)read_number(cursor, 1, SHARDS_MAX - 1);
    placement->generation = read_number(cursor, 2, INT64_MAX);
    placement->has_generation = placement->generation > 0;
    return placement;
}

typedef struct {
    const char *noun;
    void *(*read)(cursor_t *cursor);
} row_type_t;

static const row_type_t TABLES[TABLE_COUNT] = {
    [ACTORS] = {"actor", read_actor},
    [ENTITIES] = {"entity", read_entity},
    [ACCOUNTS] = {"account", read_account},
    [CHANNELS] = {"channel to", read_channel},
    [LISTINGS] = {"listing", read_listing},
    [MAIL] = {"mail to", read_mail},
    [SANCTIONS] = {"mute or ban of", read_sanction},
    [ADMIN_LOG] = {"log entry of", read_log_entry},
};
static const row_type_t HOLDING = {"actor", read_holding};

/* The messages read from one table. The array is in the arena too, and doubles as it fills. */
typedef struct {
    const row_type_t *type;
    arena_t *arena;
    void **messages;
    size_t count;
    size_t capacity;
} harvest_t;

static bool gather(void *context, sqlite3_stmt *row, GError **error)
{
    harvest_t *harvest = context;
    cursor_t cursor = {.row = row, .arena = harvest->arena};
    void *message = harvest->type->read(&cursor);
    if (cursor.bad_column != NULL) {
        g_autofree char *key = printable(database_text(row, 0));
        return FAIL(error, "%s %s has a damaged %s", harvest->type->noun, key, cursor.bad_column);
    }
    if (harvest->count == harvest->capacity) {
        harvest->capacity = 2 * harvest->capacity + 1;
        void **grown = arena_alloc_raw(harvest->arena, harvest->capacity * sizeof(*grown));
        for (size_t i = 0; i < harvest->count; i++) {
            grown[i] = harvest->messages[i];
        }
        harvest->messages = grown;
    }
    harvest->messages[harvest->count++] = message;
    return true;
}

Warren__Rows *row_reader_load(row_reader_t *reader, const char *actor, arena_t *arena,
                              GError **error)
{
    harvest_t found[TABLE_COUNT];
    for (table_t table = 0; table < TABLE_COUNT; table++) {
        found[table] = (harvest_t){.type = &TABLES[table], .arena = arena};
        database_bind_text(reader->statements[table], 1, actor);
        if (!database_each_row(reader->statements[table], gather, &found[table], error)) {
            return NULL;
        }
    }

    Warren__Rows *rows = arena_alloc_raw(arena, sizeof(*rows));
    warren__rows__init(rows);
    if (found[ACTORS].count > 0) {
        rows = found[ACTORS].messages[0];
    }
    rows->n_entities = found[ENTITIES].count;
    rows->entities = (Warren__Entity **)found[ENTITIES].messages;
    rows->n_accounts = found[ACCOUNTS].count;
    rows->accounts = (Warren__Account **)found[ACCOUNTS].messages;
    rows->n_listings = found[LISTINGS].count;
    rows->listings = (Warren__Estate **)found[LISTINGS].messages;
    rows->n_sanctions = found[SANCTIONS].count;
    rows->sanctions = (Warren__Sanction **)found[SANCTIONS].messages;
    rows->n_admin_log = found[ADMIN_LOG].count;
    rows->admin_log = (Warren__AdminLogEntry **)found[ADMIN_LOG].messages;
    rows->n_channels = found[CHANNELS].count;
    rows->channels = (Warren__Channel **)found[CHANNELS].messages;
    rows->n_mail = found[MAIL].count;
    rows->mail = (Warren__StoredMail **)found[MAIL].messages;

    bool has_left = rows->residence != NULL && rows->residence->has_moved_to;
    sqlite3 *db = sqlite3_db_handle(reader->statements[ACTORS]);
    return !has_left || ledger_read_room(db, actor, arena, rows, error) ? rows : NULL;
}

Warren__Placements *row_reader_holdings(sqlite3 *db, arena_t *arena, GError **error)
{
    static const char HOLDINGS[] = "SELECT address, coalesce(moved_to, shard) AS moved_to,"
                                   " generation FROM actors, meta ORDER BY address";
    harvest_t found = {.type = &HOLDING, .arena = arena};
    if (!database_query(db, HOLDINGS, gather, &found, error)) {
        return NULL;
    }
    Warren__Placements *holdings = arena_alloc_raw(arena, sizeof(*holdings));
    warren__placements__init(holdings);
    holdings->n_placements = found.count;
    holdings->placements = (Warren__Placement **)found.messages;
    return holdings;
}
