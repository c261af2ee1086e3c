/* The options of `warren run`, `warren shard` and `warren gateway`. */
#pragma once

#include "cli/commands.h"
#include "cluster/etcd_options.h"
#include "messages/arena.h"
#include "messages/config.pb-c.h"

/* What a command's process has, and so which options it takes. */
enum {
    SERVES_SHARDS = 1,
    SERVES_PLAYERS = 2,
    SERVES_IN_CLUSTER = 4,
};

typedef struct {
    unsigned roles;
    char *data;
    int id;
    int shards; /* 0 for as many as the data has. */
    int workers;
    gboolean watch;
    char *telnet;
    char *web;
    char *bus;
    char *metrics;
    etcd_options_t etcd;
    char *key_file;
    char *advertise;
    char *advertise_telnet;
    char *advertise_web;
    char *config_file;
    char **assignments;

    const char *world_path;
    arena_t *arena;
    const Warren__Config *config;
} serve_options_t;

/* Fills `options`, of which only `roles` is set, with defaults for what is not given. Returns
 * false, having said why, on wrong usage. */
bool serve_options_parse(serve_options_t *options, const char *summary, int argc, char **argv);

void serve_options_clear(serve_options_t *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(serve_options_t, serve_options_clear)
