#include "tests/fuzz/mutator.h"

#include "messages/bus.pb-c.h"
#include "messages/codec.h"
#include "messages/field.h"
#include "messages/mapping.h"

#include <string.h>

enum {
    CHANGES_MAX = 3,
    SMALL_NUMBERS = 14, /* Covers every enum, and a little more. */
    BYTES_MAX = 40,
    OWN_KIND_ODDS = 8, /* Against a message within one of its kind, so that inventing ends. */
};

/* What the stage and the isle call things, and some near misses. */
static const char *const words[] = {
    "room:hall",  "room:cave",  "room:attic", "room:pit",    "room:yard",   "room:gone",  "room:",
    "accounts:0", "accounts:x", "worker:0.0", "worker:0.1",  "worker:1.0",  "worker:9.9", "store:0",
    "store:1",    "desk:0",     "client:00",  "gateway:1.0", "gateway:1.1", "shard:0",    "shard:1",
    "@ada",       "@bob",       "@nobody",    "@",           "ada",         "Bob",        "bot.1",
    "hall",       "cave",       "attic",      "house",       "below",       "hall#1",     "hall#2",
    "hall#3",     "hall#4",     "ruby",       "coin",        "sack",        "all",        "get",
    "put",        "give",       "look",       "down",        "quit",        "who",        "",
    "%s%n",       "\x1b[2J\n",  "\xff\xc3",   " a: #b\n\n",  "null",
};

static const uint64_t edges[] = {
    255,        256,        1000000000, 1000000001, INT32_MAX,      1ULL << 31,
    UINT32_MAX, 1ULL << 32, INT64_MAX,  1ULL << 63, UINT64_MAX - 1, UINT64_MAX,
};

/* Fields of bytes that hold a packed message. */
static const struct {
    const char *field;
    const ProtobufCMessageDescriptor *schema;
} packed_fields[] = {
    {"envelopes", &warren__envelope__descriptor}, {"letter", &warren__letter__descriptor},
    {"rows", &warren__rows__descriptor},          {"live", &warren__live_room__descriptor},
    {"state", &warren__room_state__descriptor},
};

typedef struct {
    arena_t *arena;
    GRand *random;
} mutator_t;

/* One field of one message, at any depth. */
typedef struct {
    ProtobufCMessage *message;
    const ProtobufCFieldDescriptor *field;
} site_t;

static ProtobufCMessage *invent(mutator_t *mutator, const ProtobufCMessageDescriptor *schema);

static size_t below(mutator_t *mutator, size_t limit)
{
    return (size_t)g_rand_int_range(mutator->random, 0, (gint32)limit);
}

static uint64_t number_after(mutator_t *mutator, uint64_t old)
{
    switch (below(mutator, 4)) {
    case 0:
        return edges[below(mutator, G_N_ELEMENTS(edges))];
    case 1:
        return below(mutator, SMALL_NUMBERS);
    case 2:
        return old + 1;
    default:
        return old > 0 ? old - 1 : 0;
    }
}

static void change_bytes(mutator_t *mutator, const char *name, ProtobufCBinaryData *bytes)
{
    g_autoptr(GByteArray) changed = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(packed_fields); i++) {
        if (strcmp(packed_fields[i].field, name) == 0) {
            changed =
                mutate_packed(packed_fields[i].schema, bytes->data, bytes->len, mutator->random);
        }
    }
    bytes->len = changed != NULL ? changed->len : below(mutator, BYTES_MAX);
    bytes->data = arena_alloc(mutator->arena, bytes->len + 1);
    if (changed != NULL && changed->len > 0) {
        memcpy(bytes->data, changed->data, changed->len);
    }
}

static void change_value(mutator_t *mutator, const ProtobufCFieldDescriptor *field, void *value)
{
    if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        *(ProtobufCMessage **)value = invent(mutator, field->descriptor);
    } else if (field->type == PROTOBUF_C_TYPE_STRING) {
        *(const char **)value = words[below(mutator, G_N_ELEMENTS(words))];
    } else if (field->type == PROTOBUF_C_TYPE_BYTES) {
        change_bytes(mutator, field->name, value);
    } else if (field->type == PROTOBUF_C_TYPE_BOOL) {
        *(protobuf_c_boolean *)value = g_rand_boolean(mutator->random);
    } else if (field_value_size(field) == sizeof(uint64_t)) {
        *(uint64_t *)value = number_after(mutator, *(uint64_t *)value);
    } else {
        *(uint32_t *)value = (uint32_t)number_after(mutator, *(uint32_t *)value);
    }
}

/* Adds an entry, which may repeat another, or removes or changes one. Bytes are mostly changed,
 * as nothing else reaches the fields that are packed in them. */
static void change_list(mutator_t *mutator, site_t site)
{
    size_t count = field_count(site.message, site.field);
    size_t size = field_value_size(site.field);
    char **member = field_member(site.message, site.field);
    char *values = arena_alloc(mutator->arena, (count + 1) * size);
    if (count > 0) {
        memcpy(values, *member, count * size);
    }
    *member = values;
    char *chosen = values + below(mutator, MAX(count, 1)) * size;
    switch (count > 0 ? below(mutator, site.field->type == PROTOBUF_C_TYPE_BYTES ? 16 : 4) : 0) {
    case 0:
        change_value(mutator, site.field, values + count++ * size);
        break;
    case 1:
        memcpy(values + count++ * size, chosen, size);
        break;
    case 2:
        memmove(chosen, values + --count * size, size);
        break;
    default:
        change_value(mutator, site.field, chosen);
    }
    field_set_count(site.message, site.field, count);
}

static bool is_in_oneof(const ProtobufCFieldDescriptor *field)
{
    return (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) != 0;
}

static void remove_value(site_t site)
{
    memset(field_member(site.message, site.field), 0, field_value_size(site.field));
    if (site.field->quantifier_offset != 0) {
        memset((char *)site.message + site.field->quantifier_offset, 0, sizeof(uint32_t));
    }
}

static void change_field(mutator_t *mutator, site_t site)
{
    if (site.field->label == PROTOBUF_C_LABEL_REPEATED) {
        change_list(mutator, site);
        return;
    }
    bool is_present = field_count(site.message, site.field) > 0;
    if (is_present && site.field->label != PROTOBUF_C_LABEL_REQUIRED && below(mutator, 2) == 0) {
        remove_value(site);
        return;
    }
    if (!is_present) {
        remove_value(site); /* A oneof's member may hold another of its fields. */
    }
    change_value(mutator, site.field, field_member(site.message, site.field));
    field_set_count(site.message, site.field, 1);
}

/* One of a oneof's fields, or NULL. The schemas have at most one oneof in a message. */
static const ProtobufCFieldDescriptor *choose_case(mutator_t *mutator,
                                                   const ProtobufCMessageDescriptor *schema)
{
    const ProtobufCFieldDescriptor *chosen = NULL;
    for (size_t i = 0, seen = 0; i < schema->n_fields; i++) {
        if (is_in_oneof(&schema->fields[i]) && below(mutator, ++seen) == 0) {
            chosen = &schema->fields[i];
        }
    }
    return chosen;
}

static ProtobufCMessage *invent(mutator_t *mutator, const ProtobufCMessageDescriptor *schema)
{
    ProtobufCMessage *message = mapping_new_message(mutator->arena, schema);
    const ProtobufCFieldDescriptor *chosen = choose_case(mutator, schema);
    for (size_t i = 0; i < schema->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &schema->fields[i];
        size_t odds = field->descriptor == schema ? OWN_KIND_ODDS : 2;
        bool is_wanted = is_in_oneof(field) ? field == chosen : below(mutator, odds) == 0;
        if (is_wanted || field->label == PROTOBUF_C_LABEL_REQUIRED) {
            change_field(mutator, (site_t){message, field});
        }
    }
    return message;
}

/* A oneof counts as its present field and one other, or it would crowd out the rest. */
static void list_sites(mutator_t *mutator, ProtobufCMessage *message, GArray *sites)
{
    const ProtobufCFieldDescriptor *other_case = choose_case(mutator, message->descriptor);
    for (size_t i = 0; i < message->descriptor->n_fields; i++) {
        site_t site = {message, &message->descriptor->fields[i]};
        size_t count = field_count(message, site.field);
        if (!is_in_oneof(site.field) || count > 0 || site.field == other_case) {
            g_array_append_val(sites, site);
        }
        for (size_t j = 0; site.field->type == PROTOBUF_C_TYPE_MESSAGE && j < count; j++) {
            list_sites(mutator, *(ProtobufCMessage **)field_value(message, site.field, j), sites);
        }
    }
}

GByteArray *mutate_packed(const ProtobufCMessageDescriptor *schema, const uint8_t *bytes,
                          size_t size, GRand *random)
{
    g_autoptr(arena_t) arena = arena_new();
    mutator_t mutator = {arena, random};
    ProtobufCMessage *message = size > 0 ? codec_unpack(arena, schema, bytes, size) : NULL;
    size_t changes = 1 + below(&mutator, 1 + below(&mutator, CHANGES_MAX));
    if (message == NULL) {
        message = invent(&mutator, schema);
        changes = 0;
    }
    for (; changes > 0 && schema->n_fields > 0; changes--) {
        g_autoptr(GArray) sites = g_array_new(false, false, sizeof(site_t));
        list_sites(&mutator, message, sites);
        change_field(&mutator, g_array_index(sites, site_t, below(&mutator, sites->len)));
    }
    GByteArray *packed = g_byte_array_new();
    codec_pack(packed, message);
    return packed;
}
