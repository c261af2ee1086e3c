/* An audit's report as `warren audit` gives it. */
#pragma once

#include "storage/audit.h"

#include <jansson.h>

/* The caller owns it. */
json_t *audit_to_json(const audit_report_t *report);

void audit_print(const audit_report_t *report);
