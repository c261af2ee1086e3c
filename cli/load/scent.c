#include "cli/load/scent.h"

enum {
    LAIR_SHUNNED_US = 30 * G_USEC_PER_SEC
};

typedef struct {
    uint32_t steps;
    int64_t learnt_at_us;
} lesson_t;

struct scent {
    GHashTable *lessons[PREY_COUNT]; /* By room. */
};

scent_t *scent_new(void)
{
    scent_t *scent = g_new(scent_t, 1);
    for (prey_t prey = 0; prey < PREY_COUNT; prey++) {
        scent->lessons[prey] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    }
    return scent;
}

void scent_free(scent_t *scent)
{
    for (prey_t prey = 0; prey < PREY_COUNT; prey++) {
        g_hash_table_unref(scent->lessons[prey]);
    }
    g_free(scent);
}

uint32_t scent_steps(const scent_t *scent, const atlas_t *atlas, prey_t prey, const char *room,
                     int64_t now_us)
{
    const lesson_t *lesson = g_hash_table_lookup(scent->lessons[prey], room);
    if (!atlas_is_lair(atlas, prey, room)) {
        return lesson != NULL ? lesson->steps : 1;
    }
    return lesson != NULL && now_us - lesson->learnt_at_us < LAIR_SHUNNED_US ? lesson->steps : 0;
}

void scent_learn(scent_t *scent, prey_t prey, const char *room, uint32_t steps, int64_t now_us)
{
    lesson_t *lesson = g_new(lesson_t, 1);
    *lesson = (lesson_t){steps, now_us};
    g_hash_table_insert(scent->lessons[prey], g_strdup(room), lesson);
}
