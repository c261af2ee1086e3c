#include "messages/address.h"
#include "messages/mapping.h"
#include "storage/audit.h"
#include "tests/storage/draft.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

/* A creature and an item share the template id `rat`. */
static const thing_t PELT = {.id = "den#2", .template_id = "rat", .holder = "den#1"};

static scratch_t *scratch;
static const char *folder;
static store_t *stores[2];
static arena_t *arena;
static GByteArray *rows;
static audit_report_t *report;

static Warren__Entity *rat_of(const char *id, char *group)
{
    Warren__Entity *rat = draft_entity_of(arena, (thing_t){.id = id, .template_id = "rat"});
    rat->kind = WARREN__KIND__CREATURE;
    rat->state->creature = mapping_new_message(arena, &warren__creature_state__descriptor);
    rat->state->creature->home = "den";
    rat->state->creature->spawn = group;
    return rat;
}

static Warren__Tally tally_of(bool is_creature, uint64_t created, uint64_t destroyed)
{
    Warren__Tally tally = WARREN__TALLY__INIT;
    tally.template_ = "rat";
    tally.has_is_creature = true;
    tally.is_creature = is_creature;
    tally.created = created;
    tally.destroyed = destroyed;
    return tally;
}

/* The den's state. `alive` has the group's ids, with spaces between. */
static void commit_den(const char *alive, uint32_t cap, uint64_t creatures, uint64_t items)
{
    g_auto(GStrv) ids = g_strsplit(alive, " ", -1);
    Warren__SpawnState group = WARREN__SPAWN_STATE__INIT;
    group.id = "rats";
    group.alive = ids;
    group.n_alive = g_strv_length(ids);
    group.has_max_alive = true;
    group.max_alive = cap;
    Warren__Tally tallies[] = {tally_of(true, creatures, 0), tally_of(false, items, 0)};
    Warren__RoomState state = WARREN__ROOM_STATE__INIT;
    state.n_spawns = 1;
    state.spawns = (Warren__SpawnState *[]){&group};
    state.n_tallies = 2;
    state.tallies = (Warren__Tally *[]){&tallies[0], &tallies[1]};
    draft_state(rows, &state.base);
    draft_commit(rows, stores[0], "room:den");
}

/* The den, on shard 0, has made a rat with a pelt. It has strayed to the lane, on shard 1. */
static void set_up(void)
{
    scratch = scratch_new();
    scratch_write(scratch, "data/notes.txt", "");
    folder = scratch_path(scratch, "data");
    stores[0] = open_test_store(folder, 0);
    stores[1] = open_test_store(folder, 1);
    arena = arena_new();
    rows = g_byte_array_new();
    commit_den("den#1", 2, 1, 1);
    draft_entity(rows, rat_of("den#1", "rats"));
    draft_thing(rows, PELT);
    draft_commit(rows, stores[1], "room:lane");
}

static void tear_down(void)
{
    audit_report_free(report);
    g_byte_array_unref(rows);
    arena_free(arena);
    scratch_free(scratch);
}

TestSuite(audit_creatures, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

/* `expected` has all the problems, a line each. */
static void assert_problems(const char *expected)
{
    store_close(stores[0]);
    store_close(stores[1]);
    report = audit_folders((const char *[]){folder, NULL}, NULL);
    cr_assert_not_null(report);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < report->problems->len; i++) {
        g_string_append_printf(found, "%s%s", i > 0 ? "\n" : "",
                               (char *)report->problems->pdata[i]);
    }
    cr_assert_str_eq(found->str, expected, "found:\n%s", found->str);
}

static void remove_rat(void)
{
    draft_removal(rows, "den#1");
    draft_removal(rows, PELT.id);
    draft_commit(rows, stores[1], "room:lane");
}

static void post_rat(void)
{
    Warren__Arrival arrival = WARREN__ARRIVAL__INIT;
    arrival.n_entities = 2;
    arrival.entities = (Warren__Entity *[]){rat_of("den#1", "rats"), draft_entity_of(arena, PELT)};
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_ARRIVAL;
    letter.arrival = &arrival;
    draft_channel(rows, "room:den", 1, 0, 0);
    draft_letter(rows, "room:den", 1, &letter);
    draft_commit(rows, stores[1], "room:lane");
}

static void post_vacancy(uint64_t number)
{
    Warren__Vacancy vacancy = WARREN__VACANCY__INIT;
    vacancy.spawn = "rats";
    vacancy.creature = "den#1";
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_VACANCY;
    letter.vacancy = &vacancy;
    draft_channel(rows, "room:den", number, 0, 0);
    draft_letter(rows, "room:den", number, &letter);
    draft_commit(rows, stores[1], "room:lane");
}

static Warren__Tally **tallies_of_an_end(void)
{
    static Warren__Tally tallies[2];
    static Warren__Tally *list[] = {&tallies[0], &tallies[1]};
    tallies[0] = tally_of(true, 0, 1);
    tallies[1] = tally_of(false, 0, 1);
    return list;
}

/* The lane hands in its tallies at once. */
static void end_rat(void)
{
    remove_rat();
    Warren__Tallies tallies = WARREN__TALLIES__INIT;
    tallies.tallies = tallies_of_an_end();
    tallies.n_tallies = 2;
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_TALLIES;
    letter.tallies = &tallies;
    draft_channel(rows, ADDRESS_WORLD, 1, 0, 0);
    draft_letter(rows, ADDRESS_WORLD, 1, &letter);
    draft_commit(rows, stores[1], "room:lane");
}

static void world_takes_tallies(uint64_t received)
{
    Warren__Commons commons = WARREN__COMMONS__INIT;
    Warren__WorldState state = WARREN__WORLD_STATE__INIT;
    state.commons = &commons;
    state.tallies = tallies_of_an_end();
    state.n_tallies = 2;
    draft_state(rows, &state.base);
    draft_channel(rows, "room:lane", 0, 0, received);
    draft_commit(rows, stores[0], ADDRESS_WORLD);
}

Test(audit_creatures, passes_a_creature_in_the_mail_with_what_it_carries)
{
    remove_rat();
    post_rat();
    assert_problems("");
    cr_assert_eq(report->creatures, 1);
    cr_assert_eq(report->items, 1);
    cr_assert_eq(report->created, 1);
}

Test(audit_creatures, passes_an_end_whose_letters_are_under_way)
{
    end_rat();
    post_vacancy(1);
    assert_problems("");
}

Test(audit_creatures, counts_tallies_once_when_the_world_has_received_them)
{
    end_rat();
    world_takes_tallies(1);
    commit_den("", 2, 1, 1);
    assert_problems("");
}

Test(audit_creatures, finds_tallies_that_count_twice)
{
    end_rat();
    world_takes_tallies(0);
    commit_den("", 2, 1, 1);
    assert_problems("surplus: 1 of the creature rat (1 created, 2 destroyed, 0 present)\n"
                    "surplus: 1 of the item rat (1 created, 2 destroyed, 0 present)");
}

Test(audit_creatures, finds_a_creature_in_two_rooms)
{
    draft_entity(rows, rat_of("den#1", "rats"));
    draft_commit(rows, stores[0], "room:den");
    assert_problems("duplicated: den#1 is in room:den and in room:lane");
    cr_assert_eq(report->duplicated, 1);
}

Test(audit_creatures, finds_a_creature_in_a_room_and_a_letter)
{
    post_rat();
    assert_problems("duplicated: den#1 is in room:lane and in letter 1 from room:lane to room:den\n"
                    "duplicated: den#2 is in room:lane and in letter 1 from room:lane to room:den");
}

Test(audit_creatures, does_not_let_an_item_make_up_for_a_lost_creature)
{
    commit_den("den#1", 2, 2, 0);
    assert_problems("lost: 1 of the creature rat (2 created, 0 destroyed, 1 present)\n"
                    "surplus: 1 of the item rat (0 created, 0 destroyed, 1 present)");
}

Test(audit_creatures, finds_a_place_that_has_leaked)
{
    end_rat();
    assert_problems("den#1 is not alive, but keeps a place in the spawn group rats of room:den");
}

Test(audit_creatures, finds_a_creature_that_is_listed_in_the_wrong_group)
{
    draft_entity(rows, rat_of("den#1", "mice"));
    draft_commit(rows, stores[1], "room:lane");
    assert_problems("den#1 is not alive, but keeps a place in the spawn group rats of room:den\n"
                    "den#1 is alive, but has no place in the spawn group mice of room:den");
}

Test(audit_creatures, finds_a_creature_that_is_listed_twice)
{
    commit_den("den#1 den#1", 2, 1, 1);
    assert_problems("den#1 has more than one place in the spawn group rats of room:den");
}

Test(audit_creatures, finds_a_letter_that_frees_the_place_of_the_living)
{
    post_vacancy(1);
    assert_problems(
        "den#1 is alive, but a letter frees its place in the spawn group rats of room:den");
}

Test(audit_creatures, finds_two_letters_for_one_place)
{
    end_rat();
    post_vacancy(1);
    post_vacancy(2);
    assert_problems(
        "den#1 has ended more than once, by the letters to the spawn group rats of room:den");
}

Test(audit_creatures, finds_a_letter_for_a_place_that_is_already_free)
{
    end_rat();
    post_vacancy(1);
    commit_den("", 2, 1, 1);
    assert_problems("den#1 has ended, but had no place in the spawn group rats of room:den");
}

Test(audit_creatures, finds_a_group_over_its_cap)
{
    draft_entity(rows, rat_of("den#3", "rats"));
    commit_den("den#1 den#3", 1, 2, 1);
    assert_problems("the spawn group rats of room:den has 2 alive, and its cap is 1");
}

Test(audit_creatures, finds_a_creature_with_no_home)
{
    operator_execute(scratch_path(scratch, "data/shard-1.db"),
                     "UPDATE entities SET kind = 'npc' WHERE id = 'den#2'");
    commit_den("den#1", 2, 2, 0);
    assert_problems("the creature den#2 has no home");
}
