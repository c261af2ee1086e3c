/* A shop's list as text. */
#pragma once

#include "messages/client.pb-c.h"

#include <glib.h>

/* Appends whole lines to `out`. */
void render_wares(GString *out, const Warren__Wares *wares);
