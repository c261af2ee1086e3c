/* A rentable. Each reader compares the stored end with the time, so no timer runs. The record of a
 * rental outlasts it, and says whose are the things that were left inside. They go to that
 * player's depot when somebody else rents it.
 *
 * Only the world's own are for rent: a player who took rent could then shut the renter out. */
#include "actors/estates/depot.h"
#include "actors/keepsakes/keepsake.h"
#include "actors/keepsakes/keepsakes.h"
#include "actors/room/goods.h"
#include "actors/verbs/naming.h"
#include "messages/amount.h"
#include "messages/duration.h"

#include <inttypes.h>
#include <string.h>

enum {
    MINUTE_S = 60,
    HOUR_S = 60 * MINUTE_S,
    DAY_S = 24 * HOUR_S,
};

static bool is_rentable(const entity_t *item)
{
    return object_is_a_placed(item, WARREN__OBJECT__BEHAVIOR__RENTABLE);
}

static const Warren__Rental *active_rental(const entity_t *object, const step_t *step)
{
    const Warren__Rental *rental = object_state(object)->rental;
    return rental != NULL && rental->ends_at_ms > step->now_ms ? rental : NULL;
}

static bool is_last_renter(const entity_t *object, const entity_t *player)
{
    const Warren__Rental *rental = object_state(object)->rental;
    return rental != NULL && keepsake_is_player(rental->renter, player);
}

static bool is_renter(const entity_t *object, const entity_t *player, const step_t *step)
{
    return active_rental(object, step) != NULL && is_last_renter(object, player);
}

static char *money(uint32_t amount, step_t *step)
{
    return step_keep(step, amount_in_words(amount, world_currency(step->setting->world)->name));
}

/* Such as "1d 2h 5s". Parts of a second are dropped. */
static char *span_in_words(int64_t span_ms, step_t *step)
{
    static const struct {
        int64_t seconds;
        char mark;
    } units[] = {{DAY_S, 'd'}, {HOUR_S, 'h'}, {MINUTE_S, 'm'}, {1, 's'}};
    int64_t left_s = span_ms / MS_PER_SECOND;
    GString *text = g_string_new(left_s == 0 ? "0s" : "");
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (left_s >= units[i].seconds) {
            g_string_append_printf(text, "%" PRId64 "%c ", left_s / units[i].seconds,
                                   units[i].mark);
            left_s %= units[i].seconds;
        }
    }
    return step_keep(step, g_strchomp(g_string_free(text, false)));
}

static const char *time_until(int64_t at_ms, step_t *step)
{
    return at_ms == STEP_NEVER ? "ever" : span_in_words(at_ms - step->now_ms, step);
}

static const char *rented_by(const Warren__Rental *rental, step_t *step)
{
    return arena_printf(step->scratch, "%s has rented it, for %s.", rental->renter_name,
                        time_until(rental->ends_at_ms, step));
}

/* On success, `story` has the price and the coins that changed. */
static bool charge(deed_t *deed, uint32_t price, story_t *story)
{
    const Warren__ItemDef *currency = world_currency(deed->room->world);
    if (goods_count(deed->player, currency, deed->step) < price) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot afford that: it costs %s.",
                    money(price, deed->step));
        return false;
    }
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__RENT, deed->player};
    story->others = goods_spend(deed->room, deed->player, currency, price, cause, deed->step);
    story->amount = price;
    return true;
}

static bool holds_leavings(const entity_t *object, const entity_t *player)
{
    return object_state(object)->rental != NULL && !is_last_renter(object, player) &&
           object->nested > 0;
}

static void send_leavings(deed_t *deed, entity_t *object)
{
    const Warren__Rental *last = object_state(object)->rental;
    story_t story = {.kind = "rent_cleared",
                     .pattern = "What was left in $I is sent away, for $W to reclaim.",
                     .others = entity_forest(&object->contents, deed->step),
                     .words = last->renter_name};
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__RENT, deed->player};
    entity_list_t left = entity_list(&object->contents, deed->step);
    for (size_t i = 0; i < left.count; i++) {
        item_move(deed->room, left.entities[i], NULL, cause, deed->step);
        depot_send(deed->room, left.entities[i], last->renter, deed->step);
    }
    keepsake_tell(deed, object, story);
}

static bool check_for_rent(deed_t *deed, const entity_t *object)
{
    const Warren__Rental *rental = active_rental(object, deed->step);
    if (!object_is_the_worlds(object)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It is a player's own, and not for rent.");
    } else if (rental != NULL && !is_last_renter(object, deed->player)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s", rented_by(rental, deed->step));
    } else if (rental != NULL && rental->ends_at_ms == STEP_NEVER) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You have it for ever already.");
    } else if (holds_leavings(object, deed->player) && deed->step->is_congested) {
        deed_refuse(deed, WARREN__CODE__UNAVAILABLE, "It cannot be emptied for you just now.");
    }
    return deed->reply.code == WARREN__CODE__OK;
}

static void rent(deed_t *deed, entity_t *object)
{
    step_t *step = deed->step;
    const Warren__RentDef *terms = object->def->rent;
    story_t story = {.kind = "rented", .pattern = "$A {rent|rents} $I $W."};
    if (!check_for_rent(deed, object) || !charge(deed, terms->price, &story)) {
        return;
    }
    if (holds_leavings(object, deed->player)) {
        send_leavings(deed, object);
    }
    const Warren__Rental *running = active_rental(object, step);
    Warren__Rental rental = WARREN__RENTAL__INIT;
    rental.renter = deed->player->record->id;
    rental.renter_name = entity_name(deed->player);
    rental.ends_at_ms =
        step_time_after(running != NULL ? running->ends_at_ms : step->now_ms, terms->term_millis);
    Warren__ObjectState *state = keepsake_edit(deed, object);
    record_free(state->rental);
    state->rental = record_copy(&rental.base);
    story.words = arena_printf(step->scratch, "for %s, and can keep it for %s",
                               money(terms->price, step), time_until(rental.ends_at_ms, step));
    keepsake_tell(deed, object, story);
    if (entity_is_container(object)) {
        deed->reply.message = "If it passes to another with your things in it, type 'reclaim'.";
    }
}

/* `name` may be NULL, if the player rents just one thing here. */
static void cancel_rental(deed_t *deed, const char *name)
{
    entity_list_t things = entity_list(&deed->room->floor, deed->step);
    if (name != NULL) {
        phrase_t phrase = phrase_parse(name, deed->step);
        things = phrase_select(&phrase, things);
    }
    entity_t *object = NULL;
    for (size_t i = 0; i < things.count; i++) {
        if (!is_renter(things.entities[i], deed->player, deed->step)) {
            continue;
        }
        if (object != NULL) {
            deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Which? Try 'rent cancel 2.THING'.");
            return;
        }
        object = things.entities[i];
    }
    if (object == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You rent no such thing here.");
        return;
    }
    keepsake_edit(deed, object)->rental->ends_at_ms = deed->step->now_ms;
    story_t story = {.kind = "rent_cancelled", .pattern = "$A {stop|stops} renting $I."};
    keepsake_tell(deed, object, story);
    deed->reply.message = object->nested > 0 ? "What you have left in it stays yours." : NULL;
}

void verb_rent(deed_t *deed)
{
    g_auto(GStrv) words = g_strsplit(deed->action.target, " ", 2);
    if (g_ascii_strcasecmp(words[0], "cancel") == 0) {
        cancel_rental(deed, words[1] != NULL ? g_strchug(words[1]) : deed->action.other);
        return;
    }
    if (deed->action.has_quantity && deed->action.quantity != 1) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Rent one thing, for one term, at a time.");
        return;
    }
    entity_t *object = keepsake_find(deed, is_rentable, "for rent");
    if (object != NULL) {
        rent(deed, object);
    }
}

/* Of several that have the name, the one that the player rents is meant. */
static entity_t *find_rented(deed_t *deed)
{
    phrase_t phrase = phrase_parse(deed->action.target, deed->step);
    entity_list_t things = phrase_select(&phrase, entity_list(&deed->room->floor, deed->step));
    for (size_t i = 0; i < things.count; i++) {
        entity_t *object = things.entities[i];
        if (is_rentable(object) && is_renter(object, deed->player, deed->step)) {
            return object;
        }
    }
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You can buy out only what you rent here.");
    return NULL;
}

void verb_buyout(deed_t *deed)
{
    entity_t *object = find_rented(deed);
    story_t story = {.kind = "bought_out", .pattern = "$A {buy|buys} $I outright, for $W."};
    if (object == NULL || !charge(deed, object->def->rent->buyout, &story)) {
        return;
    }
    Warren__ObjectState *state = keepsake_edit(deed, object);
    record_set_text(&state->owner, deed->player->record->id);
    g_clear_pointer(&state->rental, record_free);
    story.words = money(object->def->rent->buyout, deed->step);
    keepsake_tell(deed, object, story);
}

static const char *bars_use(const entity_t *object, const entity_t *player, step_t *step)
{
    if (!object_is_placed(object) || object_belongs_to(object, player) ||
        is_renter(object, player, step)) {
        return NULL;
    }
    if (!object_is_the_worlds(object)) {
        return "It is another player's.";
    }
    const Warren__Rental *rental = active_rental(object, step);
    return rental != NULL ? rented_by(rental, step) : "Rent it first. Try 'rent THING'.";
}

static const char *bars_taking(const entity_t *object, const entity_t *player, step_t *step)
{
    const Warren__Rental *rental = object_state(object)->rental;
    if (rental == NULL || !object_is_the_worlds(object) || is_last_renter(object, player)) {
        return NULL;
    }
    return arena_printf(step->scratch, "What is in there belongs to %s.", rental->renter_name);
}

static const char *bars_lifting(const room_t *room G_GNUC_UNUSED, const entity_t *object,
                                const entity_t *player, step_t *step)
{
    if (is_renter(object, player, step)) {
        return "You only rent it. Try 'buyout THING'.";
    }
    const Warren__Rental *rental = active_rental(object, step);
    if (rental != NULL) {
        return rented_by(rental, step);
    }
    return object->nested > 0 ? bars_taking(object, player, step) : NULL;
}

static void use(deed_t *deed, entity_t *object)
{
    if (object->def->n_effects == 0) {
        deed->reply.message = entity_is_container(object)
                                  ? "It is yours to keep things in. Try 'put ITEM in THING'."
                                  : "It is yours to enjoy.";
    }
}

static void describe(const entity_t *object, Warren__Object *view, step_t *step)
{
    const Warren__Rental *rental = active_rental(object, step);
    const Warren__RentDef *terms = object->def->rent;
    if (rental != NULL) {
        view->state = arena_printf(step->scratch, "rented by %s until %s", rental->renter_name,
                                   keepsake_moment(rental->ends_at_ms, step));
    } else if (object_is_the_worlds(object)) {
        view->state = arena_printf(
            step->scratch, "for rent: %s for %s, buyout %u", money(terms->price, step),
            time_until(step_time_after(step->now_ms, terms->term_millis), step), terms->buyout);
    } else {
        view->state = "not for rent";
    }
}

const behavior_t rentable_behavior = {
    .use = use,
    .describe = describe,
    .bars_lifting = bars_lifting,
    .bars_use = bars_use,
    .bars_taking = bars_taking,
};
