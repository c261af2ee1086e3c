/* The promise, on a real process: after SIGKILL at any moment, all that was acknowledged stands.
 *
 * Each player loops through a script that carries a gem of their own, at times inside a box,
 * around a ring of shards. Steps near each other start from different states. So after a restart it
 * shows whether a player is past the last acknowledged step, and at most one step further. */
#include "tests/support/scratch.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

#include <pthread.h>
#include <semaphore.h>

enum {
    KILLS = 20,
    PLAYERS = 6,
    ACTIONS_BEFORE_KILL_MAX = 100,
    KILL_JITTER_US_MAX = 2000,
};

/* A state is the player's room, where the gem is, and where the box is. N is the player's number.
 */
static const struct {
    const char *state;
    const char *command;
} script[] = {
    {"a floor floor", "get boxN"},
    {"a floor carried", "get gemN"},
    {"a carried carried", "put gemN in boxN"},
    {"a boxed carried", "north"},
    {"b boxed carried", "get gemN from boxN"},
    {"b carried carried", "north"},
    {"c carried carried", "drop boxN"},
    {"c carried floor", "put gemN in boxN"},
    {"c unseen floor", "get boxN"},
    {"c boxed carried", "north"},
    {"a boxed carried", "drop boxN"},
    {"a unseen floor", "get gemN from boxN"},
    {"a carried floor", "drop gemN"},
};

typedef struct {
    int number;
    telnet_client_t *client;
    size_t acknowledged; /* Steps of the script, over all its rounds. */
    sem_t *progress;
    pthread_t thread;
} player_t;

TestSuite(kill, .timeout = TEST_TIMEOUT_S);

static char *write_world(void)
{
    GString *world =
        g_string_new("zones: [{id: x, shard: 0}, {id: y, shard: 1}, {id: z, shard: 2}]\n"
                     "items:\n");
    for (int i = 0; i < PLAYERS; i++) {
        g_string_append_printf(world, "- {id: gem%d}\n- {id: box%d, capacity: 1}\n", i, i);
    }
    g_string_append(world, "rooms:\n"
                           "- id: a\n"
                           "  zone: x\n"
                           "  exits: [{direction: north, to: b}]\n"
                           "  loot:\n");
    for (int i = 0; i < PLAYERS; i++) {
        g_string_append_printf(world, "  - {item: gem%d}\n  - {item: box%d}\n", i, i);
    }
    g_string_append(world, "- {id: b, zone: y, exits: [{direction: north, to: c}]}\n"
                           "- {id: c, zone: z, exits: [{direction: north, to: a}]}\n");
    return g_string_free(world, false);
}

static void *play(void *data)
{
    player_t *player = data;
    for (;;) {
        g_autofree char *line =
            g_strdup(script[player->acknowledged % G_N_ELEMENTS(script)].command);
        g_strdelimit(line, "N", (char)('0' + player->number));
        if (telnet_client_try_command(player->client, "%s", line) == NULL) {
            return NULL;
        }
        player->acknowledged++;
        sem_post(player->progress);
    }
}

static const char *place_of(const char *thing, int number, const char *room, const char *inventory)
{
    g_autofree char *lying = g_strdup_printf("You see %s%d here", thing, number);
    g_autofree char *carried = g_strdup_printf("\n  %s%d\r", thing, number);
    g_autofree char *boxed = g_strdup_printf("\n    %s%d\r", thing, number);
    if (strstr(room, lying) != NULL) {
        return "floor";
    }
    if (strstr(inventory, carried) != NULL) {
        return "carried";
    }
    return strstr(inventory, boxed) != NULL ? "boxed" : "unseen";
}

static char *observe(const player_t *player)
{
    g_autofree char *room = g_strdup(telnet_client_command(player->client, "look"));
    const char *exits = strstr(room, "\r\nExits:");
    cr_assert_not_null(exits, "%s", room);
    const char *inventory = telnet_client_command(player->client, "inventory");
    return g_strdup_printf("%c %s %s", exits[-1], place_of("gem", player->number, room, inventory),
                           place_of("box", player->number, room, inventory));
}

static void rejoin(player_t *player, const server_t *server, bool is_new)
{
    g_autofree char *name = g_strdup_printf("p%d", player->number);
    player->client = is_new ? telnet_client_create(server->telnet_port, name)
                            : telnet_client_connect(server->telnet_port, name);
    g_autofree char *state = observe(player);
    const char *promised = script[player->acknowledged % G_N_ELEMENTS(script)].state;
    if (strcmp(state, promised) != 0) {
        player->acknowledged++;
        cr_assert_str_eq(state, script[player->acknowledged % G_N_ELEMENTS(script)].state,
                         "%s was promised \"%s\", and finds \"%s\"", name, promised, state);
    }
}

static void play_until_killed(player_t *players, server_t *server)
{
    sem_t progress;
    sem_init(&progress, 0, 0);
    for (int i = 0; i < PLAYERS; i++) {
        players[i].progress = &progress;
        cr_assert_eq(pthread_create(&players[i].thread, NULL, play, &players[i]), 0);
    }
    for (int left = g_random_int_range(PLAYERS, ACTIONS_BEFORE_KILL_MAX); left > 0; left--) {
        sem_wait(&progress);
    }
    g_usleep((gulong)g_random_int_range(0, KILL_JITTER_US_MAX));
    server_kill(server);
    for (int i = 0; i < PLAYERS; i++) {
        pthread_join(players[i].thread, NULL);
    }
    sem_destroy(&progress);
}

static void assert_clean_audit(const char *data)
{
    g_autoptr(outcome_t) outcome = program_run("audit", "--data", data, "--json");
    cr_assert_eq(outcome->status, 0, "%s%s", outcome->out, outcome->err);
    g_autoptr(json_t) audit = outcome_json(outcome);
    cr_assert_eq(json_count(audit, "players"), PLAYERS);
    cr_assert_eq(json_count(audit, "items"), 2 * PLAYERS);
}

Test(kill, twenty_times_at_random_loses_and_doubles_nothing)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autofree char *text = write_world();
    const char *world = scratch_write(scratch, "world.yaml", text);
    const char *data = scratch_path(scratch, "data");
    player_t players[PLAYERS] = {0};

    for (int kills = 0; kills <= KILLS; kills++) {
        g_autoptr(server_t) server = server_start(world, data, "--shards", "3", "--workers", "2",
                                                  "--set", "limits.commands_per_second=0");
        for (int i = 0; i < PLAYERS; i++) {
            players[i].number = i;
            rejoin(&players[i], server, kills == 0);
        }
        if (kills < KILLS) {
            play_until_killed(players, server);
        } else {
            server_stop(server);
        }
        for (int i = 0; i < PLAYERS; i++) {
            telnet_client_free(players[i].client);
        }
        assert_clean_audit(data);
    }
}
