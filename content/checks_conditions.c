#include "content/checks.h"

#include "messages/field.h"

enum {
    CONDITION_DEPTH_MAX = 8
};

/* Also true if all that it had could not be read, which has been reported. */
static bool asks_something(const checker_t *checker, const ProtobufCMessage *condition)
{
    for (size_t i = 0; i < condition->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &condition->descriptor->fields[i];
        if (field_count(condition, field) > 0 ||
            !problems_is_sound(checker->problems, field_member(condition, field))) {
            return true;
        }
    }
    return false;
}

static void check_variable(const checker_t *checker, const Warren__ConditionDef *condition)
{
    const struct {
        bool is_given;
        const void *value;
        const char *key;
    } parts[] = {
        {condition->equals != NULL, &condition->equals, "equals"},
        {condition->not_equals != NULL, &condition->not_equals, "not_equals"},
        {condition->has_at_least, &condition->at_least, "at_least"},
        {condition->has_at_most, &condition->at_most, "at_most"},
        {condition->has_above, &condition->above, "above"},
        {condition->has_below, &condition->below, "below"},
        {condition->has_scope, &condition->scope, "scope"},
    };
    if (condition->variable != NULL ||
        !problems_is_sound(checker->problems, &condition->variable)) {
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i].is_given) {
            problems_add_at(checker->problems, parts[i].value, "%s: needs a 'variable' beside it",
                            parts[i].key);
            return;
        }
    }
}

static void check_comparisons(const checker_t *checker, const Warren__ConditionDef *condition)
{
    if (condition->has_at_least && condition->has_at_most &&
        condition->at_least > condition->at_most) {
        problems_add_at(checker->problems, &condition->at_most,
                        "at_most: is less than at_least, so the condition never holds");
    }
    if (condition->has_above && condition->has_below && condition->above >= condition->below) {
        problems_add_at(checker->problems, &condition->below,
                        "below: is not more than above, so the condition never holds");
    }
}

static void check_quest(const checker_t *checker, const Warren__ConditionDef *condition)
{
    problems_t *problems = checker->problems;
    if (condition->quest != NULL && condition->status == NULL &&
        problems_is_sound(problems, &condition->status)) {
        problems_add_at(problems, &condition->quest, "quest: needs a 'status' beside it");
    }
    if (condition->status != NULL && condition->quest == NULL &&
        problems_is_sound(problems, &condition->quest)) {
        problems_add_at(problems, &condition->status, "status: needs a 'quest' beside it");
    }
}

static void check_condition(const checker_t *checker, const Warren__ConditionDef *condition,
                            unsigned depth)
{
    if (depth > CONDITION_DEPTH_MAX) {
        problems_add_at(checker->problems, condition, "conditions nest at most %d deep",
                        CONDITION_DEPTH_MAX);
        return;
    }
    if (!asks_something(checker, &condition->base)) {
        problems_add_at(checker->problems, condition,
                        "the condition is empty; leave it out for one that always holds");
    }
    check_variable(checker, condition);
    check_comparisons(checker, condition);
    check_quest(checker, condition);
    for (size_t i = 0; i < condition->n_all; i++) {
        check_condition(checker, condition->all[i], depth + 1);
    }
    for (size_t i = 0; i < condition->n_any; i++) {
        check_condition(checker, condition->any[i], depth + 1);
    }
    for (size_t i = 0; i < condition->n_none; i++) {
        check_condition(checker, condition->none[i], depth + 1);
    }
}

void checks_run_on_condition(const checker_t *checker, const Warren__ConditionDef *condition)
{
    if (condition != NULL) {
        check_condition(checker, condition, 1);
    }
}
