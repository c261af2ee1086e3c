#include "cli/load/bots/prompter.h"

#include <math.h>

/* The indexes of a bot's next steps. */
typedef struct {
    size_t on_login;
    size_t action;
} bookmark_t;

struct prompter {
    const playbook_t *playbook;
    int64_t default_think_us;
    bookmark_t *bookmarks;
    GString *line;
    GString *draft;
};

prompter_t *prompter_new(const playbook_t *playbook, uint32_t players, double rate)
{
    prompter_t *prompter = g_new(prompter_t, 1);
    *prompter = (prompter_t){.playbook = playbook,
                             .default_think_us = llround(G_USEC_PER_SEC / rate),
                             .bookmarks = g_new0(bookmark_t, players),
                             .line = g_string_new(NULL),
                             .draft = g_string_new(NULL)};
    return prompter;
}

void prompter_free(prompter_t *prompter)
{
    g_string_free(prompter->draft, TRUE);
    g_string_free(prompter->line, TRUE);
    g_free(prompter->bookmarks);
    g_free(prompter);
}

static void adopt_draft(prompter_t *prompter, const cue_t *cue, intent_t *intent)
{
    g_string_assign(prompter->line, prompter->draft->str);
    *intent = (intent_t){.kind = ACTION_LINE, .line = prompter->line->str, .cue = cue};
}

static bool try_cue(prompter_t *prompter, const cue_t *cue, const situation_t *situation,
                    intent_t *intent)
{
    bool is_possible = stencil_fill(cue->stencil, situation, prompter->draft);
    if (is_possible) {
        adopt_draft(prompter, cue, intent);
    }
    return is_possible;
}

bool prompter_next_on_login(prompter_t *prompter, uint32_t player, const situation_t *situation,
                            intent_t *intent)
{
    const cues_t *cues = &playbook_persona_of(prompter->playbook, player)->on_login;
    bookmark_t *bookmark = &prompter->bookmarks[player];
    while (bookmark->on_login < cues->count) {
        if (try_cue(prompter, &cues->at[bookmark->on_login++], situation, intent)) {
            return true;
        }
    }
    return false;
}

static bool next_in_sequence(prompter_t *prompter, const cues_t *cues, bookmark_t *bookmark,
                             const situation_t *situation, intent_t *intent)
{
    for (size_t tried = 0; tried < cues->count; tried++) {
        const cue_t *cue = &cues->at[bookmark->action];
        bookmark->action = (bookmark->action + 1) % cues->count;
        if (try_cue(prompter, cue, situation, intent)) {
            return true;
        }
    }
    return false;
}

static bool next_by_weight(prompter_t *prompter, const cues_t *cues, const situation_t *situation,
                           intent_t *intent)
{
    double total = 0;
    for (size_t i = 0; i < cues->count; i++) {
        const cue_t *cue = &cues->at[i];
        if (!stencil_fill(cue->stencil, situation, prompter->draft)) {
            continue;
        }
        total += cue->step->weight;
        if (g_rand_double(situation->dice) * total <= cue->step->weight) {
            adopt_draft(prompter, cue, intent);
        }
    }
    return total > 0;
}

bool prompter_next_action(prompter_t *prompter, uint32_t player, const situation_t *situation,
                          intent_t *intent)
{
    const persona_t *persona = playbook_persona_of(prompter->playbook, player);
    if (persona->kind->order == WARREN__BOT_KIND__ORDER__SEQUENCE) {
        return next_in_sequence(prompter, &persona->actions, &prompter->bookmarks[player],
                                situation, intent);
    }
    return next_by_weight(prompter, &persona->actions, situation, intent);
}

int64_t prompter_think_us(const prompter_t *prompter, uint32_t player, const cue_t *cue,
                          GRand *dice)
{
    think_t think = playbook_persona_of(prompter->playbook, player)->think;
    if (cue != NULL && cue->think.most_us > 0) {
        think = cue->think;
    }
    if (think.most_us == 0) {
        return prompter->default_think_us;
    }
    return think.least_us + llround(g_rand_double(dice) * (double)(think.most_us - think.least_us));
}
