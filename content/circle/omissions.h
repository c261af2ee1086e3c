/* The kinds of thing that an import leaves out. */
#pragma once

typedef enum {
    OMITTED_CREATURES,
    OMITTED_CREATURE_LOADS,
    OMITTED_CARRIED_ITEMS,
    OMITTED_DOORS,
    OMITTED_DOOR_RESETS,
    OMITTED_REMOVALS,
    OMITTED_SHOPS,
    OMITTED_TRIGGERS,
    OMITTED_TRIGGER_ATTACHMENTS,
    OMITTED_DEAD_EXITS,
    OMITTED_ROOM_FLAGS,
    OMITTED_ITEM_STATISTICS,
    OMITTED_ACTION_DESCRIPTIONS,
    OMITTED_EMPTY_EXTRAS,
    OMITTED_BAD_RESETS,
    OMITTED_MARKUP,
    OMITTED_UNLISTED_FILES,
    OMISSION_KINDS,
} omission_t;

typedef struct {
    const char *key; /* In JSON. */
    const char *description;
} omission_name_t;

extern const omission_name_t omission_names[OMISSION_KINDS];
