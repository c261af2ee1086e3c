/* Rate limits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Allows `count` acts per `period_ms`, or all at once after a rest; a count of 0 is no limit.
 * `*paced_until_us` is its whole state, and starts at 0. Returns `now_ms` if one more act is
 * allowed, and counts it. Otherwise returns when it will be. */
int64_t throttle_take(int64_t *paced_until_us, uint32_t count, int64_t period_ms, int64_t now_ms);

/* Password attempts, by address. An IPv6 /64 counts as one address. */
typedef struct login_throttle login_throttle_t;

login_throttle_t *login_throttle_new(void);
void login_throttle_free(login_throttle_t *throttle);
bool login_throttle_admit(login_throttle_t *throttle, const char *peer, uint32_t per_minute,
                          int64_t now_ms);

/* Forgets the addresses that have rested. */
void login_throttle_tidy(login_throttle_t *throttle, int64_t now_ms);
