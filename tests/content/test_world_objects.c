#include "tests/content/loading.h"
#include "tests/support/suite.h"

TestSuite(world_objects, .timeout = TEST_TIMEOUT_S);

/* What the mistakes refer to. It is a second document, so they keep their lines. */
static const char known[] =
    "\n---\n"
    "items: [{id: rock}]\n"
    "objects: [{id: rug}, {id: bench, size: [2, 1]}, {id: crate, blocks_movement: true},\n"
    "          {id: pad, behavior: teleport}, {id: note, behavior: post_it},\n"
    "          {id: tower, height: 40}, {id: rocket, behavior: firework}]\n"
    "loot_tables: [{id: scraps}]\n"
    "creatures: [{id: rat}]\n"
    "dialogues: [{id: hello, text: Hello.}]\n"
    "room_templates: [{id: studio}]\n"
    "rooms: [{id: hall, objects: [{id: mat, template: rug}, {id: far-pad, template: pad}]}]\n";

static world_t *accept_with_known(const char *text)
{
    g_autofree char *whole = g_strconcat(text, known, NULL);
    return loading_accept(whole);
}

Test(world_objects, a_floor_reads_the_same_however_it_is_typed)
{
    static const char *const floors[] = {
        "|\n    x01\n    0ax",          "|\r\n    x01\r\n    0ax\r\n", "|\n    X01\n    0AX",
        "|\n\n    x01  \n\n    0a\n\n", "\"  x01\\n  0ax\"",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(floors); i++) {
        g_autofree char *text = g_strconcat("rooms:\n- id: a\n  floor: ", floors[i], NULL);
        g_autoptr(world_t) world = loading_accept(text);
        const Warren__RoomDef *room = world_room(world, "a");
        const floor_t *floor = world_floor(world, room);
        cr_assert_eq(floor->depth, 2);
        cr_assert_str_eq(floor->rows[0], "x01");
        cr_assert_str_eq(floor->rows[1], "0ax");
        cr_assert(room->n_entry == 2 && room->entry[0] == 1 && room->entry[1] == 0);
    }
    g_autoptr(world_t) world = loading_accept("rooms: [{id: a, floor: 000}]");
    cr_assert_str_eq(world_floor(world, world_room(world, "a"))->rows[0], "000");
}

Test(world_objects, a_bad_floor_is_reported_at_its_row)
{
    g_autofree char *wide = g_strnfill(FLOOR_SIDE_MAX + 1, '0');
    const mistake_t mistakes[] = {
        {"|\n    000\n\n    0?0", ":6: floor: tile 1,1 is '?'"},
        {"|\n    000\n     00", ":5: floor: row 1 is not indented like row 0"},
        {"\n    000\n    000", ":3: floor: tile 3,0 is a blank; write 'floor: |'"},
        {"\"00\\n0z\"", ":3: floor: tile 1,1 is 'z'"},
        {"xx", ":3: floor: has no tiles"},
        {"[00, 00]", ":3: floor: expected text"},
        {wide, ":3: floor: can have at most 128 rows of 128 tiles"},
    };
    loading_refuse_each(known,
                        "rooms:\n- id: a\n  floor: @\n  objects: [{template: rug, at: [0, 0]}]",
                        mistakes, G_N_ELEMENTS(mistakes));
}

Test(world_objects, what_is_in_a_room_stands_on_its_tiles)
{
    static const mistake_t mistakes[] = {
        {"entry: [1]", "entry: must be two numbers"},
        {"entry: [2, 1]", "entry: the floor has no tile at 2,1"},
        {"entry: [4294967295, 0]", "is off the floor, which runs from 0,0 to 2,1"},
        {"objects: [{template: rug}]", "'rug' needs 'at'"},
        {"objects: [{template: rug, at: [-1, 0]}]", "is not a whole number"},
        {"objects: [{template: rug, at: [0, 2]}]", "at: 0,2 is off the floor"},
        {"objects: [{template: bench, at: [1, 0]}]", "would cover 2,0, which is at another height"},
        {"objects: [{template: bench, at: [0, 1], facing: east}]", "0,2, which is not a tile"},
        {"objects: [{template: crate, at: [0, 0]}]", "blocks the room's entry, 0,0"},
        {"objects: [{template: crate, at: [0, 0], to: [1, 1]}]", "blocks the room's entry"},
        {"objects: [{template: note, at: [0, 0]}]", "hangs on the wall"},
        {"objects: [{template: rock, at: [0, 0]}]", "item 'rock' is not furniture"},
        {"objects: [{template: rugs, at: [0, 0]}]", "did you mean 'rug'?"},
        {"objects: [{template: rug, at: [0, 0], facing: up}]", "must be a compass direction"},
        {"objects: [{template: bench, at: [0, 0], facing: northeast}]", "covers several tiles"},
        {"objects: [{template: rug, at: [0, 0], id: self}]", "choose another"},
        {"objects: [{template: rug, at: [0, 0], recharge: 5s}]", "is not a firework"},
        {"objects: [{template: rocket, at: [1, 0], recharge: 301s}]", "must be from 1s to 5m"},
        {"roller_speed: 21", "must be from -1 to 20"},
        {"roller_speed: -2", "must be from -1 to 20"},
    };
    loading_refuse_each(known, "rooms: [{id: a, floor: \"001\\n00x\", @}]", mistakes,
                        G_N_ELEMENTS(mistakes));
    loading_refuse_each(known, "room_templates: [{id: a, floor: \"001\\n00x\", @}]", mistakes,
                        G_N_ELEMENTS(mistakes));
    static const mistake_t of_loot[] = {{"loot: [{item: rock, at: [2, 1]}]", "no tile at 2,1"}};
    loading_refuse_each(known, "rooms: [{id: a, floor: \"001\\n00x\", @}]", of_loot,
                        G_N_ELEMENTS(of_loot));
}

Test(world_objects, positions_need_a_floor_and_owners_a_name)
{
    static const mistake_t mistakes[] = {
        {"entry: [0, 0]", "entry: needs a room with a floor"},
        {"objects: [{template: rug, at: [0, 0]}]", "at: needs a room with a floor"},
        {"spawns: [{creature: rat, at: [0, 0]}]", "at: needs a room with a floor"},
        {"owner: two words", "owner: 'two words' is not a name"},
        {"rights: [ada, '!']", "rights: '!' is not a name"},
    };
    loading_refuse_each(known, "rooms: [{id: a, @}]", mistakes, G_N_ELEMENTS(mistakes));
}

static void refuse_copies(const char *template, size_t count, const char *problem)
{
    g_autoptr(GString) copies = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(copies, "  - {template: %s, at: [0, 0]}\n", template);
    }
    loading_refuse_each(known, "rooms:\n- id: a\n  floor: 0\n  objects:\n@",
                        &(mistake_t){copies->str, problem}, 1);
}

Test(world_objects, piles_and_rooms_have_limits)
{
    refuse_copies("tower", 26, ":30: at: makes a pile more than 1000 high");
    refuse_copies("rug", ROOM_ITEMS_MAX + 1, "a room holds at most 5000");
}

Test(world_objects, an_object_has_what_its_behavior_needs)
{
    static const mistake_t mistakes[] = {
        {"size: 2", "size: must be [width, depth]"},
        {"size: [0, 1]", "size: must be from 1 to 32"},
        {"height: 41", "height: must be from 0 to 40"},
        {"glyph: ab", "glyph: must be one"},
        {"stackable: true", "furniture cannot be stackable"},
        {"surface: sit, blocks_movement: true", "contradicts 'surface'"},
        {"max_uses: 0", "or -1 for no limit"},
        {"max_uses: -2", "or -1 for no limit"},
        {"key: rocks", "did you mean 'rock'?"},
        {"key: o", "its own key"},
        {"details: [{description: Worn.}]", "a detail needs keywords"},
        {"behavior: game_gate", "game_gate needs 'team'"},
        {"behavior: mystery_box", "needs 'prizes'"},
        {"behavior: multi_height", "needs 'heights'"},
        {"behavior: multi_height, heights: [1, 2], modes: 3", "the number of 'heights'"},
        {"behavior: toggle, modes: 0", "modes: must be from 1"},
        {"behavior: firework, recharge: 0s", "recharge: must be from 1s"},
        {"behavior: roller, on_wall: true", "works only on the floor"},
        {"prizes: scraps", "needs 'behavior: mystery_box'"},
        {"furniture: false, behavior: gate", "is only for furniture"},
    };
    loading_refuse_each(known, "objects: [{id: o, @}]", mistakes, G_N_ELEMENTS(mistakes));
}

Test(world_objects, effects_do_one_thing_to_something_that_exists)
{
    static const mistake_t mistakes[] = {
        {"{}", "the effect does nothing"},
        {"{text: a, signal: b}", "cannot both be given"},
        {"{text: a, when: {}}", "the condition is empty"},
        {"{unlock: mats}", "unknown placed object 'mats'; did you mean 'mat'?"},
        {"{lock: rug}", "'rug' is a template"},
        {"{set_status: {target: mats, status: opened}}", "did you mean 'mat'?"},
        {"{grant_loot: scrap}", "did you mean 'scraps'?"},
        {"{teleport: hal}", "did you mean 'hall'?"},
        {"{teleport: studio}", "'studio' is a room template"},
        {"{set_door: {room: hall, direction: up}}", "has no door that way"},
        {"{spawn: {creature: rats}}", "did you mean 'rat'?"},
        {"{spawn: {creature: rat, count: 0}}", "count: must be from 1"},
        {"{dialogue: helo}", "did you mean 'hello'?"},
        {"{heal: lots}", "is not dice"},
        {"{advance_clock: never}", "advance_clock: must be from"},
    };
    loading_refuse_each(known, "objects: [{id: o, effects: [@]}]", mistakes,
                        G_N_ELEMENTS(mistakes));
    loading_refuse_each(known, "dialogues: [{id: d, text: a, choices: [{text: b, effects: [@]}]}]",
                        mistakes, G_N_ELEMENTS(mistakes));
    static const mistake_t choices[] = {
        {"next: helo", "did you mean 'hello'?"},
        {"when: {}", "the condition is empty"},
    };
    loading_refuse_each(known, "dialogues: [{id: d, text: a, choices: [{text: b, @}]}]", choices,
                        G_N_ELEMENTS(choices));
}

Test(world_objects, an_effect_can_name_either_side_of_a_door)
{
    g_autoptr(world_t) world =
        accept_with_known("objects: [{id: o, effects: [{set_door: {room: b, direction: west}}]}]\n"
                          "rooms: [{id: a, exits: [{direction: east, to: b, door: {}}]},\n"
                          "        {id: b, exits: [{direction: west, to: a}]}]");
    cr_assert_not_null(world_room(world, "b")->exits[0]->door);
}

Test(world_objects, a_pad_has_one_other_pad_for_its_pair)
{
    static const mistake_t mistakes[] = {
        {"{id: p, template: pad, pair: p}", "its own pair"},
        {"{template: pad, pair: far-pat}", "did you mean 'far-pad'?"},
        {"{template: pad, pair: mat}", "'rug' is not a teleport"},
        {"{template: rug, pair: far-pad}", "'rug' is not a teleport"},
        {"{template: pad, pair: far-pad}, {template: pad, pair: far-pad}",
         "'far-pad' is already paired with the pad at w.yaml:1"},
    };
    loading_refuse_each(known, "rooms: [{id: a, objects: [@]}]", mistakes, G_N_ELEMENTS(mistakes));
    g_autoptr(world_t) world =
        accept_with_known("rooms: [{id: a, objects: [{template: pad, pair: far-pad}]}]");
    cr_assert_str_eq(world_placement(world, "far-pad")->def->pair, "a.pad");
}

Test(world_objects, a_room_template_has_only_what_works_in_its_copies)
{
    static const mistake_t mistakes[] = {
        {"spawns: [{creature: rat}]", "spawns: cannot be in a room template"},
        {"owner: ada", "owner: cannot be in"},
        {"exits: [{direction: out, to: hall, door: {}}]", "door: cannot be in"},
        {"exits: [{direction: out, to: studio}]", "'studio' is a room template"},
        {"exits: [{direction: out}, {direction: out}]", "duplicate exit out"},
        {"objects: [{template: pad, pair: far-pad}]", "pair: cannot be in"},
        {"objects: [{id: r, template: rug}, {id: r, template: rug}]", "duplicate placed object"},
        {"objects: [{id: mat, template: rug}]", "is taken by a room's object"},
        {"zone: defaults", "did you mean 'default'?"},
    };
    loading_refuse_each(known, "room_templates: [{id: t, @}]", mistakes, G_N_ELEMENTS(mistakes));
}

Test(world_objects, a_room_template_gets_the_defaults_of_a_room)
{
    g_autoptr(world_t) world = accept_with_known("rooms: [{id: den, objects: [{template: note}]}]\n"
                                                 "room_templates: [{id: den, objects: [{template: "
                                                 "rug}, {template: rug}, {template: note}]}]");
    const Warren__RoomDef *den = world_room_template(world, "den");
    cr_assert_str_eq(den->name, "den");
    cr_assert_str_eq(den->zone, DEFAULT_ZONE_ID);
    cr_assert_eq(den->reset_every_millis, world_rules(world)->rooms->reset_every_millis);
    cr_assert_str_eq(den->objects[0]->id, "den.rug");
    cr_assert_str_eq(den->objects[1]->id, "den.rug.2");
    cr_assert_str_eq(den->objects[2]->id, "den.note.2");
    cr_assert_null(world_placement(world, "den.rug"));
}

Test(world_objects, a_behavior_is_enough_to_make_an_object)
{
    g_autoptr(world_t) world =
        accept_with_known("rules: {furniture: {rent: {price: 7}}}\n"
                          "objects: [{id: gate, behavior: gate}, {id: belt, behavior: roller},\n"
                          "          {id: stall, behavior: rentable, rent: {buyout: 9}}]");
    const Warren__ItemDef *gate = world_item(world, "gate");
    cr_assert(gate->surface == WARREN__OBJECT__SURFACE__BLOCKED && !gate->supports);
    const Warren__ItemDef *belt = world_item(world, "belt");
    cr_assert(belt->surface == WARREN__OBJECT__SURFACE__WALKABLE && belt->supports);
    cr_assert(world_item(world, "note")->on_wall);
    const Warren__RentDef *rent = world_item(world, "stall")->rent;
    cr_assert(rent->price == 7 && rent->buyout == 9);
}

Test(world_objects, the_rules_for_objects_have_bounds)
{
    static const mistake_t mistakes[] = {
        {"grid: {tick: 0s}", "tick: must be from 10ms"},
        {"grid: {headroom: 0}", "headroom: must be from 0.25"},
        {"furniture: {dice: never}", "dice: must be from"},
        {"furniture: {rent: {term: 0s}}", "term: must be at least 1s"},
        {"games: {lengths: [30s, 0s]}", "lengths: must be from 1s"},
        {"games: {banzai: {lock_points: 2000000000}}", "must be from -1000 to 1000"},
        {"games: {freeze: {snowballs: 6}}", "is more than snowballs_max"},
    };
    loading_refuse_each(known, "rules: {@}", mistakes, G_N_ELEMENTS(mistakes));
}
