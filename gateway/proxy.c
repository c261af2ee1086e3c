#include "gateway/proxy.h"

#include "gateway/proxy_header.h"

#include <string.h>

enum {
    /* A proxy sends its header as it connects. A person on its host waits to be greeted. */
    SILENCE_MS_MAX = 1000,
};

typedef struct {
    link_t *link;
    void (*serve)(link_t *link);
    GString *received;
} preamble_t;

static void free_preamble(void *self)
{
    preamble_t *preamble = self;
    g_string_free(preamble->received, true);
    g_free(preamble);
}

/* Frees the preamble. */
static void hand_over(preamble_t *preamble, size_t header_size)
{
    const GString *received = preamble->received;
    preamble->serve(preamble->link);
    link_receive(preamble->link, received->str + header_size, received->len - header_size);
    free_preamble(preamble);
}

static void serve_directly(preamble_t *preamble)
{
    link_set_t *links = link_owner(preamble->link);
    if (!links->has_missed_proxy_header) {
        links->has_missed_proxy_header = true;
        g_warning("%s is in proxy.trusted but sent no PROXY header, so it is served as a client. "
                  "If it is a proxy, turn its PROXY protocol on",
                  link_peer(preamble->link));
    }
    hand_over(preamble, 0);
}

static void refuse(const preamble_t *preamble)
{
    static const char reason[] = "The PROXY header is malformed, too long or unfinished.\r\n";
    link_write(preamble->link, reason, strlen(reason));
    link_finish(preamble->link);
}

static void receive(void *self, const char *bytes, size_t size)
{
    preamble_t *preamble = self;
    GString *received = g_string_append_len(preamble->received, bytes, (gssize)size);
    proxy_header_t header;
    switch (proxy_header_read((const uint8_t *)received->str, received->len, &header)) {
    case PROXY_HEADER_UNFINISHED:
        break;
    case PROXY_HEADER_COMPLETE:
        if (header.client[0] != '\0') {
            link_set_peer(preamble->link, header.client);
        }
        hand_over(preamble, header.size);
        break;
    case PROXY_HEADER_ABSENT:
        serve_directly(preamble);
        break;
    case PROXY_HEADER_MALFORMED:
        refuse(preamble);
        break;
    }
}

static void end_input(void *self)
{
    refuse(self);
}

static void end_wait(void *self)
{
    preamble_t *preamble = self;
    /* An early Enter is also how version 2 begins. */
    if (strspn(preamble->received->str, "\r\n") == preamble->received->len) {
        serve_directly(preamble);
    }
}

static const protocol_t protocol = {
    .receive = receive,
    .end_input = end_input,
    .free = free_preamble,
    .end_wait = end_wait,
};

void proxy_serve(link_t *link, void (*serve)(link_t *link))
{
    preamble_t *preamble = g_new(preamble_t, 1);
    *preamble = (preamble_t){.link = link, .serve = serve, .received = g_string_new(NULL)};
    link_set_protocol(link, &protocol, preamble);
    link_wait(link, SILENCE_MS_MAX);
}
