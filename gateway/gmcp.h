/* One connection's GMCP: what the client has asked for, and what it has been told. */
#pragma once

#include "gateway/encoder.h"

#include <libtelnet.h>

enum {
    TELOPT_GMCP = 201
};

/* It starts as zeros, which is a client that takes every message. */
typedef struct {
    uint8_t unwanted; /* A bit for each kind of message. */
    bool knows_name;
    bool knows_vitals;
    uint32_t hp;
    uint32_t hp_max;
} gmcp_t;

/* Takes a subnegotiation's bytes. Whatever it does not understand, it ignores. */
void gmcp_receive(gmcp_t *gmcp, telnet_t *telnet, const char *bytes, size_t size);

/* Sends what goes with the encoder's message. `viewer` is the player's id, or NULL. */
void gmcp_accompany(gmcp_t *gmcp, telnet_t *telnet, encoder_t *encoder, const char *viewer);
