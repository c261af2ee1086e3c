#include "cli/test/puppet.h"

#include "gateway/render.h"

static void hear(puppet_t *puppet, const Warren__ServerMessage *message)
{
    const char *viewer = puppet->session != NULL ? session_player(puppet->session) : NULL;
    render_message(puppet->unread, message, viewer);
    if (message->body_case != WARREN__SERVER_MESSAGE__BODY_REPLY) {
        return;
    }
    puppet->replies++;
    puppet->code = message->reply->code;
    if (message->reply->token != NULL) {
        g_free(puppet->token);
        puppet->token = g_strdup(message->reply->token);
    }
    if (message->reply->body_case == WARREN__REPLY__BODY_WELCOME) {
        g_free(puppet->name);
        g_free(puppet->token);
        puppet->name = g_strdup(message->reply->welcome->name);
        puppet->token = g_strdup(message->reply->welcome->token);
        puppet->last_handled = message->reply->welcome->last_request;
    }
}

static void send_to_puppets(G_GNUC_UNUSED void *context, void *const *links, size_t count,
                            size_t audience, const Warren__ServerMessage *message)
{
    for (size_t i = 0; i < count; i++) {
        puppet_t *puppet = links[i];
        puppet->audience = audience;
        hear(puppet, message);
    }
}

static void hang_up(G_GNUC_UNUSED void *context, void *link)
{
    ((puppet_t *)link)->session = NULL;
}

static void ignore_room(G_GNUC_UNUSED void *context, G_GNUC_UNUSED void *link)
{
}

switchboard_hooks_t puppet_hooks(void)
{
    return (switchboard_hooks_t){
        .send = send_to_puppets, .hang_up = hang_up, .has_room = ignore_room};
}

puppet_t *puppet_open(stage_t *stage, size_t gateway)
{
    return puppet_open_from(stage, gateway, "127.0.0.1");
}

puppet_t *puppet_open_from(stage_t *stage, size_t gateway, const char *peer)
{
    puppet_t *puppet = g_new0(puppet_t, 1);
    puppet->stage = stage;
    puppet->unread = g_string_new(NULL);
    stage_adopt_puppet(stage, puppet);
    puppet->session =
        switchboard_open(stage_switchboard(stage, gateway), puppet, peer, stage_now_ms(stage));
    stage_poke_gateways(stage);
    puppet_read(puppet);
    return puppet;
}

void puppet_free(puppet_t *puppet)
{
    g_string_free(puppet->unread, true);
    g_free(puppet->read);
    g_free(puppet->name);
    g_free(puppet->token);
    g_free(puppet);
}

void puppet_request(puppet_t *puppet, const Warren__Request *request)
{
    session_request(puppet->session, request);
    stage_poke_gateways(puppet->stage);
}

void puppet_request_line(puppet_t *puppet, const char *line)
{
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = ++puppet->last_sent;
    request.body_case = WARREN__REQUEST__BODY_LINE;
    request.line = (char *)line;
    puppet_request(puppet, &request);
}

const char *puppet_read(puppet_t *puppet)
{
    g_free(puppet->read);
    puppet->read = g_strdup(puppet->unread->str);
    g_string_truncate(puppet->unread, 0);
    return puppet->read;
}

void puppet_drop(puppet_t *puppet)
{
    g_clear_pointer(&puppet->session, session_close);
    stage_poke_gateways(puppet->stage);
}
