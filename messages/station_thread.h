/* A thread that serves one station's mailbox. */
#pragma once

#include "messages/mailbox.h"

typedef struct station_thread station_thread_t;

/* Copies `station`. The way to each of `partners`, a list that ends in NULL, is lossless. */
station_thread_t *station_thread_start(const station_t *station, const char *const *partners,
                                       GError **error);

/* Asks the station to wind down, and returns at once. */
void station_thread_ask_to_stop(station_thread_t *thread);

/* Stops, joins and frees the thread, which may be NULL. False if the station ran out of time
 * with something unsaved. */
bool station_thread_stop(station_thread_t *thread);
