/* WebSocket frames from a server. They are unmasked, so one copy serves every client. */
#pragma once

#include <glib.h>
#include <wslay/wslay.h>

/* The size of an unmasked frame's header. */
size_t frame_header_size(uint64_t payload_size);

void frame_append(GString *out, enum wslay_opcode opcode, const void *payload, size_t size);
