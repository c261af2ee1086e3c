/* Fills in what a world's files leave out; world.h lists it.
 *
 * A completed world that is written out and read again comes out the same, but for images. */
#pragma once

#include "content/catalogs.h"

/* Gives a number, flag or enum of a message a value, unless the files have. */
#define DEFAULT_FIELD(message, field, value) \
    do {                                     \
        if (!(message)->has_##field) {       \
            (message)->has_##field = true;   \
            (message)->field = (value);      \
        }                                    \
    } while (0)

typedef struct {
    Warren__WorldFile *content;
    const catalogs_t *catalogs;
    arena_t *arena;
    problems_t *problems;
} filler_t;

/* What the checks rely on: the rules, the items, and the definitions that Warren supplies.
 * It copes with a world that has problems. */
void defaults_fill_before_checks(const filler_t *filler);

/* The rest, for a world without problems. */
void defaults_fill_after_checks(const filler_t *filler);

/* The parts of those two. */
void defaults_fill_roles(Warren__RoleRules *roles);
void defaults_supply_statuses(const filler_t *filler);
void defaults_fill_creature(const filler_t *filler, Warren__CreatureDef *creature);
void defaults_fill_object(Warren__ItemDef *item);
void defaults_supply_zones(const filler_t *filler);
void defaults_fill_rooms(const filler_t *filler);
void defaults_name_groups(const filler_t *filler);
void defaults_join_pairs(const filler_t *filler);
void defaults_fill_rents(const filler_t *filler, Warren__ItemDef *const *items, size_t count);

void defaults_fill_text(char **value, char *fallback);
