/* The one tree that YAML files and JSON values are both turned into before they are mapped.
 *
 * Every scalar is text: the field that it is read into decides what it means. */
#pragma once

#include "messages/arena.h"
#include "messages/problems.h"

#include <jansson.h>

enum {
    NODE_DEPTH_MAX = 32,
    ALIAS_MIB_MAX = 128, /* What the aliases of one file may stand for, written out. */
};

typedef enum {
    NODE_NULL,
    NODE_SCALAR,
    NODE_LIST,
    NODE_MAP,
} node_kind_t;

typedef struct node node_t;
struct node {
    node_kind_t kind;
    uint32_t line;    /* Of its key, if it has one. */
    const char *key;  /* Set in the children of a map, where it may be repeated. */
    const char *text; /* Set in a scalar. */
    const node_t *children;
    uint32_t count;
    bool inherited; /* It came by `<<`, and yields to an earlier child with the same key. */
    bool is_block;  /* Its text is written line for line, from the line after `line`. */
};

/* Borrows the strings of `json`. False if it is nested deeper than NODE_DEPTH_MAX. */
bool node_from_json(arena_t *arena, const json_t *json, node_t *node);

/* A list of the documents in a YAML or JSON file, with aliases and `<<` resolved. NULL, with a
 * problem added, if the file cannot be parsed or passes a limit. */
const node_t *node_from_file(arena_t *arena, const char *path, problems_t *problems);
