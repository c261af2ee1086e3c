#include "cli/chaos/findings.h"

static const char *const labels[FINDING_KIND_COUNT] = {
    [FINDING_LOST] = "lost",
    [FINDING_DUPLICATED] = "duplicated",
    [FINDING_CRASH] = "crash",
    [FINDING_OTHER] = "problem",
};

findings_t *findings_new(void)
{
    findings_t *findings = g_new0(findings_t, 1);
    findings->lines = g_ptr_array_new_with_free_func(g_free);
    return findings;
}

void findings_free(findings_t *findings)
{
    g_ptr_array_unref(findings->lines);
    g_free(findings);
}

void findings_add(findings_t *findings, finding_kind_t kind, const char *format, ...)
{
    findings->counts[kind]++;
    if (++findings->total > FINDINGS_LISTED_MAX) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = g_strescape(text, "\"\\");
    g_ptr_array_add(findings->lines, g_strconcat(labels[kind], ": ", printable, NULL));
}
