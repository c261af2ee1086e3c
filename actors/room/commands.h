/* Players' commands: each request is applied once, however often it comes. */
#pragma once

#include "actors/room/room.h"

void commands_run(room_t *room, const char *gateway, const Warren__Command *command, step_t *step);

/* Answers BUSY. The request counts as handled, so that no other copy of it can be applied. */
void commands_refuse(room_t *room, const char *gateway, const Warren__Command *command,
                     step_t *step);
