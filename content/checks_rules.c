#include "content/checks.h"

#include "content/daytime.h"

typedef struct {
    const char *key;
    char *const *starts;
} day_part_t;

/* Returns whether they are in order. */
static bool check_order(const checker_t *checker, const day_part_t *early, const day_part_t *late)
{
    uint32_t early_minute = 0;
    uint32_t late_minute = 0;
    if (!daytime_parse(*early->starts, &early_minute) ||
        !daytime_parse(*late->starts, &late_minute) || early_minute < late_minute) {
        return true;
    }
    problems_add_at(checker->problems,
                    checks_is_given(checker, late->starts) ? late->starts : early->starts,
                    "clock: %s (%s) must come before %s (%s)", early->key, *early->starts,
                    late->key, *late->starts);
    return false;
}

static void check_clock(const checker_t *checker, const Warren__ClockRules *clock)
{
    const day_part_t parts[] = {
        {"dawn", &clock->dawn}, {"morning", &clock->morning}, {"afternoon", &clock->afternoon},
        {"dusk", &clock->dusk}, {"night", &clock->night},
    };
    size_t next = 1;
    while (next < G_N_ELEMENTS(parts) && check_order(checker, &parts[next - 1], &parts[next])) {
        next++;
    }
}

static void check_players(const checker_t *checker, const Warren__Rules *rules)
{
    const Warren__PlayerRules *players = rules->players;
    kit_total_t total = {.things = players->money > 0};
    checks_run_on_kit(checker, &players->carries, players->n_carries, &total);
    if (checks_is_given(checker, &rules->loot->currency)) {
        checks_require_money(checker, rules->loot->currency, &rules->loot->currency, "currency");
    } else if (players->money > 0) {
        checks_require_money(checker, rules->loot->currency, &players->money, "money");
    }
}

static void check_threat(const checker_t *checker, const Warren__EncounterRules *encounters)
{
    if (encounters->has_threat_high && encounters->threat_high > encounters->threat_max) {
        problems_add_at(checker->problems, &encounters->threat_high,
                        "threat_high: is more than threat_max, which is %u",
                        encounters->threat_max);
    }
}

static void check_snowballs(const checker_t *checker, const Warren__FreezeRules *freeze)
{
    if (freeze->snowballs > freeze->snowballs_max &&
        problems_is_sound(checker->problems, &freeze->snowballs_max)) {
        problems_add_at(checker->problems, &freeze->snowballs,
                        "snowballs: is more than snowballs_max, which is %u",
                        freeze->snowballs_max);
    }
}

void checks_run_on_rules(const checker_t *checker)
{
    const Warren__Rules *rules = checker->content->rules;
    check_players(checker, rules);
    check_threat(checker, rules->encounters);
    check_clock(checker, rules->clock);
    check_snowballs(checker, rules->games->freeze);
}
