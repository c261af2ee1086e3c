#include "messages/blueprint.h"

#include "messages/varint.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>

enum {
    SHELF_SLOTS = 2048, /* Several times the number of types that the schemas have. */
    REQUIRED_FIELDS_MAX = 64,
};

#define VARINT PROTOBUF_C_WIRE_TYPE_VARINT
#define PREFIXED PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED

static const struct {
    wire_encoding_t encoding;
    ProtobufCWireType wire_type;
    uint32_t width;
} types[] = {
    [PROTOBUF_C_TYPE_UINT32] = {ENCODING_UINT32, VARINT, sizeof(uint32_t)},
    [PROTOBUF_C_TYPE_INT32] = {ENCODING_INT32, VARINT, sizeof(int32_t)},
    [PROTOBUF_C_TYPE_ENUM] = {ENCODING_INT32, VARINT, sizeof(int32_t)},
    [PROTOBUF_C_TYPE_SINT32] = {ENCODING_SINT32, VARINT, sizeof(int32_t)},
    [PROTOBUF_C_TYPE_UINT64] = {ENCODING_INT64, VARINT, sizeof(uint64_t)},
    [PROTOBUF_C_TYPE_INT64] = {ENCODING_INT64, VARINT, sizeof(int64_t)},
    [PROTOBUF_C_TYPE_SINT64] = {ENCODING_SINT64, VARINT, sizeof(int64_t)},
    [PROTOBUF_C_TYPE_BOOL] = {ENCODING_BOOL, VARINT, sizeof(protobuf_c_boolean)},
    [PROTOBUF_C_TYPE_FIXED32] = {ENCODING_FIXED32, PROTOBUF_C_WIRE_TYPE_32BIT, sizeof(uint32_t)},
    [PROTOBUF_C_TYPE_SFIXED32] = {ENCODING_FIXED32, PROTOBUF_C_WIRE_TYPE_32BIT, sizeof(int32_t)},
    [PROTOBUF_C_TYPE_FLOAT] = {ENCODING_FIXED32, PROTOBUF_C_WIRE_TYPE_32BIT, sizeof(float)},
    [PROTOBUF_C_TYPE_FIXED64] = {ENCODING_FIXED64, PROTOBUF_C_WIRE_TYPE_64BIT, sizeof(uint64_t)},
    [PROTOBUF_C_TYPE_SFIXED64] = {ENCODING_FIXED64, PROTOBUF_C_WIRE_TYPE_64BIT, sizeof(int64_t)},
    [PROTOBUF_C_TYPE_DOUBLE] = {ENCODING_FIXED64, PROTOBUF_C_WIRE_TYPE_64BIT, sizeof(double)},
    [PROTOBUF_C_TYPE_STRING] = {ENCODING_STRING, PREFIXED, sizeof(char *)},
    [PROTOBUF_C_TYPE_BYTES] = {ENCODING_BYTES, PREFIXED, sizeof(ProtobufCBinaryData)},
    [PROTOBUF_C_TYPE_MESSAGE] = {ENCODING_MESSAGE, PREFIXED, sizeof(void *)},
};

/* Those that have been asked for, hashed by descriptor. Reading it takes no lock. */
static _Atomic(const blueprint_t *) shelf[SHELF_SLOTS];

static pthread_mutex_t drawing_lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *drawn; /* By descriptor, inner and unfinished ones too. */

static occurs_t occurs_of(const ProtobufCFieldDescriptor *field)
{
    g_assert(field->label != PROTOBUF_C_LABEL_NONE);
    if (field->label == PROTOBUF_C_LABEL_REQUIRED) {
        return OCCURS_ALWAYS;
    }
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        return field->flags & PROTOBUF_C_FIELD_FLAG_PACKED ? OCCURS_IN_PACKED_LIST : OCCURS_IN_LIST;
    }
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) {
        return OCCURS_IF_CHOSEN;
    }
    bool is_pointer =
        field->type == PROTOBUF_C_TYPE_STRING || field->type == PROTOBUF_C_TYPE_MESSAGE;
    return is_pointer ? OCCURS_IF_POINTING : OCCURS_IF_FLAGGED;
}

static const blueprint_t *draw(const ProtobufCMessageDescriptor *descriptor);

static blueprint_field_t draw_field(const ProtobufCFieldDescriptor *field)
{
    occurs_t occurs = occurs_of(field);
    ProtobufCWireType wire_type =
        occurs == OCCURS_IN_PACKED_LIST ? PREFIXED : types[field->type].wire_type;
    return (blueprint_field_t){
        .number = field->id,
        .tag = field->id << TAG_TYPE_BITS | wire_type,
        .offset = field->offset,
        .quantifier_offset = field->quantifier_offset,
        .encoding = types[field->type].encoding,
        .occurs = occurs,
        .width = types[field->type].width,
        .run = 1,
        .default_value = field->default_value,
        .inner = field->type == PROTOBUF_C_TYPE_MESSAGE ? draw(field->descriptor) : NULL,
    };
}

static void measure_runs(blueprint_field_t *fields, size_t count)
{
    for (size_t i = count; i > 1; i--) {
        blueprint_field_t *field = &fields[i - 2];
        const blueprint_field_t *next = field + 1;
        if (field->occurs == OCCURS_IF_CHOSEN &&
            next->quantifier_offset == field->quantifier_offset) {
            field->run += next->run;
        }
    }
}

static void draw_fields(blueprint_t *blueprint)
{
    const ProtobufCMessageDescriptor *descriptor = blueprint->descriptor;
    size_t count = descriptor->n_fields;
    blueprint->place_count = count > 0 ? descriptor->fields[count - 1].id + 1 : 1;
    uint16_t *places = g_new0(uint16_t, blueprint->place_count);
    blueprint_field_t *fields = g_new(blueprint_field_t, MAX(count, 1));
    unsigned required = 0;
    size_t head = 0;
    for (size_t i = 0; i < count; i++) {
        fields[i] = draw_field(&descriptor->fields[i]);
        places[fields[i].number] = (uint16_t)(i + 1);
        if (fields[i].occurs == OCCURS_ALWAYS && fields[i].tag < VARINT_MORE && head == i) {
            head++;
        } else if (fields[i].occurs == OCCURS_ALWAYS) {
            g_assert(required < REQUIRED_FIELDS_MAX);
            fields[i].required_bit = UINT64_C(1) << required++;
            blueprint->required_bits |= fields[i].required_bit;
        }
    }
    measure_runs(fields, count);
    blueprint->places = places;
    blueprint->fields = fields;
    blueprint->head_end = fields + head;
    blueprint->fields_end = fields + count;
}

static const blueprint_t *draw(const ProtobufCMessageDescriptor *descriptor)
{
    blueprint_t *blueprint = g_hash_table_lookup(drawn, descriptor);
    if (blueprint == NULL) {
        ProtobufCMessage *blank = g_malloc(descriptor->sizeof_message);
        protobuf_c_message_init(descriptor, blank);
        blueprint = g_new(blueprint_t, 1);
        *blueprint = (blueprint_t){
            .descriptor = descriptor, .size = descriptor->sizeof_message, .blank = blank};
        g_hash_table_insert(drawn, (void *)descriptor, blueprint);
        draw_fields(blueprint);
    }
    return blueprint;
}

/* The slot that has the descriptor's blueprint, or else the empty one where it belongs. */
static size_t find_slot(const ProtobufCMessageDescriptor *descriptor, const blueprint_t **found)
{
    size_t slot = (uintptr_t)descriptor / sizeof(*descriptor) % SHELF_SLOTS;
    while ((*found = atomic_load_explicit(&shelf[slot], memory_order_acquire)) != NULL &&
           (*found)->descriptor != descriptor) {
        slot = (slot + 1) % SHELF_SLOTS;
    }
    return slot;
}

G_GNUC_NO_INLINE static const blueprint_t *shelve(const ProtobufCMessageDescriptor *descriptor)
{
    pthread_mutex_lock(&drawing_lock);
    if (drawn == NULL) {
        drawn = g_hash_table_new(NULL, NULL);
    }
    const blueprint_t *blueprint = draw(descriptor);
    g_assert(g_hash_table_size(drawn) < SHELF_SLOTS);
    const blueprint_t *shelved = NULL;
    atomic_store(&shelf[find_slot(descriptor, &shelved)], blueprint);
    pthread_mutex_unlock(&drawing_lock);
    return blueprint;
}

const blueprint_t *blueprint_of(const ProtobufCMessageDescriptor *descriptor)
{
    const blueprint_t *blueprint = NULL;
    find_slot(descriptor, &blueprint);
    return blueprint != NULL ? blueprint : shelve(descriptor);
}
