#include "shard/inbox.h"

#include "messages/codec.h"

#include <string.h>

enum {
    BYTES_MAX = 16 * 1024 * 1024,
    URGENT_COUNT_MAX = 65536,
    SMALL_BYTES = 128, /* Every entry has at least this much room. */
    SPARES_MAX = 1024,
};

struct inbox_entry {
    inbox_entry_t *next;
    size_t size;
    bool is_urgent;
    uint8_t bytes[];
};

static bool is_urgent(Warren__Envelope__BodyCase kind)
{
    switch (kind) {
    case WARREN__ENVELOPE__BODY_MAIL_ACK:
    case WARREN__ENVELOPE__BODY_DETACH:
    case WARREN__ENVELOPE__BODY_KNOCK_ANSWER:
    case WARREN__ENVELOPE__BODY_LOGOUT:
    case WARREN__ENVELOPE__BODY_ADMIN_REQUEST:
    case WARREN__ENVELOPE__BODY_PROBE:
    case WARREN__ENVELOPE__BODY_ENLIST:
    case WARREN__ENVELOPE__BODY_LOG_ENTRY:
    case WARREN__ENVELOPE__BODY_SUBSCRIBE:
    case WARREN__ENVELOPE__BODY_SANCTIONS_SINCE:
        return true;
    default:
        return false;
    }
}

static inbox_entry_t *take_spare(inbox_spares_t *spares)
{
    inbox_entry_t *entry = spares->first;
    spares->first = entry->next;
    spares->count--;
    return entry;
}

static inbox_entry_t *entry_new(inbox_spares_t *spares, size_t size)
{
    return size <= SMALL_BYTES && spares->count > 0
               ? take_spare(spares)
               : g_malloc(sizeof(inbox_entry_t) + MAX(size, SMALL_BYTES));
}

static void entry_free(inbox_spares_t *spares, inbox_entry_t *entry)
{
    if (entry->size > SMALL_BYTES || spares->count >= SPARES_MAX) {
        g_free(entry);
        return;
    }
    entry->next = spares->first;
    spares->first = entry;
    spares->count++;
}

void inbox_spares_clear(inbox_spares_t *spares)
{
    while (spares->count > 0) {
        g_free(take_spare(spares));
    }
}

static void append(inbox_t *inbox, Warren__Envelope__BodyCase kind, const uint8_t *bytes,
                   size_t size)
{
    inbox_entry_t *entry = entry_new(inbox->spares, size);
    entry->next = NULL;
    entry->size = size;
    entry->is_urgent = is_urgent(kind);
    memcpy(entry->bytes, bytes, size);
    if (inbox->first == NULL) {
        inbox->first = entry;
    } else {
        inbox->last->next = entry;
    }
    inbox->last = entry;
    inbox->count++;
    inbox->urgent += entry->is_urgent;
    inbox->bytes += size;
}

void inbox_add(inbox_t *inbox, const Warren__Envelope *envelope)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &envelope->base);
    append(inbox, envelope->body_case, packed->data, packed->len);
}

bool inbox_offer(inbox_t *inbox, Warren__Envelope__BodyCase kind, const uint8_t *bytes, size_t size,
                 size_t count_max)
{
    bool has_room = is_urgent(kind)
                        ? inbox->count < count_max + URGENT_COUNT_MAX
                        : inbox->count - inbox->urgent < count_max && inbox->bytes < BYTES_MAX;
    if (has_room) {
        append(inbox, kind, bytes, size);
    }
    return has_room;
}

static inbox_entry_t *take_entry(inbox_t *inbox)
{
    inbox_entry_t *entry = inbox->first;
    inbox->first = entry->next;
    inbox->count--;
    inbox->urgent -= entry->is_urgent;
    inbox->bytes -= entry->size;
    return entry;
}

const Warren__Envelope *inbox_take(inbox_t *inbox, arena_t *arena)
{
    inbox_entry_t *entry = take_entry(inbox);
    const Warren__Envelope *envelope =
        codec_unpack(arena, &warren__envelope__descriptor, entry->bytes, entry->size);
    entry_free(inbox->spares, entry);
    if (envelope == NULL) {
        g_warning("dropped a malformed envelope from an inbox");
    }
    return envelope;
}

void inbox_clear(inbox_t *inbox)
{
    while (inbox->first != NULL) {
        g_free(take_entry(inbox));
    }
}
