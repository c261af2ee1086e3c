#include "shard/inbox.h"

#include "messages/codec.h"

#include <string.h>

enum {
    BYTES_MAX = 16 * 1024 * 1024,
    URGENT_COUNT_MAX = 65536,
};

struct inbox_entry {
    inbox_entry_t *next;
    size_t size;
    bool is_urgent;
    uint8_t bytes[];
};

static bool is_urgent(const Warren__Envelope *envelope)
{
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_MAIL_ACK:
    case WARREN__ENVELOPE__BODY_DETACH:
    case WARREN__ENVELOPE__BODY_KNOCK_ANSWER:
    case WARREN__ENVELOPE__BODY_LOGOUT:
    case WARREN__ENVELOPE__BODY_ADMIN_REQUEST:
    case WARREN__ENVELOPE__BODY_ENLIST:
    case WARREN__ENVELOPE__BODY_LOG_ENTRY:
    case WARREN__ENVELOPE__BODY_SUBSCRIBE:
    case WARREN__ENVELOPE__BODY_SANCTIONS_SINCE:
        return true;
    default:
        return false;
    }
}

/* Returns the room for an entry's `size` bytes. */
static uint8_t *append(inbox_t *inbox, const Warren__Envelope *envelope, size_t size)
{
    inbox_entry_t *entry = g_malloc(sizeof(inbox_entry_t) + size);
    entry->next = NULL;
    entry->size = size;
    entry->is_urgent = is_urgent(envelope);
    if (inbox->first == NULL) {
        inbox->first = entry;
    } else {
        inbox->last->next = entry;
    }
    inbox->last = entry;
    inbox->count++;
    inbox->urgent += entry->is_urgent;
    inbox->bytes += size;
    return entry->bytes;
}

void inbox_add(inbox_t *inbox, const Warren__Envelope *envelope)
{
    warren__envelope__pack(envelope,
                           append(inbox, envelope, warren__envelope__get_packed_size(envelope)));
}

bool inbox_offer(inbox_t *inbox, const parcel_t *parcel, size_t count_max)
{
    bool has_room = is_urgent(parcel->envelope)
                        ? inbox->count < count_max + URGENT_COUNT_MAX
                        : inbox->count - inbox->urgent < count_max && inbox->bytes < BYTES_MAX;
    if (has_room) {
        memcpy(append(inbox, parcel->envelope, parcel->size), parcel->bytes, parcel->size);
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
    if (inbox->first == NULL) {
        return NULL;
    }
    g_autofree inbox_entry_t *entry = take_entry(inbox);
    return codec_unpack(arena, &warren__envelope__descriptor, entry->bytes, entry->size);
}

void inbox_clear(inbox_t *inbox)
{
    while (inbox->first != NULL) {
        g_free(take_entry(inbox));
    }
}
