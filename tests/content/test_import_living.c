/* What the importer makes of mobs, gear, doors and shops. */
#include "content/circle/import.h"
#include "content/world.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

/* Records, from the lines that hold their numbers. */
#define MOB(number, flags, figures) \
    "#" #number "\nimp~\nan imp~\nAn imp waits.\n~\nIt grins.\n~\n" flags " 0 0 S\n" figures "\n"
#define STANDING "1 20 9 2d6+10 1d5+0\n0 0\n8 8 0"
#define OBJECT(number, type_and_flags, values) \
    "#" #number "\nthing~\na thing~\n~\n~\n" type_and_flags "\n" values "\n1 60 0\n"
#define ROOM(number, flags, exits) "#" #number "\nA Cell~\n~\n0 " flags " 0\n" exits "S\n"
#define EXIT(direction, door_key_and_room) "D" #direction "\n~\ngate iron~\n" door_key_and_room "\n"
#define SHOP(number, trade, keeper, hours) \
    "#" #number "~\n" trade "~\n~\n~\n~\n~\n~\n~\n0\n0\n" #keeper "\n0\n1\n-1\n" hours "\n"
#define ALL_DAY "0\n28\n0\n0"

static const char *const objects[] = {
    OBJECT(1, "5 0 ano", "0 2 4 3") "A\n18 2\nA\n19 -1\nA\n1 3\n", /* A sword. */
    OBJECT(2, "9 0 ad", "7 0 0 0") "A\n17 -9\n",                   /* A breastplate. */
    OBJECT(3, "9 q aj", "2 0 0 0"),                                /* A shield, not for sale. */
    OBJECT(4, "15 0 a", "1 0 -1 0"),                               /* A bag. */
    OBJECT(5, "20 0 a", "250 0 0 0"),                              /* Money. */
    OBJECT(6, "18 0 a", "0 0 0 0"),                                /* Two keys. */
    OBJECT(7, "18 0 a", "0 0 0 0"),
    NULL,
};

static scratch_t *scratch;
static problems_t *problems; /* It owns the paths that the warnings name. */
static problems_t *warnings;
static import_result_t result;
static world_t *world;

static void write_records(const char *kind, const char *const *records)
{
    g_autofree char *name = g_strdup_printf("src/%s/0.%s", kind, kind);
    g_autofree char *joined = g_strjoinv("", (char **)records);
    g_autofree char *text = g_strconcat(joined, "$\n", NULL);
    scratch_write(scratch, name, text);
}

#define WRITE(kind, ...) write_records(kind, (const char *const[]){__VA_ARGS__, NULL})

static void set_up(void)
{
    scratch = scratch_new();
    problems = problems_new();
    warnings = problems_new();
    write_records("obj", objects);
    WRITE("wld", ROOM(1, "0", ""), ROOM(2, "c", ""));
    WRITE("mob", MOB(1, "0", STANDING), MOB(2, "0", STANDING));
}

static void tear_down(void)
{
    g_clear_pointer(&world, world_free);
    problems_free(warnings);
    problems_free(problems);
    scratch_free(scratch);
}

TestSuite(import_living, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void import_with(const char *resets)
{
    WRITE("zon", "#0\nCells~\n0 99 15 2\n", resets, "S\n");
    import_request_t request = {scratch_path(scratch, "src"), scratch_path(scratch, "out"), NULL};
    g_autoptr(GError) error = NULL;
    circle_import(&request, &result, problems, warnings);
    cr_assert(problems_none(problems, &error), "%s", error->message);
    world = world_load(request.destination, NULL);
    cr_assert_not_null(world);
}

static void assert_warned(const char *expected)
{
    g_autoptr(GError) error = NULL;
    cr_assert_not(problems_none(warnings, &error));
    assert_contains(error->message, expected);
}

static const Warren__DoorDef *door_of(const char *room, size_t exit)
{
    return world_room(world, room)->exits[exit]->door;
}

Test(import_living, a_mob_keeps_its_text_its_dice_and_its_gold)
{
    WRITE("mob", MOB(1, "0", "10 10 1 1d12+123 1d8+5\n500 9000\n8 8 1"));
    import_with("");
    const Warren__CreatureDef *imp = world_creature(world, "1");
    cr_assert_str_eq(imp->name, "an imp");
    cr_assert_str_eq(imp->in_room, "An imp waits.");
    cr_assert_str_eq(imp->description, "It grins.");
    cr_assert_eq(imp->role, WARREN__ROLE__BRUTE);
    cr_assert_eq(imp->tier, 6);
    cr_assert_str_eq(imp->hp, "1d12+123");
    cr_assert_str_eq(imp->damage, "1d8+5");
    cr_assert_eq(imp->accuracy, 75);
    cr_assert_eq(imp->dodge, 32);
    cr_assert_str_eq(imp->carries[0]->item, world_currency(world)->id);
    cr_assert_str_eq(imp->carries[0]->quantity, "500");
    cr_assert_eq(result.census.creatures, 1);
    cr_assert_eq(result.census.items, G_N_ELEMENTS(objects) - 1);
    cr_assert_eq(world_rules(world)->players->money, 1000);
    cr_assert_eq(world_rules(world)->clock->speed, 48);
}

Test(import_living, extreme_figures_give_a_world_that_passes_its_check)
{
    WRITE("mob", MOB(1, "0", "-9 2147483647 2147483647 0d0+0 1d4+-9\n-5 0\n8 8 0"),
          MOB(2, "0",
              "2147483647 -2147483647 -2147483647 2147483647d2147483647+2147483647 1d1+7\n"
              "2147483647 0\n8 8 0"));
    WRITE("obj", OBJECT(1, "5 0 an", "0 -1 0 0") "A\n18 2147483647\nA\n18 2147483647\n",
          OBJECT(2, "9 0 ad", "2147483647 0 0 0"), OBJECT(3, "20 0 a", "2147483647 0 0 0"),
          OBJECT(4, "99 0 a", "0 0 0 0"));
    import_with("M 0 2 1 1\nG 1 3 1\nO 0 3 1 1\n");
    cr_assert_str_eq(world_creature(world, "1")->hp, "1");
    cr_assert_str_eq(world_creature(world, "1")->damage, "1d4");
    cr_assert_eq(world_creature(world, "1")->n_carries, 0);
    cr_assert_str_eq(world_creature(world, "2")->damage, "8");
    cr_assert_eq(world_creature(world, "2")->accuracy, 95);
    cr_assert_eq(world_item(world, "1")->bonus->accuracy, 30);
    cr_assert_eq(world_item(world, "2")->armour[0]->absorbs, 3);
}

Test(import_living, flags_decide_who_attacks_helps_and_flees)
{
    WRITE("mob", MOB(1, "fm", STANDING), MOB(2, "fh", STANDING), MOB(3, "ij", STANDING),
          MOB(4, "f", "1 20 9 1d1+1 1d1+1\n0 0\n4 4 0"), MOB(5, "fs 0 0 0 0 0 0", STANDING));
    import_with("");
    const Warren__CreatureDef *bully = world_creature(world, "1");
    cr_assert(bully->aggressive && bully->assists && bully->flee_at == 0);
    const Warren__CreatureDef *wimp = world_creature(world, "2");
    cr_assert(!wimp->aggressive && !wimp->assists && wimp->flee_at == 25);
    cr_assert_not(world_creature(world, "3")->aggressive);
    cr_assert_not(world_creature(world, "4")->aggressive);
    cr_assert_null(world_creature(world, "4")->wander);
    cr_assert(world_creature(world, "5")->protected_);
}

Test(import_living, flags_decide_who_wanders_and_pursues_and_where)
{
    WRITE("mob", MOB(1, "0", STANDING), MOB(2, "gl", STANDING), MOB(3, "b", STANDING));
    import_with("");
    const Warren__CreatureDef *rover = world_creature(world, "1");
    cr_assert(rover->wander->leaves_zone);
    cr_assert_eq(rover->pursuit->mode, WARREN__PURSUIT_DEF__MODE__SHORT);
    const Warren__CreatureDef *guard = world_creature(world, "2");
    cr_assert_not(guard->wander->leaves_zone);
    cr_assert_eq(guard->pursuit->mode, WARREN__PURSUIT_DEF__MODE__LONG);
    const Warren__CreatureDef *sentinel = world_creature(world, "3");
    cr_assert_null(sentinel->wander);
    cr_assert_eq(sentinel->pursuit->mode, WARREN__PURSUIT_DEF__MODE__NONE);
    const Warren__RoomDef *barred = world_room(world, "2");
    cr_assert_eq(barred->n_flags, 2);
    cr_assert_eq(barred->flags[0], WARREN__ROOM_DEF__FLAG__NO_WANDER);
    cr_assert_eq(barred->flags[1], WARREN__ROOM_DEF__FLAG__NO_PURSUIT);
}

Test(import_living, a_no_mob_room_on_a_border_stops_wanderers_but_not_pursuers)
{
    WRITE("wld", ROOM(1, "c", EXIT(0, "0 -1 100")),
          ROOM(2, "c", EXIT(0, "0 -1 1") EXIT(1, "0 -1 999")), ROOM(100, "0", ""));
    import_with("");
    const Warren__RoomDef *fence = world_room(world, "1");
    cr_assert_eq(fence->n_flags, 1);
    cr_assert_eq(fence->flags[0], WARREN__ROOM_DEF__FLAG__NO_WANDER);
    cr_assert_eq(world_room(world, "2")->n_flags, 2);
}

Test(import_living, gear_has_its_slot_its_figures_and_its_worth)
{
    import_with("");
    const Warren__ItemDef *sword = world_item(world, "1");
    cr_assert_eq(sword->slot, WARREN__SLOT__WIELDED);
    cr_assert_str_eq(sword->weapon->damage, "2d4");
    cr_assert(sword->bonus->accuracy == 6 && sword->bonus->damage == -1);
    cr_assert_eq(sword->value, 60);
    cr_assert_str_eq(sword->tags[0], "weapon");
    const Warren__ItemDef *plate = world_item(world, "2");
    cr_assert_eq(plate->slot, WARREN__SLOT__BODY);
    cr_assert_eq(plate->armour[0]->absorbs, 2);
    cr_assert_eq(plate->bonus->dodge, 9);
    const Warren__ItemDef *shield = world_item(world, "3");
    cr_assert_eq(shield->slot, WARREN__SLOT__SHIELD);
    cr_assert(shield->n_armour == 0 && shield->n_tags == 0 && shield->bonus->dodge == 1);
    cr_assert_eq(result.omitted[OMITTED_ITEM_AFFECTS], 1);
}

Test(import_living, a_creature_carries_and_wears_what_its_resets_give_it)
{
    import_with("M 0 1 1 1\nE 1 1 9 16\nE 1 1 9 17\nG 1 2 9\nG 1 4 9\nP 1 6 9 4\nP 1 5 9 4\n");
    const Warren__SpawnDef *spawn = world_spawn(world, "1-1")->def;
    cr_assert_eq(spawn->n_carries, 4);
    cr_assert(spawn->carries[0]->equipped);
    cr_assert_not(spawn->carries[1]->equipped || spawn->carries[2]->equipped);
    const Warren__KitDef *bag = spawn->carries[3];
    cr_assert_eq(bag->n_contents, 2);
    cr_assert_str_eq(bag->contents[0]->item, "6");
    cr_assert_str_eq(bag->contents[1]->item, "coin");
    cr_assert_str_eq(bag->contents[1]->quantity, "250");
    cr_assert_eq(world_item(world, "4")->capacity, 2);
}

Test(import_living, a_pile_of_money_is_laid_down_as_coins)
{
    import_with("O 0 5 1 1\n");
    const Warren__LootDef *loot = world_room(world, "1")->loot[0];
    cr_assert_str_eq(loot->item, "coin");
    cr_assert_eq(loot->quantity, 250);
}

Test(import_living, lines_that_are_alike_make_one_spawn_group)
{
    import_with("M 0 1 20 1\nG 1 6 9\nM 0 1 20 1\nM 0 1 20 1\nG 1 6 9\n");
    cr_assert_eq(world_room(world, "1")->n_spawns, 2);
    const Warren__SpawnDef *pair = world_spawn(world, "1-1")->def;
    cr_assert(pair->max_alive == 2 && pair->at_once == 2 && pair->n_carries == 1);
    cr_assert_eq(pair->cooldown_millis, 15 * 60000);
    const Warren__SpawnDef *loner = world_spawn(world, "1-1-2")->def;
    cr_assert(loner->max_alive == 1 && loner->n_carries == 0);
}

Test(import_living, no_more_of_a_mob_are_placed_than_its_highest_cap)
{
    import_with("M 0 1 2 1\nM 0 1 1 2\nM 0 1 1 2\nG 1 4 9\nP 1 6 9 4\n");
    const Warren__SpawnDef *second = world_spawn(world, "2-1")->def;
    cr_assert(second->max_alive == 1 && second->n_carries == 0);
    cr_assert_eq(world_room(world, "2")->n_spawns, 1);
    cr_assert_eq(result.omitted[OMITTED_CAPPED_LOADS], 3);
    cr_assert_eq(problems_count(warnings), 0);
}

Test(import_living, resets_that_cannot_be_followed_are_skipped_with_a_warning)
{
    import_with("G 1 6 9\nM 0 1 1 1\nM 0 9 1 1\nE 1 1 9 16\nM 0 2 1 9\nD 0 1 0 1\nD 0 1 77 1\n");
    cr_assert_eq(result.omitted[OMITTED_BAD_RESETS], 6);
    cr_assert_eq(world_spawn(world, "1-1")->def->n_carries, 0);
    assert_warned("0.zon:4: object 6 has no mob to go to");
    assert_warned("0.zon:6: mob 9 does not exist");
    assert_warned("0.zon:8: room 9 does not exist");
    assert_warned("0.zon:9: room 1 has no door");
}

Test(import_living, rooms_and_creatures_are_not_filled_past_their_limits)
{
    g_autoptr(GString) resets = g_string_new("M 0 2 1 2\n");
    for (int i = 0; i <= CARRIED_MAX; i++) {
        g_string_append(resets, "G 1 6 9\n");
    }
    for (int i = 0; i <= ROOM_CREATURES_MAX; i++) {
        g_string_append(resets, "M 0 1 9999 1\n");
    }
    import_with(resets->str);
    cr_assert_eq(world_spawn(world, "2-2")->def->n_carries, CARRIED_MAX);
    cr_assert_eq(world_spawn(world, "1-1")->def->max_alive, ROOM_CREATURES_MAX);
    cr_assert_eq(result.omitted[OMITTED_BAD_RESETS], 2);
}

Test(import_living, the_sides_of_a_door_share_its_state_and_its_key)
{
    WRITE("wld", ROOM(1, "0", EXIT(0, "1 6 2") EXIT(1, "1 -1 2") EXIT(4, "1 -1 2")),
          ROOM(2, "0", EXIT(2, "1 -1 1") EXIT(3, "1 -1 1") EXIT(5, "1 -1 1")));
    import_with("D 0 1 0 2\nD 0 2 2 2\nD 0 2 3 1\n");
    static const Warren__DoorStatus expected[] = {
        WARREN__DOOR_STATUS__LOCKED, WARREN__DOOR_STATUS__CLOSED, WARREN__DOOR_STATUS__OPEN};
    const Warren__RoomDef *room = world_room(world, "1");
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        cr_assert_eq(door_of("1", i)->starts, expected[i]);
        cr_assert_eq(world_other_side(world, room, room->exits[i])->door->starts, expected[i]);
    }
    cr_assert_str_eq(door_of("2", 0)->key, "6");
    cr_assert_str_eq(door_of("2", 0)->name, "the gate");
}

Test(import_living, a_door_with_two_keys_is_still_one_door)
{
    WRITE("wld", ROOM(1, "0", EXIT(0, "1 6 2")), ROOM(2, "0", EXIT(2, "1 7 1")));
    import_with("D 0 1 0 2\nD 0 2 2 2\n");
    const Warren__RoomDef *room = world_room(world, "1");
    cr_assert_str_eq(door_of("1", 0)->key, "6");
    cr_assert_str_eq(world_other_side(world, room, room->exits[0])->door->key, "7");
}

Test(import_living, sides_that_cannot_agree_are_doors_of_their_own)
{
    WRITE("wld", ROOM(1, "0", EXIT(0, "1 6 2") EXIT(1, "1 -1 2")),
          ROOM(2, "0", EXIT(2, "1 6 1") EXIT(3, "0 -1 1")));
    import_with("D 0 1 0 2\nD 0 2 2 1\nD 0 1 1 1\n");
    cr_assert(door_of("1", 0)->one_sided && door_of("2", 0)->one_sided);
    cr_assert_eq(door_of("1", 0)->starts, WARREN__DOOR_STATUS__LOCKED);
    cr_assert_eq(door_of("2", 0)->starts, WARREN__DOOR_STATUS__CLOSED);
    cr_assert(door_of("1", 1)->one_sided);
    cr_assert_null(door_of("2", 1));
}

Test(import_living, a_lock_with_no_key_holds_only_if_it_is_pickproof)
{
    WRITE("wld", ROOM(1, "0", EXIT(0, "1 99 2") EXIT(1, "2 -1 2")), ROOM(2, "0", ""));
    import_with("D 0 1 0 2\nD 0 1 1 2\n");
    cr_assert_eq(door_of("1", 0)->starts, WARREN__DOOR_STATUS__CLOSED);
    cr_assert_eq(door_of("1", 1)->starts, WARREN__DOOR_STATUS__LOCKED);
    cr_assert_eq(result.omitted[OMITTED_KEYLESS_LOCKS], 1);
}

Test(import_living, a_shop_keeps_its_stock_its_wants_its_rates_and_its_hours)
{
    WRITE("shp",
          SHOP(1, "1\n1\n99\n5\n-1\n1.15\n0.4\nWEAPON\n9leather\nBOAT\n-1\n", 1, "6\n12\n14\n28"),
          SHOP(2, "2\n-1\n1.0\n1.0\n-1\n", 2, ALL_DAY));
    import_with("M 0 1 1 1\nG 1 1 100\nG 1 6 1\n");
    const Warren__CreatureDef *keeper = world_creature(world, "1");
    cr_assert(keeper->protected_ && keeper->wander == NULL);
    const Warren__ShopDef *shop = keeper->shop;
    cr_assert(shop->n_sells == 1 && shop->n_buys == 2 && shop->n_hours == 2);
    cr_assert_str_eq(shop->sells[0], "1");
    cr_assert_str_eq(shop->buys[0], "weapon");
    cr_assert_str_eq(shop->buys[1], "armour");
    cr_assert(shop->sell_rate == 115 && shop->buy_rate == 40);
    cr_assert_str_eq(shop->hours[0], "06:00-13:00");
    cr_assert_str_eq(shop->hours[1], "14:00-24:00");
    cr_assert_str_eq(world_creature(world, "2")->shop->hours[0], "always");
    cr_assert_eq(world_spawn(world, "1-1")->def->n_carries, 1);
    cr_assert_eq(result.omitted[OMITTED_SHOP_PRODUCTS], 2);
}

Test(import_living, a_product_that_was_free_costs_a_coin)
{
    WRITE("obj", "#1\nmap~\na map~\n~\n~\n12 0 a\n0 0 0 0\n1 0 0\n");
    WRITE("shp", SHOP(1, "1\n-1\n1\n1\n-1\n", 1, ALL_DAY));
    import_with("");
    cr_assert_eq(world_item(world, "1")->value, 1);
}

Test(import_living, no_shop_pays_more_than_another_charges)
{
    WRITE("shp", SHOP(1, "1\n-1\n0.5\nnan\n-1\n", 1, ALL_DAY),
          SHOP(2, "-1\n1e99\n3.0\nWEAPON\n-1\n", 2, ALL_DAY));
    import_with("");
    cr_assert_eq(world_creature(world, "1")->shop->sell_rate, 100);
    cr_assert_eq(world_creature(world, "2")->shop->buy_rate, 100);
}

Test(import_living, a_shop_that_cannot_trade_is_skipped_with_a_warning)
{
    WRITE("shp", SHOP(1, "1\n-1\n1\n1\n-1\n", 9, ALL_DAY), SHOP(2, "-1\n1\n1\n-1\n", 1, ALL_DAY),
          SHOP(3, "1\n-1\n1\n1\n-1\n", 1, "25\n28\n0\n0"), SHOP(4, "1\n-1\n1\n1\n-1\n", 2, ALL_DAY),
          SHOP(5, "2\n-1\n1\n1\n-1\n", 2, ALL_DAY));
    import_with("");
    cr_assert_null(world_creature(world, "1")->shop);
    cr_assert_str_eq(world_creature(world, "2")->shop->sells[0], "1");
    assert_warned("shop 1 has a keeper who does not exist");
    assert_warned("shop 2 has nothing to sell or buy");
    assert_warned("shop 3 is never open");
    assert_warned("shop 5 has the keeper of an earlier shop");
}
