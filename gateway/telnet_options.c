#include "gateway/telnet_options.h"

#include "gateway/gmcp.h"
#include "messages/preferences.h"

#include <limits.h>
#include <string.h>

#define MTTS_PREFIX "MTTS "

enum {
    TYPES_ASKED_MAX = 3, /* MTTS answers with the client, its terminal and then its abilities. */
    MTTS_ANSI = 1,
    WINDOW_SIZE_BYTES = 4,
};

typedef enum {
    STATE_UNMENTIONED,
    STATE_PROPOSED,
    STATE_ON,
    STATE_OFF,
} state_t;

static const struct {
    uint8_t code;
    bool is_servers;
} known[OPTION_COUNT] = {
    [OPTION_END_OF_RECORD] = {TELNET_TELOPT_EOR, true},
    [OPTION_MSSP] = {TELNET_TELOPT_MSSP, true},
    [OPTION_GMCP] = {TELOPT_GMCP, true},
    [OPTION_TERMINAL_TYPE] = {TELNET_TELOPT_TTYPE, false},
    [OPTION_WINDOW_SIZE] = {TELNET_TELOPT_NAWS, false},
};

static void announce(telnet_t *telnet, telnet_option_t option, bool is_on)
{
    if (known[option].is_servers) {
        telnet_negotiate(telnet, is_on ? TELNET_WILL : TELNET_WONT, known[option].code);
    } else {
        telnet_negotiate(telnet, is_on ? TELNET_DO : TELNET_DONT, known[option].code);
    }
}

static void propose(telnet_options_t *options, telnet_t *telnet, bool is_servers)
{
    for (telnet_option_t option = 0; option < OPTION_COUNT; option++) {
        if (known[option].is_servers == is_servers &&
            options->states[option] == STATE_UNMENTIONED) {
            options->states[option] = STATE_PROPOSED;
            announce(telnet, option, true);
        }
    }
}

void telnet_options_offer(telnet_options_t *options, telnet_t *telnet)
{
    propose(options, telnet, true);
}

void telnet_options_ask(telnet_options_t *options, telnet_t *telnet)
{
    propose(options, telnet, false);
}

/* Only a change that the server did not propose is answered, so no exchange can loop. */
static void settle(telnet_options_t *options, telnet_t *telnet, telnet_option_t option, bool is_on)
{
    bool is_change = telnet_option_is_on(options, option) != is_on;
    if (is_change && options->states[option] != STATE_PROPOSED) {
        announce(telnet, option, is_on);
    }
    options->states[option] = is_on ? STATE_ON : STATE_OFF;
    if (option == OPTION_TERMINAL_TYPE && is_change && is_on) {
        options->types_heard = 0;
        telnet_ttype_send(telnet);
    } else if (option == OPTION_WINDOW_SIZE && !is_on) {
        options->window_width = 0;
    }
}

bool telnet_options_settle(telnet_options_t *options, telnet_t *telnet, telnet_event_type_t verb,
                           uint8_t code)
{
    bool is_servers = verb == TELNET_EV_DO || verb == TELNET_EV_DONT;
    for (telnet_option_t option = 0; option < OPTION_COUNT; option++) {
        if (known[option].code == code && known[option].is_servers == is_servers) {
            settle(options, telnet, option, verb == TELNET_EV_DO || verb == TELNET_EV_WILL);
            return true;
        }
    }
    return false;
}

bool telnet_option_is_on(const telnet_options_t *options, telnet_option_t option)
{
    return options->states[option] == STATE_ON;
}

static bool type_shows_colour(const char *type)
{
    static const char *const plain[] = {
        "", "DUMB", "UNKNOWN", "NETWORK", "NETWORK-VIRTUAL-TERMINAL", NULL};
    if (g_str_has_prefix(type, MTTS_PREFIX)) {
        return (g_ascii_strtoull(type + strlen(MTTS_PREFIX), NULL, 10) & MTTS_ANSI) != 0;
    }
    return !g_strv_contains(plain, type);
}

void telnet_options_take_type(telnet_options_t *options, telnet_t *telnet, const char *name)
{
    g_autofree char *type = g_ascii_strup(name, -1);
    options->shows_colour = type_shows_colour(type);
    /* Windows' telnet starts as ANSI, and becomes another terminal each time that it is asked. */
    bool is_final = g_str_has_prefix(type, MTTS_PREFIX) ||
                    (options->types_heard == 0 && g_str_equal(type, "ANSI"));
    options->types_heard =
        (uint8_t)(is_final ? TYPES_ASKED_MAX : MIN(options->types_heard + 1, TYPES_ASKED_MAX));
    if (options->types_heard < TYPES_ASKED_MAX &&
        telnet_option_is_on(options, OPTION_TERMINAL_TYPE)) {
        telnet_ttype_send(telnet);
    }
}

void telnet_options_take_size(telnet_options_t *options, const char *bytes, size_t size)
{
    if (size == WINDOW_SIZE_BYTES) {
        options->window_width = (uint16_t)((uint8_t)bytes[0] << CHAR_BIT | (uint8_t)bytes[1]);
    }
}

screen_t telnet_options_screen(const telnet_options_t *options, const Warren__Preferences *chosen)
{
    bool has_colour = chosen != NULL && chosen->has_colour ? chosen->colour : options->shows_colour;
    uint32_t width = chosen != NULL && chosen->has_width ? chosen->width : options->window_width;
    return (screen_t){has_colour, width > 0 ? CLAMP(width, WIDTH_MIN, WIDTH_MAX) : 0};
}
