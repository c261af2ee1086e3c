/* TARGET: the options that say which running world `warren admin` or `warren load` is for. */
#pragma once

#include "cluster/etcd_options.h"

typedef struct {
    char *data;          /* A `warren run`. */
    etcd_options_t etcd; /* A cluster, */
    char *bus;           /* or one of its shards, */
    char *key_file;      /* with its key. */
    const char *tool;    /* For the admin log. A static string; NULL stands for "cli". */
} admin_target_t;

/* For `usage_t.shared`. Parsing fills `target`, which starts zeroed. */
GOptionGroup *admin_target_options(admin_target_t *target);

/* Call after parsing. Returns false, having said why, on wrong usage. */
bool admin_target_check(admin_target_t *target);

void admin_target_clear(admin_target_t *target);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(admin_target_t, admin_target_clear)
