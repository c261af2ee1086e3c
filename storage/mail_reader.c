#include "storage/mail_reader.h"

#include "messages/codec.h"
#include "messages/stored.pb-c.h"

#include <string.h>

static const char MENTIONS[] = "SELECT letter FROM mail WHERE instr(letter, CAST(? AS BLOB))";

typedef struct {
    const char *entity;
    bool is_carried;
} quest_t;

static bool look_inside(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    quest_t *quest = context;
    g_autoptr(arena_t) arena = arena_new();
    const uint8_t *bytes = sqlite3_column_blob(row, 0);
    const Warren__Letter *letter = codec_unpack(arena, &warren__letter__descriptor, bytes,
                                                (size_t)sqlite3_column_bytes(row, 0));
    if (letter == NULL || letter->body_case != WARREN__LETTER__BODY_ARRIVAL) {
        return true;
    }
    for (size_t i = 0; i < letter->arrival->n_entities; i++) {
        quest->is_carried |= strcmp(letter->arrival->entities[i]->id, quest->entity) == 0;
    }
    return true;
}

bool mail_reader_find(sqlite3 *db, const char *entity, bool *is_carried, GError **error)
{
    sqlite3_stmt *mentions = database_prepare(db, MENTIONS, error);
    if (mentions == NULL) {
        return false;
    }
    quest_t quest = {.entity = entity};
    database_bind_text(mentions, 1, entity);
    bool ok = database_each_row(mentions, look_inside, &quest, error);
    sqlite3_finalize(mentions);
    *is_carried = quest.is_carried;
    return ok;
}
