#include "shard/subscription.h"

#include "messages/address.h"
#include "messages/record.h"

enum {
    ASK_AGAIN_FIRST_MS = 125
};

#define NOT_AWAITED INT64_MAX

void subscription_init(subscription_t *subscription)
{
    Warren__Commons empty = WARREN__COMMONS__INIT;
    *subscription =
        (subscription_t){.commons = record_copy(&empty.base), .awaited_until_ms = NOT_AWAITED};
}

void subscription_destroy(subscription_t *subscription)
{
    record_free(subscription->commons);
}

/* A world that has no place yet has never been used. To ask would have all its zones placed. */
void subscription_follow(subscription_t *subscription, const directory_t *directory, int64_t now_ms)
{
    uint32_t shard = 0;
    bool is_placed = directory_shard_of(directory, ADDRESS_WORLD, &shard);
    uint64_t life = is_placed ? directory_shard_life(directory, shard) : 0;
    if (shard != subscription->shard || life != subscription->shard_life) {
        subscription->shard = shard;
        subscription->shard_life = life;
        subscription->asked_at_ms = now_ms - SUBSCRIPTION_RENEW_IDLE_MS;
        subscription->ask_again_after_ms = 0;
        subscription->awaited_until_ms =
            life != 0 ? now_ms + SUBSCRIPTION_PATIENCE_MS : NOT_AWAITED;
    }
}

int64_t subscription_due_ms(const subscription_t *subscription, bool is_idle)
{
    int64_t after_ms = is_idle ? SUBSCRIPTION_RENEW_IDLE_MS : SUBSCRIPTION_RENEW_MS;
    if (subscription->ask_again_after_ms > 0) {
        after_ms = subscription->ask_again_after_ms;
    }
    return MIN(subscription->asked_at_ms + after_ms, subscription->awaited_until_ms);
}

/* While the world is out of reach the turns go on, as nothing else need wake the worker. */
bool subscription_take_turn(subscription_t *subscription, bool is_idle, int64_t now_ms)
{
    if (now_ms < subscription_due_ms(subscription, is_idle)) {
        return false;
    }
    if (now_ms >= subscription->awaited_until_ms) {
        subscription->awaited_until_ms = NOT_AWAITED;
    }
    subscription->asked_at_ms = now_ms;
    if (subscription->shard_life == 0) {
        return false;
    }
    subscription->ask_again_after_ms =
        CLAMP(2 * subscription->ask_again_after_ms, ASK_AGAIN_FIRST_MS, SUBSCRIPTION_RENEW_MS);
    return true;
}

void subscription_on_bulletin(subscription_t *subscription, const Warren__Commons *bulletin)
{
    if (bulletin->version > subscription->commons->version) {
        record_free(subscription->commons);
        subscription->commons = record_copy(&bulletin->base);
    }
    subscription->ask_again_after_ms = 0;
    subscription->awaited_until_ms = NOT_AWAITED;
}

bool subscription_is_awaited(const subscription_t *subscription)
{
    return subscription->awaited_until_ms != NOT_AWAITED;
}
