#include "tests/actors/playfield.h"

#include "tests/support/suite.h"

enum {
    WALK_TICKS_MAX = 100,
    ROW_LABEL_COLUMNS = 3,
};

/* The file ends in its list of rooms, so more can follow. */
static stage_t *stage_with(const char *start, const char *rooms, const char *games)
{
    g_autofree char *arenas = NULL;
    cr_assert(g_file_get_contents("worlds/harbor/arenas.yaml", &arenas, NULL, NULL));
    g_autofree char *world = g_strdup_printf("%s"
                                             "  - {id: pavilion, zone: waterfront}\n"
                                             "%s"
                                             "world: {start: %s, seed: 1}\n"
                                             "zones: [{id: waterfront, shard: 0}]\n"
                                             "rules: {games: {%s}}\n",
                                             arenas, rooms, start, games);
    return stage_new(world);
}

stage_t *playfield_harbor(const char *start)
{
    return stage_with(start, "", "");
}

stage_t *playfield_new(const char *games, const char *floor, const char *objects)
{
    g_autoptr(GString) rows = g_string_new(floor);
    g_string_replace(rows, "/", "\\n", 0);
    g_autofree char *room =
        g_strdup_printf("  - {id: field, zone: waterfront, flags: [sandbox], floor: \"%s\",\n"
                        "     exits: [{direction: out, to: pavilion}],\n"
                        "     objects: [{template: match_timer}, %s]}\n",
                        rows->str, objects);
    return stage_with("field", room, games);
}

static const char *await_walk(puppet_t *puppet)
{
    cr_assert_eq(puppet->code, WARREN__CODE__OK, "%s", puppet->read);
    for (int i = 0; i < WALK_TICKS_MAX && strstr(puppet->unread->str, "You reach") == NULL; i++) {
        stage_advance(puppet->stage, TICK_MS);
    }
    assert_contains(puppet_read(puppet), "You reach");
    return puppet->read;
}

const char *playfield_walk(puppet_t *puppet, int x, int y)
{
    puppet_do(puppet, "walk %d %d", x, y);
    return strstr(puppet->read, "already") != NULL ? puppet->read : await_walk(puppet);
}

puppet_t *playfield_join(stage_t *stage, const char *name, const char *team)
{
    puppet_t *puppet = puppet_create(stage, name);
    cr_assert_str_not_empty(puppet_do(puppet, "use %s gate", team));
    g_autofree char *joined = g_strdup_printf("You join the %s team.", team);
    assert_contains(await_walk(puppet), joined);
    return puppet;
}

const char *playfield_row(puppet_t *puppet, int y)
{
    g_autofree char *label = g_strdup_printf("\n%*d ", ROW_LABEL_COLUMNS, y);
    assert_contains(puppet_do(puppet, "map"), label);
    char *row = strstr(puppet->read, label) + strlen(label);
    size_t columns = strcspn(row, "\n");
    size_t tiles = (columns + 1) / 2;
    for (size_t x = 0; x < tiles; x++) {
        row[x] = row[2 * x];
    }
    row[tiles] = '\0';
    return row;
}
