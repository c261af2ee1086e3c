/* `warren admin backup DIR`. */
#pragma once

#include "cli/admin_client.h"

/* Prints the outcome, and returns the exit status. A signal that would end the process does so
 * only once nothing is left behind. */
int admin_backup(const admin_target_t *target, const char *folder, bool as_json);
