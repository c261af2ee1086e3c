#include "tests/support/faulty_disk.h"
#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(worker, .timeout = TEST_TIMEOUT_S);

Test(worker, reveals_nothing_before_its_commit)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *cy = puppet_create(stage, "Cy");
    puppet_do(cy, "east");
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_read(bo);

    stage_doom(stage, WARREN__ENVELOPE__BODY_WRITE, FATE_HOLD);
    puppet_type(ada, "get ruby");
    stage_settle(stage);
    puppet_type(bo, "say mine?");
    stage_advance(stage, 3000);
    cr_assert_str_empty(puppet_read(ada));
    cr_assert_str_empty(puppet_read(bo));
    cr_assert_str_eq(puppet_do(cy, "say free"), "You say, \"free\"\n");

    stage_release(stage);
    cr_assert_str_eq(puppet_read(bo), "Ada gets a red ruby.\nYou say, \"mine?\"\n");
    cr_assert_str_eq(puppet_read(ada), "You get a red ruby.\nBo says, \"mine?\"\n");
    cr_assert_eq(ada->replies, 2);
}

static fate_t hold_writes_and_forbid_mail(const Warren__Envelope *envelope,
                                          G_GNUC_UNUSED void *context)
{
    cr_assert_neq(envelope->body_case, WARREN__ENVELOPE__BODY_MAIL);
    return envelope->body_case == WARREN__ENVELOPE__BODY_WRITE ? FATE_HOLD : FATE_DELIVER;
}

Test(worker, sends_no_mail_before_its_commit)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_filter(stage, hold_writes_and_forbid_mail, NULL);
    puppet_type(ada, "down");
    stage_advance(stage, 10000);
    stage_crash(stage, NULL);
    assert_contains(puppet_connect(stage, "Ada")->read, "The Hall\n");
}

Test(worker, a_full_disk_acknowledges_nothing_and_loses_nothing)
{
    faulty_disk_install();
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_do(bo, "east");
    puppet_t *ada = puppet_create(stage, "Ada");
    faulty_disk_set(stage_data_folder(stage), DISK_FULL);
    puppet_type(ada, "get ruby");
    stage_advance(stage, 10000);
    cr_assert_eq(ada->replies, 1);
    assert_lacks(puppet_read(ada), "ruby");
    assert_contains(switchboard_trouble(stage_switchboard(stage, 0)), "shard 0 cannot write");
    assert_contains(puppet_do(bo, "west"), "cannot be reached");

    faulty_disk_set(stage_data_folder(stage), DISK_HEALTHY);
    cr_assert_str_eq(puppet_await(ada, 2), "You get a red ruby.\n");
    stage_advance(stage, 2000);
    cr_assert_null(switchboard_trouble(stage_switchboard(stage, 0)));
    assert_contains(puppet_do(bo, "west"), "The Hall\n");
    stage_crash(stage, NULL);
    assert_contains(puppet_do(puppet_connect(stage, "Ada"), "i"), "ruby");
}

Test(worker, loads_rooms_on_demand_and_unloads_idle_ones)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    cr_assert_eq(stage_stat(stage, "workers", "rooms_loaded"), 0);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get ruby");
    puppet_do(ada, "down");
    puppet_do(ada, "drop ruby");
    puppet_do(ada, "up");
    cr_assert_eq(stage_stat(stage, "workers", "rooms_loaded"), 2);
    stage_advance(stage, 61000);
    cr_assert_eq(stage_stat(stage, "workers", "rooms_loaded"), 1);

    assert_contains(puppet_do(ada, "down"), "a red ruby");
    puppet_do(ada, "quit");
    stage_advance(stage, 61000);
    cr_assert_eq(stage_stat(stage, "workers", "rooms_loaded"), 0);
}

Test(worker, keeps_each_thing_once_when_rooms_unload_at_every_chance)
{
    g_autoptr(stage_t) stage =
        stage_new_with(ISLE, (const char *const[]){"shard.unload_after=0s", NULL});
    puppet_t *ada = puppet_create(stage, "Ada");
    for (int64_t pause_ms = 0; pause_ms < 2500; pause_ms += 250) {
        const char *const lines[] = {"get ruby", "down",     "drop ruby", "up",
                                     "down",     "get ruby", "up",        "drop ruby"};
        for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
            puppet_do(ada, "%s", lines[i]);
            cr_assert_eq(ada->code, WARREN__CODE__OK, "%s: %s", lines[i], ada->read);
            stage_advance(stage, pause_ms);
        }
    }
    cr_assert_gt(stage_stat(stage, "stores", "loads"), 20);
    audit_report_free(stage_audit(stage));
}

Test(worker, takes_in_a_traveller_just_before_as_and_after_the_room_unloads)
{
    enum {
        UNLOAD_MS = 3000
    };
    g_autoptr(stage_t) stage =
        stage_new_with(ISLE, (const char *const[]){"shard.unload_after=3s", NULL});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get ruby");
    puppet_do(ada, "down");
    bool was_loaded[2] = {false};
    for (int64_t delay_ms = UNLOAD_MS - 2; delay_ms <= UNLOAD_MS + 2; delay_ms++) {
        puppet_do(ada, "up");
        stage_advance(stage, delay_ms);
        was_loaded[stage_stat(stage, "workers", "rooms_loaded") == 2] = true;
        assert_contains(puppet_do(ada, "down"), "The Cave\n");
        assert_contains(puppet_do(ada, "i"), "ruby");
    }
    cr_assert(was_loaded[false] && was_loaded[true]);
    g_autoptr(audit_report_t) audit = stage_audit(stage);
    cr_assert_eq(audit->players, 1);
}

/* Returns false once there was nothing left to do before the crash. */
static bool crash_after_a_lost_link(int steps, bool outcomes[2])
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get ruby");
    puppet_type(ada, "drop ruby");
    stage_step(stage);
    puppet_drop(ada);
    int taken = 0;
    while (taken < steps && stage_step(stage)) {
        taken++;
    }
    audit_report_free(stage_audit(stage));

    ada = puppet_connect(stage, "Ada");
    bool is_on_floor = strstr(puppet_do(ada, "look"), "ruby") != NULL;
    bool is_carried = strstr(puppet_do(ada, "i"), "ruby") != NULL;
    cr_assert_neq(is_on_floor, is_carried, "after %d steps", steps);
    outcomes[is_carried] = true;
    return taken == steps;
}

Test(worker, a_lost_link_and_a_crash_at_any_step_leave_a_thing_carried_or_on_the_floor)
{
    bool outcomes[2] = {false};
    for (int steps = 0; crash_after_a_lost_link(steps, outcomes); steps++) {
    }
    cr_assert(outcomes[false] && outcomes[true]);
}

Test(worker, a_full_inbox_refuses_commands_for_good_and_still_serves_the_operator)
{
    enum {
        CROWD = 8,
        INBOX = 2
    };
    g_autoptr(stage_t) stage =
        stage_new_with(ISLE, (const char *const[]){"shard.inbox_messages=2", NULL});
    puppet_t *crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        g_autofree char *name = g_strdup_printf("p%zu", i);
        crowd[i] = puppet_create(stage, name);
    }
    for (size_t i = 0; i < CROWD; i++) {
        puppet_type(crowd[i], "get 1 coin");
    }
    g_autoptr(json_t) report = stage_admin(stage, "state room hall");
    cr_assert_not_null(json_object_get(report, "room"));
    stage_advance(stage, 5000);

    for (size_t i = 0; i < CROWD; i++) {
        cr_assert_eq(crowd[i]->replies, 2);
        cr_assert_eq(crowd[i]->code, i < INBOX ? WARREN__CODE__OK : WARREN__CODE__BUSY);
    }
    assert_contains(puppet_do(crowd[0], "look"), "a gold coin here. (x8)");
}

Test(worker, a_full_write_queue_slows_work_and_drops_none)
{
    g_autoptr(stage_t) stage =
        stage_new_with(ISLE, (const char *const[]){"shard.write_queue_bytes=1", NULL});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create(stage, "Bo");
    stage_advance(stage, 5000);
    stage_doom(stage, WARREN__ENVELOPE__BODY_WRITE, FATE_HOLD);
    puppet_type(ada, "get ruby");
    stage_settle(stage);
    json_int_t waiting = stage_stat(stage, "workers", "uncommitted_bytes");
    puppet_type(bo, "get sack");
    stage_advance(stage, 5000);
    cr_assert_eq(stage_stat(stage, "workers", "uncommitted_bytes"), waiting);

    stage_release(stage);
    assert_contains(puppet_await(bo, 2), "You get a sack.");
}

static fate_t note_order_of_replies(const Warren__Envelope *envelope, void *order)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_DELIVERY && envelope->delivery->reply) {
        g_string_append_c(order, strcmp(envelope->from, "room:crowded") == 0 ? 'c' : 'q');
    }
    return FATE_DELIVER;
}

Test(worker, a_crowded_room_gets_only_its_share_before_a_quiet_one)
{
    enum {
        CROWD = 100,
        SHARE = 32
    };
    /* These two rooms hash to the same worker. */
    g_autoptr(stage_t) stage =
        stage_new("rooms: [{id: crowded, exits: [{direction: up, to: calm}]}, {id: calm}]");
    puppet_t *loner = puppet_create(stage, "Loner");
    puppet_do(loner, "up");
    puppet_t *crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        g_autofree char *name = g_strdup_printf("p%zu", i);
        crowd[i] = puppet_create(stage, name);
    }
    g_autoptr(GString) order = g_string_new(NULL);
    stage_filter(stage, note_order_of_replies, order);
    for (size_t i = 0; i < CROWD; i++) {
        puppet_type(crowd[i], "i");
    }
    puppet_type(loner, "i");
    stage_settle(stage);
    cr_assert_eq(order->len, CROWD + 1);
    cr_assert_eq(strchr(order->str, 'q') - order->str, SHARE, "%s", order->str);
}
