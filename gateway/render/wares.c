#include "gateway/render/wares.h"

#include "gateway/render/text.h"
#include "messages/amount.h"

#include <inttypes.h>

void render_wares(GString *out, const Warren__Wares *wares)
{
    render_capitalized(out, wares->keeper->name);
    g_string_append(out, wares->n_wares > 0 ? " sells:\n" : " has nothing to sell.\n");
    for (size_t i = 0; i < wares->n_wares; i++) {
        const Warren__Wares__Ware *ware = wares->wares[i];
        g_string_append_printf(out, "%3zu. %s, for %" PRIu64 "\n", i + 1, ware->name, ware->price);
    }
    g_autofree char *money = amount_in_words(wares->purse->amount, wares->purse->name);
    g_string_append_printf(out, "Your money: %s.\n", money);
}
