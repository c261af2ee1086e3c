#include "actors/world/commons.h"

#include "content/daytime.h"
#include "messages/address.h"
#include "messages/duration.h"

#include <stdlib.h>
#include <string.h>

static const Warren__Rules *rules_of(const step_t *step)
{
    return world_rules(step->setting->world);
}

int64_t commons_clock_with(const step_t *step, int64_t offset_s)
{
    return step->now_ms / MS_PER_SECOND * rules_of(step)->clock->speed +
           CLAMP(offset_s, 0, COMMONS_CLOCK_OFFSET_MAX_S);
}

int64_t commons_clock_s(const step_t *step)
{
    return commons_clock_with(step, step->setting->commons->clock_offset_s);
}

static uint32_t minute_at(int64_t clock_s)
{
    return (uint32_t)(clock_s % COMMONS_SECONDS_PER_DAY / COMMONS_SECONDS_PER_MINUTE);
}

uint32_t commons_minute(const step_t *step)
{
    return minute_at(commons_clock_s(step));
}

/* The part that began last, be that yesterday. */
static Warren__DayPart part_at(const Warren__ClockRules *clock, uint32_t minute)
{
    const char *const starts[] = {
        [WARREN__DAY_PART__DAWN] = clock->dawn,
        [WARREN__DAY_PART__MORNING] = clock->morning,
        [WARREN__DAY_PART__AFTERNOON] = clock->afternoon,
        [WARREN__DAY_PART__DUSK] = clock->dusk,
        [WARREN__DAY_PART__NIGHT] = clock->night,
    };
    Warren__DayPart latest = WARREN__DAY_PART__NIGHT;
    uint32_t least_age = MINUTES_PER_DAY;
    for (Warren__DayPart part = WARREN__DAY_PART__DAWN; part <= WARREN__DAY_PART__NIGHT; part++) {
        uint32_t age = (minute + MINUTES_PER_DAY - daytime_of(starts[part])) % MINUTES_PER_DAY;
        if (age <= least_age) {
            least_age = age;
            latest = part;
        }
    }
    return latest;
}

Warren__DayPart commons_day_part(const step_t *step)
{
    return part_at(rules_of(step)->clock, commons_minute(step));
}

Warren__WorldTime *commons_time_at(step_t *step, int64_t clock_s)
{
    uint32_t minute = minute_at(clock_s);
    Warren__WorldTime *time = step_new(step, &warren__world_time__descriptor);
    time->day = (uint64_t)(clock_s / COMMONS_SECONDS_PER_DAY);
    time->hour = minute / MINUTES_PER_HOUR;
    time->minute = minute % MINUTES_PER_HOUR;
    time->part = part_at(rules_of(step)->clock, minute);
    return time;
}

Warren__WorldTime *commons_time(step_t *step)
{
    return commons_time_at(step, commons_clock_s(step));
}

Warren__Threat commons_fade(const step_t *step, const Warren__Threat *threat)
{
    const Warren__EncounterRules *rules = rules_of(step)->encounters;
    int64_t every_ms = MAX(rules->threat_fades_every_millis, 1);
    int64_t since_ms = CLAMP(threat->at_ms, 0, step->now_ms);
    int64_t falls = (step->now_ms - since_ms) / every_ms;
    int64_t level = MIN(threat->level, rules->threat_max);

    Warren__Threat faded = WARREN__THREAT__INIT;
    faded.zone = threat->zone;
    faded.level = (uint32_t)MAX(level - falls, 0);
    faded.at_ms = faded.level > 0 ? since_ms + falls * every_ms : step->now_ms;
    return faded;
}

/* The owner keeps both lists sorted. */

static int compare_zone(const void *zone, const void *threat)
{
    return strcmp(zone, (*(Warren__Threat *const *)threat)->zone);
}

static int compare_key(const void *key, const void *variable)
{
    return strcmp(key, (*(Warren__Variable *const *)variable)->key);
}

static const void *find(const char *name, const void *list, size_t count, GCompareFunc compare)
{
    void *const *found = count > 0 ? bsearch(name, list, count, sizeof(*found), compare) : NULL;
    return found != NULL ? *found : NULL;
}

uint32_t commons_threat(const step_t *step, const char *zone)
{
    const Warren__Commons *commons = step->setting->commons;
    const Warren__Threat *threat = find(zone, commons->threats, commons->n_threats, compare_zone);
    return threat != NULL ? commons_fade(step, threat).level : 0;
}

const Warren__Variable *commons_variable(const step_t *step, const char *key)
{
    const Warren__Commons *commons = step->setting->commons;
    return find(key, commons->variables, commons->n_variables, compare_key);
}

void commons_raise_threat(step_t *step, const char *zone, uint32_t amount)
{
    if (amount == 0) {
        return;
    }
    Warren__Threat rise = WARREN__THREAT__INIT;
    rise.zone = (char *)zone;
    rise.level = amount;
    rise.at_ms = step->now_ms;
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_THREAT;
    letter.threat = &rise;
    step_post(step, ADDRESS_WORLD, &letter);
}

void commons_set_variable(step_t *step, const Warren__Variable *variable)
{
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_VARIABLE;
    letter.variable = (Warren__Variable *)variable;
    step_post(step, ADDRESS_WORLD, &letter);
}

void commons_advance_clock(step_t *step, int64_t seconds)
{
    if (seconds <= 0) {
        return;
    }
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_CLOCK_ADVANCE_S;
    letter.clock_advance_s = seconds;
    step_post(step, ADDRESS_WORLD, &letter);
}
