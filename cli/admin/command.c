/* `warren admin`: one message to a running server, or a console for several. */
#include "cli/admin/requests.h"
#include "cli/admin/tables.h"
#include "cli/admin_client.h"
#include "cli/commands.h"
#include "messages/mailbox.h"
#include "messages/mapping.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char *data;
    gboolean as_json;
} options_t;

/* The reply's body, which may be empty. The caller owns it. */
static json_t *body_of(const Warren__AdminReply *reply)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(&warren__admin_reply__descriptor, reply->body_case);
    if (field == NULL) {
        return json_object();
    }
    json_t *whole = mapping_to_json(&reply->base);
    json_t *body = json_incref(json_object_get(whole, field->name));
    json_decref(whole);
    return body;
}

/* Takes `body`. A failure can come with a body too: the part of the cluster that did answer. */
static int print_outcome(const options_t *options, json_t *body, const GError *error)
{
    if (options->as_json) {
        json_object_set_new(body, "ok", json_boolean(error == NULL));
        if (error != NULL) {
            g_autofree char *message = g_utf8_make_valid(error->message, -1);
            json_object_set_new(body, "error", json_string(message));
        }
        command_print_json(body);
    } else {
        tables_print(body);
        if (error == NULL && json_object_size(body) == 0) {
            puts("Done.");
        }
        json_decref(body);
    }
    fflush(stdout);
    return error == NULL ? STATUS_OK : command_failed(error);
}

static int ask(const options_t *options, const Warren__AdminRequest *request, arena_t *arena)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(admin_client_t) client = admin_client_connect(options->data, &error);
    const Warren__AdminReply *reply = NULL;
    if (client != NULL && admin_client_send(client, request, &error)) {
        reply = admin_client_receive(client, arena, &error);
    }
    if (reply == NULL) {
        return print_outcome(options, json_object(), error);
    }
    admin_reply_is_ok(reply, &error);
    return print_outcome(options, body_of(reply), error);
}

static int run_words(const options_t *options, char *const *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(arena_t) arena = arena_new();
    const Warren__AdminRequest *request = request_from_words(words, arena, &error);
    if (request == NULL) {
        command_failed(error);
        return STATUS_USAGE;
    }
    return ask(options, request, arena);
}

/* Each line connects anew, so a console outlives a restart of its server. */
static int run_console(const options_t *options, const char *help)
{
    g_autoptr(GError) error = NULL;
    admin_client_free(admin_client_connect(options->data, &error));
    if (error != NULL) {
        return command_failed(error);
    }
    bool is_terminal = isatty(STDIN_FILENO);
    int status = STATUS_OK;
    g_autofree char *line = NULL;
    size_t capacity = 0;
    while (fputs(is_terminal ? "warren> " : "", stderr) >= 0 &&
           getline(&line, &capacity, stdin) >= 0) {
        g_auto(GStrv) words = g_regex_split_simple("\\s+", g_strstrip(line), G_REGEX_RAW, 0);
        if (strcmp(line, "quit") == 0 || strcmp(line, "exit") == 0) {
            break;
        }
        if (strcmp(line, "help") == 0) {
            printf("%s  quit\n", help);
        } else if (line[0] != '\0' && run_words(options, words) != STATUS_OK && !is_terminal) {
            status = STATUS_FAILED;
        }
    }
    return status;
}

int command_admin(int argc, char **argv)
{
    options_t options = {0};
    const GOptionEntry entries[] = {
        {"data", 0, 0, G_OPTION_ARG_FILENAME, &options.data,
         "The data folder of the `warren run` (" DEFAULT_DATA_FOLDER ")", "DIR"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options.as_json, "Print one JSON object", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *help = request_list_commands();
    usage_t usage = {.operands = "[COMMAND...]",
                     .summary =
                         "Sends one command to a running world, or with none opens a console.",
                     .epilogue = help,
                     .options = entries,
                     .operands_max = INT_MAX};
    bool is_parsed = command_parse(&usage, &argc, &argv);
    g_autofree char *data = options.data != NULL ? options.data : g_strdup(DEFAULT_DATA_FOLDER);
    if (!is_parsed) {
        return STATUS_USAGE;
    }
    options.data = data;
    bus_start_up();
    int status = argc > 1 ? run_words(&options, argv + 1) : run_console(&options, help);
    bus_shut_down();
    return status;
}
