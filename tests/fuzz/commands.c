/* What a player types, from telnet's bytes to a room's verbs. An input is a letter for the way
 * in, a byte for the size of the reads, and what is sent. Ada stands by, and hears it. */
#include "gateway/telnet.h"
#include "tests/fuzz/caller.h"
#include "tests/fuzz/lone_room.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/target.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

#include <libtelnet.h>

enum {
    HEAD_BYTES = 2,
    WAY_LOGIN = 'l',   /* Telnet, from the first byte. */
    WAY_PROXY = 'x',   /* The same, from a trusted proxy. */
    WAY_ACTIONS = 'a', /* An Action a line: its fields in order, with `|` between them. */
    WAY_ROOM = 'r',    /* Lines for a room alone, which is much quicker. */
    /* Any other letter is telnet, after a login. */
    ACTION_FIELDS = 5,
    ACTIONS_MAX = 100,
};

static void keep_text(G_GNUC_UNUSED telnet_t *parser, telnet_event_t *event, void *text)
{
    cr_assert(event->type != TELNET_EV_WARNING && event->type != TELNET_EV_ERROR);
    if (event->type == TELNET_EV_DATA) {
        g_string_append_len(text, event->data.buffer, (gssize)event->data.size);
    }
}

/* The server's colours span one whole line each. Any other escape stays, to be found. */
static void remove_own_colours(GString *text)
{
    g_autoptr(GRegex) line = g_regex_new(
        "(?<=\n) *\033\\[(?:1;)?3[1-6]m([^\033\r]*)\033\\[0m(?=\r\n)", G_REGEX_RAW, 0, NULL);
    cr_assert_eq(strlen(text->str), text->len);
    g_autofree char *plain = g_regex_replace(line, text->str, -1, 0, "\\1", 0, NULL);
    g_string_assign(text, plain);
}

static void type_at_telnet(stage_t *stage, const uint8_t *input, size_t size)
{
    bool is_logged_in = input[0] != WAY_LOGIN && input[0] != WAY_PROXY;
    call_t call = {.service = &telnet_service,
                   .is_from_proxy = input[0] == WAY_PROXY,
                   .piece_bytes = (size_t)input[1] + 1,
                   .opening = is_logged_in ? "create Bob pw\r\n" : NULL};
    g_autoptr(GString) received = caller_call(stage, &call, input + HEAD_BYTES, size - HEAD_BYTES);
    g_autoptr(GString) text = g_string_new(NULL);
    telnet_t *client = telnet_init(NULL, keep_text, TELNET_FLAG_PROXY, text);
    telnet_recv(client, received->str, received->len);
    telnet_free(client);
    remove_own_colours(text);
    g_string_replace(text, "\r\n", "", 0);
    assert_harmless(text->str, text->len,
                    strstr(text->str, "MSSP-REPLY-START") != NULL ? "\t" : "");
}

static void act(puppet_t *bob, const char *line)
{
    g_auto(GStrv) given = g_strsplit(line, "|", ACTION_FIELDS);
    char *fields[ACTION_FIELDS] = {""};
    for (size_t i = 0; given[i] != NULL; i++) {
        fields[i] = strcmp(given[i], "-") != 0 || i == 0 ? given[i] : NULL;
    }
    Warren__Action action = WARREN__ACTION__INIT;
    action.verb = fields[0];
    action.target = fields[1];
    action.other = fields[2];
    action.text = fields[3];
    action.has_quantity = fields[4] != NULL;
    action.quantity = action.has_quantity ? (uint32_t)g_ascii_strtoull(fields[4], NULL, 10) : 0;
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = ++bob->last_sent;
    request.body_case = WARREN__REQUEST__BODY_ACTION;
    request.action = &action;
    puppet_send(bob, &request);
    const char *answer = puppet_await(bob, bob->replies + 1);
    assert_harmless(answer, strlen(answer), "\n");
}

static void send_actions(stage_t *stage, const uint8_t *bytes, size_t size)
{
    puppet_t *bob = puppet_create_at(stage, 1, "Bob");
    g_autofree char *text = g_strndup((const char *)bytes, size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", ACTIONS_MAX);
    for (size_t i = 0; lines[i] != NULL && bob->session != NULL; i++) {
        act(bob, lines[i]);
    }
}

static void run(const uint8_t *input, size_t size)
{
    if (size < HEAD_BYTES) {
        return;
    }
    if (input[0] == WAY_ROOM) {
        lone_room_play(input + HEAD_BYTES, size - HEAD_BYTES);
        return;
    }
    g_autoptr(stage_t) stage = caller_new_stage();
    puppet_t *ada = puppet_create(stage, "Ada");
    if (input[0] == WAY_ACTIONS) {
        send_actions(stage, input + HEAD_BYTES, size - HEAD_BYTES);
    } else {
        type_at_telnet(stage, input, size);
    }
    /* Her password is no secret, so the input may have taken her place. */
    const char *heard = ada->session != NULL ? puppet_do(ada, "look") : puppet_read(ada);
    assert_harmless(heard, strlen(heard), "\n");
    cr_assert_eq(ada->code, WARREN__CODE__OK, "%s", heard);

    g_autoptr(audit_report_t) report = stage_audit(stage);
    cr_assert_eq(report->items, report->created - report->destroyed);
    cr_assert_eq(report->players, report->accounts);
}

const target_t commands_target = {.name = "commands", .run = run};
