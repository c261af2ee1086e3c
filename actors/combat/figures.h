/* What a being fights with: its own numbers, its weapon, and the bonuses of gear and statuses. */
#pragma once

#include "actors/room/entity.h"

typedef struct {
    int64_t accuracy;
    int64_t dodge;
    int64_t critical;
    int64_t initiative;
    int64_t damage_bonus;
    int64_t armour_bonus;
    int64_t haste;
    int64_t interval_ms; /* Between swings, with haste counted. */
    const char *damage;  /* Dice. */
    const char *damage_type;
    Warren__Band reach;
    Warren__StatusChance *const *on_hit;
    size_t n_on_hit;
    entity_t *weapon; /* A player's, or NULL. */
} figures_t;

figures_t figures_of(const room_t *room, const entity_t *being);

/* How long one change of band takes: a swing, but a slow weapon does not slow the feet. */
int64_t figures_stride_ms(const room_t *room, const figures_t *figures);

/* A player's full health, by level and by today's rules. */
uint32_t figures_full_health(const room_t *room, const entity_t *player);
