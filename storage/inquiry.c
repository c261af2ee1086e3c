#include "storage/inquiry.h"

#include "storage/printable.h"

Warren__Loaded inquiry_load(store_t *store, const char *mailbox, char *actor, arena_t *arena)
{
    g_autoptr(GError) error = NULL;
    Warren__Loaded loaded = WARREN__LOADED__INIT;
    loaded.actor = actor;
    loaded.rows = store_load(store, actor, arena, &error);
    if (loaded.rows == NULL) {
        g_autofree char *name = printable(actor);
        g_warning("%s: CANNOT LOAD %s: %s", mailbox, name, error->message);
    }
    return loaded;
}

Warren__Found inquiry_find(store_t *store, const char *mailbox, const Warren__Find *find,
                           arena_t *arena)
{
    g_autoptr(GError) error = NULL;
    Warren__Found found = WARREN__FOUND__INIT;
    found.ticket = find->ticket;
    const char *entity = find->entity;
    bool is_in_mail = false;
    bool ok = store_find(store, entity, arena, &found.actor, &error);
    if (ok && found.actor == NULL && entity[0] != '@') {
        ok = store_find_in_mail(store, entity, &is_in_mail, &error);
    }
    found.has_is_in_mail = is_in_mail;
    found.is_in_mail = is_in_mail;
    if (!ok) {
        g_warning("%s: cannot look for an entity: %s", mailbox, error->message);
        found.has_failed = true;
        found.failed = true;
    }
    return found;
}

Warren__LedgerExtracts *inquiry_history(store_t *store, const char *mailbox, const char *item,
                                        uint32_t newest, arena_t *arena)
{
    g_autoptr(GError) error = NULL;
    Warren__LedgerExtract *extract = store_history(store, item, newest, arena, &error);
    if (extract == NULL) {
        g_warning("%s: cannot read the ledger: %s", mailbox, error->message);
        extract = arena_alloc_raw(arena, sizeof(*extract));
        warren__ledger_extract__init(extract);
        extract->has_failed = true;
        extract->failed = true;
    }
    Warren__LedgerExtracts *own = arena_alloc_raw(arena, sizeof(*own));
    warren__ledger_extracts__init(own);
    own->extracts = arena_alloc_raw(arena, sizeof(*own->extracts));
    own->extracts[own->n_extracts++] = extract;
    return own;
}
