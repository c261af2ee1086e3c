#include "cluster/etcd_options.h"

#include "messages/errors.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    ETCD_PORT = 2379,
};

void etcd_options_add_to(GOptionGroup *group, etcd_options_t *options)
{
    const GOptionEntry entries[] = {
        {"etcd", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->urls,
         "The members of the cluster's etcd", "URL[,URL]"},
        {"etcd-prefix", 0, 0, G_OPTION_ARG_STRING, &options->prefix,
         "What this world's keys start with (warren)", "NAME"},
        {"etcd-ca", 0, 0, G_OPTION_ARG_FILENAME, &options->ca_file,
         "The authority that signed etcd's certificate", "FILE"},
        {"etcd-cert", 0, 0, G_OPTION_ARG_FILENAME, &options->cert_file,
         "A client certificate to show etcd", "FILE"},
        {"etcd-key", 0, 0, G_OPTION_ARG_FILENAME, &options->key_file,
         "That certificate's private key", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_option_group_add_entries(group, entries);
}

static bool wants_tls(const etcd_options_t *options)
{
    return options->ca_file != NULL || options->cert_file != NULL || options->key_file != NULL;
}

bool etcd_options_are_given(const etcd_options_t *options)
{
    return options->urls != NULL || options->prefix != NULL || wants_tls(options);
}

static bool add_url(GStrvBuilder *urls, const char *text, bool needs_tls, GError **error)
{
    const char *implied = needs_tls ? "https://" : "http://";
    g_autofree char *whole = g_strconcat(strstr(text, "://") != NULL ? "" : implied, text, NULL);
    g_autoptr(GUri) uri = g_uri_parse(whole, G_URI_FLAGS_NONE, NULL);
    const char *scheme = uri != NULL ? g_uri_get_scheme(uri) : "";
    bool is_tls = strcmp(scheme, "https") == 0;
    if ((!is_tls && strcmp(scheme, "http") != 0) || g_uri_get_host(uri) == NULL ||
        g_uri_get_host(uri)[0] == '\0' || g_uri_get_userinfo(uri) != NULL ||
        strlen(g_uri_get_path(uri)) > strlen("/")) {
        return FAIL(error, "--etcd takes URLs such as http://127.0.0.1:2379, not '%s'", text);
    }
    if (needs_tls && !is_tls) {
        return FAIL(error, "certificates need an https:// URL, not '%s'", text);
    }
    int port = g_uri_get_port(uri) >= 0 ? g_uri_get_port(uri) : ETCD_PORT;
    g_autofree char *url =
        g_uri_join(G_URI_FLAGS_NONE, scheme, NULL, g_uri_get_host(uri), port, "", NULL, NULL);
    g_strv_builder_add(urls, url);
    return true;
}

static bool check_urls(etcd_options_t *options, GError **error)
{
    g_autofree char *all = options->urls != NULL ? g_strjoinv(",", options->urls) : g_strdup("");
    g_auto(GStrv) given = g_strsplit_set(all, ", ", -1);
    g_autoptr(GStrvBuilder) urls = g_strv_builder_new();
    for (char **text = given; *text != NULL; text++) {
        if (**text != '\0' && !add_url(urls, *text, wants_tls(options), error)) {
            return false;
        }
    }
    g_strfreev(options->urls);
    options->urls = g_strv_builder_end(urls);
    return options->urls[0] != NULL || FAIL(error, "--etcd URL is needed");
}

static bool check_prefix(etcd_options_t *options, GError **error)
{
    if (options->prefix == NULL) {
        options->prefix = g_strdup("warren");
    }
    while (g_str_has_suffix(options->prefix, "/")) {
        options->prefix[strlen(options->prefix) - 1] = '\0';
    }
    /* Keys are PREFIX/@NAME, so no prefix can reach into the keys of a longer one. */
    if (options->prefix[0] == '\0' || strchr(options->prefix, '@') != NULL) {
        return FAIL(error, "--etcd-prefix takes a name with no @ in it");
    }
    return true;
}

static bool check_file(const char *option, const char *path, GError **error)
{
    return path == NULL || access(path, R_OK) == 0 ||
           FAIL(error, "%s %s: %s", option, path, g_strerror(errno));
}

bool etcd_options_check(etcd_options_t *options, GError **error)
{
    if (options->key_file != NULL && options->cert_file == NULL) {
        return FAIL(error, "--etcd-key needs --etcd-cert");
    }
    return check_urls(options, error) && check_prefix(options, error) &&
           check_file("--etcd-ca", options->ca_file, error) &&
           check_file("--etcd-cert", options->cert_file, error) &&
           check_file("--etcd-key", options->key_file, error);
}

void etcd_options_clear(etcd_options_t *options)
{
    g_strfreev(options->urls);
    g_free(options->prefix);
    g_free(options->ca_file);
    g_free(options->cert_file);
    g_free(options->key_file);
}
