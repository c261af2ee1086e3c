/* A thread that asks a world for its figures each second, and keeps those of the last 15 minutes.
 * It connects again whenever it has to.
 *
 * Threads: any may read and connect. */
#pragma once

#include "cli/admin_client.h"

typedef struct sampler sampler_t;

/* Fails if the world does not answer now. It borrows `target`, and runs until the descriptor
 * `stop` can be read. */
sampler_t *sampler_start(const admin_target_t *target, int stop, GError **error);

/* Waits for its end, and frees it. */
void sampler_join(sampler_t *sampler);

/* JSON with the last status, and the samples since `after_ms`. The caller owns it. */
char *sampler_read(sampler_t *sampler, int64_t after_ms);

/* A connection of the caller's own to the server that is being sampled, so it needs no etcd. Its
 * waits end when the sampler does. */
admin_client_t *sampler_connect(sampler_t *sampler, GError **error);
