#include "messages/stats.h"

static Warren__Nothing nothing = WARREN__NOTHING__INIT;

const Warren__AdminRequest STATS_REQUEST = {
    .base = PROTOBUF_C_MESSAGE_INIT(&warren__admin_request__descriptor),
    .body_case = WARREN__ADMIN_REQUEST__BODY_STATS,
    .stats = &nothing,
};
