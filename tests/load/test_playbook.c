#include "cli/load/bots/prompter.h"

#include "tests/support/scratch.h"
#include "tests/support/suite.h"

TestSuite(load_playbook, .timeout = TEST_TIMEOUT_S);

enum {
    PLAYERS = 100,
    TURNS = 2000,
};

static playbook_t *try_to_read(const char *text, GError **error)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    return playbook_read(scratch_write(scratch, "bots.yaml", text), PLAYERS, error);
}

static playbook_t *read_sound(const char *text)
{
    g_autoptr(GError) error = NULL;
    playbook_t *playbook = try_to_read(text, &error);
    cr_assert_not_null(playbook, "%s", error->message);
    return playbook;
}

/* What the first bot types, a line each, in a room with a ruby, one open exit and nobody else. */
static char *play(const playbook_t *playbook, int turns)
{
    Warren__ExitView *exits[] = {&(Warren__ExitView){.direction = "up", .to = "loft"},
                                 &(Warren__ExitView){.direction = "east",
                                                     .to = "yard",
                                                     .has_door = true,
                                                     .door = WARREN__DOOR_STATUS__CLOSED}};
    Warren__Thing *things[] = {&(Warren__Thing){.id = "hall#1", .kind = WARREN__KIND__ITEM}};
    Warren__RoomView room = {
        .id = "hall", .n_exits = 2, .exits = exits, .n_things = 1, .things = things};
    Warren__Snapshot snapshot = {.room = &room, .inventory = &(Warren__Inventory){.n_things = 0}};
    g_autoptr(outlook_t) outlook = outlook_new("@bot.1");
    outlook_apply(outlook, &(Warren__Event){.body_case = WARREN__EVENT__BODY_SNAPSHOT,
                                            .snapshot = &snapshot});
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    const situation_t situation = {.name = "bot.1", .outlook = outlook, .dice = dice};
    g_autoptr(prompter_t) prompter = prompter_new(playbook, PLAYERS, 1);
    GString *typed = g_string_new(NULL);
    intent_t intent;
    for (int i = 0; i < turns && prompter_next_action(prompter, 0, &situation, &intent); i++) {
        g_string_append_printf(typed, "%s\n", intent.line);
    }
    return g_string_free(typed, FALSE);
}

static guint count_in(const char *text, const char *part)
{
    g_auto(GStrv) pieces = g_strsplit(text, part, -1);
    return g_strv_length(pieces) - 1;
}

Test(load_playbook, a_sequence_repeats_and_passes_over_what_cannot_be_done)
{
    g_autoptr(playbook_t) playbook =
        read_sound("\xef\xbb\xbf"
                   "bots:\r\n- name: a\r\n  order: Sequence\r\n  actions:\r\n"
                   "  - line: go <Exit>\r\n  - line: drop <carried>\r\n  - line: hit <creature>\r\n"
                   "  - line: walk <tile>\r\n  - line: hug <player>\r\n  - line: get <item>\r\n"
                   "  - line: say <me> <<3 <7-7> 100%s\r\n");
    g_autofree char *typed = play(playbook, 4);
    cr_assert_str_eq(typed, "go up\nget hall#1\nsay bot.1 <3 7 100%s\ngo up\n");
}

Test(load_playbook, weights_choices_and_ranges_are_followed)
{
    g_autoptr(playbook_t) playbook = read_sound(
        "bots: [{name: a, actions: [{line: say <yes|no> <1-2>, weight: 3}, {line: look},\n"
        "                           {line: drop <carried>, weight: 50}]}]");
    g_autofree char *typed = play(playbook, TURNS);
    cr_assert_float_eq(count_in(typed, "look\n"), TURNS / 4.0, TURNS / 20.0);
    static const char *const lines[] = {"say yes 1\n", "say yes 2\n", "say no 1\n", "say no 2\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        cr_assert_float_eq(count_in(typed, lines[i]), TURNS * 3 / 16.0, TURNS / 20.0);
    }
}

Test(load_playbook, any_number_of_bots_is_in_proportion)
{
    g_autoptr(playbook_t) playbook =
        read_sound("bots: [{name: a, share: 3, actions: [{line: look}]}]\n---\n"
                   "bots: [{name: b, actions: [{line: look}]}]\n");
    uint32_t of_second = 0;
    for (uint32_t i = 0; i < PLAYERS; i++) {
        of_second += g_str_equal(playbook_persona_of(playbook, i)->kind->name, "b") ? 1 : 0;
        cr_assert_float_eq(of_second, (i + 1) / 4.0, 0.5);
    }
}

Test(load_playbook, a_step_thinks_for_its_own_time_or_its_kinds_or_by_the_rate)
{
    g_autoptr(playbook_t) playbook =
        read_sound("bots:\n- {name: a, think: 1s - 2s, actions: [{line: look, think: 5s}]}\n"
                   "- {name: b, actions: [{line: look}]}\n");
    g_autoptr(prompter_t) prompter = prompter_new(playbook, PLAYERS, 4);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    cr_assert_eq(prompter_think_us(prompter, 0, playbook_persona_of(playbook, 0)->actions.at, dice),
                 5000000);
    cr_assert_eq(prompter_think_us(prompter, 1, NULL, dice), 250000);
    int64_t think_us = prompter_think_us(prompter, 0, NULL, dice);
    cr_assert(think_us > 1000000 && think_us < 2000000);
}

Test(load_playbook, problems_have_a_line_and_a_suggestion)
{
    static const char *const cases[][2] = {
        {"{line: go <exti>}", ":4: line: unknown placeholder <exti>; did you mean <exit>?"},
        {"{line: go <>}", ":4: line: unknown placeholder <>"},
        {"{line: say a < b}", ":4: line: a < is not closed"},
        {"{line: say <6-1>}", ":4: line: <6-1> is not a range"},
        {"{line: 'say <<<a|<me>>'}", ":4: line: a placeholder cannot hold another"},
        {"{line: ' '}", ":4: line: must be one line"},
        {"{label: x}", ":4: missing key 'line'"},
        {"{line: look, wieght: 2}", ":4: unknown key 'wieght'; did you mean 'weight'?"},
        {"{line: look, weight: 0}", ":4: weight: must be above 0"},
        {"{line: look, think: 5s-1s}", ":4: think: expected a time"},
        {"{line: look, think: never}", ":4: think: expected a time"},
        {"{line: look, think: ''}", ":4: think: expected a time"},
        {"{line: look, expect: not_fuond}", "not_found"},
        {"{line: look, label: ''}", ":4: label: must have"},
        {"{line: look}\n  on_login: [{line: look, think: 1s}]", ":5: a step on login takes no"},
        {"{line: look, weight: 2}\n  order: sequence", ":4: weight: has no meaning"},
        {"{line: look}\n- {name: a, actions: [{line: look}]}", ":5: the name 'a' is used twice"},
        {"{line: look}\n- {name: b}", ":5: a kind of bot needs a list of 'actions'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("bots:\n- name: a\n  actions:\n  - %s\n", cases[i][0]);
        g_autoptr(GError) error = NULL;
        cr_assert_null(try_to_read(text, &error), "%s", text);
        assert_contains(error->message, cases[i][1]);
    }
    g_autoptr(GError) error = NULL;
    cr_assert_null(try_to_read("", &error));
    assert_contains(error->message, "bots.yaml: there must be a list of 'bots'");
}
