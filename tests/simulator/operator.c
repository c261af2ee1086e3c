#include "tests/simulator/operator.h"

#include "messages/address.h"
#include "messages/admin/requests.h"
#include "tests/simulator/dormitories.h"
#include "tests/simulator/moderation.h"
#include "tests/simulator/network.h"
#include "tests/simulator/truth.h"

#include <inttypes.h>

enum {
    PAUSE_MS_MAX = 2500,
    PATIENCE_MS = 4000,
    HOURS_PER_DAY = 24,
};

struct operator_desk {
    occasion_t next;
    uint64_t request;
    bool is_waiting;
    bool has_loose_ends; /* An earlier order may yet be carried out. */
    int draining;        /* The shard, or -1. */
    sim_count_t count;
};

/* R stands for a room, Z for a zone, S for a shard, P for a player, L for one in a dormitory, G
 * for a spawn group, T for a time of day, N for a new network and B for a banned one. */
static const struct {
    const char *words;
    int weight;
    sim_count_t count; /* Of its successes, unless this is left out. */
    bool is_for_living_rooms;
    bool needs_lodger;
} commands[] = {
    {.words = "move room R S", .weight = 40},
    {.words = "move zone Z S", .weight = 10},
    {.words = "teleport P R", .weight = 15},
    {.words = "teleport L R", .weight = 150, .needs_lodger = true},
    {.words = "give L gold 5", .weight = 50, .is_for_living_rooms = true, .needs_lodger = true},
    {.words = "kick P", .weight = 4},
    {.words = "state room R", .weight = 4},
    {.words = "reload", .weight = 12, .count = COUNT_RELOADS},
    {.words = "rebalance", .weight = 1},
    {.words = "drain S", .weight = 2},
    {.words = "drain 0", .weight = 16}, /* Where the world actor starts. */
    {.words = "spawn now G",
     .weight = 30,
     .count = COUNT_FORCED_SPAWNS,
     .is_for_living_rooms = true},
    {.words = "reset room R", .weight = 8, .count = COUNT_FORCED_RESETS},
    {.words = "give P gold 5", .weight = 5, .count = COUNT_GRANTS, .is_for_living_rooms = true},
    {.words = "give P vest", .weight = 5, .count = COUNT_GRANTS, .is_for_living_rooms = true},
    {.words = "ban N", .weight = 10, .count = COUNT_SANCTIONS},
    {.words = "unban B", .weight = 3, .count = COUNT_SANCTIONS},
    {.words = "mute N", .weight = 4, .count = COUNT_SANCTIONS},
    {.words = "role P moderator", .weight = 14, .count = COUNT_APPOINTMENTS},
    {.words = "role P player", .weight = 2, .count = COUNT_APPOINTMENTS},
    {.words = "set time T", .weight = 8, .count = COUNT_CLOCK_SETTINGS},
};

static const char *any_spawn_group(sim_t *sim)
{
    const Warren__WorldFile *content = world_content(sim->world);
    const Warren__RoomDef *room = content->rooms[sim_roll(sim, 0, (int)content->n_rooms - 1)];
    return room->spawns[sim_roll(sim, 0, (int)room->n_spawns - 1)]->id;
}

static char *fill_in(sim_t *sim, const char *word)
{
    const Warren__WorldFile *content = world_content(sim->world);
    if (g_str_equal(word, "R")) {
        return g_strdup(content->rooms[sim_roll(sim, 0, (int)content->n_rooms - 1)]->id);
    }
    if (g_str_equal(word, "Z")) {
        return g_strdup(content->zones[sim_roll(sim, 0, (int)content->n_zones - 1)]->id);
    }
    if (g_str_equal(word, "G")) {
        return g_strdup(any_spawn_group(sim));
    }
    if (g_str_equal(word, "L")) {
        return g_strdup(dormitories_find_lodger(sim));
    }
    if (g_str_equal(word, "T")) {
        return g_strdup_printf("%02d:00", sim_roll(sim, 0, HOURS_PER_DAY - 1));
    }
    if (g_str_equal(word, "N")) {
        return moderation_new_network(sim);
    }
    if (g_str_equal(word, "B")) {
        return moderation_banned_network(sim);
    }
    if (g_str_equal(word, "S")) {
        return g_strdup_printf("%d", sim_roll(sim, 0, SIM_SHARDS - 1));
    }
    return g_str_equal(word, "P") ? g_strdup_printf("p%d", sim_roll(sim, 0, SIM_BOTS - 1))
                                  : g_strdup(word);
}

static int weight_of(const sim_t *sim, size_t command)
{
    bool is_out_of_place = (commands[command].is_for_living_rooms && sim->is_furnished) ||
                           (commands[command].needs_lodger && dormitories_find_lodger(sim) == NULL);
    return is_out_of_place ? 0 : commands[command].weight;
}

static size_t any_command(sim_t *sim)
{
    int total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        total += weight_of(sim, i);
    }
    size_t chosen = 0;
    for (int roll = sim_roll(sim, 0, total - 1); roll >= weight_of(sim, chosen); chosen++) {
        roll -= weight_of(sim, chosen);
    }
    return chosen;
}

/* An item that nothing uses makes it another world, in which all play must go on as it was. */
static void edit_world(sim_t *sim)
{
    g_autofree char *text = NULL;
    g_file_get_contents(scratch_path(sim->scratch, "world.yaml"), &text, NULL, NULL);
    g_autofree char *edited = g_strdup_printf("%s\n---\nitems: [{id: novelty_%" PRIu64 "}]\n", text,
                                              sim->operator_desk->request);
    scratch_write(sim->scratch, "world.yaml", edited);
}

static Warren__AdminRequest *choose_request(sim_t *sim)
{
    size_t chosen = any_command(sim);
    sim->operator_desk->count = commands[chosen].count;
    if (commands[chosen].count == COUNT_RELOADS) {
        edit_world(sim);
    }
    g_auto(GStrv) words = g_strsplit(commands[chosen].words, " ", -1);
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *pattern = *word;
        *word = fill_in(sim, pattern);
    }
    g_autofree char *line = g_strjoinv(" ", words);
    sim_note(sim, "operator: %s", line);
    return request_from_words(words, sim->arena, NULL);
}

static void hand_to(const sim_process_t *shard, Warren__AdminRequest *request)
{
    g_autofree char *desk = address_of_desk(shard->index);
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = desk;
    envelope.from = OPERATOR_ADDRESS;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = request;
    network_hand_over(sim_process_seat(shard, desk), &envelope);
}

void operator_teleport(sim_t *sim, const char *player, const char *room)
{
    sim_note(sim, "operator: teleport %s %s", player, room);
    char *words[] = {"teleport", (char *)player_name_in(player), (char *)room, NULL};
    Warren__AdminRequest *request = request_from_words(words, sim->arena, NULL);
    request->id = ++sim->operator_desk->request;
    sim->operator_desk->is_waiting = false;
    hand_to(sim->processes[0], request);
}

static void act(sim_t *sim, void *owner)
{
    operator_t *self = owner;
    self->has_loose_ends |= self->is_waiting;
    self->is_waiting = false;
    if (sim->is_calm) {
        return;
    }
    sim_process_t *shard = sim->processes[sim_roll(sim, 0, SIM_SHARDS - 1)];
    if (!sim_process_is_running(shard)) {
        sim_schedule(sim, &self->next, sim_roll(sim, 1, PAUSE_MS_MAX));
        return;
    }
    Warren__AdminRequest *request = choose_request(sim);
    request->id = ++self->request;
    moderation_note_order(sim, request);
    self->is_waiting = true;
    self->draining =
        request->body_case == WARREN__ADMIN_REQUEST__BODY_DRAIN ? (int)request->drain : -1;
    sim_schedule(sim, &self->next, PATIENCE_MS);
    hand_to(shard, request);
}

operator_t *operator_new(sim_t *sim)
{
    operator_t *self = g_new0(operator_t, 1);
    occasion_init(&self->next, self, act);
    if (sim_chance(sim, 0.85)) {
        sim_schedule(sim, &self->next, sim_roll(sim, 1, PAUSE_MS_MAX));
    }
    return self;
}

void operator_on_reply(sim_t *sim, const Warren__AdminReply *reply)
{
    operator_t *self = sim->operator_desk;
    if (reply->id != self->request || !self->is_waiting) {
        return;
    }
    bool is_done = reply->code == WARREN__CODE__OK;
    sim_note(sim, "operator is told: %s", is_done ? "done" : reply->message);
    self->is_waiting = false;
    self->has_loose_ends |= reply->code == WARREN__CODE__UNAVAILABLE;
    if (is_done) {
        moderation_note_success(sim);
    }
    if (is_done && self->count != COUNT_STEPS) {
        sim->result->counts[self->count]++;
    }
    if (is_done && self->draining >= 0 && !self->has_loose_ends) {
        const char *left = truth_find_owned_by(sim, (uint32_t)self->draining);
        if (left != NULL) {
            sim_fail(sim, "shard %d is said to be drained, but has %s", self->draining, left);
        }
    }
    sim_schedule(sim, &self->next, sim_roll(sim, 1, sim_roll(sim, 1, PAUSE_MS_MAX)));
}
