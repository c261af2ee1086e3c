#include "gateway/password_pool.h"

#include "messages/errors.h"

#include <errno.h>
#include <pthread.h>
#include <sodium.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    KIB = 1024,
    NICENESS_ADDED = 5,
};

typedef struct {
    uint64_t ticket;
    char *password;
    char *hash; /* The one to check against, if any; afterwards, the result. */
    bool failed;
} job_t;

struct password_pool {
    const Warren__Passwords *cost;
    void (*notify)(void *context);
    void *context;
    pthread_t threads[PASSWORD_THREADS_MAX];
    size_t thread_count;

    pthread_mutex_t lock; /* Guards the rest. */
    pthread_cond_t has_news;
    GQueue waiting;
    GQueue finished;
    bool is_stopping;
};

static void wipe_password(job_t *job)
{
    if (job->password != NULL) {
        sodium_memzero(job->password, strlen(job->password));
        g_free(g_steal_pointer(&job->password));
    }
}

static void free_job(void *data)
{
    job_t *job = data;
    wipe_password(job);
    g_free(job->hash);
    g_free(job);
}

static void run_job(job_t *job, const Warren__Passwords *cost)
{
    size_t length = strlen(job->password);
    errno = 0;
    if (job->hash == NULL) {
        char hash[crypto_pwhash_argon2id_STRBYTES];
        job->failed = crypto_pwhash_argon2id_str(hash, job->password, length, cost->passes,
                                                 (size_t)cost->memory_kib * KIB) != 0;
        job->hash = job->failed ? NULL : g_strdup(hash);
    } else if (crypto_pwhash_argon2id_str_verify(job->hash, job->password, length) != 0) {
        job->failed = errno == ENOMEM;
        g_free(g_steal_pointer(&job->hash));
    }
    if (job->failed) {
        g_warning("cannot hash a password: %s (see passwords.memory_kib)", g_strerror(errno));
    }
    wipe_password(job);
}

/* NULL once the pool is stopping. */
static job_t *await_job(password_pool_t *pool)
{
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_stopping && g_queue_is_empty(&pool->waiting)) {
        pthread_cond_wait(&pool->has_news, &pool->lock);
    }
    job_t *job = pool->is_stopping ? NULL : g_queue_pop_head(&pool->waiting);
    pthread_mutex_unlock(&pool->lock);
    return job;
}

static void *work(void *data)
{
    password_pool_t *pool = data;
    pthread_setname_np(pthread_self(), "passwords");
    /* On Linux, each thread has a niceness of its own. */
    id_t thread = (id_t)gettid();
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + NICENESS_ADDED);

    for (job_t *job = await_job(pool); job != NULL; job = await_job(pool)) {
        run_job(job, pool->cost);
        pthread_mutex_lock(&pool->lock);
        g_queue_push_tail(&pool->finished, job);
        pthread_mutex_unlock(&pool->lock);
        pool->notify(pool->context);
    }
    return NULL;
}

static bool check_cost(const Warren__Passwords *cost, GError **error)
{
    if (cost->passes < crypto_pwhash_argon2id_OPSLIMIT_MIN) {
        return FAIL(error, "passwords.passes must be at least %u",
                    crypto_pwhash_argon2id_OPSLIMIT_MIN);
    }
    if (cost->memory_kib < crypto_pwhash_argon2id_MEMLIMIT_MIN / KIB) {
        return FAIL(error, "passwords.memory_kib must be at least %u",
                    crypto_pwhash_argon2id_MEMLIMIT_MIN / KIB);
    }
    if (cost->threads < 1 || cost->threads > PASSWORD_THREADS_MAX) {
        return FAIL(error, "passwords.threads must be from 1 to %d", PASSWORD_THREADS_MAX);
    }
    return true;
}

password_pool_t *password_pool_new(const Warren__Passwords *cost, void (*notify)(void *context),
                                   void *context, GError **error)
{
    if (!check_cost(cost, error)) {
        return NULL;
    }
    password_pool_t *pool = g_new0(password_pool_t, 1);
    pool->cost = cost;
    pool->notify = notify;
    pool->context = context;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_news, NULL);
    for (; pool->thread_count < cost->threads; pool->thread_count++) {
        int status = pthread_create(&pool->threads[pool->thread_count], NULL, work, pool);
        if (status != 0) {
            error_set(error, "cannot start a thread for passwords: %s", g_strerror(status));
            password_pool_free(pool);
            return NULL;
        }
    }
    return pool;
}

void password_pool_free(password_pool_t *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->is_stopping = true;
    pthread_cond_broadcast(&pool->has_news);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    g_queue_clear_full(&pool->waiting, free_job);
    g_queue_clear_full(&pool->finished, free_job);
    pthread_cond_destroy(&pool->has_news);
    pthread_mutex_destroy(&pool->lock);
    g_free(pool);
}

bool password_pool_submit(password_pool_t *pool, const password_job_t *job)
{
    pthread_mutex_lock(&pool->lock);
    bool has_room = pool->waiting.length < PASSWORD_JOBS_MAX;
    if (has_room) {
        job_t *copy = g_new0(job_t, 1);
        copy->ticket = job->ticket;
        copy->password = g_strdup(job->password);
        copy->hash = g_strdup(job->hash);
        g_queue_push_tail(&pool->waiting, copy);
        pthread_cond_signal(&pool->has_news);
    }
    pthread_mutex_unlock(&pool->lock);
    return has_room;
}

void password_pool_collect(password_pool_t *pool, password_done_fn *done)
{
    pthread_mutex_lock(&pool->lock);
    GQueue finished = pool->finished;
    g_queue_init(&pool->finished);
    pthread_mutex_unlock(&pool->lock);

    for (const GList *each = finished.head; each != NULL; each = each->next) {
        const job_t *job = each->data;
        done(pool->context, job->ticket, job->hash, job->failed);
    }
    g_queue_clear_full(&finished, free_job);
}
