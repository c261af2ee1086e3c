#include "gateway/render_wares.h"

#include "gateway/render_text.h"
#include "messages/amount.h"

void render_wares(GString *out, const Warren__Wares *wares)
{
    render_capitalized(out, wares->keeper->name);
    g_string_append(out, wares->n_wares > 0 ? " sells:\n" : " has nothing to sell.\n");
    for (size_t i = 0; i < wares->n_wares; i++) {
        g_autofree char *price = amount_in_words(wares->wares[i]->price, wares->purse->name);
        g_string_append_printf(out, "%3zu. %s, for %s\n", i + 1, wares->wares[i]->name, price);
    }
    g_autofree char *purse = amount_in_words(wares->purse->amount, wares->purse->name);
    g_string_append_printf(out, "You have %s.\n", purse);
}
