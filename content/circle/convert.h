/* Turns a CircleMUD world into the contents of a Warren world's files. */
#pragma once

#include "content/circle/model.h"
#include "content/circle/object_types.h"
#include "content/circle/omissions.h"
#include "content/circle/plain_text.h"
#include "messages/content.pb-c.h"

typedef struct {
    const circle_world_t *source;
    arena_t *arena;
    problems_t *warnings;
    Warren__WorldFile *heading;      /* `world`, `rules`, and what lies in no zone's range. */
    Warren__WorldFile *zone_files;   /* One for each of the source's zones, in their order. */
    GHashTable *rooms;               /* Number to Warren__RoomDef. */
    GHashTable *items;               /* Number to Warren__ItemDef. */
    GHashTable *creatures;           /* Number to Warren__CreatureDef. */
    char *currency;                  /* The id of the coin that every world is supplied with. */
    bool tagged_types[CIRCLE_TYPES]; /* Whether any item has that type's tag. */
    size_t last_zone;                /* Where the last search by number ended. */
    size_t omitted[OMISSION_KINDS];
} conversion_t;

/* Borrows `source`, which has at least one room. */
conversion_t *conversion_new(const circle_world_t *source, problems_t *warnings);
void conversion_free(conversion_t *conversion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(conversion_t, conversion_free)

/* The steps of conversion_new, in their order. */

void conversion_add_item(conversion_t *conversion, const circle_object_t *source);
void conversion_add_room(conversion_t *conversion, const circle_room_t *source);
void conversion_add_creature(conversion_t *conversion, const circle_mob_t *source);
void conversion_add_shop(conversion_t *conversion, const circle_shop_t *source);

/* Turns the zones' resets into loot, spawn groups and the states of doors. */
void conversion_run_resets(conversion_t *conversion);

/* Makes the two sides of each door agree, or parts them. */
void conversion_settle_doors(conversion_t *conversion);

/* What the steps share. */

/* Looks in `rooms`, `items` or `creatures`. NULL if there is none of that number. */
void *conversion_find(GHashTable *definitions, int number);

char *conversion_id(conversion_t *conversion, int number);
plain_text_t conversion_text(conversion_t *conversion, const circle_record_t *record);

/* The file of the zone whose range holds `number`. */
Warren__WorldFile *conversion_file(conversion_t *conversion, int number);

/* NULL if nobody could look at it. */
Warren__DetailDef *conversion_detail(conversion_t *conversion, const plain_text_t *plain,
                                     const circle_extra_t *extra);

int64_t conversion_lifespan_ms(const circle_zone_t *zone);

/* NULL if there is no such room, or it has no exit in that CircleMUD direction. */
Warren__ExitDef *conversion_exit(const conversion_t *conversion, int room_number, int direction);

/* A door that stands open, as each does until a reset says otherwise. */
Warren__DoorDef *conversion_door(conversion_t *conversion, const circle_exit_t *source,
                                 const Warren__ExitDef *exit);

/* Gives an item that can be wielded or worn its slot and its figures. */
void conversion_make_gear(conversion_t *conversion, const circle_object_t *source,
                          Warren__ItemDef *item);

/* The coins that stand in for a pile of money. 0 for any other object. */
uint32_t conversion_coins_in(const conversion_t *conversion, int object_number);

Warren__KitDef *conversion_coins_kit(conversion_t *conversion, uint32_t coins);

/* Joins a room's spawn groups that are alike, and gives each that remains its id. */
void conversion_join_spawns(conversion_t *conversion, Warren__RoomDef *room);
