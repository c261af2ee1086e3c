#include "shard/desk/lectern.h"

#include "messages/address.h"
#include "shard/desk/job.h"
#include "shard/placement.h"

#include <stdlib.h>
#include <string.h>

#define STATE(name) WARREN__READING__STATE__##name

enum {
    LEASE_MS = 10000, /* Longer than a leader waits for anyone. */
    TIDY_AGAIN_MS = 100,
};

void lectern_clear(lectern_t *lectern)
{
    g_clear_pointer(&lectern->draft, draft_world_free);
    g_free(lectern->leader);
}

static void close_reload(lectern_t *lectern)
{
    lectern->is_open = false;
    lectern->is_draft_stale = lectern->draft != NULL;
}

int64_t lectern_tidy(lectern_t *lectern, int64_t now_ms)
{
    if (lectern->is_open && now_ms >= lectern->heard_at_ms + LEASE_MS) {
        close_reload(lectern);
    }
    if (lectern->is_draft_stale && draft_world_outcome(lectern->draft) != NULL) {
        g_clear_pointer(&lectern->draft, draft_world_free);
        lectern->is_draft_stale = false;
    }
    if (lectern->is_draft_stale) {
        return now_ms + TIDY_AGAIN_MS;
    }
    return lectern->is_open ? lectern->heard_at_ms + LEASE_MS : STATION_NO_DEADLINE;
}

static bool is_current(const lectern_t *lectern, const job_t *job)
{
    return lectern->is_open && lectern->reload == job->request->reload_step->reload &&
           strcmp(lectern->leader, job->client) == 0;
}

/* A desk leads one reload at a time, so its next ends its last. */
static Warren__Reading__State open_reload(lectern_t *lectern, const job_t *job)
{
    uint64_t reload = job->request->reload_step->reload;
    bool is_same_leader = g_strcmp0(lectern->leader, job->client) == 0;
    bool is_recent = job->desk->now_ms < lectern->heard_at_ms + LEASE_MS;
    if (is_same_leader && is_recent && reload <= lectern->reload) {
        return STATE(LOST);
    }
    if (!is_same_leader && lectern->is_open) {
        return STATE(TAKEN);
    }
    close_reload(lectern);
    g_free(lectern->leader);
    lectern->leader = g_strdup(job->client);
    lectern->reload = reload;
    lectern->is_open = true;
    return STATE(WORKING);
}

static void step_read(job_t *job, Warren__Reading *reading)
{
    desk_t *desk = job->desk;
    lectern_t *lectern = &desk->lectern;
    reading->state = is_current(lectern, job) ? STATE(WORKING) : open_reload(lectern, job);
    if (reading->state != STATE(WORKING)) {
        return;
    }
    lectern->heard_at_ms = desk->now_ms;
    lectern_tidy(lectern, desk->now_ms);
    if (lectern->draft == NULL) {
        lectern->draft =
            draft_world_read(edition_path(desk->edition), desk->world, desk->hooks.has_threads);
    }
    reading->outcome = lectern->is_draft_stale ? NULL : draft_world_outcome(lectern->draft);
    reading->state = reading->outcome != NULL ? STATE(DONE) : STATE(WORKING);
}

/* Without etcd, new rooms get their shards first, so that no exit ever leads nowhere. */
static void serve_world(desk_t *desk, const world_t *world)
{
    directory_t *directory = desk->directory;
    if (directory_record_state(directory) == RECORD_EMBEDDED) {
        directory_import(directory, placement_propose(directory, world, false, desk->scratch));
    }
    world_free(desk->world);
    desk->world = world_hold(world);
    edition_put(desk->edition, world);
    const Warren__WorldDef *about = world_content(world)->world;
    directory_set_world(directory, about->name, about->greeting);
}

static void step_switch(job_t *job, Warren__Reading *reading)
{
    desk_t *desk = job->desk;
    lectern_t *lectern = &desk->lectern;
    const char *digest = job->request->reload_step->digest;
    bool has_draft = is_current(lectern, job) && lectern->draft != NULL && !lectern->is_draft_stale;
    const world_t *world = has_draft ? draft_world_get(lectern->draft) : NULL;
    const Warren__Reload *outcome = world != NULL ? draft_world_outcome(lectern->draft) : NULL;
    if (outcome != NULL && g_strcmp0(outcome->digest, digest) == 0) {
        if (outcome->changed) {
            serve_world(desk, world);
        }
        directory_set_digest(desk->directory, digest);
        close_reload(lectern);
    }
    /* A repeat is done already, and so is a shard that has just restarted on the new files. */
    const char *served = directory_digest(desk->directory, desk->scratch);
    reading->state = served != NULL && g_strcmp0(served, digest) == 0 ? STATE(DONE) : STATE(LOST);
}

void lectern_take_step(job_t *job)
{
    Warren__Reading reading = WARREN__READING__INIT;
    reading.shard = (uint32_t)strtoul(job->desk->address + strlen(ADDRESS_DESK), NULL, 10);
    reading.state = STATE(DONE);
    Warren__ReloadStep__Kind kind = job->request->reload_step->kind;
    if (kind == WARREN__RELOAD_STEP__KIND__READ) {
        step_read(job, &reading);
    } else if (kind == WARREN__RELOAD_STEP__KIND__SWITCH) {
        step_switch(job, &reading);
    } else if (is_current(&job->desk->lectern, job)) {
        close_reload(&job->desk->lectern);
    }
    Warren__Reading *own = &reading;
    Warren__Readings readings = WARREN__READINGS__INIT;
    readings.readings = &own;
    readings.n_readings = 1;
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_READINGS;
    reply.readings = &readings;
    job_finish(job, &reply);
}
