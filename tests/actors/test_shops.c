#include "tests/support/play.h"
#include "tests/support/suite.h"

enum {
    WORLD_HOUR_MS = 20 * 60 * 1000
};

/* The stage's clock starts at midnight. */
static const char MARKET[] =
    "world: {start: forge}\n"
    "rules: {players: {money: 100, hp: 1000}, shops: {hours: always}}\n"
    "modifiers: [{id: keen, value: 300}]\n"
    "items:\n"
    "- {id: coin, name: a coin, currency: true, value: 1}\n"
    "- {id: dagger, name: a dagger, value: 15, tags: iron, weapon: {damage: 1}}\n"
    "- {id: nail, name: a nail, value: 1, tags: iron, stackable: true}\n"
    "- {id: pin, name: a pin, value: 1}\n"
    "- {id: pole, name: a 10 foot pole, value: 3}\n"
    "- {id: pot, name: a pot, value: 4, tags: iron, capacity: 5}\n"
    "- {id: knife, name: a bread knife, value: 9}\n"
    "- {id: loaf, name: some bread, value: 2}\n"
    "- {id: axe, name: an axe, value: 40, tags: iron, modifiers: [{modifier: keen}]}\n"
    "- {id: mail, name: a mail shirt, value: 200, tags: iron, durability: 10,\n"
    "   armour: [{absorbs: 1}]}\n"
    "- {id: ingot, name: an ingot, value: 1000000000, tags: iron, stackable: true}\n"
    "creatures:\n"
    "- {id: smith, name: the smith, hp: 1000, protected: false, damage: 1, accuracy: 100,\n"
    "   shop: {sells: [dagger, nail, pin, pole, pot], buys: iron}}\n"
    "- {id: baker, name: the baker, shop: {sells: [knife, loaf], hours: [02:00-04:00, "
    "09:00-10:00]}}\n"
    "- {id: fence, name: the fence,\n"
    "   shop: {sells: [knife, loaf], sell_rate: 250, buys: anything, buy_rate: 250}}\n"
    "rooms:\n"
    "- id: forge\n"
    "  spawns: [{creature: smith}]\n"
    "  loot: [{item: axe}, {item: mail}, {item: ingot, quantity: 1000000000}]\n"
    "  exits:\n"
    "  - {direction: east, to: bakery}\n"
    "  - {direction: west, to: market}\n"
    "  - {direction: north, to: lane}\n"
    "- {id: bakery, spawns: [{creature: baker}]}\n"
    "- {id: market, spawns: [{creature: baker}, {creature: smith}, {creature: fence}]}\n"
    "- {id: lane}\n";

TestSuite(shops, .timeout = TEST_TIMEOUT_S);

static stage_t *stage_of_market_with(const char *old, const char *replacement)
{
    g_autoptr(GString) world = g_string_new(MARKET);
    cr_assert_eq(g_string_replace(world, old, replacement, 1), 1);
    return stage_new(world->str);
}

static void assert_refused(puppet_t *puppet, const char *command, const char *reason)
{
    g_autofree char *before = g_strdup(puppet_do(puppet, "inventory"));
    assert_contains(puppet_do(puppet, "%s", command), reason);
    cr_assert_neq(puppet->code, WARREN__CODE__OK);
    cr_assert_str_eq(puppet_do(puppet, "inventory"), before);
}

Test(shops, list_their_wares_with_prices_and_the_purse)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "list"), "The smith sells:\n"
                                             "  1. a dagger, for 15\n"
                                             "  2. a nail, for 1\n"
                                             "  3. a pin, for 1\n"
                                             "  4. a 10 foot pole, for 3\n"
                                             "  5. a pot, for 4\n"
                                             "Your money: 100 coins.\n");
    puppet_do(ada, "north");
    assert_refused(ada, "list", "Nobody keeps a shop here.");
}

Test(shops, give_clients_the_art_of_wares_that_have_any)
{
    g_autoptr(stage_t) stage =
        stage_of_market_with("name: a dagger,", "name: a dagger, art: {colour: '#aabbcc'},");
    g_autoptr(json_t) reply = play_for_reply(puppet_create(stage, "Ada"), "list");
    const json_t *wares = json_object_get(json_object_get(reply, "wares"), "wares");
    const json_t *art = json_object_get(json_array_get(wares, 0), "art");
    cr_assert_str_eq(json_string_value(json_object_get(art, "colour")), "#aabbcc");
    cr_assert_null(json_object_get(json_array_get(wares, 1), "art"));
}

Test(shops, sell_by_name_number_and_quantity)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *bob = puppet_create(stage, "Bob");
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "buy dagger"),
                     "You buy a dagger for 15 coins from the smith.\n");
    assert_contains(puppet_read(bob), "Ada buys a dagger for 15 coins from the smith.\n");
    assert_contains(puppet_do(ada, "buy 7 nails"), "a nail (x7) for 7 coins");
    assert_contains(puppet_do(ada, "buy 2"), "a nail for 1 coin ");
    assert_contains(puppet_do(ada, "buy 2 #3"), "a pin (x2) for 2 coins");
    assert_contains(puppet_do(ada, "buy 10 foot pole"), "a 10 foot pole for 3 coins");
    cr_assert_str_eq(puppet_do(ada, "inventory"), "You are carrying:\n"
                                                  "  a coin (x72)\n"
                                                  "  a dagger\n"
                                                  "  a nail (x8)\n"
                                                  "  a pin (x2)\n"
                                                  "  a 10 foot pole\n");
}

Test(shops, take_money_from_containers_too)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "buy pot");
    puppet_do(ada, "put 90 coins in pot");
    puppet_do(ada, "buy dagger");
    cr_assert_str_eq(puppet_do(ada, "inventory"),
                     "You are carrying:\n  a pot\n    a coin (x81)\n  a dagger\n");
}

Test(shops, refuse_a_purchase_whole_and_say_why)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_refused(ada, "buy 7 daggers", "a dagger costs 15 coins each, and you have 100 coins.");
    assert_refused(ada, "buy 99999999999999999999 nails", "You cannot afford that");
    assert_refused(ada, "buy 286331154 daggers", "You cannot afford that");
    assert_refused(ada, "buy 0 nails", "Try: buy");
    assert_refused(ada, "buy bread", "That is not sold here.");
    assert_refused(ada, "buy 6", "That is not sold here.");
    assert_refused(ada, "buy all", "That is not sold here.");
    assert_refused(ada, "buy nail from baker", "No shopkeeper here has that name.");
}

Test(shops, keep_to_what_a_player_can_carry)
{
    g_autoptr(stage_t) stage = stage_of_market_with("money: 100", "money: 509");
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_refused(ada, "buy 500 pins", "You cannot carry more than 500 things.");
    puppet_do(ada, "buy 10 nails");
    puppet_do(ada, "buy 498 pins");
    puppet_do(ada, "buy nail");
    puppet_do(ada, "get axe");
    assert_refused(ada, "sell 4 nails", "You have no space for the money");
    assert_contains(puppet_do(ada, "sell nails"), "You sell a nail (x11) for 5 coins");
    assert_contains(puppet_do(ada, "list"), "Your money: 5 coins.");
}

Test(shops, pay_by_value_rate_and_modifier)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "buy 3 daggers");
    puppet_do(ada, "buy 9 nails");
    puppet_do(ada, "buy pin");
    puppet_do(ada, "get axe");
    cr_assert_str_eq(puppet_do(ada, "value axe"),
                     "The smith would give 60 coins for a keen axe.\n");
    cr_assert_str_eq(puppet_do(ada, "sell axe"),
                     "You sell a keen axe for 60 coins to the smith.\n");
    assert_contains(puppet_do(ada, "sell 2 daggers"), "a dagger (x2) for 14 coins");
    assert_contains(puppet_do(ada, "sell 5 nails"), "a nail (x5) for 2 coins");
    assert_contains(puppet_do(ada, "sell all"), "5 things for 9 coins");
    cr_assert_str_eq(puppet_do(ada, "inventory"), "You are carrying:\n  a coin (x130)\n  a pin\n");
}

Test(shops, refuse_a_sale_whole_and_say_why)
{
    g_autoptr(stage_t) stage =
        stage_of_market_with("money: 100", "money: 100, carries: [{item: dagger, equipped: true}]");
    puppet_t *ada = puppet_create(stage, "Ada");
    const char *const errands[] = {"buy pot", "buy 2 pins", "put pin in pot", "buy nail",
                                   "get ingots"};
    for (size_t i = 0; i < G_N_ELEMENTS(errands); i++) {
        puppet_do(ada, "%s", errands[i]);
    }
    assert_refused(ada, "sell axe", "You are not carrying that.");
    assert_refused(ada, "sell pin", "The smith has no use for a pin.");
    assert_refused(ada, "sell dagger", "Remove a dagger first.");
    assert_refused(ada, "sell pot", "Empty a pot first.");
    assert_refused(ada, "sell nail", "The smith would give nothing for a nail.");
    assert_refused(ada, "sell ingots", "cannot pay more than 1000000000 coins at once.");
    assert_refused(ada, "sell 1000000001 ingots", "You can find only 1000000000 of those.");
    assert_contains(puppet_do(ada, "sell 2 ingots"), "for 1000000000 coins");
}

Test(shops, keep_their_hours_and_say_when_they_open)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "east");
    assert_refused(ada, "list",
                   "The baker has closed the shop, and opens at 02:00. It is now 00:00.");
    assert_refused(ada, "buy bread", "opens at 02:00");
    stage_advance(stage, 2 * WORLD_HOUR_MS);
    assert_contains(puppet_do(ada, "buy bread"), "You buy some bread for 2 coins");
    stage_advance(stage, 2 * WORLD_HOUR_MS);
    assert_refused(ada, "buy bread", "opens at 09:00. It is now 04:00.");
}

Test(shops, share_a_room_and_whoever_can_serve_does)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "west");
    assert_contains(puppet_do(ada, "list"),
                    "here: the fence, the baker. Try 'list NAME'.\nThe smith sells:");
    assert_contains(puppet_do(ada, "list fence"), "1. a bread knife, for 23");
    assert_contains(puppet_do(ada, "buy bread"), "some bread for 5 coins from the fence.");
    assert_refused(ada, "buy bread from baker", "opens at 02:00");
    assert_refused(ada, "buy 1", "From whose list? Try 'buy 1 from NAME'.");
    assert_contains(puppet_do(ada, "buy 1 from fence"), "a bread knife");
    assert_contains(puppet_do(ada, "sell knife"), "to the fence.");
    assert_refused(ada, "sell bread to smith", "The smith has no use for some bread.");
}

Test(shops, let_no_round_of_deals_make_money)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "west");
    const char *const goods[] = {"dagger", "nail", "3 nails", "7 pins"};
    for (size_t i = 0; i < G_N_ELEMENTS(goods); i++) {
        assert_contains(puppet_do(ada, "buy %s from smith", goods[i]), "You buy");
        assert_contains(puppet_do(ada, "sell %s to fence", goods[i]), "You sell");
        assert_contains(puppet_do(ada, "list"), "Your money: 100 coins.");
    }
    assert_refused(ada, "sell coins to fence", "The fence has no use for a coin.");
}

Test(shops, make_a_deal_once_however_often_it_is_sent_and_whatever_crashes)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_COMMAND, FATE_DOUBLE);
    puppet_do(ada, "buy 2 daggers");
    puppet_do(ada, "sell dagger");
    stage_release(stage);
    g_autoptr(audit_report_t) audit = stage_audit(stage);

    ada = puppet_resume(ada);
    Warren__Request again = WARREN__REQUEST__INIT;
    again.id = ada->last_handled;
    again.body_case = WARREN__REQUEST__BODY_LINE;
    again.line = "sell dagger";
    puppet_send(ada, &again);
    puppet_await(ada, ada->replies + 1);
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    cr_assert_str_eq(puppet_do(ada, "inventory"),
                     "You are carrying:\n  a coin (x77)\n  a dagger\n");
}

Test(shops, serve_nobody_who_fights_and_not_while_the_keeper_does)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *bob = puppet_create(stage, "Bob");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "attack smith");
    assert_contains(puppet_do(ada, "buy nail"), "You cannot trade in the middle of a fight.");
    puppet_read(bob);
    assert_refused(bob, "buy nail", "The smith is too busy fighting to trade.");
}

static json_int_t durability_of_newest(stage_t *stage, const char *player)
{
    g_autoptr(json_t) bearer = stage_admin(stage, "state entity %s", player);
    const json_t *carried = json_object_get(json_object_get(bearer, "entity"), "contents");
    const json_t *id = json_object_get(json_array_get(carried, json_array_size(carried) - 1), "id");
    g_autoptr(json_t) item = stage_admin(stage, "state entity %s", json_string_value(id));
    return json_count(json_object_get(item, "entity"), "durability");
}

Test(shops, pay_less_for_what_is_worn)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get shirt");
    assert_contains(puppet_do(ada, "value shirt"), "100 coins");
    puppet_do(ada, "wear shirt");
    puppet_do(ada, "attack smith");
    for (int i = 0; i < 200 && durability_of_newest(stage, "Ada") == 10; i++) {
        stage_advance(stage, 100);
    }
    cr_assert_eq(durability_of_newest(stage, "Ada"), 9);
    json_decref(stage_admin(stage, "teleport Ada market"));
    puppet_do(ada, "remove shirt");
    assert_contains(puppet_do(ada, "sell shirt"), "a mail shirt for 90 coins");
}

Test(shops, name_the_bag_that_a_thing_must_come_out_of)
{
    g_autoptr(stage_t) stage = stage_new(MARKET);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "buy pot");
    puppet_do(ada, "buy dagger");
    puppet_do(ada, "put dagger in pot");
    const char *const lines[] = {"sell dagger", "value dagger", "drop dagger", "wield dagger"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        assert_refused(ada, lines[i], "Get a dagger from a pot first.");
    }
}
