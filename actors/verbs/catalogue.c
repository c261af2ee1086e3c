#include "actors/verbs/catalogue.h"

Warren__Catalogue *catalogue_new(const char *title, size_t capacity, step_t *step)
{
    Warren__Catalogue *catalogue = step_new(step, &warren__catalogue__descriptor);
    catalogue->title = (char *)title;
    catalogue->lines = step_list(step, capacity);
    return catalogue;
}

Warren__Catalogue *catalogue_in_reply(Warren__Reply *reply, const char *title, size_t capacity,
                                      step_t *step)
{
    reply->body_case = WARREN__REPLY__BODY_CATALOGUE;
    reply->catalogue = catalogue_new(title, capacity, step);
    return reply->catalogue;
}

void catalogue_add(Warren__Catalogue *catalogue, const char *id, const char *text, step_t *step)
{
    Warren__Catalogue__Line *line = step_new(step, &warren__catalogue__line__descriptor);
    line->id = (char *)id;
    line->text = (char *)text;
    catalogue->lines[catalogue->n_lines++] = line;
}
