#include "cli/admin/console/prompt.h"

#include "cli/admin/console/completion.h"
#include "cli/admin/console/past_lines.h"

#include <histedit.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    LISTED_MAX = 120,
    USUAL_COLUMNS = 80,
    GUTTER = 2,
};

struct prompt {
    const admin_target_t *target;
    EditLine *editor; /* NULL, as is `history`, unless it reads a terminal. */
    History *history;
    bool is_line_cancelled;
    bool has_history_failed;
};

static prompt_t *prompt_of(EditLine *editor)
{
    void *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static char *prompt_text(G_GNUC_UNUSED EditLine *editor)
{
    return "warren> ";
}

static void list_words(EditLine *editor, const GPtrArray *words)
{
    guint shown = MIN(words->len, LISTED_MAX);
    glong width = GUTTER;
    for (guint i = 0; i < shown; i++) {
        width = MAX(width, g_utf8_strlen(words->pdata[i], -1) + GUTTER);
    }
    int columns = USUAL_COLUMNS;
    el_get(editor, EL_GETTC, "co", &columns, NULL);
    glong in_row = MAX(columns / width, 1);
    for (guint i = 0; i < shown; i++) {
        const char *word = words->pdata[i];
        fprintf(stderr, "%s%s%*s", i % in_row == 0 ? "\n" : "", word,
                (int)(width - g_utf8_strlen(word, -1)), "");
    }
    if (shown < words->len) {
        fprintf(stderr, "\nand %u more", words->len - shown);
    }
    fputc('\n', stderr);
}

/* The start that all share, in any case. The caller owns it. */
static char *common_start(const GPtrArray *words)
{
    char *common = g_strdup(words->pdata[0]);
    for (guint i = 1; i < words->len; i++) {
        char *end = common;
        const char *other = words->pdata[i];
        while (*end != '\0' && g_unichar_tolower(g_utf8_get_char(end)) ==
                                   g_unichar_tolower(g_utf8_get_char(other))) {
            end = g_utf8_next_char(end);
            other = g_utf8_next_char(other);
        }
        *end = '\0';
    }
    return common;
}

static unsigned char complete(EditLine *editor, G_GNUC_UNUSED int key)
{
    const LineInfo *info = el_line(editor);
    g_autofree char *line = g_utf8_make_valid(info->buffer, info->cursor - info->buffer);
    g_autoptr(GPtrArray) words = completion_find(prompt_of(editor)->target, line);
    if (words->len == 0) {
        return CC_ERROR;
    }
    const char *space = strrchr(line, ' ');
    glong typed = g_utf8_strlen(space != NULL ? space + 1 : line, -1);
    g_autofree char *common = common_start(words);
    if (words->len > 1 && g_utf8_strlen(common, -1) <= typed) {
        list_words(editor, words);
        return CC_REDISPLAY;
    }
    el_deletestr(editor, (int)typed);
    el_insertstr(editor, common);
    if (words->len == 1) {
        el_insertstr(editor, " ");
    }
    return CC_REFRESH;
}

static unsigned char cancel_line(EditLine *editor, G_GNUC_UNUSED int key)
{
    prompt_of(editor)->is_line_cancelled = true;
    fputs("^C\n", stderr);
    return CC_NEWLINE;
}

static void load_history(prompt_t *prompt)
{
    HistEvent event;
    prompt->history = history_init();
    history(prompt->history, &event, H_SETSIZE, PAST_LINES_MAX);
    history(prompt->history, &event, H_SETUNIQUE, true);
    g_auto(GStrv) lines = past_lines_load();
    for (char **line = lines; *line != NULL; line++) {
        history(prompt->history, &event, H_ENTER, *line);
    }
    el_set(prompt->editor, EL_HIST, history, prompt->history);
}

static void bind_keys(EditLine *editor)
{
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_ADDFN, "complete", "Complete the word", complete);
    el_set(editor, EL_ADDFN, "cancel-line", "Start the line afresh", cancel_line);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    /* Ctrl-C is a key while a line is edited, and a signal again while its command runs. */
    el_set(editor, EL_SETTY, "-d", "-intr", NULL);
    el_set(editor, EL_BIND, "^C", "cancel-line", NULL);
    el_source(editor, NULL);
}

prompt_t *prompt_new(const admin_target_t *target)
{
    prompt_t *prompt = g_new0(prompt_t, 1);
    prompt->target = target;
    /* It writes to stderr, so that stdout has only results. */
    prompt->editor = isatty(STDIN_FILENO) ? el_init("warren", stdin, stderr, stderr) : NULL;
    if (prompt->editor != NULL) {
        el_set(prompt->editor, EL_CLIENTDATA, prompt);
        el_set(prompt->editor, EL_PROMPT, prompt_text);
        el_set(prompt->editor, EL_SIGNAL, true);
        load_history(prompt);
        bind_keys(prompt->editor);
    }
    return prompt;
}

void prompt_free(prompt_t *prompt)
{
    g_clear_pointer(&prompt->editor, el_end);
    g_clear_pointer(&prompt->history, history_end);
    g_free(prompt);
}

static void remember(prompt_t *prompt, const char *line)
{
    HistEvent event;
    bool is_new = line[0] != '\0' && history(prompt->history, &event, H_ENTER, line) > 0;
    g_autoptr(GError) error = NULL;
    if (is_new && !prompt->has_history_failed && !past_lines_add(line, &error)) {
        prompt->has_history_failed = true;
        fprintf(stderr, "%s\n", error->message);
    }
}

static char *read_edited(prompt_t *prompt)
{
    const char *typed = NULL;
    do {
        int count = 0;
        prompt->is_line_cancelled = false;
        typed = el_gets(prompt->editor, &count);
    } while (prompt->is_line_cancelled);
    if (typed == NULL) {
        fputc('\n', stderr);
        return NULL;
    }
    char *line = g_strchomp(g_strdup(typed));
    remember(prompt, line);
    return line;
}

char *prompt_read(prompt_t *prompt)
{
    if (prompt->editor != NULL) {
        return read_edited(prompt);
    }
    g_autofree char *line = NULL;
    size_t capacity = 0;
    return getline(&line, &capacity, stdin) >= 0 ? g_steal_pointer(&line) : NULL;
}
