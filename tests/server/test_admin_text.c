/* What `warren admin` prints for people. */
#include "messages/admin/readable.h"
#include "messages/ledger.pb-c.h"
#include "tests/server/fixture.h"
#include "tests/shard/farm.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"

TestSuite(admin_text, .init = fixture_set_up, .fini = fixture_tear_down, .timeout = TEST_TIMEOUT_S);

#define assert_prints(pattern, ...)                                                    \
    do {                                                                               \
        g_autoptr(outcome_t) run_ = program_run("admin", "--data", data, __VA_ARGS__); \
        cr_assert(g_regex_match_simple(pattern, run_->out, G_REGEX_MULTILINE, 0),      \
                  "no /%s/ in:\n%s%s", pattern, run_->out, run_->err);                 \
    } while (0)

Test(admin_text, lists_times_values_and_causes_read_as_words)
{
    g_autoptr(server_t) server =
        server_start(scratch_write(scratch, "farm.yaml", FARM), data, NULL);
    assert_prints("^id +wood#2$", "spawn", "now", "den");
    assert_prints("^id +wood#3$", "spawn", "now", "den");
    assert_prints("^Done.$", "flag", "room", "wood", "safe", "on");
    assert_prints("^Done.$", "set", "variable", "room", "wood", "depth", "0.1");
    assert_prints(
        "(?s)^flags +safe$.*^den +fox +2 +2 +[0-9 :-]+ UTC +wood#2, wood#3$.*^depth +0.1$", "state",
        "room", "wood");
    assert_prints("^time +12:\\d\\d \\(\\w+\\), day \\d+$", "set", "time", "12:00");
    assert_prints("^CAUSE +MEANING\nreset +A room laid it out as loot\n\\z", "history", "wood#1");
}

Test(admin_text, every_cause_in_a_history_is_explained)
{
    const ProtobufCEnumDescriptor *causes = &warren__ledger_entry__cause__descriptor;
    for (unsigned i = 0; i < causes->n_values; i++) {
        g_autofree char *cause = g_ascii_strdown(causes->values[i].name, -1);
        g_autoptr(json_t) history = json_pack("{s:[{s:s}]}", "entries", "cause", cause);
        readable_recast(history, WARREN__ADMIN_REPLY__BODY_HISTORY);
        cr_assert_eq(json_array_size(json_object_get(history, "causes")), 1, "%s", cause);
    }
}
