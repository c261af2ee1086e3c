/* What every test file starts from. */
#pragma once

#include <criterion/criterion.h>
#include <glib.h>
#include <string.h>

/* One value for all suites: Criterion loses track of timeouts that differ. */
enum {
    TEST_TIMEOUT_S = 120
};

#define assert_contains(text, part)                                                            \
    do {                                                                                       \
        const char *whole_ = (text);                                                           \
        const char *part_ = (part);                                                            \
        cr_assert(whole_ != NULL && strstr(whole_, part_) != NULL, "no \"%s\" in:\n%s", part_, \
                  whole_ != NULL ? whole_ : "(null)");                                         \
    } while (0)

#define assert_lacks(text, part)                                                            \
    do {                                                                                    \
        const char *whole_ = (text);                                                        \
        const char *part_ = (part);                                                         \
        cr_assert(strstr(whole_, part_) == NULL, "unwanted \"%s\" in:\n%s", part_, whole_); \
    } while (0)
