#include "messages/admin/readable.h"

#include "messages/mapping.h"

#include <glib.h>
#include <stdbool.h>

static const struct {
    const char *cause;
    const char *meaning;
} CAUSES[] = {
    {"reset", "A room laid it out as loot"},
    {"kit", "A new creature or character began with it"},
    {"loot", "A loot table yielded it"},
    {"buy", "A shop sold it, or took it as payment"},
    {"sell", "A shop bought it, or paid it out"},
    {"grant", "An operator gave it"},
    {"get", "It was picked up"},
    {"drop", "It was dropped"},
    {"put", "It was put into a container"},
    {"give", "A player gave it to another"},
    {"trade", "It changed hands in a trade"},
    {"place", "It was set up in a room"},
    {"pickup", "It was taken down from where it was set up"},
    {"prize", "It is a mystery box that was opened, or its prize"},
    {"rent", "It paid a rent, or was cleared out of a rented piece"},
    {"death", "Its bearer died"},
    {"split_from", "It began as a part of the other stack"},
    {"split_off", "It lost a part, which is the other"},
    {"joined_into", "It was added to the other stack"},
    {"joined_by", "The other was added to it"},
    {"junk", "A player destroyed it"},
    {"use", "It was used up, or spent as a key"},
    {"broken", "It wore out"},
    {"expired", "It lay on the floor for too long"},
    {"cleanup", "It was cleared away with an idle room's loot, or with its creature"},
    {"unknown", "Its entry is damaged"},
};

static bool has_cause(const json_t *entries, const char *cause)
{
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *own = json_object_get(json_array_get(entries, i), "cause");
        if (g_strcmp0(json_string_value(own), cause) == 0) {
            return true;
        }
    }
    return false;
}

static void explain_causes(json_t *history)
{
    json_t *causes = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++) {
        if (has_cause(json_object_get(history, "entries"), CAUSES[i].cause)) {
            json_array_append_new(causes, json_pack("{s:s,s:s}", "cause", CAUSES[i].cause,
                                                    "meaning", CAUSES[i].meaning));
        }
    }
    json_object_set_new(history, "causes", causes);
}

static void spell_time(json_t *world)
{
    const json_t *time = json_object_get(world, "time");
    json_object_set_new(world, "time",
                        json_sprintf("%02d:%02d (%s), day %" JSON_INTEGER_FORMAT,
                                     (int)json_integer_value(json_object_get(time, "hour")),
                                     (int)json_integer_value(json_object_get(time, "minute")),
                                     json_string_value(json_object_get(time, "part")),
                                     json_integer_value(json_object_get(time, "day"))));
}

/* One column for all values, spelt as `set variable` takes them. */
static void spell_variables(json_t *variables)
{
    static const char *const TYPES[] = {"flag", "integer", "real", "text"};
    for (size_t i = 0; i < json_array_size(variables); i++) {
        json_t *variable = json_array_get(variables, i);
        for (size_t j = 0; j < G_N_ELEMENTS(TYPES); j++) {
            g_autofree char *value = json_dumps(json_object_get(variable, TYPES[j]),
                                                JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
            if (value != NULL) {
                json_object_del(variable, TYPES[j]);
                json_object_set_new(variable, "value", json_string(value));
            }
        }
    }
}

static void move_to_end(json_t *object, const char *key, const char *if_absent)
{
    json_t *value = json_incref(json_object_get(object, key));
    json_object_del(object, key);
    json_object_set_new(object, key, value != NULL ? value : json_string(if_absent));
}

static void recast_sanction(json_t *sanction)
{
    json_object_del(sanction, "rank");
    move_to_end(sanction, "ends_at_ms", "never");
    move_to_end(sanction, "reason", "-");
}

static void recast_sanctions(json_t *sanctions)
{
    for (size_t i = 0; i < json_array_size(sanctions); i++) {
        recast_sanction(json_array_get(sanctions, i));
    }
}

/* The commands are of any length, so they go last, each with what was said of it. */
static void recast_log(json_t *entries)
{
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        if (json_object_get(entry, "outcome") == NULL) {
            json_object_set_new(entry, "outcome", json_string("unknown"));
        }
        const char *command = json_string_value(json_object_get(entry, "command"));
        const char *message = json_string_value(json_object_get(entry, "message"));
        g_autofree char *text = g_strjoin(" -> ", command, message, NULL);
        json_object_del(entry, "command");
        json_object_del(entry, "message");
        json_object_set_new(entry, "command", json_string(text));
    }
}

void readable_recast(json_t *body, Warren__AdminReply__BodyCase kind)
{
    if (kind == WARREN__ADMIN_REPLY__BODY_HISTORY) {
        explain_causes(body);
    } else if (kind == WARREN__ADMIN_REPLY__BODY_WORLD) {
        spell_time(body);
    } else if (kind == WARREN__ADMIN_REPLY__BODY_SANCTION) {
        recast_sanction(body);
    } else if (kind == WARREN__ADMIN_REPLY__BODY_SANCTIONS) {
        recast_sanctions(json_object_get(body, "sanctions"));
    } else if (kind == WARREN__ADMIN_REPLY__BODY_LOG) {
        recast_log(json_object_get(body, "entries"));
    } else if (kind == WARREN__ADMIN_REPLY__BODY_STAFF) {
        size_t count = json_array_size(json_object_get(body, "staff"));
        json_object_set_new(body, "count", json_integer((json_int_t)count));
    }
    spell_variables(json_object_get(body, "variables"));
}

json_t *readable_body(const Warren__AdminReply *reply)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(&warren__admin_reply__descriptor, reply->body_case);
    if (field == NULL) {
        return json_object();
    }
    json_t *whole = mapping_to_json(&reply->base);
    json_t *body = json_incref(json_object_get(whole, field->name));
    json_decref(whole);
    /* A log entry's key is the server's own, and too large for a JSON number. */
    for (size_t i = 0;
         reply->body_case == WARREN__ADMIN_REPLY__BODY_LOG && i < reply->log->n_entries; i++) {
        json_object_del(json_array_get(json_object_get(body, "entries"), i), "key");
    }
    return body;
}
