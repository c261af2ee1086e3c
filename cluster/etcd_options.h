/* How to reach etcd, as the command line gives it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char **urls;
    char *prefix;
    char *ca_file;
    char *cert_file;
    char *key_file;
} etcd_options_t;

/* Parsing then fills `options`, which starts zeroed. */
void etcd_options_add_to(GOptionGroup *group, etcd_options_t *options);

bool etcd_options_are_given(const etcd_options_t *options);

/* Leaves one SCHEME://HOST:PORT in each of `urls`, and a prefix with no slash at its end. */
bool etcd_options_check(etcd_options_t *options, GError **error);

void etcd_options_clear(etcd_options_t *options);
