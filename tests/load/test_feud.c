#include "cli/load/feud.h"

#include "tests/support/suite.h"

TestSuite(load_feud, .timeout = TEST_TIMEOUT_S);

#define ME "@bot.1"

static void enter(feud_t *feud, char *room)
{
    Warren__Snapshot snapshot = {.room = &(Warren__RoomView){.id = room}};
    feud_hear(feud,
              &(Warren__Event){.body_case = WARREN__EVENT__BODY_SNAPSHOT, .snapshot = &snapshot});
}

/* The actor is shown as a creature with that target. */
static news_t hear(feud_t *feud, char *kind, char *actor, char *target)
{
    Warren__Thing *thing = &(Warren__Thing){
        .id = actor, .kind = WARREN__KIND__CREATURE, .vitals = &(Warren__Vitals){.target = target}};
    Warren__Occurrence occurrence = {
        .kind = kind, .actor = actor, .target = target, .n_updated = 1, .updated = &thing};
    return feud_hear(feud, &(Warren__Event){.body_case = WARREN__EVENT__BODY_OCCURRENCE,
                                            .occurrence = &occurrence});
}

Test(load_feud, only_a_creature_that_last_fought_the_bot_counts_as_its_pursuer)
{
    g_autoptr(feud_t) feud = feud_new(ME);
    enter(feud, "cave");
    hear(feud, "attack", "rat", ME);
    hear(feud, "attack", "bat", ME);
    hear(feud, "attack", "bat", "@ada");
    enter(feud, "hall");
    cr_assert(feud_expects_pursuer(feud, 0));
    cr_assert_eq(hear(feud, "arrive", "cat", NULL), NEWS_NONE);
    cr_assert_eq(hear(feud, "arrive", "bat", NULL), NEWS_NONE);
    cr_assert_eq(hear(feud, "arrive", "rat", NULL), NEWS_PURSUER);
    cr_assert_str_eq(feud_last_room(feud), "cave");
    cr_assert_not(feud_expects_pursuer(feud, 0));
}

Test(load_feud, only_the_bots_own_kills_and_deaths_are_news_and_death_ends_a_feud)
{
    g_autoptr(feud_t) feud = feud_new(ME);
    enter(feud, "cave");
    cr_assert_eq(hear(feud, "death", "@ada", "bat"), NEWS_NONE);
    cr_assert_eq(hear(feud, "death", ME, "cat"), NEWS_KILL);
    cr_assert_eq(hear(feud, "death", "rat", ME), NEWS_DEATH);
    enter(feud, "hall");
    cr_assert_not(feud_expects_pursuer(feud, 0));
}
