#include "shard/desk/reload.h"

#include "messages/address.h"
#include "messages/record.h"

#include <string.h>

#define STATE(name) WARREN__READING__STATE__##name
#define KIND(name) WARREN__RELOAD_STEP__KIND__##name
#define UNCHANGED "Nothing has changed."
#define HALF_DONE "Some shards may have switched and others not, so reload again."

enum {
    ASK_AGAIN_MS = 20,
    REPORT_EVERY_MS = 1000,
    READING_MINUTES_MAX = 5,
    READING_MS_MAX = READING_MINUTES_MAX * 60 * 1000,
};

typedef enum {
    PHASE_QUEUED,
    PHASE_READING,
    PHASE_SWITCHING,
    PHASE_SETTLING,
} phase_t;

typedef struct {
    desk_t *desk;
    phase_t phase;
    uint64_t number;
    int64_t began_at_ms;
    int64_t report_at_ms;
    GPtrArray *desks;        /* Their addresses. */
    Warren__Reload *outcome; /* Once all have read. */
} work_t;

static void work_free(void *data)
{
    work_t *work = data;
    if (work->phase != PHASE_QUEUED) {
        work->desk->is_leading_reload = false;
    }
    g_ptr_array_unref(work->desks);
    record_free(work->outcome);
    g_free(work);
}

/* A process has one desk, however many shards. */
static void list_desks(const desk_t *desk, GPtrArray *desks)
{
    g_ptr_array_add(desks, g_strdup(desk->address));
    size_t count = 0;
    const known_node_t *nodes = directory_nodes(desk->directory, desk->scratch, &count);
    for (size_t i = 0; i < count; i++) {
        if (nodes[i].node->has_shard && nodes[i].is_reachable && !nodes[i].is_local) {
            g_ptr_array_add(desks, address_of_desk(nodes[i].node->shard));
        }
    }
}

static void send_step(job_t *job, Warren__ReloadStep__Kind kind)
{
    const work_t *work = job->work;
    Warren__ReloadStep step = WARREN__RELOAD_STEP__INIT;
    step.kind = kind;
    step.reload = work->number;
    step.digest = work->outcome != NULL ? work->outcome->digest : NULL;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_RELOAD_STEP;
    request.reload_step = &step;
    if (work->phase == PHASE_SETTLING) {
        job_gather(job, MAILBOXES_WORKERS, &request);
    } else {
        job_gather_from(job, work->desks, &request);
    }
}

static void ask(job_t *job)
{
    const work_t *work = job->work;
    send_step(job, work->phase == PHASE_READING ? KIND(READ) : KIND(SWITCH));
}

static void enter(job_t *job, phase_t phase)
{
    ((work_t *)job->work)->phase = phase;
    job_keep_alive(job);
    ask(job);
}

/* So that the client goes on waiting. */
static void keep_waiting(job_t *job)
{
    work_t *work = job->work;
    job_keep_alive(job);
    if (job->desk->now_ms >= work->report_at_ms) {
        work->report_at_ms = job->desk->now_ms + REPORT_EVERY_MS;
        job_report(job, &(Warren__AdminReply)WARREN__ADMIN_REPLY__INIT);
    }
}

/* `outcome` may be NULL. If the order to drop is lost, what was read is dropped a little later. */
static void refuse(job_t *job, Warren__Code code, const char *message, Warren__Reload *outcome)
{
    send_step(job, KIND(DROP));
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.code = code;
    reply.message = arena_printf(job->desk->scratch, "%s " UNCHANGED, message);
    if (outcome != NULL) {
        reply.body_case = WARREN__ADMIN_REPLY__BODY_RELOAD;
        reply.reload = outcome;
    }
    job_finish(job, &reply);
}

static bool refuse_if_one_is_down(job_t *job)
{
    uint32_t shard = 0;
    if (job->request->body_case == WARREN__ADMIN_REQUEST__BODY_RELOAD_RUNNING ||
        !directory_find_down_shard(job->desk->directory, &shard)) {
        return false;
    }
    refuse(job, WARREN__CODE__UNAVAILABLE,
           arena_printf(job->desk->scratch,
                        "Shard %u is down. Start it first; or, if it is refused for having the new "
                        "files, use `reload running`.",
                        shard),
           NULL);
    return true;
}

static void begin_in_turn(job_t *job)
{
    work_t *work = job->work;
    if (job->desk->is_leading_reload) {
        keep_waiting(job);
        job_pause(job, ASK_AGAIN_MS, begin_in_turn, "Another reload is under way. " UNCHANGED);
    } else if (!refuse_if_one_is_down(job)) {
        job->desk->is_leading_reload = true;
        work->number = job->ticket;
        work->began_at_ms = job->desk->now_ms;
        list_desks(job->desk, work->desks);
        enter(job, PHASE_READING);
    }
}

void reload_start(job_t *job)
{
    work_t *work = g_new(work_t, 1);
    *work = (work_t){.desk = job->desk,
                     .report_at_ms = job->desk->now_ms + REPORT_EVERY_MS,
                     .desks = g_ptr_array_new_with_free_func(g_free)};
    job->work = work;
    job->free_work = work_free;
    begin_in_turn(job);
}

/* The one of the lowest shard that is in that state, or NULL. */
static const Warren__Reading *find_state(const Warren__Readings *all, Warren__Reading__State state)
{
    const Warren__Reading *found = NULL;
    for (size_t i = 0; i < all->n_readings; i++) {
        const Warren__Reading *reading = all->readings[i];
        if (reading->state == state && (found == NULL || reading->shard < found->shard)) {
            found = reading;
        }
    }
    return found;
}

static bool has_all_outcomes(const work_t *work, const Warren__Readings *all)
{
    size_t count = 0;
    for (size_t i = 0; i < all->n_readings; i++) {
        const Warren__Reload *outcome = all->readings[i]->outcome;
        count += all->readings[i]->state == STATE(DONE) && outcome != NULL &&
                 (outcome->n_problems > 0 || outcome->digest != NULL);
    }
    return count == all->n_readings && count == work->desks->len;
}

static bool refuse_if_faulty(job_t *job, const Warren__Readings *all)
{
    for (size_t i = 0; i < all->n_readings; i++) {
        const Warren__Reading *reading = all->readings[i];
        size_t count = reading->outcome->n_problems;
        if (count == 0) {
            continue;
        }
        arena_t *scratch = job->desk->scratch;
        const char *whose =
            all->n_readings > 1 ? arena_printf(scratch, " on shard %u", reading->shard) : "";
        refuse(job, WARREN__CODE__BAD_REQUEST,
               arena_printf(scratch, "The world's files%s have %zu problem%s.", whose, count,
                            count == 1 ? "" : "s"),
               reading->outcome);
        return true;
    }
    return false;
}

static bool refuse_if_unlike(job_t *job, const Warren__Readings *all)
{
    const Warren__Reading *first = find_state(all, STATE(DONE));
    for (size_t i = 0; i < all->n_readings; i++) {
        const Warren__Reading *other = all->readings[i];
        if (strcmp(other->outcome->digest, first->outcome->digest) != 0) {
            refuse(job, WARREN__CODE__NOT_ALLOWED,
                   arena_printf(job->desk->scratch,
                                "Shard %u has other files (%s) than shard %u (%s). Give every "
                                "shard the same ones.",
                                other->shard, other->outcome->digest, first->shard,
                                first->outcome->digest),
                   NULL);
            return true;
        }
    }
    return false;
}

/* After a reload that was cut short, only some shards have anything to change. */
static void begin_switch(job_t *job, const Warren__Readings *all)
{
    const Warren__Reload *outcome = all->readings[0]->outcome;
    for (size_t i = 1; i < all->n_readings && !outcome->changed; i++) {
        outcome = all->readings[i]->outcome;
    }
    ((work_t *)job->work)->outcome = record_copy(&outcome->base);
    enter(job, PHASE_SWITCHING);
}

static void on_read(job_t *job, const Warren__AdminReply *reply)
{
    const work_t *work = job->work;
    const Warren__Readings *all = reply->readings;
    if (reply->code != WARREN__CODE__OK) {
        refuse(job, reply->code, reply->message, NULL);
    } else if (find_state(all, STATE(TAKEN)) != NULL) {
        refuse(job, WARREN__CODE__BUSY, "Another reload is under way. Try again shortly.", NULL);
    } else if (job->desk->now_ms >= work->began_at_ms + READING_MS_MAX) {
        refuse(job, WARREN__CODE__UNAVAILABLE,
               arena_printf(job->desk->scratch, "The files were not read within %d minutes.",
                            READING_MINUTES_MAX),
               NULL);
    } else if (find_state(all, STATE(WORKING)) != NULL) {
        keep_waiting(job);
        job_pause(job, ASK_AGAIN_MS, ask, "The files were not read in time. " UNCHANGED);
    } else if (!has_all_outcomes(work, all)) {
        refuse(job, WARREN__CODE__UNAVAILABLE, "A shard broke the reload off. Try again.", NULL);
    } else if (!refuse_if_faulty(job, all) && !refuse_if_unlike(job, all) &&
               !refuse_if_one_is_down(job)) {
        begin_switch(job, all);
    }
}

static void finish(job_t *job)
{
    const work_t *work = job->work;
    desk_want_unplaced_rooms(job->desk);
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_RELOAD;
    reply.reload = work->outcome;
    job_finish(job, &reply);
}

void reload_on_reply(job_t *job, Warren__AdminReply *reply)
{
    const work_t *work = job->work;
    const Warren__Reading *lost = find_state(reply->readings, STATE(LOST));
    if (work->phase == PHASE_READING) {
        on_read(job, reply);
    } else if (reply->code != WARREN__CODE__OK) {
        job_fail(job, reply->code, "%s " HALF_DONE, reply->message);
    } else if (lost != NULL) {
        job_fail(job, WARREN__CODE__UNAVAILABLE, "Shard %u has lost what it had read. " HALF_DONE,
                 lost->shard);
    } else if (find_state(reply->readings, STATE(WORKING)) != NULL) {
        job_pause(job, ASK_AGAIN_MS, ask,
                  "Every shard has switched, but some rooms wait for their disk, and will follow.");
    } else if (work->phase == PHASE_SWITCHING) {
        job_report(job, &(Warren__AdminReply)WARREN__ADMIN_REPLY__INIT);
        enter(job, PHASE_SETTLING);
    } else {
        finish(job);
    }
}
