/* Reads nodes into messages. It recurses along the schema, never along the input. */
#include "messages/mapping.h"

#include "messages/errors.h"
#include "messages/field.h"
#include "messages/mapping_scalar.h"
#include "messages/nearest.h"

#include <assert.h>
#include <string.h>

enum {
    FIELDS_MAX = 128 /* In one message of the schemas. */
};

/* With `problems` it reads on and collects them all. Without, it stops at the first. */
typedef struct {
    arena_t *arena;
    problems_t *problems;
    const char *file;
    char *first_problem;
} reader_t;

/* A map that is being read into a message. */
typedef struct {
    ProtobufCMessage *message;
    const node_t *given[FIELDS_MAX]; /* The child that stands for each field, if any. */
} record_t;

static void read_record(reader_t *reader, ProtobufCMessage *message, const node_t *map,
                        bool is_new);

G_GNUC_PRINTF(3, 4)
static bool report(reader_t *reader, const node_t *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (reader->problems != NULL) {
        problems_add(reader->problems, (place_t){reader->file, node->line}, "%s", text);
    } else if (reader->first_problem == NULL) {
        reader->first_problem = problems_printable(text);
    }
    return false;
}

static void set_origin(reader_t *reader, const void *value, const node_t *node, bool sound)
{
    if (reader->problems != NULL) {
        problems_set_origin(reader->problems, value, (place_t){reader->file, node->line}, sound);
    }
}

static bool report_kind(reader_t *reader, const ProtobufCFieldDescriptor *field, const node_t *node,
                        const char *expected)
{
    char buffer[FIELD_NAME_BYTES];
    const char *key = field_key(field, buffer);
    if (node->kind == NODE_SCALAR) {
        return report(reader, node, "%s: expected %s, not '%.80s'", key, expected, node->text);
    }
    return report(reader, node, "%s: expected %s, not a %s", key, expected,
                  node->kind == NODE_LIST ? "list" : "mapping");
}

void *mapping_new_message(arena_t *arena, const ProtobufCMessageDescriptor *descriptor)
{
    ProtobufCMessage *message = arena_alloc_raw(arena, descriptor->sizeof_message);
    protobuf_c_message_init(descriptor, message);
    return message;
}

static bool read_scalar(reader_t *reader, const ProtobufCFieldDescriptor *field, const node_t *node,
                        void *value)
{
    if (node->kind != NODE_SCALAR) {
        return report_kind(reader, field, node,
                           field->type == PROTOBUF_C_TYPE_STRING ? "text" : "a single value");
    }
    g_autoptr(GError) error = NULL;
    char key[FIELD_NAME_BYTES];
    return mapping_scalar_parse(reader->arena, field, node->text, value, &error) ||
           report(reader, node, "%s: %s", field_key(field, key), error->message);
}

/* A message that `value` already points to is merged into. */
static bool read_value(reader_t *reader, const ProtobufCFieldDescriptor *field, const node_t *node,
                       void *value)
{
    if (field->type != PROTOBUF_C_TYPE_MESSAGE) {
        return read_scalar(reader, field, node, value);
    }
    if (node->kind != NODE_MAP) {
        return report_kind(reader, field, node, "a mapping of keys to values");
    }
    ProtobufCMessage **message = value;
    bool is_new = *message == NULL;
    if (is_new) {
        *message = mapping_new_message(reader->arena, field->descriptor);
    }
    set_origin(reader, *message, node, true);
    read_record(reader, *message, node, is_new);
    return true;
}

/* Entries that cannot be read are left out. */
static bool read_list(reader_t *reader, ProtobufCMessage *message,
                      const ProtobufCFieldDescriptor *field, const node_t *node)
{
    bool is_lone = node->kind == NODE_SCALAR && field->type != PROTOBUF_C_TYPE_MESSAGE;
    if (node->kind != NODE_LIST && !is_lone) {
        return report_kind(reader, field, node, "a list");
    }
    const node_t *entries = is_lone ? node : node->children;
    size_t count = is_lone ? 1 : node->count;
    *(void **)field_member(message, field) =
        arena_alloc(reader->arena, count * field_value_size(field));
    size_t kept = 0;
    bool sound = true;
    for (size_t i = 0; i < count && reader->first_problem == NULL; i++) {
        if (entries[i].kind == NODE_NULL) {
            continue;
        }
        void *value = field_value(message, field, kept);
        if (read_value(reader, field, &entries[i], value)) {
            set_origin(reader, value, &entries[i], true);
            kept++;
        } else {
            sound = false;
        }
    }
    field_set_count(message, field, kept);
    return sound;
}

static bool read_single(reader_t *reader, ProtobufCMessage *message,
                        const ProtobufCFieldDescriptor *field, const node_t *node)
{
    void *member = field_member(message, field);
    if (field->type == PROTOBUF_C_TYPE_MESSAGE && field_count(message, field) == 0) {
        *(void **)member = NULL; /* Another member of its oneof may have been here. */
    }
    if (!read_value(reader, field, node, member)) {
        return false;
    }
    if (node->is_block && field->type == PROTOBUF_C_TYPE_STRING) {
        set_origin(reader, *(char **)member, &(node_t){.line = node->line + 1}, true);
    }
    field_set_count(message, field, 1);
    return true;
}

/* The child that has set another member of the field's oneof, if any. */
static const node_t *find_rival(const record_t *record, const ProtobufCFieldDescriptor *field)
{
    if ((field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) == 0) {
        return NULL;
    }
    const ProtobufCMessageDescriptor *descriptor = record->message->descriptor;
    for (size_t i = 0; i < descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *other = &descriptor->fields[i];
        if (other != field && other->quantifier_offset == field->quantifier_offset &&
            record->given[i] != NULL && record->given[i]->kind != NODE_NULL) {
            return record->given[i];
        }
    }
    return NULL;
}

static void read_field(reader_t *reader, record_t *record, size_t index, const node_t *node)
{
    const ProtobufCFieldDescriptor *field = &record->message->descriptor->fields[index];
    void *member = field_member(record->message, field);
    const node_t *earlier = record->given[index];
    if (earlier != NULL) {
        if (!node->inherited) {
            report(reader, node, "duplicate key '%s'; the first is on line %u", node->key,
                   earlier->line);
            set_origin(reader, member, earlier, false);
        }
        return;
    }
    record->given[index] = node;
    if (node->kind == NODE_NULL) {
        return;
    }
    const node_t *rival = find_rival(record, field);
    if (rival != NULL) {
        report(reader, node, "'%s' and '%s' cannot both be given", rival->key, node->key);
        return;
    }
    bool sound = field->label == PROTOBUF_C_LABEL_REPEATED
                     ? read_list(reader, record->message, field, node)
                     : read_single(reader, record->message, field, node);
    set_origin(reader, member, node, sound);
}

/* The field's index, or the number of fields. */
static size_t find_field(const ProtobufCMessageDescriptor *descriptor, const char *key)
{
    size_t index = 0;
    char buffer[FIELD_NAME_BYTES];
    while (index < descriptor->n_fields &&
           strcmp(key, field_key(&descriptor->fields[index], buffer)) != 0) {
        index++;
    }
    return index;
}

static bool fits(const ProtobufCFieldDescriptor *field, const node_t *node)
{
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        return node->kind == NODE_LIST;
    }
    return node->kind == (field->type == PROTOBUF_C_TYPE_MESSAGE ? NODE_MAP : NODE_SCALAR);
}

/* A misspelt key is then read as the right one, so that its absence causes no further problems. */
static void read_unknown(reader_t *reader, record_t *record, const node_t *node)
{
    const ProtobufCMessageDescriptor *descriptor = record->message->descriptor;
    nearest_t nearest = {.typed = node->key};
    g_autoptr(GString) all = g_string_new(NULL);
    char buffers[FIELDS_MAX][FIELD_NAME_BYTES];
    for (size_t i = 0; i < descriptor->n_fields; i++) {
        const char *key = field_key(&descriptor->fields[i], buffers[i]);
        nearest_offer(&nearest, key);
        g_string_append_printf(all, "%s%s", i > 0 ? ", " : "", key);
    }
    if (nearest.best != NULL) {
        report(reader, node, "unknown key '%.80s'; did you mean '%s'?", node->key, nearest.best);
        size_t index = find_field(descriptor, nearest.best);
        if (reader->problems != NULL && record->given[index] == NULL &&
            fits(&descriptor->fields[index], node)) {
            read_field(reader, record, index, node);
        }
    } else if (node->kind == NODE_NULL && strchr(node->key, ' ') != NULL) {
        report(reader, node, "unknown key '%.80s'; inside { }, text with a comma needs quotes",
               node->key);
    } else {
        report(reader, node, "unknown key '%.80s'; the keys here are: %s", node->key,
               descriptor->n_fields > 0 ? all->str : "none");
    }
}

static void check_required(reader_t *reader, const record_t *record, const node_t *map)
{
    const ProtobufCMessageDescriptor *descriptor = record->message->descriptor;
    for (size_t i = 0; i < descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &descriptor->fields[i];
        if (field->label == PROTOBUF_C_LABEL_REQUIRED &&
            (record->given[i] == NULL || record->given[i]->kind == NODE_NULL)) {
            char key[FIELD_NAME_BYTES];
            report(reader, map, "missing key '%s'", field_key(field, key));
            set_origin(reader, field_member(record->message, field), map, false);
        }
    }
}

static void read_record(reader_t *reader, ProtobufCMessage *message, const node_t *map, bool is_new)
{
    size_t field_total = message->descriptor->n_fields;
    assert(field_total <= FIELDS_MAX);
    record_t record = {.message = message};
    bool has_unknown = false;
    for (size_t i = 0; i < map->count; i++) {
        size_t index = find_field(message->descriptor, map->children[i].key);
        if (index < field_total) {
            read_field(reader, &record, index, &map->children[i]);
        } else {
            has_unknown = true;
        }
    }
    for (size_t i = 0; has_unknown && i < map->count && reader->first_problem == NULL; i++) {
        if (find_field(message->descriptor, map->children[i].key) == field_total) {
            read_unknown(reader, &record, &map->children[i]);
        }
    }
    if (is_new) {
        check_required(reader, &record, map);
    }
}

static bool finish(reader_t *reader, GError **error)
{
    g_autofree char *problem = reader->first_problem;
    return problem == NULL || FAIL(error, "%s", problem);
}

void *mapping_from_json(arena_t *arena, const ProtobufCMessageDescriptor *descriptor,
                        const json_t *json, GError **error)
{
    reader_t reader = {.arena = arena};
    ProtobufCMessage *message = mapping_new_message(arena, descriptor);
    node_t root;
    if (!node_from_json(arena, json, &root)) {
        report(&reader, &root, "nested more than %d levels deep", NODE_DEPTH_MAX);
    } else if (root.kind != NODE_MAP) {
        report(&reader, &root, "expected a JSON object");
    } else {
        read_record(&reader, message, &root, true);
    }
    return finish(&reader, error) ? message : NULL;
}

void mapping_merge_node(arena_t *arena, ProtobufCMessage *message, const node_t *document,
                        const char *file, problems_t *problems)
{
    reader_t reader = {arena, problems, problems_keep_path(problems, file), NULL};
    if (document->kind == NODE_MAP) {
        read_record(&reader, message, document, false);
    } else if (document->kind != NODE_NULL) {
        report(&reader, document, "the top level must be a mapping of keys to values, not %s",
               document->kind == NODE_LIST ? "a list" : "text");
    }
}

bool mapping_merge_file(arena_t *arena, ProtobufCMessage *message, const char *path, GError **error)
{
    g_autoptr(problems_t) problems = problems_new();
    g_autoptr(arena_t) nodes = arena_new();
    const node_t *documents = node_from_file(nodes, path, problems);
    for (size_t i = 0; documents != NULL && i < documents->count; i++) {
        mapping_merge_node(arena, message, &documents->children[i], path, problems);
    }
    return problems_none(problems, error);
}

bool mapping_set(arena_t *arena, ProtobufCMessage *message, const char *path, const char *value,
                 GError **error)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", NODE_DEPTH_MAX);
    size_t depth = g_strv_length(keys);
    if (depth == 0) {
        return FAIL(error, "the key is empty");
    }
    node_t chain[NODE_DEPTH_MAX + 1];
    chain[depth] = (node_t){.kind = NODE_SCALAR, .text = value};
    for (size_t i = depth; i > 0; i--) {
        chain[i].key = keys[i - 1];
        chain[i - 1] = (node_t){.kind = NODE_MAP, .children = &chain[i], .count = 1};
    }
    reader_t reader = {.arena = arena};
    read_record(&reader, message, &chain[0], false);
    return finish(&reader, error);
}
