/* Runs one seed of the simulator. docs/testing.md is the manual. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* What a run covered. */
#define SIM_COMMON_COUNTS(X)                             \
    X(STEPS, "steps")                                    \
    X(COMMITS, "commits checked")                        \
    X(ACKNOWLEDGED, "durable actions acknowledged")      \
    X(HANDOFFS, "handoffs")                              \
    X(SHARD_HANDOFFS, "handoffs across shards")          \
    X(ACTOR_MOVES, "rooms and account buckets moved")    \
    X(WORLD_MOVES, "moves of the world actor")           \
    X(RELOADS, "reloads")                                \
    X(LOGINS, "password logins")                         \
    X(RESUMES, "resumes")                                \
    X(DOUBLE_LOGINS, "second logins")                    \
    X(DORMITORY_TRIPS, "sleepers sent to dormitories")   \
    X(DORMITORY_LOGINS, "logins from dormitories")       \
    X(DORMITORY_TELEPORTS, "teleports from dormitories") \
    X(BUSY_REFUSALS, "refusals by a full inbox")         \
    X(DROPPED, "envelopes dropped")                      \
    X(DELAYED, "envelopes delayed")                      \
    X(REPEATED, "envelopes repeated")                    \
    X(CUTS, "links cut")                                 \
    X(PAUSES, "processes paused")                        \
    X(SHARD_CRASHES, "shard crashes")                    \
    X(CRASHES_IN_COMMITS, "of them, in a commit")        \
    X(POWER_CUTS, "of them, power cuts")                 \
    X(LOST_WRITES, "unsynced disk writes lost")          \
    X(GATEWAY_CRASHES, "gateway crashes")                \
    X(DISK_FAULTS, "spells of failing commits")          \
    X(STALE_COPIES, "stale copies refused")              \
    X(REGISTRY_OUTAGES, "etcd outages")

#define SIM_LIVING_COUNTS(X)                            \
    X(SPAWNS, "spawns seen")                            \
    X(ATTACKS, "attacks")                               \
    X(DISENGAGES, "disengages")                         \
    X(DROPS, "drops seen")                              \
    X(LOOTINGS, "spoils picked up")                     \
    X(EQUIPPINGS, "things wielded or worn")             \
    X(PLAYER_DEATHS, "players' deaths")                 \
    X(LINGERINGS, "links seen lost in a fight")         \
    X(PURSUITS, "pursuits across shards")               \
    X(WANDERINGS, "wanderings across shards")           \
    X(SCHEDULED_MOVES, "scheduled moves across shards") \
    X(VACANCIES, "places freed across shards")          \
    X(ENCOUNTERS, "encounters seen")                    \
    X(DOOR_LETTERS, "door changes across shards")       \
    X(LOCKINGS, "doors locked")                         \
    X(PURCHASES, "purchases")                           \
    X(CHATS, "lines on a channel")                      \
    X(SALES, "sales")                                   \
    X(EXPIRIES, "expiries seen")                        \
    X(CLEANUPS, "tallies handed in at a cleanup")       \
    X(FORCED_SPAWNS, "spawns ordered")                  \
    X(FORCED_RESETS, "resets ordered")                  \
    X(GRANTS, "items granted")                          \
    X(SANCTIONS, "bans and mutes given or lifted")      \
    X(APPOINTMENTS, "roles given")                      \
    X(STAFF_COMMANDS, "commands of staff")              \
    X(PASSWORD_CHANGES, "changes of password")          \
    X(CLOCK_SETTINGS, "settings of the clock")

#define SIM_FURNISHED_COUNTS(X)                                    \
    X(WALKS, "walks")                                              \
    X(RIDES, "rides on rollers")                                   \
    X(PLACINGS, "pieces placed")                                   \
    X(REARRANGINGS, "pieces moved or turned")                      \
    X(PICKUPS, "pieces picked up")                                 \
    X(PAIRINGS, "pads paired")                                     \
    X(TELEPORTS, "teleports")                                      \
    X(LAST_TELEPORTS, "last teleports")                            \
    X(CHESTS, "uses of a locked chest")                            \
    X(ROLLBACKS, "uses rolled back")                               \
    X(FAR_LEVERS, "levers felt in other rooms")                    \
    X(TRADES, "trades")                                            \
    X(BOXES, "boxes opened")                                       \
    X(RENTALS, "rentals")                                          \
    X(LEAVINGS, "things sent on from a rental that ran out")       \
    X(MATCHES, "players who finished a match")                     \
    X(BUILDINGS, "rooms built")                                    \
    X(VISITS, "visits to them")                                    \
    X(RECLAIMS, "reclaims")                                        \
    X(LOVE_LOCKS, "love locks sealed")                             \
    X(CRASHES_IN_RESOLVING, "crashes in a teleport's `resolving`") \
    X(CRASHES_IN_APPROACH, "crashes in a teleport's `approach`")   \
    X(CRASHES_IN_ENTER, "crashes in a teleport's `enter`")         \
    X(CRASHES_IN_CROSS, "crashes in a teleport's `cross`")         \
    X(CRASHES_IN_FORWARD, "crashes in a teleport's `forward`")     \
    X(CRASHES_IN_ARRIVAL, "crashes in a teleport's `arrival`")     \
    X(CRASHES_IN_EXIT, "crashes in a teleport's `exit`")           \
    X(CRASHES_IN_SETTLE, "crashes in a teleport's `settle`")       \
    X(CRASHES_IN_TRADES, "crashes in a trade")                     \
    X(CRASHES_IN_BOXES, "crashes as a box opens")                  \
    X(CRASHES_IN_RENTALS, "crashes in a rental")                   \
    X(CRASHES_IN_PLACINGS, "crashes in a placing")

#define SIM_SCRIPTED_COUNTS(X)                              \
    X(MINTINGS, "gifts by a script's dice")                 \
    X(TOLLS, "tolls paid")                                  \
    X(VETOES, "exits vetoed")                               \
    X(FAILED_HOOKS, "hooks that failed")                    \
    X(RUNAWAYS, "hooks that ran away")                      \
    X(SCRIPT_LETTERS, "scripts' letters opened")            \
    X(RINGS, "one-off timers fired")                        \
    X(UNHEARD_RINGS, "one-off timers fired in empty rooms") \
    X(BEATS, "repeating timers fired")                      \
    X(LEAPS, "teleports by a script")                       \
    X(MOTHS, "creatures made and ended by scripts")

#define SIM_COUNTS(X) \
    SIM_COMMON_COUNTS(X) SIM_LIVING_COUNTS(X) SIM_FURNISHED_COUNTS(X) SIM_SCRIPTED_COUNTS(X)

#define SIM_COUNT_NAME(name, label) COUNT_##name,
typedef enum {
    SIM_COUNTS(SIM_COUNT_NAME) COUNT_KINDS
} sim_count_t;

typedef struct {
    char failure[1024];   /* Empty if the run passed. */
    uint64_t fingerprint; /* Of all that the bots heard, and when. */
    uint64_t counts[COUNT_KINDS];
} sim_result_t;

/* Odd seeds play in living rooms, and even ones in furnished rooms. `trace` may be NULL. */
sim_result_t simulate(uint32_t seed, FILE *trace);
