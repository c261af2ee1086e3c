#include "cli/new/editor_files.h"

#include "messages/content.pb-c.h"
#include "messages/embedded.h"
#include "messages/schema.h"

#include <stdlib.h>

char *editor_schema_text(void)
{
    json_t *schema = schema_to_json(&warren__world_file__descriptor, "Warren world file");
    char *dump = json_dumps(schema, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    char *text = g_strconcat(dump, "\n", NULL);
    free(dump);
    json_decref(schema);
    return text;
}

char *editor_annotations_text(void)
{
    return g_strdup(embedded_find("content/lua/warren.d.lua")->bytes);
}

void editor_files_add(GHashTable *files)
{
    g_hash_table_insert(files, g_strdup(EDITOR_SCHEMA_PATH), editor_schema_text());
    g_hash_table_insert(files, g_strdup(".warren/warren.d.lua"), editor_annotations_text());
    g_hash_table_insert(files, g_strdup(".luarc.json"),
                        g_strdup(embedded_find("cli/new/luarc.json")->bytes));
}
