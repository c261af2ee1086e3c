#include "cli/chaos/judge.h"
#include "messages/arena.h"
#include "tests/load/fair.h"
#include "tests/load/wilds.h"
#include "tests/support/isle.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#define ADA "@bot.1"
#define BO "@bot.2"
#define OK WARREN__CODE__OK

enum {
    FIRST_HOPS = 1, /* From being placed. */
    ITEMS_MAX = 4,
};

/* An id is the template and a number here. */
typedef struct {
    const char *id;
    const char *holder;
    uint32_t quantity;
} item_t;

/* The items end at the first that has no id. */
#define ITEMS(...) ((const item_t[ITEMS_MAX + 1]){__VA_ARGS__})
#define NOTHING ITEMS({0})

static world_t *world;
static findings_t *findings;
static judge_t *judge;
static arena_t *arena;
static uint64_t last_id;
static int64_t now_ms;

static int64_t read_clock(void)
{
    return now_ms;
}

static void answer(const char *bot, Warren__Code code)
{
    judge_reply(judge, bot, &(Warren__Reply){.code = code});
}

static void *fresh(const ProtobufCMessageDescriptor *descriptor)
{
    void *message = arena_alloc(arena, descriptor->sizeof_message);
    protobuf_c_message_init(descriptor, message);
    return message;
}

static char *template_of(const item_t *item)
{
    return arena_printf(arena, "%.*s", (int)strcspn(item->id, "#"), item->id);
}

static Warren__EntityLine **as_lines(const item_t *items, size_t *count)
{
    Warren__EntityLine **lines = arena_alloc(arena, ITEMS_MAX * sizeof(*lines));
    for (; items->id != NULL; items++) {
        Warren__EntityLine *line = fresh(&warren__entity_line__descriptor);
        line->id = (char *)items->id;
        line->kind = WARREN__KIND__ITEM;
        line->template_ = template_of(items);
        line->holder = (char *)items->holder;
        line->quantity = items->quantity;
        lines[(*count)++] = line;
    }
    return lines;
}

static Warren__EntityReport *report(const char *id, const char *room, uint64_t hops,
                                    const item_t *items)
{
    Warren__EntityReport *entity = fresh(&warren__entity_report__descriptor);
    entity->id = (char *)id;
    entity->room = (char *)room;
    entity->hops = hops;
    entity->last_request = last_id;
    entity->contents = as_lines(items, &entity->n_contents);
    return entity;
}

/* Items with no holder lie on the floor. */
static void show(const char *bot, const char *room_id, const item_t *items)
{
    Warren__RoomView room = WARREN__ROOM_VIEW__INIT;
    Warren__Inventory inventory = WARREN__INVENTORY__INIT;
    room.id = (char *)room_id;
    room.things = arena_alloc(arena, ITEMS_MAX * sizeof(*room.things));
    inventory.things = arena_alloc(arena, ITEMS_MAX * sizeof(*inventory.things));
    for (; items->id != NULL; items++) {
        Warren__Thing *thing = fresh(&warren__thing__descriptor);
        thing->id = (char *)items->id;
        thing->template_ = template_of(items);
        thing->holder = (char *)items->holder;
        thing->quantity = items->quantity;
        thing->has_durability = world_item(world, thing->template_)->has_durability;
        thing->equipped = strcmp(thing->template_, "vest") == 0;
        if (items->holder == NULL) {
            room.things[room.n_things++] = thing;
        } else {
            inventory.things[inventory.n_things++] = thing;
        }
    }
    Warren__Event event = WARREN__EVENT__INIT;
    event.body_case = WARREN__EVENT__BODY_SNAPSHOT;
    event.snapshot = fresh(&warren__snapshot__descriptor);
    event.snapshot->room = &room;
    event.snapshot->inventory = &inventory;
    judge_event(judge, bot, &event);
}

static void find_floor(const char *room_id, const item_t *items)
{
    Warren__RoomReport room = WARREN__ROOM_REPORT__INIT;
    room.id = (char *)room_id;
    room.entities = as_lines(items, &room.n_entities);
    judge_room(judge, &room);
}

static void ask(const char *bot, action_kind_t kind, const char *target, const char *other)
{
    judge_request(judge, bot, ++last_id, &(intent_t){kind, target, other, .quantity = 1});
}

static void act(const char *bot, action_kind_t kind, const char *target, const char *other)
{
    ask(bot, kind, target, other);
    answer(bot, OK);
}

static void walk(const char *direction, const char *to, Warren__Code code)
{
    ask(ADA, ACTION_GO, direction, NULL);
    show(ADA, to, NOTHING);
    answer(ADA, code);
}

static void expect(uint64_t lost, uint64_t duplicated)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < findings->lines->len; i++) {
        g_string_append_printf(all, "%s\n", (const char *)findings->lines->pdata[i]);
    }
    cr_assert_eq(findings->counts[FINDING_LOST], lost, "found:\n%s", all->str);
    cr_assert_eq(findings->counts[FINDING_DUPLICATED], duplicated, "found:\n%s", all->str);
    cr_assert_eq(findings->total, lost + duplicated, "found:\n%s", all->str);
}

static void open_court(const char *text)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    world = world_load(scratch_write(scratch, "world.yaml", text), NULL);
    arena = arena_new();
    findings = findings_new();
    judge = judge_new(world, findings, read_clock);
}

static void set_up(void)
{
    open_court(ISLE);
    judge_enrol(judge, report(ADA, "hall", FIRST_HOPS, NOTHING));
    judge_enrol(judge, report(BO, "hall", FIRST_HOPS, NOTHING));
    show(ADA, "hall", ITEMS({"ruby#1", NULL, 1}, {"coin#1", NULL, 10}, {"sack#1", NULL, 1}));
}

static void tear_down(void)
{
    judge_free(judge);
    findings_free(findings);
    arena_free(arena);
    world_free(world);
}

TestSuite(judge, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

Test(judge, honest_play_has_no_findings)
{
    walk("east", "yard", OK);
    walk("east", "yard", OK); /* A loop, which is no hop and stores nothing. */
    judge_welcome(judge, ADA, last_id - 1);
    walk("west", "hall", OK);
    act(ADA, ACTION_GET, "sack#1", NULL);
    act(ADA, ACTION_GET, "ruby#1", NULL);
    act(ADA, ACTION_PUT, "ruby#1", "sack#1");
    act(ADA, ACTION_GIVE, "sack#1", BO);
    act(BO, ACTION_GET, "coin#1", NULL);
    judge_bot(judge, report(ADA, "hall", FIRST_HOPS + 2, NOTHING));
    judge_bot(judge, report(BO, "hall", FIRST_HOPS,
                            ITEMS({"sack#1", BO, 1}, {"ruby#1", "sack#1", 1}, {"coin#2", BO, 1})));
    find_floor("hall", ITEMS({"coin#1", NULL, 9}));
    judge_conclude(judge);
    expect(0, 0);
    cr_assert_eq(judge_counts(judge).acknowledged, 7);
    cr_assert_eq(judge_counts(judge).item_moves, 5);
    cr_assert_eq(judge_counts(judge).unanswered, 0);
}

Test(judge, a_lost_move_is_found_once_at_the_next_snapshot)
{
    walk("down", "cave", OK);
    show(ADA, "hall", NOTHING);
    expect(1, 0);
    walk("down", "cave", OK);
    judge_bot(judge, report(ADA, "cave", FIRST_HOPS + 1, NOTHING));
    expect(1, 0);
}

Test(judge, a_move_that_was_shown_and_then_undone_is_lost)
{
    ask(ADA, ACTION_GO, "down", NULL);
    show(ADA, "cave", NOTHING);
    show(ADA, "hall", NOTHING);
    expect(1, 0);
}

Test(judge, a_move_must_be_as_its_reply_says)
{
    walk("down", "hall", OK);
    expect(1, 0);
    walk("down", "cave", WARREN__CODE__UNAVAILABLE);
    expect(1, 1);
}

Test(judge, hops_show_moves_that_the_room_does_not)
{
    walk("down", "cave", OK);
    walk("up", "hall", OK);
    judge_bot(judge, report(ADA, "hall", FIRST_HOPS, NOTHING));
    expect(1, 0);
    judge_bot(judge, report(BO, "hall", FIRST_HOPS + 2, NOTHING));
    expect(1, 1);
}

Test(judge, only_a_room_with_a_capacity_turns_back_or_displaces)
{
    walk("up", "hall", WARREN__CODE__FULL);
    walk("up", "attic", OK);
    show(ADA, "hall", NOTHING);
    judge_bot(judge, report(ADA, "hall", FIRST_HOPS + 3, NOTHING));
    expect(0, 0);
    walk("down", "hall", WARREN__CODE__FULL);
    judge_bot(judge, report(ADA, "hall", FIRST_HOPS + 4, NOTHING));
    expect(0, 1);
}

Test(judge, a_welcome_must_cover_the_last_durable_request)
{
    act(ADA, ACTION_GET, "ruby#1", NULL);
    act(ADA, ACTION_SAY, NULL, NULL);
    judge_welcome(judge, ADA, last_id - 1);
    expect(0, 0);
    judge_welcome(judge, ADA, last_id - 2);
    expect(1, 0);
}

Test(judge, a_lost_get_or_drop_is_found_once_at_the_next_snapshot)
{
    act(ADA, ACTION_GET, "ruby#1", NULL);
    show(ADA, "hall", NOTHING);
    show(ADA, "hall", NOTHING);
    expect(1, 0);
    act(ADA, ACTION_GET, "sack#1", NULL);
    act(ADA, ACTION_DROP, "sack#1", NULL);
    show(ADA, "hall", ITEMS({"sack#1", ADA, 1}));
    expect(2, 0);
    assert_contains(findings->lines->pdata[0], "@bot.1 has 0 of ruby#1");
}

Test(judge, an_unanswered_get_explains_one_coin_and_not_two)
{
    ask(ADA, ACTION_GET, "coin#1", NULL);
    show(ADA, "hall", NOTHING);
    show(ADA, "hall", ITEMS({"coin#2", ADA, 1}));
    expect(0, 0);
    answer(ADA, OK);
    show(ADA, "hall", ITEMS({"coin#2", ADA, 2}));
    expect(0, 1);
}

Test(judge, a_refused_get_must_not_have_happened)
{
    ask(ADA, ACTION_GET, "ruby#1", NULL);
    answer(ADA, WARREN__CODE__NOT_FOUND);
    show(ADA, "hall", ITEMS({"ruby#1", ADA, 1}));
    expect(0, 1);
}

Test(judge, a_gift_is_in_doubt_only_until_its_receiver_has_acted_since)
{
    act(ADA, ACTION_GET, "ruby#1", NULL);
    ask(ADA, ACTION_GIVE, "ruby#1", BO);
    show(BO, "hall", ITEMS({"ruby#1", BO, 1}));
    answer(ADA, OK);
    show(BO, "hall", NOTHING); /* It may have been taken before the gift. */
    expect(0, 0);
    act(BO, ACTION_GET, "sack#1", NULL);
    show(BO, "hall", ITEMS({"sack#1", BO, 1}));
    expect(1, 0);
}

Test(judge, replies_to_different_bots_may_come_in_any_order)
{
    act(ADA, ACTION_GET, "ruby#1", NULL);
    ask(ADA, ACTION_DROP, "ruby#1", NULL);
    act(BO, ACTION_GET, "ruby#1", NULL);
    answer(ADA, OK);
    judge_bot(judge, report(ADA, "hall", FIRST_HOPS, NOTHING));
    judge_bot(judge, report(BO, "hall", FIRST_HOPS, ITEMS({"ruby#1", BO, 1})));
    judge_conclude(judge);
    expect(0, 0);
}

Test(judge, what_was_dropped_or_packed_must_be_there_at_the_end)
{
    act(ADA, ACTION_GET, "sack#1", NULL);
    act(ADA, ACTION_GET, "coin#1", NULL);
    act(ADA, ACTION_PUT, "coin#1", "sack#1");
    act(ADA, ACTION_GET, "ruby#1", NULL);
    act(ADA, ACTION_DROP, "ruby#1", NULL);
    judge_bot(judge, report(ADA, "hall", FIRST_HOPS, ITEMS({"sack#1", ADA, 1})));
    find_floor("hall", ITEMS({"coin#1", NULL, 9}));
    judge_conclude(judge);
    expect(2, 0);
}

Test(judge, an_item_in_two_places_is_duplicated)
{
    act(ADA, ACTION_GET, "ruby#1", NULL);
    judge_bot(judge, report(ADA, "hall", FIRST_HOPS, ITEMS({"ruby#1", ADA, 1})));
    find_floor("hall", ITEMS({"ruby#1", NULL, 1}));
    judge_conclude(judge);
    expect(0, 1);
}

#define COINS(count)         \
    {                        \
        "coin#1", ADA, count \
    }

enum {
    DROPS_LAST_MS = 1000,
};

/* Ada is in the field, with 50 coins. */
static void set_up_wilds(void)
{
    open_court(WILDS);
    judge_enrol(judge, report(ADA, "field", FIRST_HOPS, ITEMS(COINS(50))));
    show(ADA, "field", ITEMS(COINS(50), {"purse#1", NULL, 1}, {"knife#1", NULL, 1}));
}

TestSuite(judge_fights, .init = set_up_wilds, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void die(void)
{
    Warren__Occurrence death = {.kind = "death", .target = ADA};
    judge_event(
        judge, ADA,
        &(Warren__Event){.body_case = WARREN__EVENT__BODY_OCCURRENCE, .occurrence = &death});
}

static void score(uint64_t deaths)
{
    ask(ADA, ACTION_SCORE, NULL, NULL);
    judge_reply(judge, ADA,
                &(Warren__Reply){.body_case = WARREN__REPLY__BODY_SCORE,
                                 .score = &(Warren__Score){.deaths = deaths}});
}

Test(judge_fights, a_kit_is_on_the_books)
{
    expect(0, 0);
    show(ADA, "field", ITEMS(COINS(49)));
    expect(1, 0);
}

Test(judge_fights, a_death_explains_one_hop_and_one_toll_whether_or_not_it_was_told)
{
    die();
    show(ADA, "camp", ITEMS(COINS(45)));
    ask(ADA, ACTION_GO, "east", NULL);
    show(ADA, "camp", ITEMS(COINS(41)));
    answer(ADA, OK);
    score(2);
    judge_bot(judge, report(ADA, "camp", FIRST_HOPS + 3, ITEMS(COINS(41))));
    judge_conclude(judge);
    expect(0, 0);
}

Test(judge_fights, a_death_that_was_told_must_stand_and_counts_once)
{
    score(1);
    expect(0, 1);
    die();
    show(ADA, "field", ITEMS(COINS(50)));
    expect(1, 1);
}

Test(judge_fights, a_death_explains_neither_a_lost_item_nor_more_money)
{
    act(ADA, ACTION_GET, "knife#1", NULL);
    die();
    show(ADA, "camp", ITEMS(COINS(51)));
    expect(1, 1);
}

Test(judge_fights, what_looked_like_a_death_is_a_loss_if_the_score_has_none)
{
    show(ADA, "camp", ITEMS(COINS(50)));
    expect(0, 0);
    score(0);
    expect(1, 0);
    show(ADA, "camp", ITEMS(COINS(49)));
    score(0);
    expect(2, 0);
}

Test(judge_fights, a_toll_that_meets_an_unanswered_drop_is_settled_by_the_next_snapshot)
{
    ask(ADA, ACTION_DROP, "coin#1", NULL);
    show(ADA, "camp", ITEMS(COINS(45)));
    answer(ADA, OK); /* In the camp, as it turns out. */
    score(1);
    ask(ADA, ACTION_GO, "east", NULL);
    show(ADA, "field", ITEMS(COINS(44)));
    answer(ADA, OK);
    score(1);
    judge_bot(judge, report(ADA, "field", FIRST_HOPS + 2, ITEMS(COINS(44))));
    judge_conclude(judge);
    expect(0, 0);
}

Test(judge_fights, a_toll_is_taken_inside_containers_too)
{
    act(ADA, ACTION_GET, "purse#1", NULL);
    act(ADA, ACTION_PUT, "coin#1", "purse#1");
    die();
    judge_bot(judge, report(ADA, "camp", FIRST_HOPS + 1, ITEMS(COINS(45), {"purse#1", ADA, 1})));
    judge_conclude(judge);
    expect(0, 0);
}

Test(judge_fights, only_what_is_equipped_can_break_and_it_spills_its_contents)
{
    judge_enrol(
        judge, report(BO, "field", FIRST_HOPS, ITEMS({"vest#1", BO, 1}, {"coin#2", "vest#1", 20})));
    show(BO, "field", ITEMS({"vest#1", BO, 1}, {"coin#2", "vest#1", 20}, {"knife#2", NULL, 1}));
    act(BO, ACTION_LOOT, "knife#2", NULL);
    act(BO, ACTION_WIELD, "knife#2", NULL);
    show(BO, "field", ITEMS({"coin#2", BO, 20}));
    expect(0, 0);
    act(ADA, ACTION_GET, "knife#1", NULL);
    show(ADA, "field", ITEMS(COINS(50)));
    expect(1, 0);
}

Test(judge_fights, a_drop_may_be_gone_with_its_contents_only_once_its_time_is_up)
{
    act(ADA, ACTION_GET, "purse#1", NULL);
    act(ADA, ACTION_PUT, "coin#1", "purse#1");
    act(ADA, ACTION_DROP, "purse#1", NULL);
    now_ms = 1;
    act(ADA, ACTION_GET, "knife#1", NULL);
    ask(ADA, ACTION_GO, "down", NULL);
    show(ADA, "burrow", ITEMS(COINS(49), {"knife#1", ADA, 1}));
    answer(ADA, OK);
    act(ADA, ACTION_DROP, "knife#1", NULL);
    now_ms = DROPS_LAST_MS;
    judge_bot(judge, report(ADA, "burrow", FIRST_HOPS + 1, ITEMS(COINS(49))));
    judge_conclude(judge);
    expect(1, 0);
    assert_contains(findings->lines->pdata[0], "burrow has 0 of knife#1");
}

static void set_up_fair(void)
{
    open_court(FAIR);
    judge_enrol(judge, report(ADA, "parlour", FIRST_HOPS, NOTHING));
}

TestSuite(judge_pads, .init = set_up_fair, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

Test(judge_pads, a_teleport_is_one_hop_that_may_come_long_after_its_reply)
{
    act(ADA, ACTION_TELEPORT, "booth#1", NULL);
    show(ADA, "parlour", NOTHING);
    show(ADA, "yard", NOTHING);
    judge_bot(judge, report(ADA, "yard", FIRST_HOPS + 1, NOTHING));
    expect(0, 0);
    judge_bot(judge, report(ADA, "yard", FIRST_HOPS + 2, NOTHING));
    expect(0, 1);
}

Test(judge_pads, a_teleport_that_is_undone_is_found)
{
    act(ADA, ACTION_TELEPORT, "booth#1", NULL);
    show(ADA, "yard", NOTHING);
    act(ADA, ACTION_WALK, NULL, NULL);
    show(ADA, "parlour", NOTHING);
    expect(1, 0);
}
