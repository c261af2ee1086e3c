#include "cli/chaos/judge.h"

#include "actors/step.h"
#include "cli/chaos/dossier.h"
#include "content/room_flags.h"
#include "messages/address.h"

#include <stdio.h>
#include <string.h>

static void dossier_free(void *data)
{
    dossier_t *dossier = data;
    trail_free(dossier->trail);
    g_ptr_array_unref(dossier->gifts);
    g_ptr_array_unref(dossier->gear);
    g_free(dossier);
}

static char *start_of(const judge_t *judge)
{
    return world_content(judge->world)->world->start;
}

judge_t *judge_new(const world_t *world, findings_t *findings, int64_t (*now_ms)(void))
{
    judge_t *judge = g_new(judge_t, 1);
    *judge =
        (judge_t){.world = world,
                  .findings = findings,
                  .names = g_string_chunk_new(BUFSIZ),
                  .dossiers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, dossier_free),
                  .stacks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                  .fragile = g_hash_table_new(g_str_hash, g_str_equal),
                  .now_ms = now_ms,
                  .visited = g_hash_table_new(g_str_hash, g_str_equal),
                  .books = books_new(world, findings)};
    g_hash_table_add(judge->visited, start_of(judge));
    return judge;
}

void judge_free(judge_t *judge)
{
    books_free(judge->books);
    g_hash_table_unref(judge->dossiers);
    g_hash_table_unref(judge->stacks);
    g_hash_table_unref(judge->fragile);
    g_hash_table_unref(judge->visited);
    g_string_chunk_free(judge->names);
    g_free(judge);
}

char *judge_keep(judge_t *judge, const char *name)
{
    return name != NULL ? g_string_chunk_insert_const(judge->names, name) : NULL;
}

dossier_t *judge_dossier(const judge_t *judge, const char *name_or_id)
{
    return g_hash_table_lookup(judge->dossiers, player_name_in(name_or_id));
}

const char *judge_good_of(const judge_t *judge, const char *id, const char *template)
{
    const Warren__ItemDef *def = template != NULL ? world_item(judge->world, template) : NULL;
    return def != NULL && def->stackable ? def->id : id;
}

void judge_enrol(judge_t *judge, const Warren__EntityReport *bot)
{
    dossier_t *dossier = g_new0(dossier_t, 1);
    dossier->player = judge_keep(judge, bot->id);
    dossier->trail =
        trail_new(judge->world, judge->findings, dossier->player, bot->room, bot->hops);
    dossier->gear = g_ptr_array_new();
    dossier->gifts = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_insert(judge->dossiers, (char *)player_name_in(dossier->player), dossier);
    for (size_t i = 0; i < bot->n_contents; i++) {
        const Warren__EntityLine *line = bot->contents[i];
        books_open(judge->books, line->holder, judge_good_of(judge, line->id, line->template_),
                   line->quantity);
    }
}

/* A bot in a room with a capacity may wake at the start, before or after a request whose events it
 * missed. So the books count all those floors as one. */
const char *judge_floor_of(const judge_t *judge, const Warren__RoomDef *room)
{
    return room == NULL || room->has_capacity ? start_of(judge) : room->id;
}

bool request_takes(const request_t *request)
{
    return request->kind == ACTION_GET || request->kind == ACTION_LOOT ||
           request->kind == ACTION_UNPACK;
}

static bool equips(const request_t *request)
{
    return request->kind == ACTION_WIELD || request->kind == ACTION_WEAR;
}

const char *judge_note_gear(const judge_t *judge, dossier_t *dossier, const char *id)
{
    char *kept = g_hash_table_lookup(judge->fragile, id);
    if (kept == NULL || g_ptr_array_find(dossier->gear, kept, NULL)) {
        return NULL;
    }
    g_ptr_array_add(dossier->gear, kept);
    return kept;
}

void judge_request(judge_t *judge, const char *bot, uint64_t id, const intent_t *intent)
{
    dossier_t *dossier = judge_dossier(judge, bot);
    request_t *request = &dossier->request;
    *request = (request_t){.id = id,
                           .made_at = ++judge->counts.requests,
                           .kind = intent->kind,
                           .made_at_ms = judge->now_ms(),
                           .room = trail_room(dossier->trail)};
    judge->counts.unanswered++;
    if (intent->kind == ACTION_GO) {
        trail_begin_move(dossier->trail, intent->target);
    } else if (action_table[intent->kind].walks) {
        trail_begin_walk(dossier->trail, intent->kind == ACTION_TELEPORT);
    } else if (equips(request)) {
        request->gear = judge_note_gear(judge, dossier, intent->target);
    } else if (action_moves_an_item(intent->kind)) {
        const char *template = g_hash_table_lookup(judge->stacks, intent->target);
        request->good = template != NULL ? template : judge_keep(judge, intent->target);
        request->far_side = judge_keep(judge, intent->other);
    }
    request->receiver = intent->kind == ACTION_GIVE ? judge_dossier(judge, intent->other) : NULL;
    if (request->receiver != NULL) {
        request->gift = g_new(gift_t, 1);
        *request->gift = (gift_t){request->good, MOMENT_NEVER};
        g_ptr_array_add(request->receiver->gifts, request->gift);
    }
}

void dossier_settle_gifts(dossier_t *dossier, uint64_t moment)
{
    for (guint i = dossier->gifts->len; i > 0; i--) {
        const gift_t *gift = dossier->gifts->pdata[i - 1];
        if (gift->acknowledged_at < moment) {
            g_ptr_array_remove_index_fast(dossier->gifts, i - 1);
        }
    }
}

static bool keeps_things(const Warren__RoomDef *room)
{
    return room_def_has_flag(room, WARREN__ROOM_DEF__FLAG__STORAGE);
}

/* A bot that died or teleported while its request was under way may have made it in either room. */
static void book_floor(judge_t *judge, const dossier_t *dossier, const request_t *request)
{
    const Warren__RoomDef *room_now = trail_room(dossier->trail);
    const char *floor = judge_floor_of(judge, request->room);
    if (strcmp(floor, judge_floor_of(judge, room_now)) != 0) {
        books_doubt(judge->books, request_takes(request) ? judge_floor_of(judge, room_now) : floor,
                    request->good);
    }
    if (request_takes(request)) {
        books_move(judge->books, request->good, floor, dossier->player);
        return;
    }
    books_move(judge->books, request->good, dossier->player, floor);
    int64_t lasts_ms = world_rules(judge->world)->loot->drops_last_millis;
    int64_t at_ms = step_time_after(request->made_at_ms, lasts_ms);
    if (!keeps_things(request->room) || !keeps_things(room_now)) {
        books_expire(judge->books, floor, request->good, at_ms);
    }
}

static void book(judge_t *judge, const dossier_t *dossier, const request_t *request)
{
    if (request->far_side == NULL) {
        book_floor(judge, dossier, request);
    } else if (request_takes(request)) {
        books_move(judge->books, request->good, request->far_side, dossier->player);
    } else {
        books_move(judge->books, request->good, dossier->player, request->far_side);
    }
}

static void check_deaths(judge_t *judge, dossier_t *dossier, uint64_t deaths)
{
    trail_count_deaths(dossier->trail, deaths);
    if (dossier->has_paid_untold && deaths == dossier->deaths) {
        findings_add(judge->findings, FINDING_LOST, "%s has lost money without dying",
                     dossier->player);
    }
    dossier->deaths = deaths;
    dossier->has_paid_untold = false;
}

/* The last durable request always gets its own code again, so any other code means no effect. */
void judge_reply(judge_t *judge, const char *bot, const Warren__Reply *reply)
{
    dossier_t *dossier = judge_dossier(judge, bot);
    request_t request = dossier->request;
    dossier->request = (request_t){0};
    judge->counts.unanswered--;
    bool is_ok = reply->code == WARREN__CODE__OK;
    bool is_durable = is_ok && (request.good != NULL || equips(&request));
    if (is_ok && request.good != NULL) {
        book(judge, dossier, &request);
        judge->counts.item_moves++;
    } else if (request.kind == ACTION_GO) {
        is_durable = trail_end_move(dossier->trail, reply->code);
    } else if (!is_ok && request.gear != NULL) {
        g_ptr_array_remove_fast(dossier->gear, (char *)request.gear);
    } else if (reply->body_case == WARREN__REPLY__BODY_SCORE) {
        check_deaths(judge, dossier, reply->score->deaths);
    }
    if (is_durable) {
        dossier->last_durable = request.id;
        judge->counts.acknowledged++;
        dossier_settle_gifts(dossier, request.made_at);
    }
    if (request.gift != NULL && is_ok) {
        request.gift->acknowledged_at = judge->counts.requests;
    } else if (request.gift != NULL) {
        g_ptr_array_remove_fast(request.receiver->gifts, request.gift);
    }
}

const char **judge_visited_rooms(const judge_t *judge)
{
    return (const char **)g_hash_table_get_keys_as_array(judge->visited, NULL);
}

judge_counts_t judge_counts(const judge_t *judge)
{
    return judge->counts;
}
