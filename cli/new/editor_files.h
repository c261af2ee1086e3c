/* What gives editors completion in a world's folder. All of it is hidden, so none is content. */
#pragma once

#include <glib.h>

#define EDITOR_SCHEMA_PATH ".warren/world.schema.json"

/* The JSON Schema of world files, and the Lua annotations of the API. The caller frees them. */
char *editor_schema_text(void);
char *editor_annotations_text(void);

/* Adds each file's text to `files`, by its path in the world. The table frees both. */
void editor_files_add(GHashTable *files);
