#include "shard/stopwatch.h"

#include "messages/address.h"

#include <time.h>

enum {
    LAP_MS = 5000, /* A report covers this lap and the last. */
    WANTED_FOR_MS = 10000,
    LEADERS = 10, /* By each measure. */
    SHORT_TURN_NS = 200000,
    NS_PER_S = 1000000000,
};

typedef struct {
    uint64_t messages;
    uint64_t turns;
    uint64_t busy_ns;
    uint64_t longest_turn_ns;
} lap_t;

typedef struct {
    lap_t current;
    lap_t last;
} tally_t;

struct stopwatch {
    GHashTable *tallies; /* By the interned address. */
    int64_t last_lap_at_ms;
    int64_t lap_at_ms;
    int64_t asked_at_ms;
    uint64_t marked_at_ns; /* When the thread had used `marked_cpu_ns`. */
    uint64_t marked_cpu_ns;
};

stopwatch_t *stopwatch_new(int64_t now_ms)
{
    stopwatch_t *stopwatch = g_new(stopwatch_t, 1);
    *stopwatch = (stopwatch_t){.tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                               .last_lap_at_ms = now_ms,
                               .lap_at_ms = now_ms,
                               .asked_at_ms = now_ms};
    return stopwatch;
}

void stopwatch_free(stopwatch_t *stopwatch)
{
    if (stopwatch != NULL) {
        g_hash_table_unref(stopwatch->tallies);
        g_free(stopwatch);
    }
}

static uint64_t read_clock_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * NS_PER_S + (uint64_t)now.tv_nsec;
}

/* A room must not be blamed for the time that other threads had the processor. But the thread's
 * own clock takes a system call, so it is read only now and then, and to correct a long turn. */
static uint64_t time_turn(stopwatch_t *stopwatch, resident_t *resident, household_t *house,
                          int64_t now_ms)
{
    uint64_t began_ns = read_clock_ns(CLOCK_MONOTONIC);
    if (began_ns - stopwatch->marked_at_ns > SHORT_TURN_NS) {
        stopwatch->marked_at_ns = began_ns;
        stopwatch->marked_cpu_ns = read_clock_ns(CLOCK_THREAD_CPUTIME_ID);
    }
    resident_run(resident, house, now_ms);
    uint64_t took_ns = read_clock_ns(CLOCK_MONOTONIC) - began_ns;
    if (took_ns <= SHORT_TURN_NS) {
        return took_ns;
    }
    uint64_t cpu_ns = read_clock_ns(CLOCK_THREAD_CPUTIME_ID) - stopwatch->marked_cpu_ns;
    return MIN(took_ns, cpu_ns);
}

bool stopwatch_run(stopwatch_t *stopwatch, resident_t *resident, household_t *house, int64_t now_ms)
{
    uint64_t steps_before = house->steps;
    uint64_t took_ns = time_turn(stopwatch, resident, house, now_ms);

    tally_t *tally = g_hash_table_lookup(stopwatch->tallies, resident->address);
    if (tally == NULL) {
        tally = g_new0(tally_t, 1);
        g_hash_table_insert(stopwatch->tallies, (char *)resident->address, tally);
    }
    tally->current.messages += house->steps - steps_before;
    tally->current.turns++;
    tally->current.busy_ns += took_ns;
    tally->current.longest_turn_ns = MAX(tally->current.longest_turn_ns, took_ns);
    return now_ms - stopwatch->asked_at_ms < WANTED_FOR_MS;
}

/* Returns whether the tally is now empty. */
static gboolean begin_lap(G_GNUC_UNUSED void *address, void *value, G_GNUC_UNUSED void *data)
{
    tally_t *tally = value;
    *tally = (tally_t){.last = tally->current};
    return tally->last.turns == 0;
}

static void keep_laps(stopwatch_t *stopwatch, int64_t now_ms)
{
    if (now_ms - stopwatch->asked_at_ms >= WANTED_FOR_MS) {
        g_hash_table_remove_all(stopwatch->tallies);
        stopwatch->last_lap_at_ms = now_ms;
        stopwatch->lap_at_ms = now_ms;
    } else if (now_ms - stopwatch->lap_at_ms >= LAP_MS) {
        g_hash_table_foreach_remove(stopwatch->tallies, begin_lap, NULL);
        stopwatch->last_lap_at_ms = stopwatch->lap_at_ms;
        stopwatch->lap_at_ms = now_ms;
    }
    stopwatch->asked_at_ms = now_ms;
}

static Warren__RoomWork *describe(const resident_t *room, const tally_t *tally, step_t *step)
{
    Warren__RoomWork *work = step_new(step, &warren__room_work__descriptor);
    work->room = (char *)address_room_id(room->address);
    work->players = room->kind->count_players(room->actor);
    work->queued = room->inbox.count;
    work->messages = tally->current.messages + tally->last.messages;
    work->turns = tally->current.turns + tally->last.turns;
    work->busy_ns = tally->current.busy_ns + tally->last.busy_ns;
    work->longest_turn_ns = MAX(tally->current.longest_turn_ns, tally->last.longest_turn_ns);
    return work;
}

static int greater_first(uint64_t left, uint64_t right)
{
    return (left < right) - (left > right);
}

static int busiest_first(const void *left, const void *right)
{
    return greater_first((*(Warren__RoomWork *const *)left)->messages,
                         (*(Warren__RoomWork *const *)right)->messages);
}

static int slowest_first(const void *left, const void *right)
{
    return greater_first((*(Warren__RoomWork *const *)left)->longest_turn_ns,
                         (*(Warren__RoomWork *const *)right)->longest_turn_ns);
}

static void take_leaders(Warren__RecentWork *recent, GPtrArray *rooms, GCompareFunc order)
{
    g_ptr_array_sort(rooms, order);
    for (unsigned i = 0; i < LEADERS && rooms->len > 0; i++) {
        recent->rooms[recent->n_rooms++] = g_ptr_array_remove_index(rooms, 0);
    }
}

Warren__RecentWork *stopwatch_report(stopwatch_t *stopwatch, GHashTable *residents, step_t *step,
                                     int64_t now_ms)
{
    keep_laps(stopwatch, now_ms);
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    GHashTableIter tallies;
    g_hash_table_iter_init(&tallies, stopwatch->tallies);
    for (void *address = NULL, *tally = NULL; g_hash_table_iter_next(&tallies, &address, &tally);) {
        const resident_t *resident = g_hash_table_lookup(residents, address);
        if (resident != NULL && resident->kind == &room_kind && resident->actor != NULL) {
            g_ptr_array_add(rooms, describe(resident, tally, step));
        }
    }
    Warren__RecentWork *recent = step_new(step, &warren__recent_work__descriptor);
    recent->span_ms = (uint64_t)(now_ms - stopwatch->last_lap_at_ms);
    recent->rooms = step_list(step, rooms->len);
    take_leaders(recent, rooms, busiest_first);
    take_leaders(recent, rooms, slowest_first);
    return recent;
}
