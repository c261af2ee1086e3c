#include "storage/audit.h"

#include "storage/printable.h"

audit_report_t *audit_report_new(void)
{
    audit_report_t *report = g_new0(audit_report_t, 1);
    report->problems = g_ptr_array_new_with_free_func(g_free);
    return report;
}

void audit_report_free(audit_report_t *report)
{
    if (report != NULL) {
        g_ptr_array_unref(report->problems);
        g_free(report);
    }
}

void audit_report_problem(audit_report_t *report, const char *format, ...)
{
    if (report->problem_count++ >= AUDIT_PROBLEMS_LISTED_MAX) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(report->problems, printable(problem));
}
