/* `warren load`: plays a run or a ramp, judges it, and hands out the result. */
#include "cli/commands.h"
#include "cli/load/climb.h"
#include "cli/load/page/page.h"
#include "cli/load/result.h"
#include "cli/load/vigil.h"
#include "messages/mailbox.h"

#include <stdio.h>

enum {
    SPARE_FILES = 64 /* Beside a socket for each player. */
};

static round_t *play(const load_options_t *options, GError **error)
{
    if (!command_claim_files(options->plan.players, SPARE_FILES, error)) {
        return NULL;
    }
    round_failure_t failure = ROUND_NOT_BEGUN;
    return options->ramps ? climb_run(options, error)
                          : round_play(options, options->plan.players, &failure, error);
}

/* A run that never played has a result too, so that no older report passes for its own. */
static round_t *round_of_failure(const GError *error)
{
    round_t *round = g_new0(round_t, 1);
    round->result = json_pack("{sb}", "ok", false);
    result_set_text(round->result, "error", error->message);
    return round;
}

static void print_result(const round_t *round, bool json)
{
    if (json) {
        command_print_json(json_incref(round->result));
    } else if (round->text != NULL) {
        g_autofree char *verdict = thresholds_text(round->result);
        printf("%s\n%s", round->text, verdict);
    }
    command_flush();
    const json_t *warnings = json_object_get(round->result, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        fprintf(stderr, "warning: %s\n", json_string_value(json_array_get(warnings, i)));
    }
    if (json_object_get(round->result, "error") != NULL) {
        fprintf(stderr, "%s: %s\n", g_get_prgname(), result_text(round->result, "error"));
    }
}

static int run(const load_options_t *options)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started_at = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    g_autoptr(GError) error = NULL;
    g_autoptr(round_t) round = play(options, &error);
    if (round != NULL) {
        thresholds_judge(&options->thresholds, round->result);
    } else {
        round = round_of_failure(error);
    }
    result_set_text(round->result, "command", options->command_line);
    result_set_text(round->result, "started_at", started_at);

    /* The page comes first, as a closed stdout may end the process. */
    g_autoptr(GError) unwritten = NULL;
    if (options->report_path != NULL &&
        !page_write(options->report_path, round->result, &unwritten)) {
        json_object_set_new(round->result, "ok", json_false());
        result_set_text(round->result, "error", unwritten->message);
    }
    print_result(round, options->json);
    return result_is_true(round->result, "ok") ? STATUS_OK : STATUS_FAILED;
}

int command_load(int argc, char **argv)
{
    g_auto(load_options_t) options = {0};
    int status = load_options_read(&options, argc, argv);
    if (status != STATUS_OK) {
        return status;
    }
    bus_start_up();
    vigil_catch_signals();
    status = run(&options);
    bus_shut_down();
    return status;
}
