/* A stage for tests: its world is a string, the test controls its network, and what goes wrong is a
 * failed assertion. */
#pragma once

#include "cli/test/stage.h"
#include "tests/support/program.h"

typedef enum {
    FATE_DELIVER,
    FATE_DROP,
    FATE_HOLD, /* Until stage_release. */
    FATE_DOUBLE,
} fate_t;

typedef fate_t (*stage_filter_t)(const Warren__Envelope *envelope, void *context);

/* Two shards of two workers, with no rate limits. `settings` are KEY=VALUE, and end in NULL. */
stage_t *stage_new_with(const char *world, const char *const *settings);
#define stage_new(world) stage_new_with(world, NULL)

/* The same before its first start, for a world that needs files beside it. stage_crash starts it.
 */
stage_t *stage_new_stopped(const char *const *settings);

/* Jumps ahead, as if the machine had been asleep. */
void stage_skip(stage_t *stage, int64_t ms);

/* Decides the fate of each envelope as it is sent. NULL delivers all. */
void stage_filter(stage_t *stage, stage_filter_t filter, void *context);

/* Gives one fate to all envelopes of one kind. */
void stage_doom(stage_t *stage, Warren__Envelope__BodyCase kind, fate_t fate);

/* Sends what was held, and lets nothing happen yet. */
void stage_let_go(stage_t *stage);

/* Removes the filter, sends what was held, and settles. */
void stage_release(stage_t *stage);

/* From now on, what is sent to the operator or to no mailbox is dropped without complaint. */
void stage_allow_strays(stage_t *stage);

/* Gives a station any bytes as a Batch, as a peer could. */
void stage_inject(stage_t *stage, const char *mailbox, const uint8_t *batch, size_t size);

/* Delivers one envelope to wherever it is addressed, and settles. */
void stage_inject_envelope(stage_t *stage, const Warren__Envelope *envelope);

/* Loses all that is in memory or on the network, and starts again on the same data. `world` is
 * its new text, or NULL to keep it. */
void stage_crash(stage_t *stage, const char *world);

/* Writes a file beside the world's, such as a script. */
void stage_write(stage_t *stage, const char *name, const char *text);

/* Gives the world a new text, orders a reload, and returns the whole AdminReply. */
json_t *stage_reload(stage_t *stage, const char *world);

/* Crashes, audits the data while it is stopped, and asserts that it is sound. */
audit_report_t *stage_audit(stage_t *stage);

/* Runs a command as `warren admin` spells it, and returns the whole AdminReply. */
json_t *stage_admin(stage_t *stage, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same in two halves, between which a test can step. */
void stage_begin_admin(stage_t *stage, const char *format, ...) G_GNUC_PRINTF(2, 3);
json_t *stage_await_admin(stage_t *stage);

/* The sum of a field over the rows of one table of `stats`. */
json_int_t stage_stat(stage_t *stage, const char *table, const char *field);

/* Replaces a gateway's switchboard, which must be unused, with one whose links are not puppets. */
switchboard_t *stage_take_gateway(stage_t *stage, size_t gateway, switchboard_hooks_t hooks);
