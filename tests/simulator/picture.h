/* What a bot knows of its room and belongings, kept up from events as a client's would be. */
#pragma once

#include "tests/simulator/bots.h"

void picture_take_event(connection_t *connection, const Warren__Event *event);

/* With the answer to a `look`, which has its place in the order of events. */
void picture_compare(connection_t *connection, const Warren__RoomView *view);

/* Nothing may be on its way to the disks or the bot. */
void picture_check(const connection_t *connection);

/* Something in the bot's picture that has that holder and one of those templates, or NULL. */
const Warren__Thing *picture_any(const connection_t *connection, const char *holder,
                                 const char *const *templates);

#define PICTURE_ANY(connection, holder, ...) \
    picture_any(connection, holder, (const char *[]){__VA_ARGS__, NULL})
