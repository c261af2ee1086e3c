/* What a bot knows of its room and belongings, kept up from events as a client's would be. */
#pragma once

#include "tests/simulator/bots.h"

void picture_take_event(connection_t *connection, const Warren__Event *event);

/* Nothing may be on its way to the disks or the bot. */
void picture_check(const connection_t *connection);
