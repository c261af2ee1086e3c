/* The part of the envelopes target that peers send: a script, which is played on a stage where Ada
 * and Bob are logged in. A peer has the cluster's key and is believed, so a false envelope may do
 * harm to the world. But no station may crash, leak, spin, or send what cannot be read. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Returns a cue for each envelope that the stations sent. The caller owns it. */
GByteArray *script_play(const uint8_t *script, size_t size);
