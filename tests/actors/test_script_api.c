#include "actors/scripts/handle.h"
#include "messages/mapping.h"
#include "tests/support/theatre.h"

TestSuite(script_api, .timeout = TEST_TIMEOUT_S);

/* What Ada reads when a verb has that body, and then the log. */
static char *try(const char *body)
{
    g_autofree char *script = g_strdup_printf(VERB("try", "%s"), body);
    g_autoptr(stage_t) stage = theatre_open((playbill_t){.hall = script});
    const char *read = puppet_do(puppet_create(stage, "ada"), "try");
    return g_strconcat(read, theatre_log(), NULL);
}

Test(script_api, reads_the_room)
{
    g_autofree char *read =
        try("local exit = room.exits()[1]\n"
            "room.emit(table.concat({room.name, room.zone, exit.direction, exit.to, "
            "#room.players(), #room.creatures(), room.things()[1].name, player.hp, player.level, "
            "player.money, tostring(room.find('ADA') == player), tostring(self == room), "
            "tostring(room.has_flag('safe')), tostring(player.x), math.type(world.hour)}, ','))");
    cr_assert_str_eq(read, "The Hall,near,east,yard,1,0,a lever,50,1,10,true,true,false,nil,"
                           "integer\n");
}

Test(script_api, takes_all_or_nothing_and_heals_no_more_than_was_lost)
{
    g_autofree char *read =
        try("player.give('sand', 5) player.harm(3)\n"
            "room.emit(tostring(player.take('sand', 6)) .. tostring(player.take('sand', 2)) .. "
            "player.count('sand') .. player.heal(9))");
    assert_contains(read, "falsetrue33");
}

Test(script_api, a_gift_that_does_not_fit_undoes_its_price)
{
    g_autofree char *read = try("player.take_money(1) player.give('gem', 501)");
    cr_assert_str_eq(read, "You cannot carry all that it would give you. Drop something first.\n");
}

Test(script_api, text_is_made_safe)
{
    g_autofree char *read = try("room.emit('a\\27[2J\\nb\\255')");
    cr_assert_str_eq(read, "a[2J b\xef\xbf\xbd\n");
}

Test(script_api, effects_run_as_in_the_files)
{
    g_autofree char *read = try("player.effect{set_int = {key = 'n', value = 4, scope = 'player'}}"
                                "player.effect{when = {variable = 'n', scope = 'player', "
                                "at_least = 4}, text = 'Got ' .. player.get('n')}");
    cr_assert_str_eq(read, "Got 4\n");
}

Test(script_api, mistakes_are_named)
{
    static const char *const cases[][2] = {
        {"player:emit('x')", "write player.emit(...) with a dot, not a colon"},
        {"room:emit('x')", "write room.emit(...) with a dot"},
        {"room.shout('x')", "the room has no 'shout'; it has id, name"},
        {"player.hp = 1", "use player.set"},
        {"player.give('gme')", "unknown item 'gme'"},
        {"player.give('gem', -1)", "must be from 0 to"},
        {"player.give('sand').set('a', 1)", "a stackable item keeps no variables"},
        {"room.set('a', {})", "boolean, number, string or nil"},
        {"room.emit(('x'):rep(8193))", "at most 8192 bytes"},
        {"local t = {} t.t = t room.event('e', t)", "nests at most 16 deep"},
        {"room.event('e', {player})", "use its id"},
        {"room.after('t', 1)", "no script with on_timer"},
        {"room.after('t', 0 / 0)", "must be from 100ms"},
        {"room.mail('yard', 't')", "no script with on_mail"},
        {"room.effect{txet = 'x'}", "did you mean 'text'"},
        {"room.effect{}", "the effect does nothing"},
        {"room.effect{heal = 3}", "use player.effect"},
        {"player.effect{teleport = 'yrad'}", "unknown room 'yrad'"},
    };
    GString *script = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_string_append_printf(script, VERB("try%zu", "%s"), i, i, cases[i][0]);
    }
    g_autofree char *text = g_string_free(script, false);
    g_autoptr(stage_t) stage = theatre_open((playbill_t){.hall = text});
    puppet_t *ada = puppet_create(stage, "ada");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        size_t seen = strlen(theatre_log());
        assert_contains(puppet_do(ada, "try%zu", i), "not working");
        assert_contains(theatre_log() + seen, cases[i][1]);
    }
}

Test(script_api, the_same_seed_gives_the_same_draws)
{
    const char *body = "room.emit(math.random(1000000) .. ' ' .. room.roll('1-1000000'))";
    g_autofree char *first = try(body);
    g_autofree char *second = try(body);
    cr_assert(g_regex_match_simple("^\\d+ \\d+\n$", first, 0, 0), "%s", first);
    cr_assert_str_eq(first, second);
}

Test(script_api, only_a_change_waits_for_the_disk)
{
    g_autoptr(stage_t) stage = theatre_open(
        (playbill_t){.hall = "function on_say(p, text) room.emit(p.name .. math.random(6)) "
                             "room.set('last', text) end"});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_do(ada, "say same");
    stage_doom(stage, WARREN__ENVELOPE__BODY_WRITE, FATE_HOLD);
    puppet_type(ada, "say same");
    stage_settle(stage);
    assert_contains(puppet_read(ada), "ada");
    puppet_type(ada, "say other");
    stage_settle(stage);
    cr_assert_str_empty(puppet_read(ada));
    stage_release(stage);
    assert_contains(puppet_read(ada), "other");
}

Test(script_api, variables_of_every_scope_survive_a_crash)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = VERB("save", "world.set('v', 1) room.set('v', 2.5) player.set('v', 'x') "
                             "player.give('lamp').set('v', true)"),
        .thing = VERB("show", "room.emit(world.get('v') .. room.get('v') .. player.get('v') .. "
                              "tostring(self.get('v')))")});
    puppet_do(puppet_create(stage, "ada"), "save");
    theatre_audit(stage);
    cr_assert_str_eq(puppet_do(puppet_connect(stage, "ada"), "show"), "12.5xtrue\n");
}

static fate_t note_data(const Warren__Envelope *envelope, void *seen)
{
    g_autoptr(json_t) json = mapping_to_json(&envelope->base);
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    g_string_append(seen, text);
    return FATE_DELIVER;
}

Test(script_api, clients_get_events_but_not_variables)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = VERB("try", "room.set('secret', 7) room.event('score', {n = {1, 2}})")});
    puppet_t *ada = puppet_create(stage, "ada");
    g_autoptr(GString) seen = g_string_new(NULL);
    stage_filter(stage, note_data, seen);
    cr_assert_str_empty(puppet_do(ada, "try"));
    stage_release(stage);
    assert_contains(seen->str, "\"data\":\"{\\\"n\\\":[1,2]}\"");
    assert_lacks(seen->str, "\"kind\":\"variable\"");
}

static void assert_class_is_annotated(const char *file, const char *class, owner_kind_t kind)
{
    g_autofree char *heading = g_strdup_printf("---@class %s\n", class);
    assert_contains(file, heading);
    const char *start = strstr(file, heading);
    g_autofree char *block = g_strndup(start, (size_t)(strstr(start, "\n\n") - start));
    guint members = 0;
    for (const member_t *const *table = handle_tables; *table != NULL; table++) {
        for (const member_t *member = *table; member->name != NULL; member++) {
            if ((member->owners & kind) != 0) {
                g_autofree char *field = g_strdup_printf(
                    "---@field %s %s", member->name, member->kind == MEMBER_FIELD ? "" : "fun(");
                assert_contains(block, field);
                members++;
            }
        }
    }
    g_auto(GStrv) lines = g_strsplit(block, "\n", -1);
    cr_assert_eq(g_strv_length(lines) - 1, members, "%s lists what is not there", class);
}

Test(script_api, the_annotations_list_exactly_what_is_registered)
{
    g_autofree char *file = NULL;
    cr_assert(g_file_get_contents("content/lua/warren.d.lua", &file, NULL, NULL));
    assert_class_is_annotated(file, "World", ON_WORLD);
    assert_class_is_annotated(file, "Room", ON_ROOM);
    assert_class_is_annotated(file, "Player", ON_PLAYER);
    assert_class_is_annotated(file, "Creature", ON_CREATURE);
    assert_class_is_annotated(file, "Item", ON_ITEM);
    for (hook_t hook = 0; hook < HOOK_COUNT; hook++) {
        g_autofree char *line = g_strdup_printf("\nfunction %s(", script_hook_name(hook));
        assert_contains(file, line);
    }
    g_auto(GStrv) parts = g_strsplit(file, "\nfunction on_", -1);
    cr_assert_eq(g_strv_length(parts) - 1, HOOK_COUNT);
}
