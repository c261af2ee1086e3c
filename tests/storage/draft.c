#include "tests/storage/draft.h"

#include "messages/address.h"
#include "messages/codec.h"
#include "tests/support/suite.h"

#include <glob.h>

store_t *open_test_store(const char *folder, uint32_t shard)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = store_path(folder, shard);
    store_t *store =
        store_open(path, &(store_identity_t){.cluster = TEST_CLUSTER, .shard = shard}, &error);
    cr_assert_not_null(store, "%s", error != NULL ? error->message : "");
    cr_assert(store_begin_epoch(store, 1, draft_roster("aa", 1), NULL));
    return store;
}

const Warren__Roster *draft_roster(const char *states, uint64_t version)
{
    static Warren__Member members[SHARDS_MAX];
    static Warren__Member *listed[SHARDS_MAX];
    static Warren__Roster roster = WARREN__ROSTER__INIT;
    roster.members = listed;
    roster.n_members = 0;
    for (uint32_t shard = 0; states[shard] != '\0'; shard++) {
        warren__member__init(&members[shard]);
        members[shard].shard = shard;
        members[shard].version = version;
        members[shard].drained = states[shard] == 'd';
        if (states[shard] != '-') {
            listed[roster.n_members++] = &members[shard];
        }
    }
    return &roster;
}

Warren__Entity *draft_entity_of(arena_t *arena, thing_t thing)
{
    Warren__EntityState state = WARREN__ENTITY_STATE__INIT;
    state.has_placed = thing.holder != NULL;
    state.placed = 7;
    Warren__Entity entity = WARREN__ENTITY__INIT;
    entity.id = (char *)thing.id;
    entity.kind = thing.id[0] == '@' ? WARREN__KIND__PLAYER : WARREN__KIND__ITEM;
    entity.name = (char *)(thing.template_id != NULL ? thing.template_id : thing.id + 1);
    entity.template_ = (char *)thing.template_id;
    entity.holder = (char *)thing.holder;
    entity.quantity = MAX(thing.quantity, 1);
    entity.state = &state;
    return codec_copy(arena, &entity.base);
}

void draft_entity(GByteArray *rows, Warren__Entity *entity)
{
    Warren__Rows more = WARREN__ROWS__INIT;
    more.n_entities = 1;
    more.entities = &entity;
    codec_pack(rows, &more.base);
}

void draft_thing(GByteArray *rows, thing_t thing)
{
    g_autoptr(arena_t) arena = arena_new();
    draft_entity(rows, draft_entity_of(arena, thing));
}

void draft_removal(GByteArray *rows, const char *id)
{
    Warren__Rows more = WARREN__ROWS__INIT;
    more.n_removed_entities = 1;
    more.removed_entities = (char *[]){(char *)id};
    codec_pack(rows, &more.base);
}

void draft_account(GByteArray *rows, const char *key)
{
    Warren__AccountState state = WARREN__ACCOUNT_STATE__INIT;
    state.password_hash = "hash";
    state.room = "quay";
    Warren__Account account = WARREN__ACCOUNT__INIT;
    account.key = (char *)key;
    account.name = (char *)key;
    account.state = &state;
    Warren__Rows more = WARREN__ROWS__INIT;
    more.n_accounts = 1;
    more.accounts = (Warren__Account *[]){&account};
    codec_pack(rows, &more.base);
}

void draft_channel(GByteArray *rows, const char *peer, uint64_t sent, uint64_t acknowledged,
                   uint64_t received)
{
    Warren__Channel channel = WARREN__CHANNEL__INIT;
    channel.peer = (char *)peer;
    channel.sent = sent;
    channel.acknowledged = acknowledged;
    channel.received = received;
    Warren__Rows more = WARREN__ROWS__INIT;
    more.n_channels = 1;
    more.channels = (Warren__Channel *[]){&channel};
    codec_pack(rows, &more.base);
}

void draft_residence(GByteArray *rows, uint64_t generation, int moved_to, bool is_confirmed)
{
    Warren__Residence residence = WARREN__RESIDENCE__INIT;
    residence.generation = generation;
    residence.has_moved_to = moved_to != STAYS;
    residence.moved_to = (uint32_t)moved_to;
    residence.has_is_confirmed = is_confirmed;
    residence.is_confirmed = is_confirmed;
    Warren__Rows more = WARREN__ROWS__INIT;
    more.residence = &residence;
    codec_pack(rows, &more.base);
}

void draft_purge(GByteArray *rows)
{
    Warren__Rows more = WARREN__ROWS__INIT;
    more.has_purge = true;
    more.purge = true;
    codec_pack(rows, &more.base);
}

void draft_moving_in(GByteArray *rows, store_t *store, const char *actor)
{
    g_autoptr(arena_t) arena = arena_new();
    Warren__Rows *loaded = store_load(store, actor, arena, NULL);
    loaded->residence->has_moved_to = false;
    codec_pack(rows, &loaded->base);
    draft_purge(rows);
}

void draft_tally(GByteArray *rows, const char *template_id, uint64_t created, uint64_t destroyed)
{
    Warren__Tally tally = WARREN__TALLY__INIT;
    tally.template_ = (char *)template_id;
    tally.created = created;
    tally.destroyed = destroyed;
    Warren__RoomState state = WARREN__ROOM_STATE__INIT;
    state.n_tallies = 1;
    state.tallies = (Warren__Tally *[]){&tally};
    draft_state(rows, &state.base);
}

void draft_state(GByteArray *rows, const ProtobufCMessage *state)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, state);

    Warren__Rows more = WARREN__ROWS__INIT;
    more.has_state = true;
    more.state = (ProtobufCBinaryData){.len = packed->len, .data = packed->data};
    codec_pack(rows, &more.base);
}

void draft_mail(GByteArray *rows, const char *peer, uint64_t number, const thing_t *things)
{
    g_autoptr(arena_t) arena = arena_new();
    g_autoptr(GPtrArray) entities = g_ptr_array_new();
    for (; things->id != NULL; things++) {
        g_ptr_array_add(entities, draft_entity_of(arena, *things));
    }
    Warren__Arrival arrival = WARREN__ARRIVAL__INIT;
    arrival.n_entities = entities->len;
    arrival.entities = (Warren__Entity **)entities->pdata;
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_ARRIVAL;
    letter.arrival = &arrival;
    draft_letter(rows, peer, number, &letter);
}

void draft_letter(GByteArray *rows, const char *peer, uint64_t number, const Warren__Letter *letter)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &letter->base);

    Warren__StoredMail mail = WARREN__STORED_MAIL__INIT;
    mail.peer = (char *)peer;
    mail.number = number;
    mail.letter = (ProtobufCBinaryData){.len = packed->len, .data = packed->data};
    Warren__Rows more = WARREN__ROWS__INIT;
    more.n_mail = 1;
    more.mail = (Warren__StoredMail *[]){&mail};
    codec_pack(rows, &more.base);
}

Warren__ActorWrite draft_write(const char *actor, const GByteArray *rows)
{
    Warren__ActorWrite write = WARREN__ACTOR_WRITE__INIT;
    write.actor = (char *)actor;
    write.rows = (ProtobufCBinaryData){.len = rows->len, .data = rows->data};
    return write;
}

void draft_commit(GByteArray *rows, store_t *store, const char *actor)
{
    g_autoptr(GError) error = NULL;
    Warren__ActorWrite write = draft_write(actor, rows);
    bool ok = store_commit(store, &write, 1, &error);
    cr_assert(ok, "%s", error != NULL ? error->message : "");
    g_byte_array_set_size(rows, 0);
}

static int append_row(void *text, int count, char **values, G_GNUC_UNUSED char **names)
{
    for (int i = 0; i < count; i++) {
        g_string_append(text, values[i] != NULL ? values[i] : "");
        g_string_append_c(text, i + 1 < count ? '|' : '\n');
    }
    return SQLITE_OK;
}

char *operator_query(const char *path, const char *sql)
{
    g_autoptr(sqlite3) db = NULL;
    cr_assert_eq(sqlite3_open(path, &db), SQLITE_OK);
    GString *text = g_string_new(NULL);
    int status = sqlite3_exec(db, sql, append_row, text, NULL);
    cr_assert_eq(status, SQLITE_OK, "%s: %s", sql, sqlite3_errmsg(db));
    return g_string_free(text, FALSE);
}

void operator_execute(const char *path, const char *sql)
{
    g_free(operator_query(path, sql));
}

char *folder_fingerprint(const char *folder)
{
    g_autofree char *pattern = g_build_filename(folder, "*", NULL);
    glob_t files;
    cr_assert_eq(glob(pattern, 0, NULL, &files), 0);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        g_autofree char *bytes = NULL;
        gsize size = 0;
        if (!g_str_has_suffix(files.gl_pathv[i], "-shm")) {
            cr_assert(g_file_get_contents(files.gl_pathv[i], &bytes, &size, NULL));
        }
        g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)bytes, size);
        g_string_append_printf(text, "%s %s\n", files.gl_pathv[i], sum);
    }
    globfree(&files);
    return g_string_free(text, FALSE);
}
