/* The text of `/metrics`, in Prometheus's format 0.0.4. docs/monitoring.md lists what is in it. */
#pragma once

#include "cluster/bridge.h"
#include "messages/admin.pb-c.h"

/* Each appends some families. */
void page_add_stations(GString *page, const Warren__Stats *stats, unsigned silent);
void page_add_cluster(GString *page, const directory_t *directory, const bridge_counts_t *counts);
void page_add_process(GString *page, int64_t started_at_ms);
