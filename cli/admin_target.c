#include "cli/admin_target.h"

#include "cli/commands.h"
#include "messages/endpoint.h"
#include "messages/errors.h"

GOptionGroup *admin_target_options(admin_target_t *target)
{
    const GOptionEntry entries[] = {
        {"data", 0, 0, G_OPTION_ARG_FILENAME, &target->data,
         "The data folder of a `warren run` (" DEFAULT_DATA_FOLDER ")", "DIR"},
        {"bus", 0, 0, G_OPTION_ARG_STRING, &target->bus,
         "One shard of a cluster, for when etcd is down", "HOST:PORT"},
        {"key", 0, 0, G_OPTION_ARG_FILENAME, &target->key_file, "The cluster's key", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    GOptionGroup *group = command_group_new(entries);
    etcd_options_add_to(group, &target->etcd);
    return group;
}

static bool check(admin_target_t *target, GError **error)
{
    bool has_etcd = etcd_options_are_given(&target->etcd);
    if ((target->data != NULL) + has_etcd + (target->bus != NULL) > 1) {
        return FAIL(error, "give only one of --data, --etcd and --bus");
    }
    if (!has_etcd && target->bus == NULL) {
        if (target->data == NULL) {
            target->data = g_strdup(DEFAULT_DATA_FOLDER);
        }
        return target->key_file == NULL || FAIL(error, "--key goes with --etcd or --bus");
    }
    if (target->key_file == NULL) {
        return FAIL(error, "%s needs --key FILE", has_etcd ? "--etcd" : "--bus");
    }
    if (has_etcd) {
        return etcd_options_check(&target->etcd, error);
    }
    endpoint_t endpoint;
    if (!endpoint_parse(target->bus, &endpoint, error)) {
        g_prefix_error(error, "--bus %s: ", target->bus);
        return false;
    }
    return true;
}

bool admin_target_check(admin_target_t *target)
{
    g_autoptr(GError) error = NULL;
    if (!check(target, &error)) {
        command_misused("%s", error->message);
        return false;
    }
    return true;
}

void admin_target_clear(admin_target_t *target)
{
    g_free(target->data);
    etcd_options_clear(&target->etcd);
    g_free(target->bus);
    g_free(target->key_file);
}
