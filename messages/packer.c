#include "messages/packer.h"

#include "messages/blueprint.h"
#include "messages/varint.h"

#include <glib.h>
#include <string.h>

enum {
    HEAD_BYTES_MAX = 2 * VARINT_BYTES_MAX
}; /* A tag, and a number or a length. */

void packer_clear(packer_t *packer)
{
    if (packer->is_on_heap) {
        g_free(packer->bytes);
    }
    *packer = (packer_t){0};
}

G_GNUC_NO_INLINE static void grow(packer_t *packer, size_t more)
{
    packer->capacity = MAX(2 * packer->capacity, packer->size + more + HEAD_BYTES_MAX);
    uint8_t *lent = packer->is_on_heap ? NULL : g_steal_pointer(&packer->bytes);
    packer->bytes = g_realloc(packer->bytes, packer->capacity);
    packer->is_on_heap = true;
    if (lent != NULL) {
        memcpy(packer->bytes, lent, packer->size);
    }
}

/* Returns where the next bytes go. */
static inline uint8_t *make_room(packer_t *packer, size_t more)
{
    if (packer->capacity - packer->size < more) {
        grow(packer, more);
    }
    return packer->bytes + packer->size;
}

static inline void end_at(packer_t *packer, const uint8_t *end)
{
    packer->size = (size_t)(end - packer->bytes);
}

static inline uint64_t zigzag(int64_t value)
{
    return value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
}

static inline uint8_t *write_number(uint8_t *out, encoding_t encoding, const void *value)
{
    uint32_t narrow = 0;
    uint64_t wide = 0;
    switch (encoding) {
    case ENCODING_UINT32:
        return varint_write(out, *(const uint32_t *)value);
    case ENCODING_INT32:
        return varint_write(out, (uint64_t)(int64_t)(*(const int32_t *)value));
    case ENCODING_SINT32:
        return varint_write(out, zigzag(*(const int32_t *)value));
    case ENCODING_INT64:
        return varint_write(out, *(const uint64_t *)value);
    case ENCODING_SINT64:
        return varint_write(out, zigzag(*(const int64_t *)value));
    case ENCODING_BOOL:
        return varint_write(out, *(const protobuf_c_boolean *)value != 0);
    case ENCODING_FIXED32:
        memcpy(&narrow, value, sizeof(narrow));
        narrow = GUINT32_TO_LE(narrow);
        return mempcpy(out, &narrow, sizeof(narrow));
    default:
        memcpy(&wide, value, sizeof(wide));
        wide = GUINT64_TO_LE(wide);
        return mempcpy(out, &wide, sizeof(wide));
    }
}

void packer_add_bytes_field(packer_t *packer, uint32_t tag, const void *bytes, size_t size)
{
    uint8_t *out = varint_write(varint_write(make_room(packer, HEAD_BYTES_MAX + size), tag), size);
    end_at(packer, out + size);
    if (size > 0) {
        memcpy(out, bytes, size);
    }
}

/* Begins a field whose length is not yet known, in the hope that one byte will hold it. Returns
 * where its contents start. */
static inline size_t open_span(packer_t *packer, uint32_t tag)
{
    end_at(packer, varint_write(make_room(packer, HEAD_BYTES_MAX), tag) + 1);
    return packer->size;
}

static void close_long_span(packer_t *packer, size_t start)
{
    size_t size = packer->size - start;
    uint8_t length[VARINT_BYTES_MAX];
    size_t shift = (size_t)(varint_write(length, size) - length) - 1;
    make_room(packer, shift);
    memmove(packer->bytes + start + shift, packer->bytes + start, size);
    memcpy(packer->bytes + start - 1, length, shift + 1);
    packer->size += shift;
}

static inline void close_span(packer_t *packer, size_t start)
{
    if (packer->size - start < VARINT_MORE) {
        packer->bytes[start - 1] = (uint8_t)(packer->size - start);
    } else {
        close_long_span(packer, start);
    }
}

static void add_fields(packer_t *packer, const blueprint_t *blueprint,
                       const ProtobufCMessage *message);

/* A string or a message that is NULL counts as empty. */
__attribute__((always_inline)) static inline void
add_value(packer_t *packer, const blueprint_field_t *field, const void *value)
{
    if (field->encoding == ENCODING_STRING) {
        const char *text = *(const char *const *)value;
        packer_add_bytes_field(packer, field->tag, text, text != NULL ? strlen(text) : 0);
    } else if (field->encoding == ENCODING_BYTES) {
        const ProtobufCBinaryData *data = value;
        packer_add_bytes_field(packer, field->tag, data->data, data->len);
    } else if (field->encoding == ENCODING_MESSAGE) {
        const ProtobufCMessage *inner = *(const ProtobufCMessage *const *)value;
        size_t start = open_span(packer, field->tag);
        if (inner != NULL) {
            add_fields(packer, field->inner, inner);
        }
        close_span(packer, start);
    } else {
        uint8_t *out = varint_write(make_room(packer, HEAD_BYTES_MAX), field->tag);
        end_at(packer, write_number(out, field->encoding, value));
    }
}

static void add_list(packer_t *packer, const blueprint_field_t *field, const char *list,
                     size_t count)
{
    if (field->occurs == OCCURS_IN_LIST) {
        for (size_t i = 0; i < count; i++) {
            add_value(packer, field, list + i * field->width);
        }
        return;
    }
    size_t start = open_span(packer, field->tag);
    uint8_t *out = make_room(packer, count * VARINT_BYTES_MAX);
    for (size_t i = 0; i < count; i++) {
        out = write_number(out, field->encoding, list + i * field->width);
    }
    end_at(packer, out);
    close_span(packer, start);
}

static inline bool is_pointing(const blueprint_field_t *field, const char *message)
{
    const void *pointer = *(const void *const *)(message + field->offset);
    return pointer != NULL && pointer != field->default_value;
}

/* The member of a oneof that is set, if it is in the run that starts at `first`. */
static inline const blueprint_field_t *
chosen_of(const blueprint_t *blueprint, const blueprint_field_t *first, const char *message)
{
    const blueprint_field_t *chosen =
        blueprint_field(blueprint, *(const uint32_t *)(message + first->quantifier_offset));
    if (chosen == NULL || chosen < first || chosen >= first + first->run) {
        return NULL;
    }
    bool is_pointer = chosen->encoding == ENCODING_STRING || chosen->encoding == ENCODING_MESSAGE;
    return !is_pointer || is_pointing(chosen, message) ? chosen : NULL;
}

static void add_unknown_fields(packer_t *packer, const ProtobufCMessage *message)
{
    for (unsigned i = 0; i < message->n_unknown_fields; i++) {
        const ProtobufCMessageUnknownField *field = &message->unknown_fields[i];
        uint8_t *out = varint_write(make_room(packer, HEAD_BYTES_MAX + field->len),
                                    (uint64_t)field->tag << TAG_TYPE_BITS | field->wire_type);
        end_at(packer, mempcpy(out, field->data, field->len));
    }
}

static void add_fields(packer_t *packer, const blueprint_t *blueprint,
                       const ProtobufCMessage *message)
{
    const char *base = (const char *)message;
    const blueprint_field_t *next = blueprint->fields;
    while (next < blueprint->fields_end) {
        const blueprint_field_t *field = next++;
        const void *quantifier = base + field->quantifier_offset;
        bool has_value = false;
        if (field->occurs == OCCURS_ALWAYS) {
            has_value = true;
        } else if (field->occurs == OCCURS_IF_FLAGGED) {
            has_value = *(const protobuf_c_boolean *)quantifier;
        } else if (field->occurs == OCCURS_IF_POINTING) {
            has_value = is_pointing(field, base);
        } else if (field->occurs == OCCURS_IF_CHOSEN) {
            next = field + field->run;
            field = chosen_of(blueprint, field, base);
            has_value = field != NULL;
        } else if (*(const size_t *)quantifier > 0) {
            add_list(packer, field, *(const char *const *)(base + field->offset),
                     *(const size_t *)quantifier);
        }
        if (has_value) {
            add_value(packer, field, base + field->offset);
        }
    }
    add_unknown_fields(packer, message);
}

void packer_add(packer_t *packer, const ProtobufCMessage *message)
{
    add_fields(packer, blueprint_of(message->descriptor), message);
}

void packer_add_message_field(packer_t *packer, uint32_t tag, const ProtobufCMessage *message)
{
    size_t start = open_span(packer, tag);
    packer_add(packer, message);
    close_span(packer, start);
}
