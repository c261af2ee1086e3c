#include "actors/orders.h"

#include <glib.h>
#include <string.h>

enum {
    ORDERS_KEPT = 16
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

void orders_add(uint64_t **orders, size_t *count, uint64_t order)
{
    if (*count >= ORDERS_KEPT) {
        (*count)--;
        memmove(*orders, *orders + 1, *count * sizeof(uint64_t));
    }
    *orders = g_renew(uint64_t, *orders, *count + 1);
    (*orders)[(*count)++] = order;
}
