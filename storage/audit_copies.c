#include "storage/audit_copies.h"

#include "storage/audit_shards.h"

#include <string.h>

/* A copy's other columns are fetched one by one, so that the scan reads the index alone. */
static const char SCAN[] = "SELECT id, actor FROM entities ORDER BY id";
static const char FETCH[] = "SELECT id, upper(kind), template, quantity FROM entities"
                            " WHERE id = ? AND actor = ?";

typedef struct {
    audit_entry_t entry;
    const char *letter;
} traveller_t;

struct audit_copies {
    audit_report_t *report;
    audit_books_t *books;
    arena_t *arena;
    GArray *travellers;
};

/* Ids in rising order: those of one shard, or those in flight. */
typedef struct {
    const audit_shard_t *shard; /* NULL for those in flight. */
    sqlite3_stmt *scan;
    sqlite3_stmt *fetch;
    guint passed;
    const char *id; /* NULL at the end. */
    const char *place;
} stream_t;

audit_copies_t *audit_copies_new(audit_report_t *report, audit_books_t *books)
{
    audit_copies_t *copies = g_new(audit_copies_t, 1);
    *copies = (audit_copies_t){.report = report,
                               .books = books,
                               .arena = arena_new(),
                               .travellers = g_array_new(FALSE, FALSE, sizeof(traveller_t))};
    return copies;
}

void audit_copies_free(audit_copies_t *copies)
{
    g_array_unref(copies->travellers);
    arena_free(copies->arena);
    g_free(copies);
}

void audit_copies_add_in_flight(audit_copies_t *copies, const char *letter,
                                const Warren__Entity *entity)
{
    traveller_t traveller = {audit_entry_of(entity), arena_strdup(copies->arena, letter)};
    traveller.entry.id = arena_strdup(copies->arena, entity->id);
    if (entity->template_ != NULL) {
        traveller.entry.template_id = arena_strdup(copies->arena, entity->template_);
    }
    g_array_append_val(copies->travellers, traveller);
}

static int by_id(const void *left, const void *right)
{
    return strcmp(((const traveller_t *)left)->entry.id, ((const traveller_t *)right)->entry.id);
}

static bool advance(const audit_copies_t *copies, stream_t *stream, GError **error)
{
    stream->id = NULL;
    if (stream->shard == NULL) {
        if (stream->passed < copies->travellers->len) {
            const traveller_t *next =
                &g_array_index(copies->travellers, traveller_t, stream->passed++);
            stream->id = next->entry.id;
            stream->place = next->letter;
        }
        return true;
    }
    int status = sqlite3_step(stream->scan);
    while (status == SQLITE_ROW &&
           g_hash_table_contains(stream->shard->superseded, database_text(stream->scan, 1))) {
        status = sqlite3_step(stream->scan);
    }
    if (status == SQLITE_ROW) {
        stream->id = database_text(stream->scan, 0);
        stream->place = database_text(stream->scan, 1);
        return true;
    }
    return status == SQLITE_DONE || database_failed(stream->shard->file.db, error);
}

static bool open_stream(stream_t *stream, const audit_shard_t *shard, GError **error)
{
    stream->shard = shard;
    stream->scan = database_prepare(shard->file.db, SCAN, error);
    stream->fetch = stream->scan != NULL ? database_prepare(shard->file.db, FETCH, error) : NULL;
    return stream->fetch != NULL;
}

static stream_t *lowest(stream_t *streams, size_t count)
{
    stream_t *found = NULL;
    for (size_t i = 0; i < count; i++) {
        if (streams[i].id != NULL && (found == NULL || strcmp(streams[i].id, found->id) < 0)) {
            found = &streams[i];
        }
    }
    return found;
}

static bool strike_row(void *books, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    const ProtobufCEnumValue *kind = protobuf_c_enum_descriptor_get_value_by_name(
        &warren__kind__descriptor, database_text(row, 1));
    const audit_entry_t entry = {
        .id = database_text(row, 0),
        .kind = kind != NULL ? (Warren__Kind)kind->value : WARREN__KIND__ITEM,
        .template_id = (const char *)sqlite3_column_text(row, 2),
        .quantity = (uint32_t)sqlite3_column_int64(row, 3),
    };
    audit_books_strike_copy(books, &entry);
    return true;
}

/* Strikes the stream's current entity out of the books. */
static bool strike(const audit_copies_t *copies, const stream_t *stream, GError **error)
{
    if (stream->shard == NULL) {
        const traveller_t *copy =
            &g_array_index(copies->travellers, traveller_t, stream->passed - 1);
        audit_books_strike_copy(copies->books, &copy->entry);
        return true;
    }
    database_bind_text(stream->fetch, 1, stream->id);
    database_bind_text(stream->fetch, 2, stream->place);
    return database_each_row(stream->fetch, strike_row, copies->books, error);
}

static bool merge(const audit_copies_t *copies, stream_t *streams, size_t count, GError **error)
{
    g_autoptr(GString) id = g_string_new(NULL);
    g_autoptr(GString) place = g_string_new(NULL);
    bool ok = true;
    bool is_first = true;
    for (stream_t *next; ok && (next = lowest(streams, count)) != NULL; is_first = false) {
        if (is_first || strcmp(next->id, id->str) != 0) {
            g_string_assign(id, next->id);
            g_string_assign(place, next->place);
        } else {
            audit_report_problem(copies->report, "duplicated: %s is in %s and in %s", id->str,
                                 place->str, next->place);
            ok = strike(copies, next, error);
        }
        ok = ok && advance(copies, next, error);
    }
    return ok;
}

bool audit_copies_find(audit_copies_t *copies, const GPtrArray *shards, GError **error)
{
    g_array_sort(copies->travellers, by_id);
    size_t count = shards->len + 1;
    stream_t *streams = arena_alloc(copies->arena, count * sizeof(*streams));
    bool ok = advance(copies, &streams[shards->len], error);
    for (guint i = 0; ok && i < shards->len; i++) {
        ok = open_stream(&streams[i], shards->pdata[i], error) &&
             advance(copies, &streams[i], error);
    }
    ok = ok && merge(copies, streams, count, error);
    for (guint i = 0; i < shards->len; i++) {
        sqlite3_finalize(streams[i].scan);
        sqlite3_finalize(streams[i].fetch);
    }
    return ok;
}
