#include "actors/room/obey.h"

#include "actors/estates/rights.h"
#include "actors/orders.h"
#include "actors/population/spawns.h"
#include "actors/room/goods.h"
#include "actors/room/story.h"
#include "actors/room/travel.h"
#include "actors/room/window.h"
#include "actors/variables/variables.h"

#include <string.h>

enum {
    FLAGS_MAX = 64,
    FLAG_BYTES_MAX = 32,
};

void obey_answer(directive_t directive, Warren__Code code, const char *message, step_t *step)
{
    step_report_text(step, directive.desk, directive.request->id, code, message);
}

static bool has_obeyed(const room_t *room, const entity_t *player, uint64_t order)
{
    return player != NULL
               ? orders_has(player_state(player)->orders, player_state(player)->n_orders, order)
               : orders_has(room->state->orders, room->state->n_orders, order);
}

bool obey_answers_repeat(const room_t *room, const entity_t *player, directive_t directive,
                         step_t *step)
{
    bool is_repeat = has_obeyed(room, player, directive.request->order);
    if (is_repeat) {
        obey_answer(directive, WARREN__CODE__OK, NULL, step);
    }
    return is_repeat;
}

static void note_order(room_t *room, entity_t *player, directive_t directive, step_t *step)
{
    if (player != NULL) {
        Warren__PlayerState *state = player_edit(room, player);
        orders_add(&state->orders, &state->n_orders, directive.request->order);
    } else {
        Warren__RoomState *state = room_edit(room);
        orders_add(&state->orders, &state->n_orders, directive.request->order);
    }
    step->is_durable = true;
}

void obey_conclude(room_t *room, entity_t *player, directive_t directive, step_t *step)
{
    note_order(room, player, directive, step);
    obey_answer(directive, WARREN__CODE__OK, NULL, step);
}

/* --- Players. --- */

/* NULL, having answered, if the player is not here or has had this order already. */
static entity_t *player_to_obey(room_t *room, const char *id, directive_t directive, step_t *step)
{
    entity_t *player = room_player(room, id);
    if (player == NULL) {
        obey_answer(directive, WARREN__CODE__NOT_FOUND, NULL, step);
        return NULL;
    }
    return obey_answers_repeat(room, player, directive, step) ? NULL : player;
}

void obey_teleport(room_t *room, directive_t directive, step_t *step)
{
    const Warren__AdminRequest *request = directive.request;
    const Warren__Errand *under_way =
        travel_errand(room, room_player(room, request->teleport->player));
    if (under_way != NULL) {
        if (under_way->ticket != request->id || g_strcmp0(under_way->desk, directive.desk) != 0) {
            obey_answer(directive, WARREN__CODE__NOT_FOUND, NULL, step);
        }
        return;
    }
    entity_t *player = player_to_obey(room, request->teleport->player, directive, step);
    if (player == NULL) {
        return;
    }
    Warren__Errand errand = WARREN__ERRAND__INIT;
    errand.desk = (char *)directive.desk;
    RECORD_SET(&errand, order, request->order);
    RECORD_SET(&errand, ticket, request->id);
    travel_teleport(room, player, request->teleport->room, &errand, step);
}

static void grant(room_t *room, entity_t *player, const goods_t *goods, step_t *step)
{
    cause_t cause = {.kind = WARREN__LEDGER_ENTRY__CAUSE__GRANT};
    story_t story = {.kind = "grant", .actor = player, .amount = goods->quantity};
    story.others = goods_grant(room, goods, player, cause, NULL, step);
    story.words = goods->def->name;
    story.pattern =
        goods->quantity > 1 ? "An operator gives $A $W (x$N)." : "An operator gives $A $W.";
    story_tell_only(player, &story, step);
}

void obey_give(room_t *room, directive_t directive, step_t *step)
{
    const Warren__Grant *order = directive.request->give;
    entity_t *player = player_to_obey(room, order->player, directive, step);
    if (player == NULL) {
        return;
    }
    goods_t goods = {.def = world_item(room->world, order->item), .quantity = order->quantity};
    if (goods.def == NULL) {
        obey_answer(directive, WARREN__CODE__BAD_REQUEST, OBEY_OTHER_FILES, step);
        return;
    }
    uint32_t space = goods_space(room, player);
    if (goods_bulk(room, &goods, player) > space) {
        obey_answer(directive, WARREN__CODE__FULL,
                    arena_printf(step->scratch,
                                 "%s has space for %u more things, and was given nothing.",
                                 entity_name(player), space),
                    step);
        return;
    }
    grant(room, player, &goods, step);
    obey_conclude(room, player, directive, step);
}

void obey_set_variable(room_t *room, directive_t directive, step_t *step)
{
    const Warren__Assignment *order = directive.request->set_variable;
    entity_t *player = NULL;
    if (order->scope == WARREN__VARIABLE__SCOPE__PLAYER) {
        player = player_to_obey(room, order->owner, directive, step);
        if (player == NULL) {
            return;
        }
    } else if (obey_answers_repeat(room, NULL, directive, step)) {
        return;
    }
    if (variables_set(room, player, order->scope, order->variable, step)) {
        obey_conclude(room, player, directive, step);
    } else {
        obey_answer(directive, WARREN__CODE__FULL, "It has too many variables. Unset one first.",
                    step);
    }
}

/* --- Resets and spawns. --- */

/* The operator counts as a visitor, or a cleanup might undo the order at once. */
static void visit(room_t *room, const step_t *step)
{
    room_edit(room);
    window_note_activity(room, step);
}

void obey_reset_room(room_t *room, directive_t directive, step_t *step)
{
    if (room->def == NULL) {
        obey_answer(directive, WARREN__CODE__BAD_REQUEST, OBEY_OTHER_FILES, step);
    } else if (!obey_answers_repeat(room, NULL, directive, step)) {
        window_reset(room, step);
        visit(room, step);
        obey_conclude(room, NULL, directive, step);
    }
}

static size_t count_alive(const room_t *room, const Warren__SpawnDef *group)
{
    const Warren__SpawnState *state = spawns_state(room, group->id);
    return state != NULL ? state->n_alive : 0;
}

/* The new creature's id, or NULL if the room is full. One that a new window brings will do. */
static char *spawn(room_t *room, const Warren__SpawnDef *group, step_t *step)
{
    size_t before = count_alive(room, group);
    if (!room->state->has_seed) {
        window_reset(room, step);
    }
    visit(room, step);
    if (count_alive(room, group) > before) {
        return spawns_state(room, group->id)->alive[before];
    }
    const entity_t *creature = spawns_force(room, group, step);
    return creature != NULL ? creature->record->id : NULL;
}

void obey_note_made(room_t *room, directive_t directive, char *id, step_t *step)
{
    note_order(room, NULL, directive, step);
    Warren__RoomState *state = room_edit(room);
    while (state->n_ordered_entities > 0 &&
           !has_obeyed(room, NULL, state->ordered_entities[0]->order)) {
        RECORD_REMOVE(state, ordered_entities, 0);
    }
    Warren__OrderedEntity made = WARREN__ORDERED_ENTITY__INIT;
    made.order = directive.request->order;
    made.id = id;
    RECORD_APPEND(state, ordered_entities, &made);
}

bool obey_answers_with_made(const room_t *room, char *template, directive_t directive, step_t *step)
{
    Warren__Spawned spawned = WARREN__SPAWNED__INIT;
    for (size_t i = 0; i < room->state->n_ordered_entities; i++) {
        if (room->state->ordered_entities[i]->order == directive.request->order) {
            spawned.id = room->state->ordered_entities[i]->id;
        }
    }
    if (spawned.id == NULL) {
        return false;
    }
    spawned.template_ = template;
    spawned.room = room->id;
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_SPAWNED;
    reply.spawned = &spawned;
    step_report(step, directive.desk, directive.request->id, &reply);
    return true;
}

void obey_spawn_now(room_t *room, directive_t directive, step_t *step)
{
    const spawn_site_t *site = world_spawn(room->world, directive.request->spawn_now);
    if (site == NULL || site->home != room->def) {
        obey_answer(directive, WARREN__CODE__BAD_REQUEST, OBEY_OTHER_FILES, step);
        return;
    }
    const Warren__SpawnDef *group = site->def;
    if (obey_answers_with_made(room, group->creature, directive, step)) {
        return;
    }
    size_t alive = count_alive(room, group);
    if (alive >= group->max_alive) {
        obey_answer(directive, WARREN__CODE__FULL,
                    arena_printf(step->scratch, "%s is at its cap: %zu alive, of at most %u.",
                                 group->id, alive, group->max_alive),
                    step);
        return;
    }
    char *creature = spawn(room, group, step);
    if (creature == NULL) {
        obey_answer(directive, WARREN__CODE__FULL, "Its room has too many creatures.", step);
        return;
    }
    obey_note_made(room, directive, creature, step);
    obey_answers_with_made(room, group->creature, directive, step);
}

/* --- Flags. --- */

/* In lower case, with underscores for dashes. NULL if it is not a short word. */
static char *spell_flag(const char *typed, step_t *step)
{
    char *flag = g_strdelimit(step_keep(step, g_ascii_strdown(typed, -1)), "-", '_');
    size_t length = strspn(flag, G_CSET_a_2_z G_CSET_DIGITS "_");
    return length > 0 && length <= FLAG_BYTES_MAX && flag[length] == '\0' ? flag : NULL;
}

static bool is_template_flag(const room_t *room, const char *flag)
{
    for (size_t i = 0; room->def != NULL && i < room->def->n_flags; i++) {
        const ProtobufCEnumValue *own = protobuf_c_enum_descriptor_get_value(
            &warren__room_def__flag__descriptor, (int)room->def->flags[i]);
        if (g_ascii_strcasecmp(own->name, flag) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns NULL, or why it has changed nothing. */
static const char *set_flag(room_t *room, const Warren__Flagging *order, step_t *step)
{
    const char *flag = spell_flag(order->flag, step);
    if (flag == NULL) {
        return arena_printf(step->scratch, "A flag is a word of 1 to %d letters, digits and _.",
                            FLAG_BYTES_MAX);
    }
    if (is_template_flag(room, flag)) {
        return order->is_on ? NULL : "The world's files give the room that flag. Remove it there.";
    }
    size_t count = room->state->n_flags;
    size_t index = record_find_text(room->state->flags, count, flag);
    if (order->is_on && index == count && count >= FLAGS_MAX) {
        return arena_printf(step->scratch, "A room can be given at most %d flags.", FLAGS_MAX);
    }
    Warren__RoomState *state = room_edit(room);
    if (order->is_on && index == count) {
        record_append_text(&state->flags, &state->n_flags, flag);
    } else if (!order->is_on && index < count) {
        record_remove_text(state->flags, &state->n_flags, index);
    }
    return NULL;
}

void obey_flag_room(room_t *room, directive_t directive, step_t *step)
{
    if (obey_answers_repeat(room, NULL, directive, step)) {
        return;
    }
    const char *fault = set_flag(room, directive.request->flag_room, step);
    if (fault != NULL) {
        obey_answer(directive, WARREN__CODE__BAD_REQUEST, fault, step);
    } else {
        obey_conclude(room, NULL, directive, step);
    }
}

/* --- Rights. --- */

void obey_rights(room_t *room, directive_t directive, step_t *step)
{
    if (obey_answers_repeat(room, NULL, directive, step)) {
        return;
    }
    const Warren__Entitlement *order = directive.request->rights;
    const char *fault = room->def != NULL ? rights_set(room, order->player, order->is_given, step)
                                          : OBEY_OTHER_FILES;
    if (fault != NULL) {
        obey_answer(directive, WARREN__CODE__BAD_REQUEST, fault, step);
    } else {
        obey_conclude(room, NULL, directive, step);
    }
}
