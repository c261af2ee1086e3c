#include "shard/desk/errands.h"

#include "actors/orders.h"
#include "actors/world/commons.h"
#include "messages/address.h"
#include "shard/desk/lookup.h"

#include <math.h>
#include <string.h>

/* A request under a number of its own, which stays the same through every repeat. The
 * salt keeps it apart from those of an earlier run whose clock read the same. */
static Warren__AdminRequest numbered(const job_t *job, const Warren__AdminRequest *request)
{
    Warren__AdminRequest errand = *request;
    errand.caller = NULL;
    RECORD_SET(&errand, order, job->ticket ^ (job->desk->salt & ~ORDERS_CLOCK_MASK));
    return errand;
}

void errands_ask(job_t *job, const char *address, const Warren__AdminRequest *request)
{
    uint32_t shard = 0;
    if (directory_shard_of(job->desk->directory, address, &shard) &&
        directory_shard_life(job->desk->directory, shard) == 0) {
        job_fail(job, WARREN__CODE__UNAVAILABLE, "Its shard, %u, is down.", shard);
        return;
    }
    Warren__AdminRequest errand = numbered(job, request);
    job_ask(job, address, &errand);
}

void errands_ask_account(job_t *job, const char *name, const Warren__AdminRequest *request)
{
    g_autofree char *bucket = address_of_account(name);
    errands_ask(job, bucket, request);
}

void errands_look_up_account(job_t *job, char *name)
{
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_ACCOUNT;
    request.account = name;
    errands_ask_account(job, name, &request);
}

static void ask(job_t *job, const char *address)
{
    errands_ask(job, address, job->request);
}

static void ask_room(job_t *job, const char *id)
{
    if (lookup_any_room(job, id)) {
        g_autofree char *address = address_of_room(id);
        ask(job, address);
    }
}

void errands_ask_world(job_t *job)
{
    ask(job, ADDRESS_WORLD);
}

void errands_state_room(job_t *job)
{
    /* A room that has left the world keeps its placement, and can still be looked into. */
    g_autofree char *address = address_of_room(job->request->state_room);
    uint32_t shard = 0;
    if (directory_shard_of(job->desk->directory, address, &shard)) {
        ask(job, address);
    } else {
        ask_room(job, job->request->state_room);
    }
}

void errands_state_entity(job_t *job)
{
    const char *given = job->request->state_entity;
    const placement_site_t *site = world_placement(job->desk->world, given);
    if (site != NULL) {
        ask_room(job, site->home->id);
        return;
    }
    g_autofree char *id = strchr(given, '#') != NULL ? g_strdup(given) : player_id_of(given);
    Warren__AdminRequest errand = *job->request;
    errand.state_entity = id;
    search_begin(job, id, &errand);
}

void errands_send_player(job_t *job, const char *name, char *room)
{
    g_autofree char *id = player_id_of(name);
    Warren__Teleport order = WARREN__TELEPORT__INIT;
    order.player = id;
    order.room = room;
    Warren__AdminRequest errand = numbered(job, job->request);
    errand.body_case = WARREN__ADMIN_REQUEST__BODY_TELEPORT;
    errand.teleport = &order;
    search_begin(job, id, &errand);
}

void errands_teleport(job_t *job)
{
    const Warren__Teleport *order = job->request->teleport;
    if (lookup_any_room(job, order->room)) {
        errands_send_player(job, order->player, order->room);
    }
}

void errands_spawn_now(job_t *job)
{
    const spawn_site_t *site = lookup_spawn(job, job->request->spawn_now);
    if (site != NULL) {
        ask_room(job, site->home->id);
    }
}

void errands_reset_room(job_t *job)
{
    ask_room(job, job->request->reset_room);
}

void errands_flag_room(job_t *job)
{
    ask_room(job, job->request->flag_room->room);
}

void errands_place_object(job_t *job)
{
    if (lookup_item(job, job->request->place_object->template_) != NULL) {
        ask_room(job, job->request->place_object->room);
    }
}

void errands_remove_object(job_t *job)
{
    const char *id = job->request->remove_object;
    const placement_site_t *site = world_placement(job->desk->world, id);
    if (site != NULL) {
        ask_room(job, site->home->id);
    } else if (strchr(id, '#') == NULL) {
        job_fail(job, WARREN__CODE__NOT_FOUND, "No object has that id. 'objects ROOM' lists them.");
    } else {
        Warren__AdminRequest errand = numbered(job, job->request);
        search_begin(job, id, &errand);
    }
}

void errands_list_objects(job_t *job)
{
    ask_room(job, job->request->objects->room);
}

void errands_rights(job_t *job)
{
    ask_room(job, job->request->rights->room);
}

void errands_give(job_t *job)
{
    Warren__Grant grant = *job->request->give;
    if (grant.quantity == 0) {
        job_fail(job, WARREN__CODE__BAD_REQUEST, "The quantity must be at least 1.");
    } else if (lookup_item(job, grant.item) != NULL) {
        g_autofree char *id = player_id_of(grant.player);
        grant.player = id;
        Warren__AdminRequest errand = numbered(job, job->request);
        errand.give = &grant;
        search_begin(job, id, &errand);
    }
}

/* What is wrong with it, or NULL. */
static const char *fault_in(const Warren__Assignment *assignment, arena_t *scratch)
{
    const Warren__Variable *variable = assignment->variable;
    if (variable->key[0] == '\0' || strlen(variable->key) > COMMONS_KEY_BYTES_MAX) {
        return arena_printf(scratch, "A variable's key has 1 to %d bytes.", COMMONS_KEY_BYTES_MAX);
    }
    if (variable->value_case == WARREN__VARIABLE__VALUE_TEXT &&
        strlen(variable->text) > COMMONS_TEXT_BYTES_MAX) {
        return arena_printf(scratch, "A variable's text has at most %d bytes.",
                            COMMONS_TEXT_BYTES_MAX);
    }
    if (variable->value_case == WARREN__VARIABLE__VALUE_REAL && !isfinite(variable->real)) {
        return "A variable's number must be finite.";
    }
    if (assignment->scope == WARREN__VARIABLE__SCOPE__WORLD) {
        return NULL;
    }
    bool is_owned = assignment->scope == WARREN__VARIABLE__SCOPE__ROOM ||
                    assignment->scope == WARREN__VARIABLE__SCOPE__PLAYER;
    return is_owned && assignment->owner != NULL ? NULL : "Name the variable's room or player.";
}

void errands_set_variable(job_t *job)
{
    Warren__Assignment assignment = *job->request->set_variable;
    const char *fault = fault_in(&assignment, job->desk->scratch);
    if (fault != NULL) {
        job_fail(job, WARREN__CODE__BAD_REQUEST, "%s", fault);
    } else if (assignment.scope == WARREN__VARIABLE__SCOPE__WORLD) {
        errands_ask_world(job);
    } else if (assignment.scope == WARREN__VARIABLE__SCOPE__ROOM) {
        ask_room(job, assignment.owner);
    } else {
        g_autofree char *id = player_id_of(assignment.owner);
        assignment.owner = id;
        Warren__AdminRequest errand = numbered(job, job->request);
        errand.set_variable = &assignment;
        search_begin(job, id, &errand);
    }
}
