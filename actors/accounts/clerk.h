/* A bucket's answers to admin desks. */
#pragma once

#include "actors/accounts/bucket.h"

void clerk_serve(bucket_t *bucket, const char *desk, const Warren__AdminRequest *request,
                 step_t *step);

/* Posts an entry of the admin log on to the world actor, which the desk cannot reach. */
void clerk_forward_log_entry(const char *desk, Warren__AdminLogEntry *entry, step_t *step);
