#include "cluster/router.h"

#include "messages/name_cache.h"

#include <string.h>

struct router {
    const directory_t *directory;
    uint64_t version;
    name_cache_t mailboxes;
};

router_t *router_new(const directory_t *directory)
{
    router_t *router = g_new0(router_t, 1);
    router->directory = directory;
    return router;
}

void router_free(router_t *router)
{
    if (router != NULL) {
        name_cache_clear(&router->mailboxes);
        g_free(router);
    }
}

const char *router_route(router_t *router, const char *address)
{
    uint64_t version = directory_version(router->directory);
    if (version != router->version) {
        router->version = version;
        name_cache_clear(&router->mailboxes);
    }
    const char *mailbox = name_cache_find(&router->mailboxes, address, strlen(address));
    if (mailbox == NULL) {
        mailbox = directory_route(router->directory, address);
        name_cache_set(&router->mailboxes, address, mailbox);
    }
    return mailbox;
}
