/* What the desk does for each kind of admin request. */
#include "messages/address.h"
#include "messages/text.h"
#include "shard/desk/backup.h"
#include "shard/desk/bots.h"
#include "shard/desk/errands.h"
#include "shard/desk/history.h"
#include "shard/desk/job.h"
#include "shard/desk/moderation.h"
#include "shard/desk/moves.h"
#include "shard/desk/probes.h"
#include "shard/desk/reload.h"
#include "shard/desk/rooms.h"
#include "shard/desk/status.h"
#include "shard/desk/watch.h"

#include <stdlib.h>

static void start_kick(job_t *job)
{
    g_autofree char *account = address_of_account(job->request->kick);
    job_ask(job, account, job->request);
}

static void ask_gateways(job_t *job)
{
    job_gather(job, MAILBOXES_GATEWAYS, NULL);
}

static void start_announce(job_t *job)
{
    g_autofree char *shown = text_clean_line(job->request->announce);
    if (g_strchug(shown)[0] == '\0') {
        job_fail(job, WARREN__CODE__BAD_REQUEST, "An announcement cannot be empty.");
    } else {
        ask_gateways(job);
    }
}

/* First the account ends the token, and then the gateways say whom they have disconnected. */
static void continue_kick(job_t *job, Warren__AdminReply *reply)
{
    if (reply->code == WARREN__CODE__OK && job->gathered == NULL) {
        ask_gateways(job);
    } else if (reply->code == WARREN__CODE__OK && reply->who->n_players == 0) {
        job_fail(job, WARREN__CODE__NOT_FOUND, "That player is not online.");
    } else {
        reply->body_case = WARREN__ADMIN_REPLY__BODY__NOT_SET;
        job_finish(job, reply);
    }
}

static int compare_names(const void *left, const void *right)
{
    return g_ascii_strcasecmp((*(Warren__WhoLine *const *)left)->name,
                              (*(Warren__WhoLine *const *)right)->name);
}

static void finish_who(job_t *job, Warren__AdminReply *reply)
{
    Warren__WhoReport *who = reply->who;
    who->count = (uint32_t)who->n_players;
    if (who->n_players > 0) {
        qsort(who->players, who->n_players, sizeof(*who->players), compare_names);
    }
    job_finish(job, reply);
}

static void start_stats(job_t *job)
{
    job_gather(job, MAILBOXES_WORKERS | MAILBOXES_STORES | MAILBOXES_GATEWAYS, NULL);
}

static void add_up(Warren__Stats *stats)
{
    stats->has_players = true;
    stats->has_commands = true;
    for (size_t i = 0; i < stats->n_gateways; i++) {
        stats->players += stats->gateways[i]->players;
        stats->commands += stats->gateways[i]->commands;
    }
    stats->has_rooms_loaded = true;
    stats->has_handoffs = true;
    for (size_t i = 0; i < stats->n_workers; i++) {
        stats->rooms_loaded += stats->workers[i]->rooms_loaded;
        stats->handoffs += stats->workers[i]->handoffs;
    }
    stats->has_commits = true;
    for (size_t i = 0; i < stats->n_stores; i++) {
        stats->commits += stats->stores[i]->commits;
    }
}

static void finish_stats(job_t *job, Warren__AdminReply *reply)
{
    add_up(reply->stats);
    job_finish(job, reply);
}

static const order_t orders[] = {
    {.body_case = WARREN__ADMIN_REQUEST__BODY_BACKUP,
     .start = backup_start,
     .on_reply = backup_on_reply,
     .gathers = WARREN__ADMIN_REPLY__BODY_BACKUP},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_RELOAD,
     .start = reload_start,
     .on_reply = reload_on_reply,
     .gathers = WARREN__ADMIN_REPLY__BODY_READINGS},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_RELOAD_RUNNING,
     .start = reload_start,
     .on_reply = reload_on_reply,
     .gathers = WARREN__ADMIN_REPLY__BODY_READINGS},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_RELOAD_STEP, .start = lectern_take_step},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_STATE_ROOM,
     .start = errands_state_room,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_STATE_ENTITY,
     .start = errands_state_entity,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_HISTORY,
     .start = history_start,
     .on_reply = history_on_reply,
     .gathers = WARREN__ADMIN_REPLY__BODY_EXTRACTS},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_TELEPORT,
     .start = errands_teleport,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_SPAWN_NOW,
     .start = errands_spawn_now,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_RESET_ROOM,
     .start = errands_reset_room,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_GIVE, .start = errands_give, .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_FLAG_ROOM,
     .start = errands_flag_room,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_RIGHTS,
     .start = errands_rights,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_SET_VARIABLE,
     .start = errands_set_variable,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_PLACE_OBJECT,
     .start = errands_place_object,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_REMOVE_OBJECT,
     .start = errands_remove_object,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_OBJECTS,
     .start = errands_list_objects,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_STATE_WORLD,
     .start = errands_ask_world,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_SET_TIME,
     .start = errands_ask_world,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_ANNOUNCE,
     .start = start_announce,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_KICK,
     .start = start_kick,
     .on_reply = continue_kick,
     .gathers = WARREN__ADMIN_REPLY__BODY_WHO},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_MUTE,
     .start = moderation_start_sanction,
     .on_reply = moderation_continue_sanction},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_UNMUTE,
     .start = moderation_start_sanction,
     .on_reply = moderation_continue_sanction},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_BAN,
     .start = moderation_start_sanction,
     .on_reply = moderation_continue_sanction},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_UNBAN,
     .start = moderation_start_sanction,
     .on_reply = moderation_continue_sanction},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_MUTES,
     .start = errands_ask_world,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_BANS,
     .start = errands_ask_world,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_LOG,
     .start = errands_ask_world,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_ACCOUNT,
     .start = moderation_start_account,
     .on_reply = job_finish},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_ROLE,
     .start = moderation_start_role,
     .on_reply = moderation_continue_role},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_STAFF,
     .start = moderation_start_staff,
     .on_reply = moderation_finish_staff,
     .gathers = WARREN__ADMIN_REPLY__BODY_STAFF},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_RESET_PASSWORD,
     .start = moderation_start_reset,
     .on_reply = moderation_continue_reset},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_WHO,
     .start = ask_gateways,
     .on_reply = finish_who,
     .gathers = WARREN__ADMIN_REPLY__BODY_WHO},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_STATS,
     .start = start_stats,
     .on_reply = finish_stats,
     .gathers = WARREN__ADMIN_REPLY__BODY_STATS},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_STATUS,
     .start = status_start,
     .on_reply = status_on_reply,
     .gathers = WARREN__ADMIN_REPLY__BODY_STATS},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_ACTIVITY,
     .start = status_start_with_activity,
     .on_reply = status_on_reply,
     .gathers = WARREN__ADMIN_REPLY__BODY_STATS},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_WATCH,
     .start = watch_start,
     .on_reply = watch_on_reply,
     .gathers = WARREN__ADMIN_REPLY__BODY_HAPPENINGS},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_ROOMS,
     .start = rooms_start,
     .needs_placements = true},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_PROBE, .start = probes_start},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_BOT, .start = bots_start, .on_reply = bots_on_reply},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_MOVE_ROOM,
     .start = moves_start,
     .on_reply = moves_on_reply,
     .needs_placements = true},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_MOVE_ZONE,
     .start = moves_start,
     .on_reply = moves_on_reply,
     .needs_placements = true},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_DRAIN,
     .start = moves_start,
     .on_reply = moves_on_reply,
     .needs_placements = true},
    {.body_case = WARREN__ADMIN_REQUEST__BODY_REBALANCE,
     .start = moves_start,
     .on_reply = moves_on_reply,
     .needs_placements = true},
};

const order_t *order_for(const Warren__AdminRequest *request)
{
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        if (orders[i].body_case == request->body_case) {
            return &orders[i];
        }
    }
    return NULL;
}
