/* Backups on the stage, through the code that `warren admin backup` uses. */
#include "cli/admin/backup_fetch.h"
#include "cli/admin_client.h"
#include "messages/mapping.h"
#include "storage/snapshot_keeper.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static stage_t *stage;
static puppet_t *ada;
static uint64_t backups;

/* While `late_store` is set, a cut's envelopes to it are delayed, and play goes on meanwhile. */
static const char *late_store;
static int64_t delay_ms;

static void set_up(void)
{
    faulty_disk_install();
    stage = stage_new(ISLE);
    ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get ruby");
    puppet_do(ada, "down");
    puppet_do(ada, "up");
}

static void tear_down(void)
{
    stage_free(stage);
}

TestSuite(backup, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static bool is_of_backup(const Warren__Envelope *envelope)
{
    return (envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST &&
            g_str_has_prefix(envelope->to, "store:")) ||
           (envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REPLY &&
            g_str_has_prefix(envelope->from, "store:"));
}

static fate_t delay_one_store(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    return is_of_backup(envelope) && g_str_equal(envelope->to, late_store) ? FATE_HOLD
                                                                           : FATE_DELIVER;
}

static const Warren__AdminReply *call(G_GNUC_UNUSED void *context, Warren__AdminRequest *request,
                                      arena_t *arena, GError **error)
{
    stage_begin_request(stage, request);
    if (late_store != NULL && request->backup->step == WARREN__BACKUP_REQUEST__STEP__CUT) {
        stage_filter(stage, delay_one_store, NULL);
        stage_advance(stage, delay_ms);
        stage_release(stage);
    }
    g_autoptr(json_t) json = stage_await_admin(stage);
    const Warren__AdminReply *reply =
        mapping_from_json(arena, &warren__admin_reply__descriptor, json, NULL);
    cr_assert_not_null(reply);
    return admin_reply_is_ok(reply, error) ? reply : NULL;
}

/* Leaves the shards with their copies. Returns NULL if it is refused. */
static audit_report_t *fetch_and_audit(GError **error)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    const char *folder = scratch_path(scratch, "");
    if (!backup_fetch(&(backup_source_t){.call = call, .backup = ++backups}, folder, error)) {
        return NULL;
    }
    audit_report_t *report = audit_folders((const char *const[]){folder, NULL}, error);
    cr_assert_not_null(report, "%s", (*error)->message);
    cr_assert_eq(report->problem_count, 0, "%s", (char *)report->problems->pdata[0]);
    return report;
}

static void end_last_backup(void)
{
    backup_end(&(backup_source_t){.call = call, .backup = backups});
}

/* Returns how many letters were in flight. */
static uint64_t back_up(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(audit_report_t) report = fetch_and_audit(&error);
    cr_assert_not_null(report, "%s", error->message);
    end_last_backup();
    cr_assert_eq(report->players, 1);
    cr_assert_eq(report->items, report->created - report->destroyed);
    return report->in_flight;
}

static void assert_refused(const char *cause)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(fetch_and_audit(&error));
    assert_contains(error->message, cause);
    end_last_backup();
}

/* Returns how many of the cuts had the traveller in flight. */
static uint64_t cut_at_every_step_of_a_handoff(void)
{
    uint64_t in_flight = 0;
    bool is_over = false;
    for (int steps = 0; !is_over; steps++) {
        unsigned replies = ada->replies;
        puppet_type(ada, "down");
        for (int i = 0; i < steps; i++) {
            is_over = !stage_step(stage);
        }
        in_flight += back_up();
        puppet_await(ada, replies + 1);
        assert_contains(puppet_do(ada, "up"), "The Hall");
    }
    return in_flight;
}

Test(backup, has_a_traveller_once_at_every_step_if_the_destination_holds_late)
{
    late_store = "store:1";
    delay_ms = SNAPSHOT_HOLD_MS / 2;
    cut_at_every_step_of_a_handoff();
}

Test(backup, has_a_traveller_once_at_every_step_if_the_origin_holds_late)
{
    late_store = "store:0";
    delay_ms = SNAPSHOT_HOLD_MS / 2;
    cr_assert_gt(cut_at_every_step_of_a_handoff(), 0);
}

Test(backup, has_a_traveller_once_at_every_step_if_a_hold_lapses)
{
    late_store = "store:1";
    delay_ms = SNAPSHOT_HOLD_MS + 1;
    cut_at_every_step_of_a_handoff();
}

Test(backup, has_a_room_once_at_each_stage_of_a_move)
{
    stage_doom(stage, WARREN__ENVELOPE__BODY_RELOCATION, FATE_DROP);
    json_decref(stage_admin(stage, "move room hall 1"));
    back_up();
    stage_doom(stage, WARREN__ENVELOPE__BODY_RELOCATED, FATE_DROP);
    stage_advance(stage, 5000);
    cr_assert_eq(stage_stat(stage, "workers", "leaving"), 1);
    back_up();
    stage_release(stage);
    stage_advance(stage, 5000);
    cr_assert_eq(stage_stat(stage, "workers", "leaving"), 0);
    back_up();
}

Test(backup, leaves_out_a_drained_shard)
{
    json_decref(stage_admin(stage, "drain 0"));
    g_autoptr(GError) error = NULL;
    g_autoptr(audit_report_t) report = fetch_and_audit(&error);
    cr_assert_not_null(report, "%s", error->message);
    cr_assert_eq(report->shards, 1);
    cr_assert_eq(report->players, 1);
}

typedef struct {
    int countdown;
    fate_t fate;
} mishap_t;

static fate_t strike_one(const Warren__Envelope *envelope, void *context)
{
    mishap_t *mishap = context;
    return is_of_backup(envelope) && mishap->countdown-- == 0 ? mishap->fate : FATE_DELIVER;
}

Test(backup, works_whichever_envelope_is_lost_doubled_or_late)
{
    static const fate_t fates[] = {FATE_DROP, FATE_DOUBLE, FATE_HOLD};
    for (size_t i = 0; i < G_N_ELEMENTS(fates); i++) {
        mishap_t mishap = {.countdown = -1, .fate = fates[i]};
        for (int victim = 0; mishap.countdown < 0; victim++) {
            mishap.countdown = victim;
            stage_filter(stage, strike_one, &mishap);
            back_up();
            stage_release(stage);
        }
    }
}

Test(backup, a_silent_shard_fails_it_and_holds_up_the_others_only_briefly)
{
    late_store = "store:1";
    stage_filter(stage, delay_one_store, NULL);
    Warren__BackupRequest cut = WARREN__BACKUP_REQUEST__INIT;
    cut.step = WARREN__BACKUP_REQUEST__STEP__CUT;
    cut.backup = 1;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_BACKUP;
    request.backup = &cut;
    stage_begin_request(stage, &request);
    stage_settle(stage);

    int64_t held_at_ms = stage_now_ms(stage);
    assert_contains(puppet_do(ada, "drop ruby"), "You drop");
    cr_assert_eq(stage_now_ms(stage) - held_at_ms, SNAPSHOT_HOLD_MS);
    g_autoptr(json_t) reply = stage_await_admin(stage);
    assert_contains(json_string_value(json_object_get(reply, "message")),
                    "No answer came from store:1");
}

Test(backup, is_refused_until_one_that_was_abandoned_times_out)
{
    g_autoptr(GError) error = NULL;
    audit_report_free(fetch_and_audit(&error));
    assert_refused("is busy with another backup");
    stage_advance(stage, SNAPSHOT_IDLE_MS);
    back_up();
}

Test(backup, is_refused_while_a_shard_cannot_save)
{
    g_autofree char *file = store_path(stage_data_folder(stage), 0);
    faulty_disk_set(file, DISK_FULL);
    puppet_type(ada, "drop ruby");
    stage_settle(stage);
    assert_refused("Shard 0 cannot save");
    faulty_disk_set(file, DISK_HEALTHY);
    stage_advance(stage, 1000);
    back_up();
}
