#include "shard/desk/probes.h"

#include "actors/room/probe.h"
#include "messages/address.h"

enum {
    PROBES_MAX = 10000,
    HOPS_MAX = 1000000,
    RECALL_AFTER_MS = 4000, /* No leg begins later. */
    LOST_AFTER_MS = 7000,
    MS_PER_SECOND = 1000,
};

typedef struct {
    uint32_t hops;
    uint32_t leg;
    bool is_out;
} voyage_t;

typedef struct {
    int64_t began_at_ms;
    Warren__ProbeReport report; /* Those that are out count as lost. */
    voyage_t voyages[];
} fleet_t;

static uint32_t leg_hops(const job_t *job, const voyage_t *voyage)
{
    return MIN(job->request->probe->hops - voyage->hops, PROBE_LEG_HOPS_MAX);
}

static void send_out(job_t *job, uint32_t number, const char *room)
{
    voyage_t *voyage = &((fleet_t *)job->work)->voyages[number];
    voyage->is_out = true;
    Warren__Probe probe = WARREN__PROBE__INIT;
    probe.desk = job->desk->address;
    probe.ticket = job->ticket;
    probe.number = number;
    probe.leg = voyage->leg;
    probe.hops_left = leg_hops(job, voyage);
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = (char *)room;
    envelope.from = job->desk->address;
    envelope.body_case = WARREN__ENVELOPE__BODY_PROBE;
    envelope.probe = &probe;
    desk_post(job->desk, &envelope);
}

static void finish(job_t *job)
{
    Warren__ProbeReport *report = &((fleet_t *)job->work)->report;
    report->hops_per_second = report->hops * MS_PER_SECOND / MAX(report->elapsed_ms, 1);
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_PROBE;
    reply.probe = report;
    if (report->lost > 0) {
        reply.code = WARREN__CODE__UNAVAILABLE;
        reply.message = arena_printf(job->desk->scratch,
                                     "%u of %u probes did not come back: a shard is down or slow, "
                                     "or an inbox was full.",
                                     report->lost, report->probes);
    }
    job_finish(job, &reply);
}

static gboolean is_probing(G_GNUC_UNUSED void *ticket, void *job, G_GNUC_UNUSED void *unused)
{
    const job_t *other = job;
    return other->request->body_case == WARREN__ADMIN_REQUEST__BODY_PROBE && other->work != NULL;
}

void probes_start(job_t *job)
{
    const Warren__ProbeRequest *request = job->request->probe;
    if (request->probes < 1 || request->probes > PROBES_MAX || request->hops < 1 ||
        request->hops > HOPS_MAX) {
        job_fail(job, WARREN__CODE__BAD_REQUEST, "Ask for 1 to %d probes, of 1 to %d hops each.",
                 PROBES_MAX, HOPS_MAX);
        return;
    }
    if (g_hash_table_find(job->desk->jobs, is_probing, NULL) != NULL) {
        job_fail(job, WARREN__CODE__BUSY, "Other probes are still out.");
        return;
    }
    fleet_t *fleet = g_malloc0(sizeof(fleet_t) + request->probes * sizeof(voyage_t));
    fleet->began_at_ms = job->desk->now_ms;
    warren__probe_report__init(&fleet->report);
    fleet->report.probes = request->probes;
    fleet->report.lost = request->probes;
    job->work = fleet;
    job->free_work = g_free;
    job_keep_alive(job);
    job_pause(job, LOST_AFTER_MS, finish, "The desk was too busy to count the probes.");

    const Warren__WorldFile *content = world_content(job->desk->world);
    for (uint32_t i = 0; i < request->probes; i++) {
        const Warren__RoomDef *room = content->rooms[i * content->n_rooms / request->probes];
        g_autofree char *address = address_of_room(room->id);
        send_out(job, i, address);
    }
}

static bool is_awaited(const job_t *job, const Warren__Probe *probe)
{
    const fleet_t *fleet = job->work;
    if (!is_probing(NULL, (job_t *)job, NULL) || probe->number >= fleet->report.probes) {
        return false;
    }
    const voyage_t *voyage = &fleet->voyages[probe->number];
    return voyage->is_out && probe->leg == voyage->leg && probe->hops_left <= leg_hops(job, voyage);
}

void probes_on_return(job_t *job, const char *room, const Warren__Probe *probe)
{
    if (!is_awaited(job, probe)) {
        return;
    }
    fleet_t *fleet = job->work;
    Warren__ProbeReport *report = &fleet->report;
    voyage_t *voyage = &fleet->voyages[probe->number];
    uint32_t hops = leg_hops(job, voyage) - probe->hops_left;
    *voyage = (voyage_t){.hops = voyage->hops + hops, .leg = voyage->leg + 1};
    report->hops += hops;
    report->elapsed_ms = (uint64_t)MAX(job->desk->now_ms - fleet->began_at_ms, 0);

    if (probe->hops_left > 0) {
        report->dead_ends++;
    } else if (voyage->hops == job->request->probe->hops) {
        report->finished++;
    } else if (report->elapsed_ms >= RECALL_AFTER_MS) {
        report->recalled++;
    } else {
        send_out(job, probe->number, room);
        return;
    }
    if (--report->lost == 0) {
        finish(job);
    }
}
