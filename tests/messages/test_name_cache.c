#include "messages/name_cache.h"
#include "tests/support/suite.h"

enum {
    FEW = 1000,
    MANY = 20000,
    LONGEST = 80,
};

TestSuite(name_cache, .timeout = TEST_TIMEOUT_S);

static guint find(const name_cache_t *cache, const char *name)
{
    return GPOINTER_TO_UINT(name_cache_find(cache, name, strlen(name)));
}

static void fill(name_cache_t *cache, guint count)
{
    for (guint i = 1; i <= count; i++) {
        g_autofree char *name = g_strdup_printf("room:%u", i);
        name_cache_set(cache, name, GUINT_TO_POINTER(i));
    }
}

static guint count_remembered(const name_cache_t *cache, guint count)
{
    guint remembered = 0;
    for (guint i = 1; i <= count; i++) {
        g_autofree char *name = g_strdup_printf("room:%u", i);
        guint value = find(cache, name);
        cr_assert(value == i || value == 0);
        remembered += value == i;
    }
    return remembered;
}

Test(name_cache, remembers_until_it_is_told_to_forget)
{
    name_cache_t cache = {0};
    cr_assert_eq(find(&cache, "room:1"), 0);
    fill(&cache, FEW);
    cr_assert_eq(count_remembered(&cache, FEW), FEW);
    name_cache_set(&cache, "room:7", NULL);
    cr_assert_eq(find(&cache, "room:7"), 0);
    cr_assert_eq(count_remembered(&cache, FEW), FEW - 1);
    cr_assert_eq(find(&cache, ""), 0);
    name_cache_clear(&cache);
}

Test(name_cache, forgets_rather_than_grow_without_end)
{
    name_cache_t cache = {0};
    fill(&cache, MANY);
    cr_assert_lt(count_remembered(&cache, MANY), MANY / 2);
    cr_assert_eq(find(&cache, "room:20000"), MANY);
    name_cache_clear(&cache);
}

Test(name_cache, tells_apart_names_that_differ_in_any_one_byte)
{
    for (size_t length = 1; length <= LONGEST; length++) {
        name_cache_t cache = {0};
        g_autofree char *name = g_strnfill(length, 'a');
        name_cache_set(&cache, name, name);
        for (size_t i = 0; i < length; i++) {
            name[i] = 'b';
            cr_assert_null(name_cache_find(&cache, name, length));
            name[i] = 'a';
        }
        cr_assert_null(name_cache_find(&cache, name, length - 1));
        name_cache_clear(&cache);
    }
}
