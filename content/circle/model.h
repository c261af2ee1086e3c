/* A CircleMUD or tbaMUD world as its files state it. Text is UTF-8, with its markup still in. */
#pragma once

#include "messages/arena.h"
#include "messages/problems.h"

enum {
    CIRCLE_FLAG_WORDS = 4,
    CIRCLE_DIRECTIONS = 10, /* N, E, S, W, up, down, NW, NE, SE, SW. */
    CIRCLE_OBJECT_VALUES = 8,
    CIRCLE_SHOP_MESSAGES = 7,
    CIRCLE_NOTHING = -1, /* In place of the number of a room or a key. */
    CIRCLE_NO_DOOR = 0,
    CIRCLE_WEAR_TAKE = 1 << 0,
    CIRCLE_RESET_NEVER = 0,
};

typedef struct {
    uint64_t words[CIRCLE_FLAG_WORDS];
} circle_flags_t;

typedef struct {
    int *numbers;
    size_t count;
} circle_numbers_t;

/* The first member of every record. */
typedef struct {
    int number;
    place_t place;
    bool is_tba; /* Its header has tbaMUD's layout, so `@` in its text starts a colour code. */
    circle_numbers_t triggers;
} circle_record_t;

typedef struct {
    const char *keywords;
    const char *description;
} circle_extra_t;

typedef struct {
    const char *description;
    const char *keywords;
    int door; /* 0 for none; 1 plain, 2 pickproof, and 3 and 4 their hidden forms. */
    int key;
    int to;
} circle_exit_t;

typedef struct {
    circle_record_t record;
    const char *name;
    const char *description;
    int zone; /* Unreliable: the zones' ranges decide. */
    circle_flags_t flags;
    int sector;
    circle_exit_t *exits[CIRCLE_DIRECTIONS];
    circle_extra_t *extras;
    size_t extra_count;
} circle_room_t;

typedef struct {
    int location;
    int modifier;
} circle_apply_t;

typedef struct {
    circle_record_t record;
    const char *keywords;
    const char *short_description;
    const char *long_description;
    const char *action_description;
    int type;
    circle_flags_t extra_flags;
    circle_flags_t wear_flags;
    circle_flags_t affect_flags;
    int values[CIRCLE_OBJECT_VALUES];
    int weight;
    int cost;
    int rent;
    int level;
    int timer;
    circle_extra_t *extras;
    size_t extra_count;
    circle_apply_t *applies;
    size_t apply_count;
} circle_object_t;

typedef struct {
    int count;
    int sides;
    int bonus;
} circle_dice_t;

typedef struct {
    const char *key;
    const char *value;
} circle_ability_t;

typedef struct {
    circle_record_t record;
    const char *keywords;
    const char *short_description;
    const char *long_description;
    const char *description;
    circle_flags_t action_flags;
    circle_flags_t affect_flags;
    int alignment;
    int level;
    int thac0;
    int armor_class;
    circle_dice_t hit_points;
    circle_dice_t damage;
    int gold;
    int experience;
    int position;
    int default_position;
    int sex;
    circle_ability_t *abilities;
    size_t ability_count;
} circle_mob_t;

/* One line of a zone's program. Its arguments, by command:
 *   M mob, cap, room      O object, cap, room    P object, cap, container
 *   G object, cap         E object, cap, slot    D room, direction, state
 *   R room, object        T and V concern triggers */
typedef struct {
    place_t place;
    char command;
    bool if_previous;
    int arguments[3];
} circle_reset_t;

typedef struct {
    circle_record_t record;
    const char *name;
    const char *builders; /* Empty in CircleMUD. */
    const char *comments; /* A line each, with an empty line wherever a run of them ends. */
    int bottom;
    int top;
    int lifespan_minutes;
    int reset_mode;
    circle_flags_t flags;
    circle_reset_t *resets;
    size_t reset_count;
} circle_zone_t;

typedef struct {
    circle_record_t record;
    circle_numbers_t products;
    double sell_factor;
    double buy_factor;
    const char **buys; /* An object type by name or number, and perhaps keywords after it. */
    size_t buy_count;
    const char *messages[CIRCLE_SHOP_MESSAGES]; /* They hold printf markers. */
    int temper;
    int flags;
    int keeper;
    int refuses;
    circle_numbers_t rooms;
    int hours[4]; /* Opens, closes, opens, closes. */
} circle_shop_t;

typedef enum {
    CIRCLE_ZONES,
    CIRCLE_ROOMS,
    CIRCLE_OBJECTS,
    CIRCLE_MOBS,
    CIRCLE_SHOPS,
    CIRCLE_TRIGGERS, /* Bare records: their scripts are not kept. */
    CIRCLE_KINDS,
} circle_kind_t;

typedef struct {
    arena_t *arena;
    GPtrArray *records[CIRCLE_KINDS]; /* In the order of the indexes. */
    GHashTable *by_number[CIRCLE_KINDS];
    size_t unlisted_files;
} circle_world_t;

/* Reads a `lib/world` folder. What stops an import goes to `problems`, the first of each file, and
 * what can be passed over goes to `warnings`. The world's places last as long as both. */
circle_world_t *circle_world_read(const char *folder, const char *encoding, problems_t *problems,
                                  problems_t *warnings);
void circle_world_free(circle_world_t *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(circle_world_t, circle_world_free)

/* NULL if there is no such record. */
const void *circle_world_find(const circle_world_t *world, circle_kind_t kind, int number);
