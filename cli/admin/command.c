/* `warren admin`: one message to a running server, or a console for several. */
#include "cli/admin/backup.h"
#include "cli/admin/console/prompt.h"
#include "cli/admin/dashboard/dashboard.h"
#include "cli/admin/watch.h"
#include "cli/admin_client.h"
#include "cli/commands.h"
#include "messages/admin/readable.h"
#include "messages/admin/reloads.h"
#include "messages/admin/requests.h"
#include "messages/admin/tables.h"
#include "messages/answer.h"
#include "messages/errors.h"
#include "messages/mailbox.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const admin_target_t *target;
    gboolean as_json;
    gboolean is_dry_run;
    char *listen;
} options_t;

/* Takes `body`. A failure can come with a body too: the part of the cluster that did answer. */
static int print_outcome(const options_t *options, json_t *body, const GError *error)
{
    if (options->as_json) {
        command_print_json(answer_with_outcome(body, error));
    } else {
        g_autofree char *tables = tables_format(body);
        fputs(tables, stdout);
        if (error == NULL && json_object_size(body) == 0) {
            puts("Done.");
        }
        json_decref(body);
    }
    command_flush();
    return error == NULL ? STATUS_OK : command_failed(error);
}

/* Shows the progress that comes before it. */
static const Warren__AdminReply *await_last_reply(admin_client_t *client, arena_t *arena,
                                                  GError **error)
{
    const Warren__AdminReply *reply = NULL;
    int64_t shown = -1;
    while ((reply = admin_client_receive(client, arena, error)) != NULL && reply->more) {
        if (reply->body_case == WARREN__ADMIN_REPLY__BODY_MOVES && reply->moves->moved != shown) {
            const Warren__Moves *moves = reply->moves;
            fprintf(stderr, "moved %u of %u\n", moves->moved,
                    moves->rooms + moves->account_buckets);
            shown = moves->moved;
        }
    }
    return reply;
}

static int print_reload(const Warren__Reload *reload, const GError *error)
{
    g_autofree char *text =
        error == NULL ? reloads_describe_changes(reload) : reloads_describe_problems(reload);
    fputs(text, error == NULL ? stdout : stderr);
    command_flush();
    return error == NULL ? STATUS_OK : command_failed(error);
}

static int ask(const options_t *options, const Warren__AdminRequest *request, arena_t *arena)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(admin_client_t) client = admin_client_connect_to(options->target, &error);
    const Warren__AdminReply *reply = NULL;
    if (client != NULL && admin_client_send(client, request, &error)) {
        reply = await_last_reply(client, arena, &error);
    }
    if (reply == NULL) {
        return print_outcome(options, json_object(), error);
    }
    admin_reply_is_ok(reply, &error);
    if (!options->as_json && reply->body_case == WARREN__ADMIN_REPLY__BODY_RELOAD) {
        return print_reload(reply->reload, error);
    }
    json_t *body = readable_body(reply);
    if (!options->as_json) {
        readable_recast(body, reply->body_case);
    }
    return print_outcome(options, body, error);
}

static bool apply_options(const options_t *options, Warren__AdminRequest *request, GError **error)
{
    request->has_wants_progress = true;
    request->wants_progress = true;
    if (!options->is_dry_run) {
        return true;
    }
    if (request->body_case != WARREN__ADMIN_REQUEST__BODY_REBALANCE) {
        return FAIL(error, "--dry-run goes only with rebalance");
    }
    request->rebalance->has_dry_run = true;
    request->rebalance->dry_run = true;
    return true;
}

static int run_words(const options_t *options, char *const *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(arena_t) arena = arena_new();
    Warren__AdminRequest *request = request_from_words(words, arena, &error);
    if (request == NULL || !apply_options(options, request, &error)) {
        print_outcome(options, json_object(), error);
        return STATUS_USAGE;
    }
    if (g_ascii_strcasecmp(words[0], "dashboard") == 0) {
        return admin_dashboard(options->target, options->listen, options->as_json);
    }
    if (options->listen != NULL) {
        return command_misused("--listen goes only with dashboard");
    }
    if (g_ascii_strcasecmp(words[0], "backup") == 0) {
        g_autofree char *folder = g_strjoinv(" ", (char **)words + 1);
        return admin_backup(options->target, folder, options->as_json);
    }
    if (request->body_case == WARREN__ADMIN_REQUEST__BODY_WATCH) {
        return admin_watch(options->target, options->as_json);
    }
    return ask(options, request, arena);
}

static int run_line(const options_t *options, char *const *words)
{
    options_t for_line = *options;
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    for (; *words != NULL; words++) {
        if (strcmp(*words, "--dry-run") == 0) {
            for_line.is_dry_run = true;
        } else if (strcmp(*words, "--listen") == 0 && words[1] != NULL) {
            for_line.listen = *++words;
        } else {
            g_ptr_array_add(command, *words);
        }
    }
    g_ptr_array_add(command, NULL);
    return run_words(&for_line, (char *const *)command->pdata);
}

/* Each line connects anew, so a console outlives a restart of its server. */
static int run_console(const options_t *options, const char *help)
{
    g_autoptr(GError) error = NULL;
    admin_client_free(admin_client_connect_to(options->target, &error));
    if (error != NULL) {
        return command_failed(error);
    }
    bool is_terminal = isatty(STDIN_FILENO);
    int status = STATUS_OK;
    g_autoptr(prompt_t) prompt = prompt_new(options->target);
    for (char *typed = NULL; (typed = prompt_read(prompt)) != NULL;) {
        g_autofree char *line = typed;
        g_auto(GStrv) words = g_regex_split_simple("\\s+", g_strstrip(line), G_REGEX_RAW, 0);
        if (strcmp(line, "quit") == 0 || strcmp(line, "exit") == 0) {
            break;
        }
        if (strcmp(line, "help") == 0) {
            printf("%s  quit\n", help);
        } else if (line[0] != '\0' && run_line(options, words) != STATUS_OK && !is_terminal) {
            status = STATUS_FAILED;
        }
    }
    return status;
}

int command_admin(int argc, char **argv)
{
    g_auto(admin_target_t) target = {0};
    options_t options = {.target = &target};
    const GOptionEntry entries[] = {
        {"dry-run", 0, 0, G_OPTION_ARG_NONE, &options.is_dry_run,
         "Have `rebalance` show its plan, and move nothing", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options.as_json, "Print one JSON object", NULL},
        {"listen", 0, 0, G_OPTION_ARG_STRING, &options.listen,
         "Where `dashboard` serves, on loopback (a free port)", "HOST:PORT"},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *help = request_list_commands();
    usage_t usage = {.operands = "[COMMAND...]",
                     .summary =
                         "Sends one command to a running world, or with none opens a console.",
                     .epilogue = help,
                     .options = entries,
                     .shared = admin_target_options(&target),
                     .operands_max = INT_MAX};
    if (!command_parse(&usage, &argc, &argv) || !admin_target_check(&target)) {
        return STATUS_USAGE;
    }
    target.tool = argc > 1 ? "cli" : "console";
    bus_start_up();
    int status = argc > 1 ? run_words(&options, argv + 1) : run_console(&options, help);
    bus_shut_down();
    g_free(options.listen);
    return status;
}
