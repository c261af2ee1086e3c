/* The judge's checks of what bots are shown, and of what the desk shows at the end. */
#include "cli/chaos/dossier.h"

#include <inttypes.h>

static void check_last_request(judge_t *judge, dossier_t *dossier, uint64_t last_request)
{
    if (last_request < dossier->last_durable) {
        findings_add(judge->findings, FINDING_LOST,
                     "%s's request %" PRIu64 " was acknowledged, but its last is now %" PRIu64,
                     dossier->player, dossier->last_durable, last_request);
        dossier->last_durable = last_request;
    }
}

void judge_welcome(judge_t *judge, const char *bot, uint64_t last_request)
{
    check_last_request(judge, judge_dossier(judge, bot), last_request);
}

/* Bots never take anything off, so gear can go only by breaking. */
static void write_off_broken_gear(judge_t *judge, dossier_t *dossier, stock_t *held)
{
    for (guint i = dossier->gear->len; i > 0; i--) {
        if (!g_hash_table_contains(held, dossier->gear->pdata[i - 1])) {
            books_break(judge->books, dossier->player, dossier->gear->pdata[i - 1]);
            g_ptr_array_remove_index_fast(dossier->gear, i - 1);
        }
    }
}

/* A toll is taken inside containers too, and the bot may have some that are not yet booked. */
static void allow_toll(judge_t *judge, const dossier_t *dossier)
{
    books_allow_toll(judge->books, dossier->player);
    if (dossier->request.good != NULL) {
        books_allow_toll(judge->books, dossier->request.good);
    }
    for (guint i = 0; i < dossier->gifts->len; i++) {
        const gift_t *gift = dossier->gifts->pdata[i];
        books_allow_toll(judge->books, gift->good);
    }
}

static void check_hands(judge_t *judge, dossier_t *dossier, stock_t *held, bool may_have_died)
{
    g_autoptr(stock_t) fewer = stock_new();
    g_autoptr(stock_t) more = stock_new();
    if (dossier->request.good != NULL) {
        stock_add(request_takes(&dossier->request) ? more : fewer, dossier->request.good, 1);
    }
    for (guint i = 0; i < dossier->gifts->len; i++) {
        const gift_t *gift = dossier->gifts->pdata[i];
        stock_add(gift->acknowledged_at == MOMENT_NEVER ? more : fewer, gift->good, 1);
    }
    if (may_have_died) {
        allow_toll(judge, dossier);
    }
    write_off_broken_gear(judge, dossier, held);
    bool has_paid = books_check_hands(judge->books, dossier->player, held, fewer, more);
    dossier->has_paid_untold |= has_paid && !dossier->owes_toll;
    dossier->owes_toll = false;
}

static void learn_things(judge_t *judge, Warren__Thing *const *things, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *good = judge_good_of(judge, things[i]->id, things[i]->template_);
        if (good != things[i]->id) {
            g_hash_table_insert(judge->stacks, g_strdup(things[i]->id), (char *)good);
        } else if (things[i]->has_durability) {
            g_hash_table_add(judge->fragile, judge_keep(judge, good));
        }
    }
}

static void check_snapshot(judge_t *judge, dossier_t *dossier, const Warren__Snapshot *snapshot)
{
    const Warren__Inventory *inventory = snapshot->inventory;
    judge->counts.snapshots++;
    learn_things(judge, snapshot->room->things, snapshot->room->n_things);
    learn_things(judge, inventory->things, inventory->n_things);
    bool may_have_died = trail_see(dossier->trail, snapshot->room->id, NULL);
    g_hash_table_add(judge->visited, trail_room(dossier->trail)->id);

    g_autoptr(stock_t) held = stock_new();
    for (size_t i = 0; i < inventory->n_things; i++) {
        const Warren__Thing *thing = inventory->things[i];
        if (g_strcmp0(thing->holder, dossier->player) == 0) {
            stock_add(held, judge_good_of(judge, thing->id, thing->template_), thing->quantity);
        }
        if (thing->equipped) {
            judge_note_gear(judge, dossier, thing->id);
        }
    }
    check_hands(judge, dossier, held, may_have_died);
}

static void note_occurrence(judge_t *judge, dossier_t *dossier,
                            const Warren__Occurrence *occurrence)
{
    learn_things(judge, occurrence->updated, occurrence->n_updated);
    if (occurrence_is_death_of(occurrence, dossier->player)) {
        trail_die(dossier->trail);
        dossier->deaths++;
        dossier->owes_toll = true;
        allow_toll(judge, dossier);
    }
}

void judge_event(judge_t *judge, const char *bot, const Warren__Event *event)
{
    if (event->body_case == WARREN__EVENT__BODY_SNAPSHOT) {
        check_snapshot(judge, judge_dossier(judge, bot), event->snapshot);
    } else if (event->body_case == WARREN__EVENT__BODY_OCCURRENCE) {
        note_occurrence(judge, judge_dossier(judge, bot), event->occurrence);
    } else if (event->body_case == WARREN__EVENT__BODY_ITEM) {
        learn_things(judge, event->item->updated, event->item->n_updated);
        for (size_t i = 0; i < event->item->n_removed; i++) {
            g_hash_table_remove(judge->stacks, event->item->removed[i]);
        }
    }
}

static void note_found(judge_t *judge, Warren__EntityLine *const *lines, size_t count,
                       const char *floor)
{
    for (size_t i = 0; i < count; i++) {
        const Warren__EntityLine *line = lines[i];
        const char *good = judge_good_of(judge, line->id, line->template_);
        if (line->kind == WARREN__KIND__ITEM) {
            books_note_found(judge->books, line->holder != NULL ? line->holder : floor, good,
                             line->quantity, good == line->id);
        }
    }
}

void judge_bot(judge_t *judge, const Warren__EntityReport *bot)
{
    dossier_t *dossier = judge_dossier(judge, bot->id);
    bool may_have_died = trail_see(dossier->trail, bot->room, &bot->hops);
    check_last_request(judge, dossier, bot->last_request);
    dossier_settle_gifts(dossier, MOMENT_NEVER);

    g_autoptr(stock_t) held = stock_new();
    for (size_t i = 0; i < bot->n_contents; i++) {
        const Warren__EntityLine *line = bot->contents[i];
        if (g_strcmp0(line->holder, dossier->player) == 0) {
            stock_add(held, judge_good_of(judge, line->id, line->template_), line->quantity);
        }
    }
    check_hands(judge, dossier, held, may_have_died);
    note_found(judge, bot->contents, bot->n_contents, bot->id);
    if (dossier->request.good != NULL) {
        books_waive(judge->books, dossier->request.good);
    }
}

void judge_room(judge_t *judge, const Warren__RoomReport *room)
{
    note_found(judge, room->entities, room->n_entities,
               judge_floor_of(judge, world_room(judge->world, room->id)));
}

void judge_container(judge_t *judge, const Warren__EntityReport *container)
{
    note_found(judge, container->contents, container->n_contents, container->id);
}

void judge_vanished(judge_t *judge, const char *container)
{
    books_note_vanished(judge->books, container);
}

void judge_conclude(judge_t *judge)
{
    books_check_rest(judge->books, judge->now_ms());
}
