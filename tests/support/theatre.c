#include "tests/support/theatre.h"

static const char WORLD[] =
    "world: {start: hall, seed: 5}\n"
    "rules: {combat: {heal_rate: 0}, players: {hp: 50, money: 10, return_to: hall}}\n"
    "zones: [{id: near, shard: 0}, {id: far, shard: 1}]\n"
    "items:\n"
    "- {id: gem, name: a gem}\n"
    "- {id: sand, name: some sand, stackable: true}\n"
    "- {id: lamp, name: a lamp, script: thing.lua}\n"
    "objects: [{id: lever, name: a lever, max_uses: -1, effects: [{signal: pulled}]}]\n"
    "creatures: [{id: imp, name: an imp, hp: 5, damage: 1, script: thing.lua}]\n"
    "rooms:\n"
    "- {id: hall, name: The Hall, zone: near, script: hall.lua, objects: [{template: lever}],\n"
    "   exits: [{direction: east, to: yard}]}\n"
    "- {id: yard, name: The Yard, zone: far, script: yard.lua,\n"
    "   exits: [{direction: west, to: hall}]}\n";

static char logged[16384];

static void keep(const char *domain G_GNUC_UNUSED, GLogLevelFlags level, const char *message,
                 void *data G_GNUC_UNUSED)
{
    if ((level & G_LOG_LEVEL_WARNING) != 0) {
        g_strlcat(logged, message, sizeof logged);
        g_strlcat(logged, "\n", sizeof logged);
    }
}

stage_t *theatre_open(playbill_t scripts)
{
    logged[0] = '\0';
    g_log_set_default_handler(keep, NULL);
    stage_t *stage = stage_new("world: {start: hall, seed: 5}\nrooms: [{id: hall, zone: near}, "
                               "{id: yard, zone: far}]\n"
                               "zones: [{id: near, shard: 0}, {id: far, shard: 1}]\n");
    stage_write(stage, "hall.lua", scripts.hall != NULL ? scripts.hall : "\n");
    stage_write(stage, "yard.lua", scripts.yard != NULL ? scripts.yard : "\n");
    stage_write(stage, "thing.lua", scripts.thing != NULL ? scripts.thing : "\n");
    stage_crash(stage, WORLD);
    return stage;
}

const char *theatre_log(void)
{
    return logged;
}

void theatre_audit(stage_t *stage)
{
    audit_report_free(stage_audit(stage));
}
