/* The handoff of a traveller from one room to another, wherever the two are. A traveller is a
 * player or a creature, with all that it carries.
 *
 * 1. The origin knocks. Nothing has changed yet, so a no, or silence, leaves the traveller there.
 * 2. On a yes, one commit removes the traveller and posts it as durable mail.
 * 3. The destination commits the traveller together with its record of the mail, and only then
 *    tells the player. If it has filled up after all, it posts a player back.
 *
 * After step 2 no timeout undoes anything: that is how things get duplicated.
 *
 * This is the origin's half. arrival.h is the destination's. */
#pragma once

#include "actors/room/entity.h"

/* These two set out, for a traveller who is not already waiting. Whoever `errand` names hears how
 * it ends, either way. A creature has no errand, and the families hear if it is turned away, which
 * may be at once. */
void travel_walk(room_t *room, entity_t *traveller, const Warren__ExitDef *exit,
                 const Warren__Errand *errand, step_t *step);
void travel_teleport(room_t *room, entity_t *traveller, const char *to_id,
                     const Warren__Errand *errand, step_t *step);

/* Why a player cannot leave by a teleport pad or a visit, or NULL. For both, this is asked again
 * after the knock. If the errand `is_by_pad`, it is the families that hear of a refusal. */
const char *travel_bars_pad(const room_t *room, const entity_t *player, step_t *step);

/* Posts a traveller to another room at once, without asking. A player who finds it full goes on
 * to the start. A creature is seen to walk, if an exit that it may take leads there. */
void travel_send(room_t *room, entity_t *traveller, const char *to_id, step_t *step);

/* Whether the traveller waits for the answer to a knock. */
bool travel_is_waiting(const room_t *room, const entity_t *traveller);

/* The errand of that knock, or NULL. */
const Warren__Errand *travel_errand(const room_t *room, const entity_t *player);

/* Forgets a knock that the player's own request began, as the session is gone. */
void travel_abandon_request(room_t *room, const entity_t *player);

/* Forgets a knock that nobody waits to hear of, if there is one: a creature's, or a pad's. */
void travel_cancel(room_t *room, const entity_t *creature);

/* Ends a journey to a dormitory, if the traveller waits for one. */
void travel_cancel_to_dormitory(room_t *room, const entity_t *traveller);

/* The sleepers who wait for a dormitory's answer, and what they carry. */
uint32_t travel_count_bound_for_dormitories(const room_t *room);

/* Forgets the knocks that were made after the room had made `knocks`. */
void travel_forget_since(room_t *room, uint64_t knocks);

void travel_on_answer(room_t *room, const char *from, const Warren__KnockAnswer *answer,
                      step_t *step);

/* Repeats knocks, and gives up on those that had no answer. */
void travel_wake(room_t *room, step_t *step);
int64_t travel_deadline_ms(const room_t *room);

/* The knocks that wait for an answer, when the room itself moves. */
void travel_pack(const room_t *room, Warren__LiveRoom *live, step_t *step);
void travel_unpack(room_t *room, const Warren__LiveRoom *live, int64_t now_ms);

/* Moves the knocks of `old` to the room that succeeds it in another world. One whose exit is gone
 * goes on as a teleport. */
void travel_take_over(room_t *room, room_t *old);

/* Forgets all knocks, before the room is freed. */
void travel_clear(room_t *room);
