#include "actors/room/family.h"

#include "actors/combat/combat.h"
#include "actors/doors/door.h"
#include "actors/effects/dialogue.h"
#include "actors/effects/effects.h"
#include "actors/encounters/encounters.h"
#include "actors/estates/estate.h"
#include "actors/games/games.h"
#include "actors/grid/grid.h"
#include "actors/keepsakes/keepsakes.h"
#include "actors/objects/laying.h"
#include "actors/population/population.h"
#include "actors/roaming/roaming.h"
#include "actors/room/dormitory.h"
#include "actors/scripts/scripts.h"
#include "actors/teleports/teleports.h"
#include "actors/trade/trade.h"

/* Hooks run in this order. */
static const family_t *const families[] = {
    &laying_family,
    /* Early, so that a hook sees a player who leaves or dies as they were. */
    &scripts_family,
    &grid_family,
    &teleports_family,
    &population_family,
    &doors_family,
    &effects_family,
    &dialogue_family,
    /* Before combat, so that it sees who was fighting whom when one of them leaves. */
    &roaming_family,
    &combat_family,
    &encounters_family,
    &trade_family,
    &mystery_box_family,
    &estates_family,
    &dormitory_family,
    /* Last, so that it settles all that a tick and the others have done. */
    &games_family,
    NULL,
};

static bool applies(const family_t *family, const room_t *room)
{
    return room->def != NULL || family->outlives_template;
}

/* Declares `family`, which points into the table. */
#define FOR_EACH_FAMILY(room, hook)                                           \
    for (const family_t *const *family = families; *family != NULL; family++) \
        if ((*family)->hook != NULL && applies(*family, room))

void families_on_reset(room_t *room, step_t *step)
{
    FOR_EACH_FAMILY (room, on_reset) {
        (*family)->on_reset(room, step);
    }
}

void families_refresh(room_t *room, step_t *step)
{
    FOR_EACH_FAMILY (room, refresh) {
        (*family)->refresh(room, step);
    }
}

const char *families_bar_exit(const room_t *room, const entity_t *being,
                              const Warren__ExitDef *exit, step_t *step)
{
    FOR_EACH_FAMILY (room, bars_exit) {
        const char *reason = (*family)->bars_exit(room, being, exit, step);
        if (reason != NULL) {
            return reason;
        }
    }
    return NULL;
}

bool families_bar_entry(const room_t *room, const Warren__Knock *knock)
{
    FOR_EACH_FAMILY (room, bars_entry) {
        if ((*family)->bars_entry(room, knock)) {
            return true;
        }
    }
    return false;
}

bool families_delay_entry(room_t *room, step_t *step)
{
    FOR_EACH_FAMILY (room, delays_entry) {
        if ((*family)->delays_entry(room, step)) {
            return true;
        }
    }
    return false;
}

void families_on_turned_away(room_t *room, entity_t *being, Warren__Code code, step_t *step)
{
    FOR_EACH_FAMILY (room, on_turned_away) {
        if (being->is_gone) {
            return;
        }
        (*family)->on_turned_away(room, being, code, step);
    }
}

const char *families_bar_walking(const room_t *room, const entity_t *being, step_t *step)
{
    FOR_EACH_FAMILY (room, bars_walking) {
        const char *reason = (*family)->bars_walking(room, being, step);
        if (reason != NULL) {
            return reason;
        }
    }
    return NULL;
}

void families_on_arriving(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    FOR_EACH_FAMILY (room, on_arriving) {
        (*family)->on_arriving(room, being, passage, step);
    }
}

void families_on_entered(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    FOR_EACH_FAMILY (room, on_entered) {
        if (being->is_gone) {
            return;
        }
        (*family)->on_entered(room, being, passage, step);
    }
}

void families_on_leaving(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    FOR_EACH_FAMILY (room, on_leaving) {
        (*family)->on_leaving(room, being, passage, step);
    }
}

void families_on_death(room_t *room, entity_t *victim, entity_t *killer, step_t *step)
{
    FOR_EACH_FAMILY (room, on_death) {
        (*family)->on_death(room, victim, killer, step);
    }
}

void families_on_stir(room_t *room, entity_t *player, stir_t stir, step_t *step)
{
    FOR_EACH_FAMILY (room, on_stir) {
        (*family)->on_stir(room, player, stir, step);
    }
}

void families_wake(room_t *room, step_t *step)
{
    FOR_EACH_FAMILY (room, wake) {
        (*family)->wake(room, step);
    }
}

int64_t families_deadline_ms(const room_t *room)
{
    int64_t first_ms = STEP_NEVER;
    FOR_EACH_FAMILY (room, deadline_ms) {
        int64_t own_ms = (*family)->deadline_ms(room);
        first_ms = MIN(first_ms, own_ms);
    }
    return first_ms;
}

int64_t families_alarm_ms(const room_t *room)
{
    int64_t first_ms = STEP_NEVER;
    FOR_EACH_FAMILY (room, alarm_ms) {
        int64_t own_ms = (*family)->alarm_ms(room);
        first_ms = MIN(first_ms, own_ms);
    }
    return first_ms;
}

void families_receive(room_t *room, const Warren__Envelope *envelope, step_t *step)
{
    FOR_EACH_FAMILY (room, receive) {
        if ((*family)->receive(room, envelope, step)) {
            return;
        }
    }
}

/* Mail that nobody takes stays with its sender for ever, so a room that has left the world drops
 * what it has no more use for. */
bool families_open_letter(room_t *room, const char *from, const Warren__Letter *letter,
                          step_t *step)
{
    FOR_EACH_FAMILY (room, open_letter) {
        if ((*family)->open_letter(room, from, letter, step)) {
            return true;
        }
    }
    return room->def == NULL && letter->body_case != WARREN__LETTER__BODY__NOT_SET;
}
