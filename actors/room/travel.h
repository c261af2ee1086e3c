/* The handoff of a traveller from one room to another, wherever the two are.
 *
 * 1. The origin knocks. Nothing has changed yet, so a no, or silence, leaves the traveller there.
 * 2. On a yes, one commit removes the traveller and posts it as durable mail.
 * 3. The destination commits the traveller together with its record of the mail, and only then
 *    tells the player. If it has filled up after all, it posts the traveller back.
 *
 * After step 2 no timeout undoes anything: that is how things get duplicated. */
#pragma once

#include "actors/room/entity.h"

/* Sets out for the room `to_id`. Whoever `errand` names hears how it ends, either way.
 * `direction` is a static string, or NULL for a teleport. */
void travel_begin(room_t *room, entity_t *player, const char *to_id, const char *direction,
                  const Warren__Errand *errand, step_t *step);

/* The errand of the knock that the player waits on, or NULL. */
const Warren__Errand *travel_errand(const room_t *room, const entity_t *player);

/* Forgets a knock that the player's own request began, as the session is gone. */
void travel_abandon_request(room_t *room, const entity_t *player);

/* Posts a sleeper to the start room without asking. */
void travel_send_to_start(room_t *room, entity_t *player, step_t *step);

void travel_on_knock(room_t *room, const char *from, const Warren__Knock *knock, step_t *step);
void travel_refuse_knock(const char *from, const Warren__Knock *knock, step_t *step);
void travel_on_answer(room_t *room, const char *from, const Warren__KnockAnswer *answer,
                      step_t *step);

/* False, with nothing changed, if the arrival makes no sense. */
bool travel_on_arrival(room_t *room, const char *from, const Warren__Arrival *arrival,
                       step_t *step);

/* Repeats knocks, and gives up on those that had no answer. */
void travel_wake(room_t *room, step_t *step);
int64_t travel_deadline_ms(const room_t *room);

/* The knocks that wait for an answer, when the room itself moves. */
void travel_pack(const room_t *room, Warren__LiveRoom *live, step_t *step);
void travel_unpack(room_t *room, const Warren__LiveRoom *live, int64_t now_ms);

/* Forgets all knocks, before the room is freed. */
void travel_clear(room_t *room);
