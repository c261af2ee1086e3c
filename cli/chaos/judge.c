#include "cli/chaos/judge.h"

#include "actors/step.h"
#include "cli/chaos/books.h"
#include "cli/chaos/trail.h"
#include "content/room_flags.h"
#include "messages/address.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Moments count the requests made so far, by anyone. */
#define MOMENT_NEVER UINT64_MAX

/* A gift that its receiver's snapshots may or may not show. */
typedef struct {
    const char *good;
    uint64_t acknowledged_at;
} gift_t;

typedef struct dossier dossier_t;

typedef struct {
    uint64_t id; /* 0 if there is none. */
    uint64_t made_at;
    action_kind_t kind;
    int64_t made_at_ms;
    const Warren__RoomDef *room; /* Where the bot then seemed to be. */
    const char *gear;            /* What it equips, if that can break. */
    const char *good;            /* NULL unless it moves an item. */
    const char *far_side;        /* The container or receiver; NULL for the floor. */
    dossier_t *receiver;
    gift_t *gift;
} request_t;

struct dossier {
    const char *player;
    trail_t *trail;
    request_t request;
    uint64_t last_durable; /* The id of the last acknowledged request that changed anything. */
    GPtrArray *gifts;
    GPtrArray *gear;      /* The ids of what it has equipped, and that can break. */
    uint64_t deaths;      /* By its last score, and what it has been told since. */
    bool owes_toll;       /* It has been told of a death since its hands were last seen. */
    bool has_paid_untold; /* Since its last score, money has gone that only a death explains. */
};

struct judge {
    const world_t *world;
    findings_t *findings;
    GStringChunk *names;
    GHashTable *dossiers; /* By name. */
    GHashTable *stacks;   /* The template of each stack that bots have seen, by id. */
    GHashTable *fragile;  /* The ids of the items that bots have seen to have durability. */
    GHashTable *visited;
    int64_t (*now_ms)(void);
    books_t *books;
    judge_counts_t counts;
};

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

static char *keep(judge_t *judge, const char *name)
{
    return name != NULL ? g_string_chunk_insert_const(judge->names, name) : NULL;
}

static dossier_t *dossier_of(const judge_t *judge, const char *name_or_id)
{
    return g_hash_table_lookup(judge->dossiers, player_name_in(name_or_id));
}

static const char *good_of(const judge_t *judge, const char *id, const char *template)
{
    const Warren__ItemDef *def = template != NULL ? world_item(judge->world, template) : NULL;
    return def != NULL && def->stackable ? def->id : id;
}

void judge_enrol(judge_t *judge, const Warren__EntityReport *bot)
{
    dossier_t *dossier = g_new0(dossier_t, 1);
    dossier->player = keep(judge, bot->id);
    dossier->trail =
        trail_new(judge->world, judge->findings, dossier->player, bot->room, bot->hops);
    dossier->gear = g_ptr_array_new();
    dossier->gifts = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_insert(judge->dossiers, (char *)player_name_in(dossier->player), dossier);
    for (size_t i = 0; i < bot->n_contents; i++) {
        const Warren__EntityLine *line = bot->contents[i];
        books_open(judge->books, line->holder, good_of(judge, line->id, line->template_),
                   line->quantity);
    }
}

/* A bot in a room with a capacity may wake at the start, before or after a request whose events it
 * missed. So the books count all those floors as one. */
static const char *floor_of(const judge_t *judge, const Warren__RoomDef *room)
{
    return room == NULL || room->has_capacity ? start_of(judge) : room->id;
}

static bool takes(const request_t *request)
{
    return request->kind == ACTION_GET || request->kind == ACTION_LOOT ||
           request->kind == ACTION_UNPACK;
}

static bool equips(const request_t *request)
{
    return request->kind == ACTION_WIELD || request->kind == ACTION_WEAR;
}

/* Returns the id as kept, or NULL if the item cannot break or was already known to be equipped. */
static const char *note_gear(const judge_t *judge, dossier_t *dossier, const char *id)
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
    dossier_t *dossier = dossier_of(judge, bot);
    request_t *request = &dossier->request;
    *request = (request_t){.id = id,
                           .made_at = ++judge->counts.requests,
                           .kind = intent->kind,
                           .made_at_ms = judge->now_ms(),
                           .room = trail_room(dossier->trail)};
    judge->counts.unanswered++;
    if (intent->kind == ACTION_GO) {
        trail_begin_move(dossier->trail, intent->target);
    } else if (equips(request)) {
        request->gear = note_gear(judge, dossier, intent->target);
    } else if (action_moves_an_item(intent->kind)) {
        const char *template = g_hash_table_lookup(judge->stacks, intent->target);
        request->good = template != NULL ? template : keep(judge, intent->target);
        request->far_side = keep(judge, intent->other);
    }
    request->receiver = intent->kind == ACTION_GIVE ? dossier_of(judge, intent->other) : NULL;
    if (request->receiver != NULL) {
        request->gift = g_new(gift_t, 1);
        *request->gift = (gift_t){request->good, MOMENT_NEVER};
        g_ptr_array_add(request->receiver->gifts, request->gift);
    }
}

/* A room has answered a request made at `moment`, so later snapshots show all gifts before it. */
static void settle_gifts(dossier_t *dossier, uint64_t moment)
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

/* A bot that died while its request was under way may have made it in either room. */
static void book_floor(judge_t *judge, const dossier_t *dossier, const request_t *request)
{
    const Warren__RoomDef *room_now = trail_room(dossier->trail);
    const char *floor = floor_of(judge, request->room);
    if (strcmp(floor, floor_of(judge, room_now)) != 0) {
        books_doubt(judge->books, takes(request) ? floor_of(judge, room_now) : floor,
                    request->good);
    }
    if (takes(request)) {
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
    } else if (takes(request)) {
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
    dossier_t *dossier = dossier_of(judge, bot);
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
        settle_gifts(dossier, request.made_at);
    }
    if (request.gift != NULL && is_ok) {
        request.gift->acknowledged_at = judge->counts.requests;
    } else if (request.gift != NULL) {
        g_ptr_array_remove_fast(request.receiver->gifts, request.gift);
    }
}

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
    check_last_request(judge, dossier_of(judge, bot), last_request);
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
        stock_add(takes(&dossier->request) ? more : fewer, dossier->request.good, 1);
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
        const char *good = good_of(judge, things[i]->id, things[i]->template_);
        if (good != things[i]->id) {
            g_hash_table_insert(judge->stacks, g_strdup(things[i]->id), (char *)good);
        } else if (things[i]->has_durability) {
            g_hash_table_add(judge->fragile, keep(judge, good));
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
            stock_add(held, good_of(judge, thing->id, thing->template_), thing->quantity);
        }
        if (thing->equipped) {
            note_gear(judge, dossier, thing->id);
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
        check_snapshot(judge, dossier_of(judge, bot), event->snapshot);
    } else if (event->body_case == WARREN__EVENT__BODY_OCCURRENCE) {
        note_occurrence(judge, dossier_of(judge, bot), event->occurrence);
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
        const char *good = good_of(judge, line->id, line->template_);
        if (line->kind == WARREN__KIND__ITEM) {
            books_note_found(judge->books, line->holder != NULL ? line->holder : floor, good,
                             line->quantity, good == line->id);
        }
    }
}

void judge_bot(judge_t *judge, const Warren__EntityReport *bot)
{
    dossier_t *dossier = dossier_of(judge, bot->id);
    bool may_have_died = trail_see(dossier->trail, bot->room, &bot->hops);
    check_last_request(judge, dossier, bot->last_request);
    settle_gifts(dossier, MOMENT_NEVER);

    g_autoptr(stock_t) held = stock_new();
    for (size_t i = 0; i < bot->n_contents; i++) {
        const Warren__EntityLine *line = bot->contents[i];
        if (g_strcmp0(line->holder, dossier->player) == 0) {
            stock_add(held, good_of(judge, line->id, line->template_), line->quantity);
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
               floor_of(judge, world_room(judge->world, room->id)));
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

const char **judge_visited_rooms(const judge_t *judge)
{
    return (const char **)g_hash_table_get_keys_as_array(judge->visited, NULL);
}

judge_counts_t judge_counts(const judge_t *judge)
{
    return judge->counts;
}
