/* Messages a second round a ring: of Warren's rooms, by `admin probe`, and of Erlang's processes.
 */
#include "bench/workload.h"
#include "messages/address.h"
#include "messages/errors.h"

#include <stdio.h>

#define RING_VS_ERLANG_MIN 0.5

enum {
    ROOMS = 1000, /* Each starts with one token. */
    WORKERS = 2,
    WARM_UP_HOPS = 2000,
    HOPS = 20000,
    SEED = 1,
};

/* The room that each leads to. They are shuffled, since the hashes of names that count up are no
 * fair draw: they would change workers at nine exits in ten. */
static const uint32_t *lay_ring(const venue_t *venue)
{
    uint32_t *next = arena_alloc(venue->arena, ROOMS * sizeof(*next));
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (uint32_t room = 1; room < ROOMS; room++) {
        uint32_t before = g_rand_int(random) % room;
        next[room] = next[before];
        next[before] = room;
    }
    return next;
}

static const char *write_world(const venue_t *venue, GError **error)
{
    const char *file = arena_printf(venue->arena, "%s/world.yaml", venue->folder);
    const uint32_t *next = lay_ring(venue);
    g_autoptr(GString) world = g_string_new(NULL);
    g_string_printf(world, "world: {name: Ring, start: %s}\nrooms:\n", peer_warren_room(venue, 0));
    for (uint32_t room = 0; room < ROOMS; room++) {
        g_string_append_printf(world, "  - {id: %s, exits: [{direction: east, to: %s}]}\n",
                               peer_warren_room(venue, room), peer_warren_room(venue, next[room]));
    }
    return g_file_set_contents(file, world->str, (gssize)world->len, error) ? file : NULL;
}

static uint32_t worker_of(const venue_t *venue, uint32_t room)
{
    g_autofree char *address = address_of_room(peer_warren_room(venue, room));
    return address_worker_index(address, WORKERS);
}

/* Of the exits, which the tokens use equally. */
static double crossing_percent(const venue_t *venue)
{
    const uint32_t *next = lay_ring(venue);
    uint32_t crossings = 0;
    for (uint32_t room = 0; room < ROOMS; room++) {
        crossings += worker_of(venue, room) != worker_of(venue, next[room]);
    }
    return 100.0 * crossings / ROOMS;
}

/* NULL unless every probe has come back. */
static const Warren__ProbeReport *probe(const venue_t *venue, admin_client_t *admin, uint32_t hops,
                                        GError **error)
{
    Warren__ProbeRequest probes = WARREN__PROBE_REQUEST__INIT;
    probes.probes = ROOMS;
    probes.hops = hops;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_PROBE;
    request.probe = &probes;
    const Warren__AdminReply *reply = admin_client_call(admin, &request, venue->arena, error);
    if (reply != NULL && reply->probe->finished + reply->probe->recalled != ROOMS) {
        error_set(error, "not every probe went round the ring");
        return NULL;
    }
    return reply != NULL ? reply->probe : NULL;
}

static bool run_warren(venue_t *venue, double *rate, GError **error)
{
    const char *program = arena_printf(venue->arena, "%s/warren", venue->programs);
    const char *data = arena_printf(venue->arena, "%s/data", venue->folder);
    const char *workers = arena_printf(venue->arena, "%d", WORKERS);
    const char *world = write_world(venue, error);
    const char *argv[] = {program, "run",      world,         "--data", data,          "--workers",
                          workers, "--telnet", "127.0.0.1:0", "--web",  "127.0.0.1:0", NULL};
    g_autoptr(process_t) server =
        world != NULL ? process_start(argv, PROCESS_BOTH_CORES, venue->log_path, error) : NULL;
    g_autoptr(admin_client_t) admin = server != NULL ? admin_client_connect(data, error) : NULL;
    if (admin == NULL || probe(venue, admin, WARM_UP_HOPS, error) == NULL) {
        return false;
    }
    const Warren__ProbeReport *report = probe(venue, admin, HOPS, error);
    if (report != NULL) {
        *rate = (double)report->hops_per_second;
    }
    return report != NULL;
}

static bool run_erlang(const venue_t *venue, double *rate, GError **error)
{
    const char *file = arena_printf(venue->arena, "%s/erlang-rate", venue->folder);
    g_autofree char *words = g_strdup_printf(
        "erl -noinput +S %d:%d +sbt db +sbwt very_long +swt very_low -run ring main %d %d %d",
        WORKERS, WORKERS, ROOMS, WARM_UP_HOPS, HOPS);
    g_auto(GStrv) fixed = g_strsplit(words, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)fixed);
    g_strv_builder_add_many(builder, file, "-pa", venue->programs, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(process_t) erlang =
        process_start((const char *const *)argv, PROCESS_BOTH_CORES, venue->log_path, error);
    g_autofree char *text = NULL;
    if (erlang == NULL || !g_file_get_contents(file, &text, NULL, error)) {
        return false;
    }
    *rate = g_ascii_strtod(text, NULL);
    return *rate > 0 || FAIL(error, "Erlang reported no rate");
}

static bool run_both(const bench_t *bench, venue_t *venue, figures_t *figures, GError **error)
{
    double warren = 0;
    double erlang = 0;
    if (!run_warren(venue, &warren, error)) {
        return false;
    }
    figures_add(figures, "ring_warren_per_second", warren);
    figures_add(figures, "ring_crossing_percent", crossing_percent(venue));
    if (!bench_wants_peer(bench, "erlang")) {
        return true;
    }
    if (!run_erlang(venue, &erlang, error)) {
        return false;
    }
    figures_add(figures, "ring_erlang_per_second", erlang);
    figures_add(figures, "ring_vs_erlang", warren / erlang);
    figures_at_least(figures, "ring_vs_erlang", RING_VS_ERLANG_MIN);
    return true;
}

static bool run_round(const bench_t *bench, G_GNUC_UNUSED int round, figures_t *figures,
                      GError **error)
{
    venue_t venue;
    if (!bench_open_venue(bench, 0, 1, &venue, error)) {
        return false;
    }
    bool has_run = run_both(bench, &venue, figures, error);
    bench_close_venue(&venue, !has_run);
    return has_run;
}

static void describe(G_GNUC_UNUSED const bench_t *bench)
{
    printf("Ring: %d rooms and as many tokens on %d workers, %d hops each.\n", ROOMS, WORKERS,
           HOPS);
}

const workload_t workload_ring = {.name = "ring", .run_round = run_round, .describe = describe};
