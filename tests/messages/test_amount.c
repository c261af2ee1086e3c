#include "messages/amount.h"
#include "tests/support/suite.h"

TestSuite(amount, .timeout = TEST_TIMEOUT_S);

Test(amount, counts_a_currency_by_its_name)
{
    const struct {
        uint64_t amount;
        const char *name;
        const char *words;
    } cases[] = {
        {1, "a gold coin", "1 gold coin"},
        {0, "A coin", "0 coins"},
        {2, "a penny", "2 pennies"},
        {2, "an iron key", "2 iron keys"},
        {3, "a notch", "3 notches"},
        {8, "a piece of eight", "8 pieces of eight"},
        {5, "gold", "5 gold"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = amount_in_words(cases[i].amount, cases[i].name);
        cr_assert_str_eq(words, cases[i].words);
    }
}
