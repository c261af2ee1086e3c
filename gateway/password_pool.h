/* Hashes and checks passwords with Argon2id, on threads that yield to the rest of the server.
 * libsodium must have been started.
 *
 * Threads: one thread owns the pool. Only `notify` runs on the pool's own. */
#pragma once

#include "gateway/switchboard.h"

enum {
    PASSWORD_JOBS_MAX = 1024, /* Waiting for a thread. */
    PASSWORD_THREADS_MAX = 64,
};

typedef struct password_pool password_pool_t;

/* Its arguments are as for switchboard_password_done. */
typedef void password_done_fn(void *context, uint64_t ticket, const char *hash, bool failed);

/* Borrows `cost`. `notify` is called whenever there is something to collect. */
password_pool_t *password_pool_new(const Warren__Passwords *cost, void (*notify)(void *context),
                                   void *context, GError **error);

/* Waits for the jobs that are running, and forgets the others. */
void password_pool_free(password_pool_t *pool);

/* Copies the job. False if too many wait. */
bool password_pool_submit(password_pool_t *pool, const password_job_t *job);

/* Calls `done` for each job that has finished. */
void password_pool_collect(password_pool_t *pool, password_done_fn *done);
