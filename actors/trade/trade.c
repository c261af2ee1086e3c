#include "actors/trade/trade.h"

#include "actors/trade/offers.h"

#include <string.h>

const Warren__Trade *trade_of(const entity_t *player)
{
    return player_state(player)->trade;
}

Warren__Trade *trade_edit(room_t *room, entity_t *player, step_t *step)
{
    Warren__Trade *side = player_edit(room, player)->trade;
    int64_t patience_ms = room_rules(room)->estates->trade_patience_millis;
    side->ends_at_ms = step_time_after(step->now_ms, patience_ms);
    step->is_durable = true;
    return side;
}

static bool names(const entity_t *player, const entity_t *other)
{
    return trade_of(player) != NULL && strcmp(trade_of(player)->partner, other->record->id) == 0;
}

entity_t *trade_partner(const room_t *room, const entity_t *player)
{
    const Warren__Trade *side = trade_of(player);
    entity_t *other = side != NULL && side->has_round ? room_player(room, side->partner) : NULL;
    return other != NULL && names(other, player) && trade_of(other)->has_round ? other : NULL;
}

bool trade_is_asked(const entity_t *asker, const entity_t *player)
{
    return names(asker, player) && !trade_of(asker)->has_round;
}

static void forget_side(room_t *room, entity_t *player, step_t *step)
{
    Warren__PlayerState *state = player_edit(room, player);
    g_clear_pointer(&state->trade, record_free);
    step->is_durable = true;
}

static Warren__Trade *begin_side(room_t *room, entity_t *player, const entity_t *other,
                                 step_t *step)
{
    Warren__Trade side = WARREN__TRADE__INIT;
    side.partner = other->record->id;
    forget_side(room, player, step);
    player_edit(room, player)->trade = record_copy(&side.base);
    return trade_edit(room, player, step);
}

void trade_ask(room_t *room, entity_t *player, const entity_t *other, step_t *step)
{
    begin_side(room, player, other, step);
}

void trade_open(room_t *room, entity_t *player, entity_t *other, step_t *step)
{
    Warren__Trade *own = begin_side(room, player, other, step);
    Warren__Trade *theirs = begin_side(room, other, player, step);
    RECORD_SET(own, round, 1);
    RECORD_SET(theirs, round, 1);
}

void trade_close(room_t *room, entity_t *player, step_t *step)
{
    entity_t *partner = trade_partner(room, player);
    if (partner != NULL) {
        forget_side(room, partner, step);
    }
    forget_side(room, player, step);
}

void trade_tell(room_t *room, entity_t *player, story_t story, step_t *step)
{
    entity_t *other = room_player(room, trade_of(player)->partner);
    story.actor = player;
    story.target = other;
    story.amount = trade_of(player)->round;
    story_tell_only(player, &story, step);
    if (other != NULL) {
        story_tell_only(other, &story, step);
    }
}

void trade_cancel(room_t *room, entity_t *player, const char *pattern, step_t *step)
{
    trade_tell(room, player, (story_t){.kind = "trade_cancelled", .pattern = pattern}, step);
    trade_close(room, player, step);
}

static bool is_deserted(const room_t *room, const entity_t *player)
{
    const entity_t *other = trade_of(player)->has_round
                                ? trade_partner(room, player)
                                : room_player(room, trade_of(player)->partner);
    return other == NULL || !entity_is_awake(other);
}

void trade_review(room_t *room, entity_t *player, step_t *step)
{
    if (trade_of(player) == NULL) {
        return;
    }
    if (is_deserted(room, player)) {
        trade_cancel(room, player, "The trade is off: the other player has gone.", step);
    } else if (step->now_ms >= trade_of(player)->ends_at_ms) {
        trade_cancel(room, player, "The trade is off: it has waited too long.", step);
    } else if (trade_of(player)->has_round) {
        offers_review(room, player, step);
        offers_review(room, trade_partner(room, player), step);
    }
}

static int64_t review_at_ms(const room_t *room, const entity_t *player)
{
    const Warren__Trade *side = trade_of(player);
    if (side == NULL) {
        return STEP_NEVER;
    }
    bool is_in_doubt = side->has_round && player->is_load_changed;
    return is_in_doubt || is_deserted(room, player) ? 0 : side->ends_at_ms;
}

static int64_t deadline_ms(const room_t *room)
{
    int64_t first_ms = STEP_NEVER;
    for (GList *link = room->awake.head; link != NULL; link = link->next) {
        int64_t own_ms = review_at_ms(room, link->data);
        first_ms = MIN(first_ms, own_ms);
    }
    return first_ms;
}

static void wake(room_t *room, step_t *step)
{
    for (GList *link = room->awake.head; link != NULL; link = link->next) {
        if (step->now_ms >= review_at_ms(room, link->data)) {
            trade_review(room, link->data, step);
        }
    }
}

/* Only a crash leaves a side with a player who is not present. */
static void on_arriving(room_t *room, entity_t *being, const passage_t *passage G_GNUC_UNUSED,
                        step_t *step)
{
    if (entity_is_player(being) && trade_of(being) != NULL) {
        trade_close(room, being, step);
    }
}

static void on_leaving(room_t *room, entity_t *being, const passage_t *passage G_GNUC_UNUSED,
                       step_t *step)
{
    if (entity_is_player(being) && trade_of(being) != NULL) {
        trade_cancel(room, being, "The trade is off: $A {are|is} leaving.", step);
    }
}

static void on_death(room_t *room, entity_t *victim, entity_t *killer G_GNUC_UNUSED, step_t *step)
{
    if (entity_is_player(victim) && trade_of(victim) != NULL) {
        trade_cancel(room, victim, "The trade is off: $A {have|has} fallen.", step);
    }
}

const family_t trade_family = {
    .outlives_template = true,
    .on_arriving = on_arriving,
    .on_leaving = on_leaving,
    .on_death = on_death,
    .wake = wake,
    .deadline_ms = deadline_ms,
};
