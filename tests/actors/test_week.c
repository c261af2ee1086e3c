/* Days of play leave nothing behind that piles up. Play comes in bursts, with jumps between. */
#include "storage/store.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

#include <inttypes.h>
#include <sqlite3.h>

enum {
    SHARDS = 2,
    DAYS = 7,
    BURSTS_PER_DAY = 2,
    MINUTE_MS = 60 * 1000,
    DAY_MS = 24 * 60 * MINUTE_MS,
    ROUND_MS = 2000,
    TIDYING_MS = 5000,
    LEDGER_PAGES = 2, /* What pruning may leave of its trees. */
};

/* Each room adjoins all the others, so one day's play uses every channel that there can be. */
static const char WORLD[] =
    "world: {start: square, seed: 1}\n"
    "rules:\n"
    "  rooms: {cleanup_after: 10m, spawn_cooldown: 10s}\n"
    "  loot: {drops_last: 30m}\n"
    "  players: {hp: 40}\n"
    "  combat: {unarmed_damage: 4-6, disengage_chance: 100}\n"
    "  encounters: {chances: {entry: 100}, room_cooldown: 10s, player_cooldown: 10s}\n"
    "  shops: {hours: always}\n"
    "zones: [{id: town, shard: 0}, {id: wood, shard: 1, encounters: {table: wilds}}]\n"
    "items: [{id: loaf, value: 1}, {id: pelt, value: 10, tags: fur}, {id: stick}]\n"
    "loot_tables:\n"
    "- {id: spoils, mode: roll_each, entries: [{currency: coin, max: 5}, {item: pelt}]}\n"
    "encounter_tables: [{id: wilds, entries: [{creatures: [{creature: wasp}]}]}]\n"
    "creatures:\n"
    "- {id: rat, keywords: foe, loot_table: spoils, wander: {every: 5s, leaves_zone: true}}\n"
    "- {id: wolf, keywords: foe, role: brute, aggressive: true, loot_table: spoils}\n"
    "- {id: wasp}\n"
    "- {id: trader, shop: {sells: loaf, buys: fur}}\n"
    "rooms:\n"
    "- id: square\n"
    "  zone: town\n"
    "  exits: [{direction: north, to: glade}, {direction: south, to: den}]\n"
    "  spawns: [{creature: trader}]\n"
    "  loot: [{item: pelt}]\n"
    "- id: glade\n"
    "  zone: wood\n"
    "  exits: [{direction: north, to: den, door: {starts: open}}, {direction: south, to: square}]\n"
    "  spawns: [{creature: rat, max_alive: 3, at_once: 3}]\n"
    "  loot: [{item: stick, quantity: 3}]\n"
    "- id: den\n"
    "  zone: wood\n"
    "  exits: [{direction: north, to: square}, {direction: south, to: glade}]\n"
    "  spawns: [{creature: wolf}]\n";

static const char *const PLAYERS[] = {"Ada", "Bob", "Cy"};

/* Each player types a line of this in each round, having started one line after the last. */
static const char *const OUTING[] = {
    "get pelt",  "sell pelt",   "buy loaf",   "north",     "attack foe", "get stick",  "look",
    "get all",   "close north", "open north", "disengage", "north",      "attack foe", "look",
    "get all",   "drop stick",  "disengage",  "north",     "sell pelt",  "buy loaf",   "drop loaf",
    "disengage", "south",       "disengage",  "south",     "attack foe", "get all",    "disengage",
    "south",     "sell pelt",   "drop all",
};

typedef enum {
    ACTORS,
    ENTITIES,
    ACCOUNTS,
    CHANNELS,
    MAIL,
    LEDGER,
    PAGES,
    MEASURES,
} measure_t;

static const char *const QUERIES[MEASURES] = {
    [ACTORS] = "SELECT count(*) FROM actors",
    [ENTITIES] = "SELECT count(*) FROM entities",
    [ACCOUNTS] = "SELECT count(*) FROM accounts",
    [CHANNELS] = "SELECT count(*) FROM channels",
    [MAIL] = "SELECT count(*) FROM mail",
    [LEDGER] = "SELECT count(*) FROM ledger",
    [PAGES] = "SELECT page_count - freelist_count FROM pragma_page_count, pragma_freelist_count",
};

typedef struct {
    int64_t of[MEASURES];
} footprint_t;

TestSuite(week, .timeout = TEST_TIMEOUT_S);

static int64_t sum_over_shards(const stage_t *stage, const char *query)
{
    int64_t sum = 0;
    for (uint32_t shard = 0; shard < SHARDS; shard++) {
        g_autofree char *path = store_path(stage_data_folder(stage), shard);
        sqlite3 *file = NULL;
        sqlite3_stmt *statement = NULL;
        cr_assert_eq(sqlite3_open_v2(path, &file, SQLITE_OPEN_READONLY, NULL), SQLITE_OK);
        cr_assert_eq(sqlite3_prepare_v2(file, query, -1, &statement, NULL), SQLITE_OK, "%s",
                     sqlite3_errmsg(file));
        cr_assert_eq(sqlite3_step(statement), SQLITE_ROW);
        sum += sqlite3_column_int64(statement, 0);
        sqlite3_finalize(statement);
        sqlite3_close(file);
    }
    return sum;
}

static void play_an_outing(stage_t *stage)
{
    puppet_t *players[G_N_ELEMENTS(PLAYERS)];
    for (size_t i = 0; i < G_N_ELEMENTS(PLAYERS); i++) {
        json_decref(stage_admin(stage, "teleport %s square", PLAYERS[i]));
        players[i] = puppet_connect(stage, PLAYERS[i]);
    }
    for (size_t round = 0; round < G_N_ELEMENTS(OUTING) + G_N_ELEMENTS(PLAYERS); round++) {
        for (size_t i = 0; i < G_N_ELEMENTS(PLAYERS) && i <= round; i++) {
            if (round - i < G_N_ELEMENTS(OUTING)) {
                puppet_do(players[i], "%s", OUTING[round - i]);
            }
        }
        stage_advance(stage, ROUND_MS);
    }
    puppet_drop(players[0]);
    for (size_t i = 1; i < G_N_ELEMENTS(PLAYERS); i++) {
        puppet_type(players[i], "quit");
    }
    stage_advance(stage, MINUTE_MS);
}

static void assert_the_ledger_shows_play(const stage_t *stage)
{
    static const char *const causes[] = {"loot", "get", "drop", "buy", "sell"};
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++) {
        g_autofree char *query =
            g_strdup_printf("SELECT count(*) FROM ledger WHERE cause = '%s'", causes[i]);
        cr_assert_gt(sum_over_shards(stage, query), 0, "the day had no `%s`", causes[i]);
    }
}

/* The first jump lets the rooms clean up, and the second takes that out of the ledger's window. */
static void rest_until(stage_t *stage, int64_t until_ms)
{
    for (int jumps = 2; jumps > 0; jumps--) {
        stage_skip(stage, (until_ms - stage_now_ms(stage)) / jumps - TIDYING_MS);
        stage_advance(stage, TIDYING_MS);
    }
}

static footprint_t play_a_day(stage_t *stage)
{
    for (int burst = 0; burst < BURSTS_PER_DAY; burst++) {
        int64_t next_burst_ms = stage_now_ms(stage) + DAY_MS / BURSTS_PER_DAY;
        play_an_outing(stage);
        assert_the_ledger_shows_play(stage);
        rest_until(stage, next_burst_ms);
    }
    footprint_t footprint;
    for (size_t i = 0; i < MEASURES; i++) {
        footprint.of[i] = sum_over_shards(stage, QUERIES[i]);
    }
    return footprint;
}

/* `disabled` is a timer as WORLD gives it, which becomes `never`; or NULL. */
static stage_t *open_world(const char *disabled)
{
    g_autoptr(GString) world = g_string_new(WORLD);
    if (disabled != NULL) {
        g_autofree char *never =
            g_strdup_printf("%.*s never", (int)strcspn(disabled, " "), disabled);
        cr_assert_eq(g_string_replace(world, disabled, never, 1), 1);
    }
    stage_t *stage = stage_new_with(world->str, (const char *const[]){"ledger.keep_for=1h", NULL});
    for (size_t i = 0; i < G_N_ELEMENTS(PLAYERS); i++) {
        puppet_drop(puppet_create(stage, PLAYERS[i]));
    }
    return stage;
}

Test(week, the_files_are_no_larger_after_seven_days_than_after_one)
{
    g_autoptr(stage_t) stage = open_world(NULL);
    footprint_t first = play_a_day(stage);
    cr_assert_eq(first.of[ENTITIES], G_N_ELEMENTS(PLAYERS), "more than the players is left");
    for (int day = 2; day <= DAYS; day++) {
        footprint_t later = play_a_day(stage);
        for (size_t i = 0; i < MEASURES; i++) {
            cr_assert_leq(later.of[i], first.of[i] + (i == PAGES ? LEDGER_PAGES : 0),
                          "%s: %" PRId64 " after day 1, and %" PRId64 " after day %d", QUERIES[i],
                          first.of[i], later.of[i], day);
        }
    }
    audit_report_free(stage_audit(stage));
}

Test(week, without_expiry_the_same_play_makes_them_grow)
{
    g_autoptr(stage_t) stage = open_world("drops_last: 30m");
    footprint_t first = play_a_day(stage);
    cr_assert_gt(play_a_day(stage).of[ENTITIES], first.of[ENTITIES]);
}

Test(week, without_cleanup_idle_rooms_keep_their_creatures)
{
    g_autoptr(stage_t) stage = open_world("cleanup_after: 10m");
    cr_assert_gt(play_a_day(stage).of[ENTITIES], G_N_ELEMENTS(PLAYERS));
}
