#include "messages/unpacker.h"

#include "messages/blueprint.h"
#include "messages/bus.pb-c.h"
#include "messages/envelope_parts.h"
#include "messages/varint.h"

#include <string.h>

enum {
    DEPTH_MAX = 32,
    LIST_CAPACITY_MIN = 2,
};

/* It reads a copy of the input, in which strings and bytes then stay. */
typedef struct {
    uint8_t *text_end; /* Of the last of those. It gets its NUL once the tag there has been read. */
    arena_t *arena;
    size_t budget;
    unsigned depth;
} unpacker_t;

/* NULL once the budget is spent. */
static inline void *allocate(unpacker_t *unpacker, size_t size)
{
    if (size > unpacker->budget) {
        return NULL;
    }
    unpacker->budget -= size;
    return arena_alloc_raw(unpacker->arena, size);
}

static inline bool read_fixed(unread_t *input, void *value, size_t width)
{
    if (unread_size(*input) < width) {
        return false;
    }
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) {
        memcpy(value, input->at, width);
    }
    for (size_t i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < width; i++) {
        ((uint8_t *)value)[i] = input->at[width - 1 - i];
    }
    input->at += width;
    return true;
}

static inline uint64_t unzigzag(uint64_t value)
{
    return value & 1 ? ~(value >> 1) : value >> 1;
}

__attribute__((always_inline)) static inline bool read_number(unread_t *input,
                                                              wire_encoding_t encoding, void *value)
{
    if (encoding == ENCODING_FIXED32) {
        return read_fixed(input, value, sizeof(uint32_t));
    }
    if (encoding == ENCODING_FIXED64) {
        return read_fixed(input, value, sizeof(uint64_t));
    }
    uint64_t number = 0;
    if (!varint_read(input, &number)) {
        return false;
    }
    switch (encoding) {
    case ENCODING_INT64:
        *(uint64_t *)value = number;
        break;
    case ENCODING_SINT64:
        *(uint64_t *)value = unzigzag(number);
        break;
    case ENCODING_SINT32:
        *(uint32_t *)value = (uint32_t)unzigzag((uint32_t)number);
        break;
    case ENCODING_BOOL:
        *(protobuf_c_boolean *)value = number != 0;
        break;
    default:
        *(uint32_t *)value = (uint32_t)number;
    }
    return true;
}

static void *read_message(unpacker_t *unpacker, const blueprint_t *blueprint, unread_t input);

__attribute__((always_inline)) static inline bool
read_value(unpacker_t *unpacker, const blueprint_field_t *field, unread_t *input, void *value)
{
    if (field->encoding < ENCODING_STRING) {
        return read_number(input, field->encoding, value);
    }
    unread_t span;
    if (!varint_read_span(input, &span)) {
        return false;
    }
    if (field->encoding == ENCODING_MESSAGE) {
        void *inner = read_message(unpacker, field->inner, span);
        *(void **)value = inner;
        return inner != NULL;
    }
    unpacker->text_end = (uint8_t *)span.end;
    if (field->encoding == ENCODING_STRING) {
        *(char **)value = (char *)span.at;
    } else {
        size_t size = unread_size(span);
        *(ProtobufCBinaryData *)value =
            (ProtobufCBinaryData){.len = size, .data = size > 0 ? (uint8_t *)span.at : NULL};
    }
    return true;
}

/* Lists double, so their capacity follows from their count. */
static inline size_t capacity_for(size_t count)
{
    return count == 0 ? 0 : MAX(LIST_CAPACITY_MIN, (size_t)1 << g_bit_storage(count - 1));
}

/* Adds `more` values to a list, and returns the first of them. NULL once the budget is spent. */
G_GNUC_NO_INLINE static char *extend_list(unpacker_t *unpacker, const blueprint_field_t *field,
                                          char *message, size_t more)
{
    size_t *count = (size_t *)(message + field->quantifier_offset);
    char **list = (char **)(message + field->offset);
    size_t used = *count * field->width;
    if (*count + more > capacity_for(*count)) {
        char *longer = allocate(unpacker, capacity_for(*count + more) * field->width);
        if (longer == NULL) {
            return NULL;
        }
        *list = used > 0 ? memcpy(longer, *list, used) : longer;
    }
    *count += more;
    return *list + used;
}

static size_t count_numbers(const blueprint_field_t *field, unread_t span)
{
    if (field->encoding == ENCODING_FIXED32 || field->encoding == ENCODING_FIXED64) {
        return unread_size(span) / field->width;
    }
    size_t count = 0;
    for (; span.at < span.end; span.at++) {
        count += *span.at < VARINT_MORE;
    }
    return count;
}

G_GNUC_NO_INLINE static bool read_packed_list(unpacker_t *unpacker, const blueprint_field_t *field,
                                              unread_t span, char *message)
{
    size_t count = count_numbers(field, span);
    char *values = count > 0 ? extend_list(unpacker, field, message, count) : NULL;
    if (values == NULL) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_number(&span, field->encoding, values + i * field->width)) {
            return false;
        }
    }
    return span.at == span.end;
}

/* Notes that the field is there, and returns where its value goes. NULL to decline. */
static inline void *place_value(unpacker_t *unpacker, const blueprint_field_t *field, char *message)
{
    void *value = message + field->offset;
    void *quantifier = message + field->quantifier_offset;
    if (field->occurs == OCCURS_IN_LIST) {
        return extend_list(unpacker, field, message, 1);
    }
    if (field->occurs == OCCURS_IF_CHOSEN) {
        bool is_first = *(uint32_t *)quantifier == 0;
        *(uint32_t *)quantifier = field->number;
        return is_first ? value : NULL;
    }
    if (field->occurs == OCCURS_IF_FLAGGED) {
        *(protobuf_c_boolean *)quantifier = true;
    }
    bool needs_merging = field->encoding == ENCODING_MESSAGE && *(void **)value != NULL;
    return needs_merging ? NULL : value;
}

static inline bool read_field(unpacker_t *unpacker, const blueprint_field_t *field, unread_t *input,
                              char *message)
{
    if (field->occurs == OCCURS_IN_PACKED_LIST) {
        unread_t span;
        return varint_read_span(input, &span) && read_packed_list(unpacker, field, span, message);
    }
    void *value = place_value(unpacker, field, message);
    return value != NULL && read_value(unpacker, field, input, value);
}

static inline bool read_head(unpacker_t *unpacker, const blueprint_t *blueprint, unread_t *input,
                             char *message)
{
    const blueprint_field_t *head_end = blueprint->head_end;
    for (const blueprint_field_t *field = blueprint->fields; field < head_end; field++) {
        if (input->at == input->end || *input->at++ != field->tag) {
            return false;
        }
        *unpacker->text_end = '\0';
        if (!read_value(unpacker, field, input, message + field->offset)) {
            return false;
        }
    }
    return true;
}

G_GNUC_NO_INLINE static bool read_rest(unpacker_t *unpacker, const blueprint_t *blueprint,
                                       unread_t input, char *message)
{
    uint64_t missing = blueprint->required_bits;
    while (input.at < input.end) {
        uint64_t tag = 0;
        if (!varint_read(&input, &tag)) {
            return false;
        }
        *unpacker->text_end = '\0';
        const blueprint_field_t *field = blueprint_field(blueprint, tag >> TAG_TYPE_BITS);
        if (field == NULL || field->tag != tag || !read_field(unpacker, field, &input, message)) {
            return false;
        }
        missing &= ~field->required_bit;
    }
    return missing == 0;
}

static void *read_message(unpacker_t *unpacker, const blueprint_t *blueprint, unread_t input)
{
    char *message = allocate(unpacker, blueprint->size);
    if (message == NULL || ++unpacker->depth > DEPTH_MAX) {
        return NULL;
    }
    memcpy(message, blueprint->blank, blueprint->size);
    if (!read_head(unpacker, blueprint, &input, message)) {
        return NULL;
    }
    bool is_whole = input.at == input.end ? blueprint->required_bits == 0
                                          : read_rest(unpacker, blueprint, input, message);
    unpacker->depth--;
    return is_whole ? message : NULL;
}

static inline char *end_text(unread_t text)
{
    *(char *)text.end = '\0';
    return (char *)text.at;
}

static inline void *read_envelope(unpacker_t *unpacker, const blueprint_t *blueprint,
                                  unread_t input)
{
    envelope_parts_t parts;
    const blueprint_field_t *body =
        envelope_parts_read(&parts, input) ? blueprint_field(blueprint, parts.kind) : NULL;
    if (body == NULL || body->inner == NULL) {
        return read_message(unpacker, blueprint, input);
    }
    Warren__Envelope *envelope = arena_alloc_raw(unpacker->arena, sizeof(*envelope));
    *envelope = (Warren__Envelope)WARREN__ENVELOPE__INIT;
    envelope->to = end_text(parts.to);
    envelope->from = end_text(parts.from);
    envelope->body_case = (Warren__Envelope__BodyCase)parts.kind;
    void *inner = read_message(unpacker, body->inner, parts.body);
    *(void **)((char *)envelope + body->offset) = inner;
    return inner != NULL ? envelope : NULL;
}

void *unpacker_read(arena_t *arena, size_t budget, const ProtobufCMessageDescriptor *descriptor,
                    const uint8_t *bytes, size_t size)
{
    uint8_t *copy = arena_alloc_raw(arena, size + 1);
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    unpacker_t unpacker = {.text_end = copy + size, .arena = arena, .budget = budget};
    const blueprint_t *blueprint = blueprint_of(descriptor);
    unread_t input = {copy, copy + size};
    void *message = descriptor == &warren__envelope__descriptor
                        ? read_envelope(&unpacker, blueprint, input)
                        : read_message(&unpacker, blueprint, input);
    *unpacker.text_end = '\0';
    return message;
}
