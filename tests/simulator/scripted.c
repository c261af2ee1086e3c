#include "tests/simulator/scripted.h"

#include "messages/address.h"
#include "messages/codec.h"
#include "tests/simulator/bots.h"
#include "tests/simulator/furnished.h"
#include "tests/simulator/worlds.h"

#include <inttypes.h>

enum {
    LATENESS_MS_MAX = 1000
};

static const char *const post_rooms[] = {"room:hub", "room:parlour", "room:gallery", "room:belfry"};

/* The variables and timers of a room or an entity. */
typedef struct {
    const char *id;
    const char *room;
    Warren__Variable *const *variables;
    size_t n_variables;
    Warren__ScriptTimer *const *timers;
    size_t n_timers;
} keeper_t;

/* What the last reading of the disks showed of one keeper. */
typedef struct {
    int64_t started;
    int64_t origin_ms; /* When its repeating timer was due, less all the periods counted. */
    int64_t tolls;
    uint64_t hops;
} past_t;

struct scripted {
    GHashTable *pasts; /* By id. */
};

static const struct {
    const char *key;
    sim_count_t count;
} counted[] = {
    {"tolls", COUNT_TOLLS}, {"rings", COUNT_RINGS}, {"unheard", COUNT_UNHEARD_RINGS},
    {"beats", COUNT_BEATS}, {"faded", COUNT_MOTHS},
};

struct scripted *scripted_new(void)
{
    struct scripted *scripted = g_new(struct scripted, 1);
    scripted->pasts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return scripted;
}

void scripted_free(struct scripted *scripted)
{
    g_hash_table_unref(scripted->pasts);
    g_free(scripted);
}

static past_t *past_of(sim_t *sim, const keeper_t *keeper)
{
    past_t *past = g_hash_table_lookup(sim->scripted->pasts, keeper->id);
    if (past == NULL) {
        past = g_new0(past_t, 1);
        g_hash_table_insert(sim->scripted->pasts, g_strdup(keeper->id), past);
    }
    return past;
}

static keeper_t keeper_of_room(const reality_t *reality, const char *address)
{
    const Warren__RoomState *state = g_hash_table_lookup(reality->states, address);
    if (state == NULL) {
        return (keeper_t){.id = address, .room = address};
    }
    return (keeper_t){address,       address,        state->variables, state->n_variables,
                      state->timers, state->n_timers};
}

static keeper_t keeper_of_entity(const sighting_t *thing)
{
    const Warren__EntityState *state = thing->entity->state;
    const Warren__PlayerState *player = state->player;
    return (keeper_t){.id = thing->entity->id,
                      .room = thing->room,
                      .variables = player != NULL ? player->variables : state->variables,
                      .n_variables = player != NULL ? player->n_variables : state->n_variables,
                      .timers = state->timers,
                      .n_timers = state->n_timers};
}

static const Warren__Variable *find_variable(const keeper_t *keeper, const char *key)
{
    for (size_t i = 0; i < keeper->n_variables; i++) {
        if (g_str_equal(keeper->variables[i]->key, key)) {
            return keeper->variables[i];
        }
    }
    return NULL;
}

static int64_t value_of(const keeper_t *keeper, const char *key)
{
    const Warren__Variable *variable = find_variable(keeper, key);
    return variable != NULL ? variable->integer : 0;
}

/* Units of a template in a room, or else with a holder. */
static int64_t count_units(const reality_t *reality, const char *template, const char *place)
{
    int64_t units = 0;
    GHashTableIter all;
    g_hash_table_iter_init(&all, reality->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        const Warren__Entity *entity = thing->entity;
        if (g_strcmp0(entity->template_, template) == 0 &&
            g_str_equal(entity->holder != NULL ? entity->holder : thing->room, place)) {
            units += entity->quantity;
        }
    }
    return units;
}

static void check_timers(sim_t *sim, const keeper_t *keeper)
{
    int64_t started = value_of(keeper, "started");
    int64_t ended = value_of(keeper, "ended");
    if (started != ended + (int64_t)keeper->n_timers) {
        sim_fail(sim, "%s has started %" PRId64 " timers; %" PRId64 " have ended and %zu are set",
                 keeper->id, started, ended, keeper->n_timers);
    }
    past_t *past = past_of(sim, keeper);
    for (size_t i = 0; i < keeper->n_timers; i++) {
        const Warren__ScriptTimer *timer = keeper->timers[i];
        if (!timer->has_every_ms) {
            continue;
        }
        int64_t origin_ms = timer->due_at_ms - value_of(keeper, "periods") * timer->every_ms;
        if (started == past->started && origin_ms != past->origin_ms) {
            sim_fail(sim, "the timer of %s is %" PRId64 " ms off the periods that it has counted",
                     keeper->id, origin_ms - past->origin_ms);
        }
        past->origin_ms = origin_ms;
    }
    past->started = started;
}

static void check_variables(sim_t *sim, const keeper_t *keeper)
{
    if (find_variable(keeper, "spoilt") != NULL) {
        sim_fail(sim, "a hook that failed has left a variable on %s", keeper->id);
    }
    if (find_variable(keeper, "disorder") != NULL) {
        sim_fail(sim, "%s has opened a letter out of turn", keeper->id);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(counted); i++) {
        sim->result->counts[counted[i].count] += (uint64_t)value_of(keeper, counted[i].key);
    }
}

static void check_player(sim_t *sim, const reality_t *reality, const sighting_t *player)
{
    keeper_t keeper = keeper_of_entity(player);
    int64_t tolls = value_of(&keeper, "tolls");
    int64_t owed = FURNISHED_BEADS + value_of(&keeper, "minted") - tolls;
    bool is_equipped = count_units(reality, "watch", keeper.id) > 0;
    int64_t beads = count_units(reality, "bead", keeper.id);
    if (is_equipped && beads != owed) {
        sim_fail(sim, "half of a hook has left %s with %" PRId64 " beads, and a count of %" PRId64,
                 keeper.id, beads, owed);
    }
    past_t *past = past_of(sim, &keeper);
    uint64_t hops = player->entity->state->player->hops;
    if (tolls != past->tolls && hops == past->hops && player->mail == NULL) {
        sim_fail(sim, "%s has paid a toll, and not gone", keeper.id);
    }
    past->tolls = tolls;
    past->hops = hops;
}

static void check_entity(sim_t *sim, const reality_t *reality, const sighting_t *thing)
{
    keeper_t keeper = keeper_of_entity(thing);
    const char *template = thing->entity->template_;
    if (keeper.n_variables > 0) {
        check_variables(sim, &keeper);
    }
    if (thing->entity->state->player != NULL) {
        check_player(sim, reality, thing);
    } else if (g_str_equal(template, "watch")) {
        check_timers(sim, &keeper);
    } else if (g_str_equal(template, "spoilt") ||
               (g_str_equal(template, "moth") && keeper.n_timers != 1)) {
        sim_fail(sim, "a hook that failed has left %s, a %s", keeper.id, template);
    }
}

static int64_t count_unopened(sim_t *sim, const reality_t *reality, const char *from,
                              const char *to)
{
    const Warren__Rows *rows = g_hash_table_lookup(reality->rows, from);
    const Warren__Channel *channel = truth_channel(g_hash_table_lookup(reality->rows, to), from);
    uint64_t received = channel != NULL ? channel->received : 0;
    int64_t unopened = 0;
    for (size_t i = 0; rows != NULL && i < rows->n_mail; i++) {
        const Warren__StoredMail *mail = rows->mail[i];
        if (mail->number > received && g_str_equal(mail->peer, to)) {
            const Warren__Letter *letter = codec_unpack(sim->arena, &warren__letter__descriptor,
                                                        mail->letter.data, mail->letter.len);
            unopened += letter->body_case == WARREN__LETTER__BODY_SCRIPT_MAIL;
        }
    }
    return unopened;
}

static void check_mail(sim_t *sim, const reality_t *reality, const keeper_t *sender, const char *to)
{
    keeper_t receiver = keeper_of_room(reality, to);
    int64_t sent = value_of(sender, arena_printf(sim->arena, "sent to %s", address_room_id(to)));
    int64_t opened = value_of(
        &receiver, arena_printf(sim->arena, "opened from %s", address_room_id(sender->id)));
    int64_t unopened = count_unopened(sim, reality, sender->id, to);
    if (sent != opened + unopened) {
        sim_fail(sim,
                 "%s has sent %s %" PRId64 " letters; %" PRId64 " are in the mail and %" PRId64
                 " have been opened",
                 sender->id, to, sent, unopened, opened);
    }
    sim->result->counts[COUNT_SCRIPT_LETTERS] += (uint64_t)opened;
}

static void check_room(sim_t *sim, const reality_t *reality, const char *address)
{
    keeper_t keeper = keeper_of_room(reality, address);
    check_variables(sim, &keeper);
    check_timers(sim, &keeper);
    int64_t living = value_of(&keeper, "conjured") - value_of(&keeper, "faded");
    if (count_units(reality, "moth", address) != living) {
        sim_fail(sim, "%s does not have the %" PRId64 " moths that it counts", address, living);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(post_rooms); i++) {
        check_mail(sim, reality, &keeper, post_rooms[i]);
    }
}

void scripted_check(sim_t *sim, const reality_t *reality)
{
    /* The disks hold the totals. */
    sim->result->counts[COUNT_SCRIPT_LETTERS] = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(counted); i++) {
        sim->result->counts[counted[i].count] = 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(post_rooms); i++) {
        check_room(sim, reality, post_rooms[i]);
    }
    GHashTableIter all;
    g_hash_table_iter_init(&all, reality->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        check_entity(sim, reality, thing);
    }
}

static const char *unrest_of(sim_t *sim, keeper_t keeper)
{
    void *shard = g_hash_table_lookup(truth_reality(sim)->owners, keeper.room);
    int64_t now_ms = sim_process_now_ms(sim->processes[GPOINTER_TO_UINT(shard)]);
    for (size_t i = 0; i < keeper.n_timers; i++) {
        const Warren__ScriptTimer *timer = keeper.timers[i];
        bool waits = g_str_equal(timer->name, "fast") && !bots_are_in(sim, keeper.room);
        bool must_end = !g_str_equal(timer->name, "slow") && furnished_can_settle(sim);
        if (!waits && (must_end || timer->due_at_ms < now_ms - LATENESS_MS_MAX)) {
            return arena_printf(sim->arena, "the timer `%s` of %s has stopped", timer->name,
                                keeper.id);
        }
    }
    return NULL;
}

const char *scripted_find_unrest(sim_t *sim)
{
    const reality_t *reality = truth_reality(sim);
    const char *unrest = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(post_rooms) && unrest == NULL; i++) {
        unrest = unrest_of(sim, keeper_of_room(reality, post_rooms[i]));
    }
    GHashTableIter all;
    g_hash_table_iter_init(&all, reality->entities);
    for (sighting_t *thing;
         unrest == NULL && g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        unrest = unrest_of(sim, keeper_of_entity(thing));
    }
    return unrest;
}
