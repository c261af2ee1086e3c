#include "actors/orders.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEPT_MIN = 16,
    KEPT_MAX = 4096,
    KEPT_FOR_MS = 30000, /* A desk gives up after 8 s. */
};

bool orders_has(const uint64_t *orders, size_t count, uint64_t order)
{
    for (size_t i = 0; i < count; i++) {
        if (orders[i] == order) {
            return true;
        }
    }
    return false;
}

static int64_t given_at_ms(uint64_t order)
{
    return (int64_t)((order & ORDERS_CLOCK_MASK) >> ORDERS_CLOCK_SHIFT);
}

static bool can_forget_oldest(const uint64_t *orders, size_t count, uint64_t newest)
{
    return count >= KEPT_MAX ||
           (count >= KEPT_MIN && llabs(given_at_ms(newest) - given_at_ms(orders[0])) > KEPT_FOR_MS);
}

void orders_add(uint64_t **orders, size_t *count, uint64_t order)
{
    while (can_forget_oldest(*orders, *count, order)) {
        (*count)--;
        memmove(*orders, *orders + 1, *count * sizeof(uint64_t));
    }
    *orders = g_renew(uint64_t, *orders, *count + 1);
    (*orders)[(*count)++] = order;
}
