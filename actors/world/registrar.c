#include "actors/world/registrar.h"

#include "actors/estates/petition.h"
#include "actors/verbs/catalogue.h"
#include "messages/address.h"

#include <string.h>

enum {
    LINES_MAX = 50
};

/* A room is closed while its template is out of the world. */
static bool is_open(const Warren__Estate *listing, const step_t *step)
{
    return world_room_template(step->setting->world, listing->template_) != NULL;
}

static size_t count_open(const GPtrArray *found, const step_t *step)
{
    size_t count = 0;
    for (guint i = 0; i < found->len; i++) {
        count += is_open(found->pdata[i], step);
    }
    return count;
}

/* --- Building. --- */

static void found_room(listings_t *listings, const Warren__Petition *petition, uint32_t number,
                       step_t *step)
{
    Warren__Estate model = WARREN__ESTATE__INIT;
    model.id = step_keep(step, estate_id_of(petition->player, number));
    model.owner = petition->player;
    model.template_ = petition->template_;
    model.name = petition->text != NULL
                     ? petition->text
                     : arena_printf(step->scratch, "%s's %s", model.owner, model.template_);
    RECORD_SET(&model, key, petition->key);

    Warren__Charter charter = WARREN__CHARTER__INIT;
    charter.estate = (Warren__Estate *)listings_add(listings, &model, step);
    charter.petition = (Warren__Petition *)petition;
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_CHARTER;
    letter.charter = &charter;
    step_post(step, step_keep(step, address_of_room(model.id)), &letter);
}

/* The new room gives the answer. A repeat gets it from here, as the room's shard may be down. */
static void build(listings_t *listings, const Warren__Petition *petition, step_t *step)
{
    g_autoptr(GPtrArray) own = listings_of_player(listings, petition->player);
    for (guint i = 0; i < own->len; i++) {
        if (((const Warren__Estate *)own->pdata[i])->key == petition->key) {
            petition_announce(petition, own->pdata[i], step);
            return;
        }
    }
    const world_t *world = step->setting->world;
    uint32_t most = world_rules(world)->estates->rooms_per_player;
    if (petition->template_ == NULL || world_room_template(world, petition->template_) == NULL) {
        petition_answer(petition, WARREN__CODE__NOT_FOUND, "There is no such template.", step);
    } else if (count_open(own, step) >= most) {
        petition_answer(
            petition, WARREN__CODE__FULL,
            arena_printf(step->scratch, "You have as many rooms as a player may: %u.", most), step);
    } else if (listings_count(listings) >= LISTINGS_MAX) {
        petition_answer(petition, WARREN__CODE__FULL, "The world has no space for more rooms.",
                        step);
    } else {
        found_room(listings, petition, own->len + 1, step);
    }
}

/* --- Listing. --- */

static void reply_with(const Warren__Petition *petition, const char *title, const GPtrArray *found,
                       step_t *step)
{
    Warren__Reply reply = WARREN__REPLY__INIT;
    Warren__Catalogue *catalogue = catalogue_in_reply(&reply, title, LINES_MAX, step);
    for (guint i = 0; i < MIN(found->len, LINES_MAX); i++) {
        const Warren__Estate *listing = found->pdata[i];
        const char *text = arena_printf(step->scratch, "%s%s: %s", listing->id,
                                        is_open(listing, step) ? "" : " (closed)", listing->name);
        catalogue_add(catalogue, listing->id, text, step);
    }
    if (found->len > LINES_MAX) {
        RECORD_SET(catalogue, total, found->len);
    }
    petition_reply(petition, &reply, step);
}

static void list(const listings_t *listings, const Warren__Petition *petition, step_t *step)
{
    const char *text = petition->text;
    bool wants_all = text != NULL && g_ascii_strcasecmp(text, "all") == 0;
    g_autoptr(GPtrArray) own = listings_of_player(listings, text != NULL ? text : petition->player);
    if (own->len > 0 && !wants_all) {
        const Warren__Estate *first = own->pdata[0];
        reply_with(petition, arena_printf(step->scratch, "%s's rooms:", first->owner), own, step);
        return;
    }
    g_autoptr(GPtrArray) found = listings_search(listings, text != NULL && !wants_all ? text : "");
    const char *title = found->len > 0 ? "Rooms, newest first:" : "No rooms were found.";
    if (text == NULL) {
        title = arena_printf(step->scratch, "You have no room yet. Try 'build'.%s%s",
                             found->len > 0 ? "\n" : "", found->len > 0 ? title : "");
    }
    reply_with(petition, title, found, step);
}

/* --- Finding the room that a visitor means. --- */

/* The first that is open, or else the first; or NULL. */
static const Warren__Estate *home_of(const listings_t *listings, const char *name,
                                     const step_t *step)
{
    g_autoptr(GPtrArray) own = listings_of_player(listings, name);
    for (guint i = 0; i < own->len; i++) {
        if (is_open(own->pdata[i], step)) {
            return own->pdata[i];
        }
    }
    return own->len > 0 ? own->pdata[0] : NULL;
}

/* A whole name counts for more than words of one, and then the visitor's own rooms do. */
static int rate(const Warren__Estate *listing, const Warren__Petition *petition)
{
    return 2 * (g_ascii_strcasecmp(listing->name, petition->text) == 0) +
           (strcmp(listing->owner, petition->player) == 0);
}

static const Warren__Estate *best_named(const listings_t *listings,
                                        const Warren__Petition *petition, const char **reason)
{
    if (g_utf8_strlen(petition->text, -1) > PETITION_NAME_CHARACTERS_MAX) {
        return NULL;
    }
    g_autoptr(GPtrArray) found = listings_search(listings, petition->text);
    const Warren__Estate *best = NULL;
    bool is_tied = false;
    for (guint i = 0; i < found->len; i++) {
        int lead = best != NULL ? rate(found->pdata[i], petition) - rate(best, petition) : 1;
        best = lead > 0 ? found->pdata[i] : best;
        is_tied = lead == 0 || (lead < 0 && is_tied);
    }
    if (is_tied) {
        *reason = "Several rooms fit. Find its id with 'rooms WORDS', and visit that.";
    }
    return is_tied ? NULL : best;
}

static const Warren__Estate *resolve(const listings_t *listings, const Warren__Petition *petition,
                                     const char **reason, const step_t *step)
{
    const char *text = petition->text;
    if (text == NULL) {
        *reason = "You have no room yet. Try 'build'.";
        return home_of(listings, petition->player, step);
    }
    *reason = "There is no such room, and no such player has one. Try 'rooms all'.";
    /* A room's name must not pass for another's id. */
    if (estate_id_parse(text, NULL)) {
        return listings_find(listings, text);
    }
    const Warren__Estate *home = home_of(listings, text, step);
    return home != NULL ? home : best_named(listings, petition, reason);
}

/* A closed room sends its things to their owners' depots when it is next loaded. */
static void rouse(const Warren__Estate *listing, step_t *step)
{
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ALARM;
    envelope.alarm = &nothing;
    step_send(step, step_keep(step, address_of_room(listing->id)), &envelope);
}

static void refer(const listings_t *listings, const char *from, const Warren__Petition *petition,
                  step_t *step)
{
    const char *reason = NULL;
    const Warren__Estate *listing = resolve(listings, petition, &reason, step);
    Warren__Referral referral = WARREN__REFERRAL__INIT;
    referral.petition = (Warren__Petition *)petition;
    if (listing != NULL && is_open(listing, step)) {
        referral.room = listing->id;
    } else if (listing != NULL) {
        referral.reason =
            "That room is closed. What was yours in it waits for you to 'reclaim' it.";
        rouse(listing, step);
    } else {
        referral.reason = (char *)reason;
    }
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_REFERRAL;
    envelope.referral = &referral;
    step_send(step, from, &envelope);
}

void registrar_serve(listings_t *listings, const char *from, const Warren__Petition *petition,
                     step_t *step)
{
    if (petition->text != NULL && !g_utf8_validate(petition->text, -1, NULL)) {
        return;
    }
    if (petition->kind == WARREN__PETITION__KIND__BUILD) {
        build(listings, petition, step);
    } else if (petition->kind == WARREN__PETITION__KIND__LIST) {
        list(listings, petition, step);
    } else if (petition->kind == WARREN__PETITION__KIND__FIND) {
        refer(listings, from, petition, step);
    }
}
