/* The telnet options that the server offers or asks for, and what the client has said of its
 * screen.
 *
 * libtelnet's own negotiation waits for each answer before it changes an option again, and real
 * clients leave some unanswered. Nothing here waits. */
#pragma once

#include "gateway/typeset.h"
#include "messages/stored.pb-c.h"

#include <libtelnet.h>

typedef enum {
    OPTION_END_OF_RECORD,
    OPTION_MSSP,
    OPTION_GMCP,
    OPTION_TERMINAL_TYPE,
    OPTION_WINDOW_SIZE,
    OPTION_COUNT,
} telnet_option_t;

/* It starts as zeros. */
typedef struct {
    uint8_t states[OPTION_COUNT];
    uint8_t types_heard;
    bool shows_colour;
    uint16_t window_width; /* 0 if it is not known. */
} telnet_options_t;

/* Sends WILL for the server's options. Clients and crawlers wait for these. */
void telnet_options_offer(telnet_options_t *options, telnet_t *telnet);

/* Sends DO for the client's. A plain socket shows each as junk, so wait until it has negotiated. */
void telnet_options_ask(telnet_options_t *options, telnet_t *telnet);

/* Takes a WILL, WONT, DO or DONT. False if it is about none of these options. */
bool telnet_options_settle(telnet_options_t *options, telnet_t *telnet, telnet_event_type_t verb,
                           uint8_t code);

bool telnet_option_is_on(const telnet_options_t *options, telnet_option_t option);

/* These take subnegotiations. */
void telnet_options_take_type(telnet_options_t *options, telnet_t *telnet, const char *name);
void telnet_options_take_size(telnet_options_t *options, const char *bytes, size_t size);

/* The player's choices, which may be NULL, go before what the client says. */
screen_t telnet_options_screen(const telnet_options_t *options, const Warren__Preferences *chosen);
