/* The request that a worker, store or gateway answers with its counters. */
#pragma once

#include "messages/admin.pb-c.h"

extern const Warren__AdminRequest STATS_REQUEST;
