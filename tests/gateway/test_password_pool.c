#include "gateway/password_pool.h"
#include "tests/support/suite.h"

#include <semaphore.h>
#include <sodium.h>

typedef struct {
    sem_t news;
    sem_t may_go_on;
    uint64_t ticket;
    char *hash;
} owner_t;

static const Warren__Passwords cheap = {.passes = 1, .memory_kib = 16, .threads = 1};
static owner_t owner;

static void set_up(void)
{
    cr_assert_geq(sodium_init(), 0);
    sem_init(&owner.news, false, 0);
    sem_init(&owner.may_go_on, false, 0);
}

TestSuite(password_pool, .init = set_up, .timeout = TEST_TIMEOUT_S);

static void notify(G_GNUC_UNUSED void *context)
{
    sem_post(&owner.news);
}

static void notify_and_stall(void *context)
{
    notify(context);
    sem_wait(&owner.may_go_on);
    sem_post(&owner.may_go_on);
}

static void keep_result(G_GNUC_UNUSED void *context, uint64_t ticket, const char *hash, bool failed)
{
    cr_assert_not(failed);
    owner.ticket = ticket;
    owner.hash = g_strdup(hash);
}

static char *run(password_pool_t *pool, uint64_t ticket, const char *password, const char *hash)
{
    cr_assert(password_pool_submit(pool, &(password_job_t){ticket, password, hash}));
    sem_wait(&owner.news);
    password_pool_collect(pool, keep_result);
    cr_assert_eq(owner.ticket, ticket);
    return g_steal_pointer(&owner.hash);
}

Test(password_pool, hashes_at_the_set_cost_and_matches_only_the_same_password)
{
    password_pool_t *pool = password_pool_new(&cheap, notify, NULL, NULL);
    g_autofree char *hash = run(pool, 1, "open sesame", NULL);
    assert_contains(hash, "$argon2id$v=19$m=16,t=1,");
    g_autofree char *matched = run(pool, 2, "open sesame", hash);
    cr_assert_str_eq(matched, hash);
    cr_assert_null(run(pool, 3, "open barley", hash));
    cr_assert_null(run(pool, 4, "", ""));
    password_pool_free(pool);
}

Test(password_pool, refuses_jobs_past_its_limit)
{
    const password_job_t job = {.password = "secret"};
    password_pool_t *pool = password_pool_new(&cheap, notify_and_stall, NULL, NULL);
    cr_assert(password_pool_submit(pool, &job));
    sem_wait(&owner.news);
    for (int i = 0; i < PASSWORD_JOBS_MAX; i++) {
        cr_assert(password_pool_submit(pool, &job));
    }
    cr_assert_not(password_pool_submit(pool, &job));
    sem_post(&owner.may_go_on);
    password_pool_free(pool);
}

Test(password_pool, names_the_setting_that_cannot_work)
{
    const Warren__Passwords costs[] = {
        {.passes = 0, .memory_kib = 8, .threads = 1},
        {.passes = 1, .memory_kib = 7, .threads = 1},
        {.passes = 1, .memory_kib = 8, .threads = 0},
    };
    const char *const keys[] = {"passwords.passes", "passwords.memory_kib", "passwords.threads"};
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(password_pool_new(&costs[i], notify, NULL, &error));
        assert_contains(error->message, keys[i]);
    }
}
