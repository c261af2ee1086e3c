/* A thread that serves one station's mailbox. */
#pragma once

#include "messages/mailbox.h"

typedef struct station_thread station_thread_t;

/* A ZeroMQ socket that the same thread serves beside the mailbox. */
typedef struct {
    void *socket;
    void *context;
    void (*read)(void *context, int64_t now_ms); /* Takes some of what has arrived. */
} side_door_t;

/* Copies `station` and `door`, which may be NULL. The way to each of `partners`, a list that
 * ends in NULL, is lossless. */
station_thread_t *station_thread_start(const station_t *station, const char *const *partners,
                                       const side_door_t *door, GError **error);

/* Asks the station to wind down, and returns at once. */
void station_thread_ask_to_stop(station_thread_t *thread);

/* Stops, joins and frees the thread, which may be NULL. False if the station ran out of time
 * with something unsaved. */
bool station_thread_stop(station_thread_t *thread);
