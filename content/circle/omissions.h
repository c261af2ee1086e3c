/* The kinds of thing that an import leaves out. */
#pragma once

typedef enum {
    OMITTED_TRIGGERS,
    OMITTED_TRIGGER_ATTACHMENTS,
    OMITTED_SPECIAL_PROCEDURES,
    OMITTED_CREATURE_TRAITS,
    OMITTED_CAPPED_LOADS,
    OMITTED_REMOVALS,
    OMITTED_BAD_RESETS,
    OMITTED_BAD_SHOPS,
    OMITTED_SHOP_PRODUCTS,
    OMITTED_SHOP_MANNERS,
    OMITTED_KEYLESS_LOCKS,
    OMITTED_DEAD_EXITS,
    OMITTED_ROOM_FLAGS,
    OMITTED_ITEM_USES,
    OMITTED_ITEM_AFFECTS,
    OMITTED_ACTION_DESCRIPTIONS,
    OMITTED_EMPTY_EXTRAS,
    OMITTED_MARKUP,
    OMITTED_UNLISTED_FILES,
    OMISSION_KINDS,
} omission_t;

typedef struct {
    const char *key; /* In JSON. */
    const char *description;
} omission_name_t;

extern const omission_name_t omission_names[OMISSION_KINDS];
