/* A station's place on the ZeroMQ bus. Batches for other processes go by way of the bridge.
 *
 * Threads: a mailbox belongs to one thread at a time. */
#pragma once

#include "messages/chute.h"
#include "messages/station.h"

typedef struct mailbox mailbox_t;

/* Copies `station`. Mail that is sent before the mailbox is opened waits for it. */
mailbox_t *mailbox_open(const station_t *station, GError **error);
void mailbox_close(mailbox_t *mailbox);

/* Makes the way to `peer` lossless. Its queue has no limit, so the sender must keep its own. */
bool mailbox_pair_with(mailbox_t *mailbox, const char *peer, GError **error);

/* Feeds the station what has arrived, up to a budget, and gives it a turn. Then sends its
 * postbag without blocking. Returns the time of the next turn, which is `now_ms` or earlier if
 * input is still waiting. */
int64_t mailbox_pump(mailbox_t *mailbox, int64_t now_ms);

/* For event loops: readable when mailbox_pump should be called. It signals edges only, so
 * the time that mailbox_pump returns must be honoured too. */
int mailbox_descriptor(const mailbox_t *mailbox);
