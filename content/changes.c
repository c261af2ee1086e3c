#include "content/changes.h"

#include "messages/codec.h"
#include "messages/field.h"

#include <string.h>

typedef struct {
    arena_t *arena;
    Warren__Reload *reload;
    Warren__Change change; /* Of the kind in hand. */
} survey_t;

static void digest_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

char *world_digest(const world_t *world, arena_t *arena)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &world_content(world)->base);
    g_checksum_update(sum, packed->data, packed->len);
    size_t count = 0;
    const script_file_t *const *scripts = world_scripts(world, &count);
    for (size_t i = 0; i < count; i++) {
        digest_text(sum, scripts[i]->name);
        digest_text(sum, scripts[i]->text);
    }
    return arena_printf(arena, "%.*s", WORLD_DIGEST_DIGITS, g_checksum_get_string(sum));
}

static bool is_same_message(const ProtobufCMessage *left, const ProtobufCMessage *right)
{
    g_autoptr(GByteArray) left_bytes = g_byte_array_new();
    g_autoptr(GByteArray) right_bytes = g_byte_array_new();
    codec_pack(left_bytes, left);
    codec_pack(right_bytes, right);
    return left_bytes->len == right_bytes->len &&
           (left_bytes->len == 0 ||
            memcmp(left_bytes->data, right_bytes->data, left_bytes->len) == 0);
}

static bool is_same_value(const ProtobufCFieldDescriptor *field, const void *left,
                          const void *right)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return is_same_message(*(ProtobufCMessage *const *)left, *(ProtobufCMessage *const *)right);
    case PROTOBUF_C_TYPE_STRING:
        return strcmp(*(char *const *)left, *(char *const *)right) == 0;
    default:
        return memcmp(left, right, field_value_size(field)) == 0;
    }
}

static bool is_same_field(const ProtobufCMessage *left, const ProtobufCMessage *right,
                          const ProtobufCFieldDescriptor *field)
{
    bool is_same = field_count(left, field) == field_count(right, field);
    for (size_t i = 0; is_same && i < field_count(left, field); i++) {
        is_same = is_same_value(field, field_value(left, field, i), field_value(right, field, i));
    }
    return is_same;
}

static void note_id(arena_t *arena, char ***ids, size_t *count, const char *id)
{
    if (*count == 0) {
        *ids = arena_alloc(arena, CHANGE_IDS_MAX * sizeof(**ids));
    }
    if (*count < CHANGE_IDS_MAX) {
        (*ids)[(*count)++] = arena_strdup(arena, id);
    }
}

/* Counts something that is not the same in both worlds. */
static void note(survey_t *survey, const char *id, bool was_there, bool is_there)
{
    Warren__Change *change = &survey->change;
    if (!was_there) {
        change->added++;
        note_id(survey->arena, &change->added_ids, &change->n_added_ids, id);
    } else if (is_there) {
        change->changed++;
        note_id(survey->arena, &change->changed_ids, &change->n_changed_ids, id);
    } else {
        change->removed++;
        note_id(survey->arena, &change->removed_ids, &change->n_removed_ids, id);
    }
}

static void end_kind(survey_t *survey, const char *kind)
{
    if (survey->change.added + survey->change.changed + survey->change.removed > 0) {
        Warren__Change *kept = arena_alloc_raw(survey->arena, sizeof(*kept));
        *kept = survey->change;
        kept->kind = arena_strdup(survey->arena, kind);
        survey->reload->changes[survey->reload->n_changes++] = kept;
    }
    warren__change__init(&survey->change);
}

/* Of `world` and `rules`, the keys stand for ids. */
static void compare_keys(survey_t *survey, const ProtobufCMessage *before,
                         const ProtobufCMessage *after)
{
    for (size_t i = 0; i < after->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &after->descriptor->fields[i];
        char key[FIELD_NAME_BYTES];
        if (!is_same_field(before, after, field)) {
            note(survey, field_key(field, key), field_count(before, field) > 0,
                 field_count(after, field) > 0);
        }
    }
}

static ProtobufCMessage *message_at(const ProtobufCMessage *content,
                                    const ProtobufCFieldDescriptor *field, size_t index)
{
    return *(ProtobufCMessage **)field_value(content, field, index);
}

static char *id_of(const ProtobufCMessage *definition)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field_by_name(definition->descriptor, "id");
    return *(char **)field_member(definition, field);
}

static void compare_lists(survey_t *survey, const ProtobufCMessage *before,
                          const ProtobufCMessage *after, const ProtobufCFieldDescriptor *field)
{
    g_autoptr(GHashTable) unmatched = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < field_count(before, field); i++) {
        ProtobufCMessage *old = message_at(before, field, i);
        g_hash_table_insert(unmatched, id_of(old), old);
    }
    for (size_t i = 0; i < field_count(after, field); i++) {
        const ProtobufCMessage *fresh = message_at(after, field, i);
        const ProtobufCMessage *old = g_hash_table_lookup(unmatched, id_of(fresh));
        if (old == NULL || !is_same_message(old, fresh)) {
            note(survey, id_of(fresh), old != NULL, true);
        }
        g_hash_table_remove(unmatched, id_of(fresh));
    }
    for (size_t i = 0; i < field_count(before, field); i++) {
        const char *id = id_of(message_at(before, field, i));
        if (g_hash_table_contains(unmatched, id)) {
            note(survey, id, true, false);
        }
    }
}

static void compare_scripts(survey_t *survey, const world_t *before, const world_t *after)
{
    size_t count = 0;
    const script_file_t *const *scripts = world_scripts(after, &count);
    for (size_t i = 0; i < count; i++) {
        const script_file_t *old = world_script(before, scripts[i]->name);
        if (old == NULL || strcmp(old->text, scripts[i]->text) != 0) {
            note(survey, scripts[i]->name, old != NULL, true);
        }
    }
    scripts = world_scripts(before, &count);
    for (size_t i = 0; i < count; i++) {
        if (world_script(after, scripts[i]->name) == NULL) {
            note(survey, scripts[i]->name, true, false);
        }
    }
}

Warren__Reload *world_changes(const world_t *before, const world_t *after, arena_t *arena)
{
    const ProtobufCMessage *old = &world_content(before)->base;
    const ProtobufCMessage *fresh = &world_content(after)->base;
    size_t lists = fresh->descriptor->n_fields;
    Warren__Reload *reload = arena_alloc_raw(arena, sizeof(*reload));
    warren__reload__init(reload);
    reload->digest = world_digest(after, arena);
    reload->changed = strcmp(reload->digest, world_digest(before, arena)) != 0;
    reload->changes = arena_alloc(arena, (lists + 1) * sizeof(*reload->changes));
    if (!reload->changed) {
        return reload;
    }

    survey_t survey = {.arena = arena, .reload = reload, .change = WARREN__CHANGE__INIT};
    for (size_t i = 0; i < lists; i++) {
        const ProtobufCFieldDescriptor *field = &fresh->descriptor->fields[i];
        if (field->label == PROTOBUF_C_LABEL_REPEATED) {
            compare_lists(&survey, old, fresh, field);
        } else {
            compare_keys(&survey, message_at(old, field, 0), message_at(fresh, field, 0));
        }
        end_kind(&survey, field->name);
    }
    compare_scripts(&survey, before, after);
    end_kind(&survey, "scripts");
    return reload;
}
