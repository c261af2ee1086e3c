#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(talk, .timeout = TEST_TIMEOUT_S);

Test(talk, reaches_the_room_on_every_gateway_and_no_other_room)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *cy = puppet_create(stage, "Cy");
    puppet_do(cy, "down");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create_at(stage, 1, "Bo");
    cr_assert_str_eq(puppet_read(ada), "Bo has entered the game.\n");

    cr_assert_str_eq(puppet_do(ada, "SAY  hello  there "), "You say, \"hello  there\"\n");
    puppet_do(ada, "'again");
    puppet_do(ada, ":waves.");
    cr_assert_str_eq(puppet_read(bo),
                     "Ada says, \"hello  there\"\nAda says, \"again\"\nAda waves.\n");
    cr_assert_str_empty(puppet_read(cy));
}

Test(talk, is_never_written_to_disk)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_advance(stage, 10000);
    json_int_t commits = stage_stat(stage, "stores", "commits");
    puppet_do(ada, "say hello");
    puppet_do(ada, "look");
    stage_advance(stage, 50000);
    cr_assert_eq(stage_stat(stage, "stores", "commits"), commits);
}

Test(talk, is_cleaned_of_what_would_steer_a_terminal)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    const char *heard =
        puppet_do(ada, "say %s", "\x1b[2J%s%n<b>\a\xff\xc2\x9b\u202e\u202c\r\né\t!");
    cr_assert_str_eq(heard, "You say, \"[2J%s%n<b>\ufffd é !\"\n");
}

Test(talk, tell_crosses_shards_and_gateways)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create_at(stage, 1, "Bo");
    puppet_do(bo, "down");
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "tell bo psst"), "You tell Bo, \"psst\"\n");
    cr_assert_str_eq(puppet_read(bo), "Ada tells you, \"psst\"\n");

    cr_assert_str_eq(puppet_do(ada, "tell cy psst"), "Nobody has that name.\n");
    puppet_drop(bo);
    cr_assert_str_eq(puppet_do(ada, "tell bo psst"), "Bo is not online.\n");
    stage_crash(stage, NULL);
    cr_assert_str_eq(puppet_do(puppet_connect(stage, "Ada"), "tell bo x"), "Bo is not online.\n");
}

Test(talk, who_lists_every_gateway_in_order)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_do(puppet_create_at(stage, 1, "bo"), "down");
    puppet_drop(puppet_create(stage, "Gone"));
    puppet_create(stage, "Cy");
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "who"), "3 players online:\n  Ada\n  bo\n  Cy\n");
    cr_assert_str_eq(puppet_do(ada, "who B"), "1 player online:\n  bo\n");

    stage_doom(stage, WARREN__ENVELOPE__BODY_WHO_ANSWER, FATE_DROP);
    cr_assert_str_eq(puppet_do(ada, "who"), "2 players online:\n  Ada\n  Cy\n");
}

Test(talk, look_finds_things_players_details_and_exits)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_create(stage, "Bo");
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert(g_str_has_prefix(puppet_do(ada, "l"), "The Hall\n"));
    assert_contains(ada->read, "Exits: down, east, up\n");
    assert_contains(puppet_do(ada, "look at the ruby"), "It glows.");
    assert_contains(puppet_do(ada, "look banner"), "A faded stag.");
    assert_contains(puppet_do(ada, "look at bo"), "Bo");
    assert_contains(puppet_do(ada, "look d"), "It is dark.");
    assert_contains(puppet_do(ada, "look north"), "A wall.");
    assert_contains(puppet_do(ada, "look east"), "The Yard");
    assert_contains(puppet_do(ada, "look dragon"), "You do not see that");
}

Test(talk, help_lists_verbs_and_explains_one)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(puppet_do(ada, "help"), "get drop put give");
    assert_contains(puppet_do(ada, "help Things"), "give ITEM to PLAYER");
    assert_contains(puppet_do(ada, "help juggling"), "no such verb or subject");
    assert_contains(puppet_do(ada, "help take"), "get ITEM");
    assert_lacks(ada->read, "give");
    cr_assert_str_empty(puppet_do(ada, "  "));
    cr_assert_eq(ada->code, WARREN__CODE__OK);
}

Test(talk, help_fits_one_screen_and_explains_every_word_that_it_lists)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    g_auto(GStrv) lines = g_strsplit(puppet_do(ada, "help"), "\n", 0);
    cr_assert(g_strv_length(lines) > 2 && g_strv_length(lines) < 24);
    for (char **line = lines + 1; **line != '\0'; line++) {
        cr_assert_lt(strlen(*line), 80, "%s", *line);
        g_auto(GStrv) words = g_regex_split_simple(" +", *line, 0, 0);
        g_autofree char *subject = g_strdup(puppet_do(ada, "help %s", words[0]));
        for (char **verb = words + 1; *verb != NULL; verb++) {
            g_auto(GStrv) columns = g_strsplit(puppet_do(ada, "help %s", *verb), "  ", 2);
            assert_contains(columns[0], *verb);
            assert_contains(subject, columns[1]);
        }
    }
}

Test(talk, a_tell_is_heard_once_whichever_message_is_lost)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create_at(stage, 1, "Bo");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_read(bo);
    const Warren__Envelope__BodyCase kinds[] = {WARREN__ENVELOPE__BODY_TELL,
                                                WARREN__ENVELOPE__BODY_ANSWER};
    for (unsigned i = 0; i < G_N_ELEMENTS(kinds); i++) {
        stage_doom(stage, kinds[i], FATE_DROP);
        puppet_type(ada, "tell bo psst");
        stage_advance(stage, 2500);
        stage_release(stage);
        cr_assert_str_eq(puppet_await(ada, 2 + i), "You tell Bo, \"psst\"\n");
        cr_assert_str_eq(puppet_read(bo), "Ada tells you, \"psst\"\n");
    }
}
