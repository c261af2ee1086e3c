/* A text client's connection. libtelnet parses, and telnet_options.c settles most options. */
#include "gateway/telnet.h"

#include "gateway/gmcp.h"
#include "gateway/line_reader.h"
#include "gateway/mssp.h"
#include "gateway/proxy.h"
#include "gateway/telnet_options.h"

#include <libtelnet.h>

#define PROMPT "> "
#define NEWLINE "\r\n"

enum {
    /* A client may answer a repeated request only once, so one answer proves too little. */
    TRIAL_PROBES = 2,
};

typedef struct {
    link_t *link;
    telnet_t *parser;
    line_reader_t reader;
    uint64_t last_id;
    telnet_options_t options;
    gmcp_t gmcp;
    uint8_t probes_answered; /* Up to TRIAL_PROBES. */
    bool has_negotiated;
    bool is_hiding_input;
    bool awaits_password; /* No line has come since its prompt. */
    bool is_at_prompt;    /* The last thing written has no newline after it. */
    bool is_broken;
} terminal_t;

static void write_text(terminal_t *terminal, const char *text)
{
    link_write(terminal->link, text, strlen(text));
}

static void leave_prompt(terminal_t *terminal)
{
    if (terminal->is_at_prompt) {
        terminal->is_at_prompt = false;
        write_text(terminal, NEWLINE);
    }
}

static void write_prompt(terminal_t *terminal, const char *prompt)
{
    telnet_send(terminal->parser, prompt, strlen(prompt));
    bool takes_eor = telnet_option_is_on(&terminal->options, OPTION_END_OF_RECORD);
    telnet_iac(terminal->parser, takes_eor ? TELNET_EOR : TELNET_GA);
    terminal->is_at_prompt = true;
}

/* A client stops echoing when the server offers to, which the server then fails to do. */
static void hide_input(terminal_t *terminal, bool should_hide)
{
    if (terminal->is_hiding_input != should_hide) {
        terminal->is_hiding_input = should_hide;
        telnet_negotiate(terminal->parser, should_hide ? TELNET_WILL : TELNET_WONT,
                         TELNET_TELOPT_ECHO);
        if (!should_hide) {
            leave_prompt(terminal); /* The player's Enter was hidden too. */
        }
    }
}

static void ask_for_password(terminal_t *terminal, const char *prompt)
{
    leave_prompt(terminal);
    hide_input(terminal, true);
    write_prompt(terminal, prompt != NULL ? prompt : PROMPT);
}

static void send_message(void *self, encoder_t *encoder)
{
    terminal_t *terminal = self;
    const Warren__ServerMessage *message = encoder_message(encoder);
    bool is_event = message->body_case == WARREN__SERVER_MESSAGE__BODY_EVENT;
    bool is_reply = message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY;
    if (is_reply && message->reply->code == WARREN__CODE__PASSWORD_NEEDED) {
        terminal->awaits_password = message->reply->id == terminal->last_id;
        ask_for_password(terminal, message->reply->message);
        return;
    }
    if (!is_event ||
        (message->event->body_case == WARREN__EVENT__BODY_SNAPSHOT && !terminal->awaits_password)) {
        hide_input(terminal, false);
    }
    const char *viewer = link_player(terminal->link);
    screen_t screen = telnet_options_screen(&terminal->options, link_preferences(terminal->link));
    lines_t lines = encoder_lines(encoder, viewer, screen);
    if (lines.size > 0) {
        leave_prompt(terminal);
        link_write(terminal->link, lines.bytes, lines.size);
    }
    if (telnet_option_is_on(&terminal->options, OPTION_GMCP)) {
        gmcp_accompany(&terminal->gmcp, terminal->parser, encoder, viewer);
    }
    if (!is_event) {
        write_prompt(terminal, PROMPT);
    }
}

static void sign_off(void *self)
{
    hide_input(self, false);
}

static void probe(void *self)
{
    terminal_t *terminal = self;
    if (terminal->probes_answered > 0) {
        /* TinTin++ ignores a repeated DO unless a DONT has come between. */
        telnet_negotiate(terminal->parser, TELNET_DONT, TELNET_TELOPT_TM);
    }
    telnet_negotiate(terminal->parser, TELNET_DO, TELNET_TELOPT_TM);
}

static void note_probe_answer(terminal_t *terminal)
{
    if (terminal->probes_answered == TRIAL_PROBES) {
        return;
    }
    terminal->probes_answered++;
    if (terminal->probes_answered == TRIAL_PROBES) {
        link_expect_answers(terminal->link);
    } else {
        probe(terminal);
    }
}

static void answer_do(terminal_t *terminal, uint8_t option)
{
    if (option == TELNET_TELOPT_TM) {
        /* After Ctrl-C, telnet discards all output until it has this answer. */
        telnet_negotiate(terminal->parser, TELNET_WILL, option);
    } else if (option != TELNET_TELOPT_ECHO || !terminal->is_hiding_input) {
        telnet_negotiate(terminal->parser, TELNET_WONT, option);
    }
}

static void answer_other_option(terminal_t *terminal, telnet_event_type_t verb, uint8_t option)
{
    if (verb == TELNET_EV_DO) {
        answer_do(terminal, option);
    } else if (verb != TELNET_EV_DONT && option == TELNET_TELOPT_TM) {
        note_probe_answer(terminal);
    } else if (verb == TELNET_EV_WILL) {
        telnet_negotiate(terminal->parser, TELNET_DONT, option);
    }
}

static void negotiate(terminal_t *terminal, telnet_event_type_t verb, uint8_t option)
{
    bool had_status = telnet_option_is_on(&terminal->options, OPTION_MSSP);
    if (!telnet_options_settle(&terminal->options, terminal->parser, verb, option)) {
        answer_other_option(terminal, verb, option);
    }
    if (!had_status && telnet_option_is_on(&terminal->options, OPTION_MSSP)) {
        mssp_send(terminal->parser, link_owner(terminal->link));
    }

    /* A plain socket would show these as junk, so only a client that negotiates gets them. */
    if (!terminal->has_negotiated) {
        terminal->has_negotiated = true;
        telnet_options_ask(&terminal->options, terminal->parser);
        probe(terminal);
    }
}

static void subnegotiate(terminal_t *terminal, uint8_t option, const char *bytes, size_t size)
{
    if (option == TELNET_TELOPT_NAWS) {
        telnet_options_take_size(&terminal->options, bytes, size);
    } else if (option == TELOPT_GMCP && telnet_option_is_on(&terminal->options, OPTION_GMCP)) {
        gmcp_receive(&terminal->gmcp, terminal->parser, bytes, size);
    }
}

static void submit_line(terminal_t *terminal)
{
    terminal->awaits_password = false;
    g_autofree char *line = line_reader_take(&terminal->reader);
    /* Only before any command, or its prompt could overtake another's. */
    if (terminal->last_id == 0 && g_strcmp0(line, MSSP_PLAIN_REQUEST) == 0) {
        leave_prompt(terminal);
        mssp_send_plain(terminal->parser, link_owner(terminal->link));
        write_prompt(terminal, PROMPT);
        return;
    }
    terminal->last_id++;
    if (line == NULL) {
        g_autofree char *reason = g_strdup_printf("That line is too long: the limit is %d bytes.",
                                                  REQUEST_TEXT_BYTES_MAX);
        link_reject(terminal->link, terminal->last_id, reason);
        return;
    }
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = terminal->last_id;
    request.body_case = WARREN__REQUEST__BODY_LINE;
    request.line = line;
    link_request(terminal->link, &request);
}

static void read_typed(terminal_t *terminal, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (line_reader_add(&terminal->reader, bytes[i])) {
            submit_line(terminal);
        }
    }
}

static void obey_command(terminal_t *terminal, uint8_t command)
{
    if (command == TELNET_EC) {
        read_typed(terminal, "\b", 1);
    } else if (command == TELNET_EL || command == TELNET_IP) {
        line_reader_clear(&terminal->reader);
    }
}

static void on_telnet_event(G_GNUC_UNUSED telnet_t *parser, telnet_event_t *event, void *self)
{
    terminal_t *terminal = self;
    if (terminal->is_broken) {
        return;
    }
    switch (event->type) {
    case TELNET_EV_SEND:
        link_write(terminal->link, event->data.buffer, event->data.size);
        break;
    case TELNET_EV_DATA:
        read_typed(terminal, event->data.buffer, event->data.size);
        break;
    case TELNET_EV_IAC:
        obey_command(terminal, event->iac.cmd);
        break;
    case TELNET_EV_WILL:
    case TELNET_EV_WONT:
    case TELNET_EV_DO:
    case TELNET_EV_DONT:
        negotiate(terminal, event->type, event->neg.telopt);
        break;
    case TELNET_EV_SUBNEGOTIATION:
        subnegotiate(terminal, event->sub.telopt, event->sub.buffer, event->sub.size);
        break;
    case TELNET_EV_TTYPE:
        if (event->ttype.cmd == TELNET_TTYPE_IS) {
            telnet_options_take_type(&terminal->options, terminal->parser, event->ttype.name);
        }
        break;
    /* libtelnet inflates input whenever a client says so, and after a warning it would pass on
     * the rest of an oversized subnegotiation as if it had been typed. */
    case TELNET_EV_COMPRESS:
    case TELNET_EV_WARNING:
    case TELNET_EV_ERROR:
        terminal->is_broken = true;
        break;
    default:
        break;
    }
}

static void receive(void *self, const char *bytes, size_t size)
{
    terminal_t *terminal = self;
    telnet_recv(terminal->parser, bytes, size);
    if (terminal->is_broken) {
        leave_prompt(terminal);
        write_text(terminal, "Your client sent a telnet subnegotiation that is malformed, too "
                             "long or not agreed. Goodbye." NEWLINE);
        link_finish(terminal->link);
    }
}

static void end_input(void *self)
{
    terminal_t *terminal = self;
    if (terminal->reader.line != NULL) {
        submit_line(terminal);
    }
    link_end_input(terminal->link);
}

static void free_terminal(void *self)
{
    terminal_t *terminal = self;
    telnet_free(terminal->parser);
    line_reader_clear(&terminal->reader);
    g_free(terminal);
}

static const protocol_t protocol = {
    .receive = receive,
    .end_input = end_input,
    .free = free_terminal,
    .send = send_message,
    .probe = probe,
    .sign_off = sign_off,
};

static void serve_terminal(link_t *link)
{
    terminal_t *terminal = g_new0(terminal_t, 1);
    terminal->link = link;
    terminal->parser = telnet_init(NULL, on_telnet_event, TELNET_FLAG_PROXY, terminal);
    link_set_protocol(link, &protocol, terminal);
    telnet_options_offer(&terminal->options, terminal->parser);
    write_text(terminal, NEWLINE); /* What a plain socket makes of them stays off the greeting. */
    link_open_session(link);
}

static void serve(link_t *link)
{
    if (networks_contain(link_owner(link)->proxies, link_peer(link))) {
        proxy_serve(link, serve_terminal);
    } else {
        serve_terminal(link);
    }
}

static void refuse(link_t *link, const char *reason)
{
    link_write(link, reason, strlen(reason));
    link_write(link, NEWLINE, strlen(NEWLINE));
}

const service_t telnet_service = {.option = "--telnet", .serve = serve, .refuse = refuse};
