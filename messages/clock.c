#include "messages/clock.h"

#include <glib.h>
#include <pthread.h>

static pthread_once_t offset_once = PTHREAD_ONCE_INIT;
static int64_t offset_us;

static void measure_offset(void)
{
    offset_us = g_get_real_time() - g_get_monotonic_time();
}

int64_t clock_now_ms(void)
{
    pthread_once(&offset_once, measure_offset);
    return (g_get_monotonic_time() + offset_us) / 1000;
}
