#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(desk, .timeout = TEST_TIMEOUT_S);

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    cr_assert_not_null(text, "no text at \"%s\"", key);
    return text;
}

static void assert_outcome(json_t *reply, const char *code, const char *message)
{
    cr_assert_str_eq(text_at(reply, "code"), code);
    if (message != NULL) {
        assert_contains(text_at(reply, "message"), message);
    }
    json_decref(reply);
}

Test(desk, state_room_shows_the_floor_the_awake_and_the_sleepers)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_do(puppet_create(stage, "Bo"), "quit");
    puppet_do(puppet_create(stage, "Ada"), "get ruby");
    g_autoptr(json_t) reply = stage_admin(stage, "state room hall");
    const json_t *room = json_object_get(reply, "room");
    cr_assert_eq(json_count(room, "shard"), 0);
    const json_t *entities = json_object_get(room, "entities");
    cr_assert_eq(json_array_size(entities), 5);
    cr_assert_str_eq(text_at(json_array_get(entities, 0), "id"), "@ada");
    cr_assert_str_eq(text_at(json_array_get(entities, 1), "template"), "coin");
    cr_assert_str_eq(text_at(json_array_get(json_object_get(room, "sleepers"), 0), "name"), "Bo");
    assert_outcome(stage_admin(stage, "state room moon"), "not_found", "no room moon");
}

Test(desk, state_entity_finds_a_thing_on_any_shard)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get ruby");
    puppet_do(ada, "down");
    g_autoptr(json_t) reply = stage_admin(stage, "state entity hall#1");
    const json_t *ruby = json_object_get(reply, "entity");
    cr_assert_str_eq(text_at(ruby, "room"), "cave");
    cr_assert_str_eq(text_at(ruby, "holder"), "@ada");
    cr_assert_eq(json_count(ruby, "shard"), 1);
    assert_outcome(stage_admin(stage, "state entity hall#99"), "not_found", "hall#99");
    assert_outcome(stage_admin(stage, "state entity zed"), "not_found", "zed");
}

Test(desk, teleport_moves_players_awake_or_asleep)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_outcome(stage_admin(stage, "teleport ADA pit"), "ok", NULL);
    assert_contains(puppet_read(ada), "The Pit\n");
    cr_assert_eq(ada->replies, 1);
    assert_contains(puppet_do(ada, "west"), "The Cave\n");

    puppet_do(ada, "quit");
    assert_outcome(stage_admin(stage, "teleport ada yard"), "ok", NULL);
    stage_crash(stage, NULL);
    assert_contains(puppet_connect(stage, "Ada")->read, "The Yard\n");
}

Test(desk, teleport_says_why_it_cannot)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_do(puppet_create(stage, "Bo"), "up");
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_outcome(stage_admin(stage, "teleport ada attic"), "full", "full");
    assert_outcome(stage_admin(stage, "teleport ada moon"), "not_found", "no room moon");
    assert_outcome(stage_admin(stage, "teleport zed hall"), "not_found", "zed");
    cr_assert_str_empty(puppet_read(ada));
}

Test(desk, a_command_that_crosses_a_teleport_runs_once_in_the_new_room)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get coins");
    stage_doom(stage, WARREN__ENVELOPE__BODY_COMMAND, FATE_HOLD);
    puppet_type(ada, "drop 1 coin");
    assert_outcome(stage_admin(stage, "teleport ada cave"), "ok", NULL);
    stage_release(stage);
    puppet_await(ada, 3);
    stage_advance(stage, 5000);
    assert_contains(puppet_do(ada, "i"), "(x9)");
    assert_contains(puppet_do(ada, "look"), "The Cave\n");
    assert_contains(ada->read, "a gold coin");
}

Test(desk, announce_and_who_cover_every_gateway)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create_at(stage, 0, "Bo");
    puppet_do(bo, "down");
    puppet_t *ada = puppet_create_at(stage, 1, "Ada");
    assert_outcome(stage_admin(stage, "announce Back in five\x1b"), "ok", NULL);
    assert_contains(puppet_read(ada), "Back in five\n");
    assert_contains(puppet_read(bo), "Back in five\n");

    g_autoptr(json_t) reply = stage_admin(stage, "who");
    const json_t *who = json_object_get(reply, "who");
    cr_assert_eq(json_count(who, "count"), 2);
    const json_t *second = json_array_get(json_object_get(who, "players"), 1);
    cr_assert_str_eq(text_at(second, "name"), "Bo");
    cr_assert_str_eq(text_at(second, "room"), "cave");
    cr_assert_eq(json_count(second, "shard"), 1);
}

Test(desk, an_announcement_with_nothing_to_show_is_refused)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_read(ada);
    char *texts[] = {"", " \t\n", "\x1b"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
        request.body_case = WARREN__ADMIN_REQUEST__BODY_ANNOUNCE;
        request.announce = texts[i];
        stage_begin_request(stage, &request);
        assert_outcome(stage_await_admin(stage), "bad_request", "cannot be empty");
    }
    cr_assert_str_eq(puppet_read(ada), "");
}

Test(desk, kick_ends_the_connection_and_the_token_but_not_the_account)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_outcome(stage_admin(stage, "kick ada"), "ok", NULL);
    assert_contains(puppet_read(ada), "An operator has disconnected you.");
    cr_assert_null(ada->session);
    cr_assert_eq(puppet_resume(ada)->code, WARREN__CODE__BAD_CREDENTIALS);
    assert_outcome(stage_admin(stage, "kick ada"), "not_found", "not online");
    assert_outcome(stage_admin(stage, "kick zed"), "not_found", "Nobody");
    puppet_connect(stage, "Ada");
}

static fate_t silence_store_one(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    return strcmp(envelope->from, "store:1") == 0 ? FATE_HOLD : FATE_DELIVER;
}

Test(desk, names_whoever_does_not_answer)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    stage_filter(stage, silence_store_one, NULL);
    json_t *stats = stage_admin(stage, "stats");
    cr_assert_eq(json_array_size(json_object_get(json_object_get(stats, "stats"), "stores")), 1);
    assert_outcome(stats, "unavailable", "store:1");
    assert_outcome(stage_admin(stage, "state room cave"), "unavailable", "room:cave");
    assert_contains(switchboard_trouble(stage_switchboard(stage, 0)), "shard 1 does not answer");
}

static fate_t lose_first_reply(const Warren__Envelope *envelope, void *has_lost)
{
    bool is_for_desk = g_str_has_prefix(envelope->to, "desk:");
    if (!is_for_desk || envelope->body_case != WARREN__ENVELOPE__BODY_ADMIN_REPLY ||
        *(bool *)has_lost) {
        return FATE_DELIVER;
    }
    *(bool *)has_lost = true;
    return FATE_DROP;
}

Test(desk, repeats_an_order_whose_answer_is_lost_and_it_is_obeyed_once)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    bool has_lost = false;
    stage_filter(stage, lose_first_reply, &has_lost);
    assert_outcome(stage_admin(stage, "announce Ahoy"), "ok", NULL);
    cr_assert_str_eq(strstr(puppet_read(ada), "Ahoy"), "Ahoy\n");

    has_lost = false;
    assert_outcome(stage_admin(stage, "teleport ada cave"), "ok", NULL);
    cr_assert_str_eq(puppet_read(ada), "The Cave\nExits: up, east\n");
    has_lost = false;
    assert_outcome(stage_admin(stage, "kick @ada"), "ok", NULL);
}
