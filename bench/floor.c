/* The least that a WebSocket chat server can do: one thread, epoll, and one write for each
 * recipient of each message. It has no logins, no decoding and no acknowledgements.
 *
 * With a number as its argument, it gathers each room's messages for that many milliseconds from
 * the first, and writes them together.
 *
 * A client joins room N by opening the path /N. Whatever it sends goes to the whole room. Only
 * the benchmark talks to it, so anything unexpected ends the process. */
#include "gateway/websocket.h"

#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    READY_MAX = 256,
    READ_BYTES = 4096,
    HEADER_BYTES = 2,
    MASK_BYTES = 4,
    PAYLOAD_BYTES_MAX = 125, /* The most that the short form of header can announce. */
    FINAL_BINARY_FRAME = 0x82,
    FINAL_CLOSE_FRAME = 0x88,
    LENGTH_BITS = 0x7f,
};

typedef struct {
    GArray *sockets;
    GByteArray *gathered;
    int64_t due_us; /* When that is to be written, if there is any. */
} room_t;

typedef struct {
    int socket;
    room_t *room;        /* NULL until the handshake is done. */
    GByteArray *partial; /* Input that stopped short, if any. */
} client_t;

typedef struct {
    int epoll;
    int listener;
    GPtrArray *clients;
    GHashTable *rooms;
    int64_t gather_us;
    GQueue gathering; /* Rooms, in order of `due_us`. */
} floor_t;

static void send_whole(int socket, const void *bytes, size_t size)
{
    if (send(socket, bytes, size, MSG_NOSIGNAL) != (ssize_t)size) {
        err(1, "a client does not keep up");
    }
}

static void send_to_room(const room_t *room, const void *bytes, size_t size)
{
    for (guint i = 0; i < room->sockets->len; i++) {
        send_whole(g_array_index(room->sockets, int, i), bytes, size);
    }
}

static void gather(floor_t *floor, room_t *room, const uint8_t *bytes, size_t size)
{
    if (room->gathered->len == 0) {
        room->due_us = g_get_monotonic_time() + floor->gather_us;
        g_queue_push_tail(&floor->gathering, room);
    }
    g_byte_array_append(room->gathered, bytes, (guint)size);
}

/* Writes to one room at most, since input that waits would fall due all at once. Returns how many
 * milliseconds may pass before the next call, or -1 for any. */
static int send_gathered(floor_t *floor)
{
    room_t *room = g_queue_peek_head(&floor->gathering);
    if (room == NULL) {
        return -1;
    }
    int64_t wait_us = room->due_us - g_get_monotonic_time();
    if (wait_us > 0) {
        return (int)(wait_us / G_TIME_SPAN_MILLISECOND) + 1;
    }
    g_queue_pop_head(&floor->gathering);
    send_to_room(room, room->gathered->data, room->gathered->len);
    g_byte_array_set_size(room->gathered, 0);
    return 0;
}

static room_t *room_named(floor_t *floor, const char *name)
{
    room_t *room = g_hash_table_lookup(floor->rooms, name);
    if (room == NULL) {
        room = g_new(room_t, 1);
        *room = (room_t){.sockets = g_array_new(FALSE, FALSE, sizeof(int)),
                         .gathered = g_byte_array_new()};
        g_hash_table_insert(floor->rooms, g_strdup(name), room);
    }
    return room;
}

static char *word_after(const char *text, const char *label)
{
    const char *start = strstr(text, label);
    if (start == NULL) {
        errx(1, "a request has no '%s'", label);
    }
    start += strlen(label);
    return g_strndup(start, strcspn(start, " \r"));
}

/* These two return how many bytes they used, which is 0 if more must come first. */
static size_t take_handshake(floor_t *floor, client_t *client, const uint8_t *bytes, size_t size)
{
    g_autofree char *request = g_strndup((const char *)bytes, size);
    if (!g_str_has_suffix(request, "\r\n\r\n")) {
        return 0;
    }
    g_autofree char *room = word_after(request, "GET /");
    g_autofree char *key = word_after(request, "Sec-WebSocket-Key: ");
    g_autofree char *proof = websocket_accept_key(key);
    g_autofree char *answer =
        g_strconcat("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                    "Connection: Upgrade\r\nSec-WebSocket-Accept: ",
                    proof, "\r\n\r\n", NULL);
    send_whole(client->socket, answer, strlen(answer));
    client->room = room_named(floor, room);
    g_array_append_val(client->room->sockets, client->socket);
    return size;
}

static size_t take_frame(floor_t *floor, const client_t *client, const uint8_t *bytes, size_t size)
{
    if (size < HEADER_BYTES) {
        return 0;
    }
    uint8_t length = bytes[1] & LENGTH_BITS;
    size_t frame_size = HEADER_BYTES + MASK_BYTES + (size_t)length;
    if (size < frame_size) {
        return 0;
    }
    if (bytes[0] == FINAL_CLOSE_FRAME) {
        return frame_size;
    }
    if (bytes[0] != FINAL_BINARY_FRAME || length > PAYLOAD_BYTES_MAX) {
        errx(1, "a frame is not a short binary message");
    }
    const uint8_t *mask = bytes + HEADER_BYTES;
    const uint8_t *payload = mask + MASK_BYTES;
    uint8_t frame[HEADER_BYTES + PAYLOAD_BYTES_MAX] = {FINAL_BINARY_FRAME, length};
    for (size_t i = 0; i < length; i++) {
        frame[HEADER_BYTES + i] = payload[i] ^ mask[i % MASK_BYTES];
    }
    if (floor->gather_us > 0) {
        gather(floor, client->room, frame, HEADER_BYTES + (size_t)length);
    } else {
        send_to_room(client->room, frame, HEADER_BYTES + (size_t)length);
    }
    return frame_size;
}

static void take_input(floor_t *floor, client_t *client, const uint8_t *bytes, size_t size)
{
    g_autoptr(GByteArray) joined = g_steal_pointer(&client->partial);
    if (joined != NULL) {
        g_byte_array_append(joined, bytes, (guint)size);
        bytes = joined->data;
        size = joined->len;
    }
    while (size > 0) {
        size_t used = client->room == NULL ? take_handshake(floor, client, bytes, size)
                                           : take_frame(floor, client, bytes, size);
        if (used == 0) {
            client->partial = g_byte_array_append(g_byte_array_new(), bytes, (guint)size);
            return;
        }
        bytes += used;
        size -= used;
    }
}

/* Clients leave only when the round is over. */
static void read_client(floor_t *floor, client_t *client)
{
    uint8_t bytes[READ_BYTES];
    ssize_t size = recv(client->socket, bytes, sizeof(bytes), 0);
    if (size > 0) {
        take_input(floor, client, bytes, (size_t)size);
    } else {
        epoll_ctl(floor->epoll, EPOLL_CTL_DEL, client->socket, NULL);
    }
}

static void watch(const floor_t *floor, int socket, client_t *client)
{
    struct epoll_event interest = {.events = EPOLLIN, .data.ptr = client};
    if (epoll_ctl(floor->epoll, EPOLL_CTL_ADD, socket, &interest) != 0) {
        err(1, "cannot watch a socket");
    }
}

static void accept_client(const floor_t *floor)
{
    client_t *client = g_new0(client_t, 1);
    g_ptr_array_add(floor->clients, client);
    client->socket = accept4(floor->listener, NULL, NULL, SOCK_NONBLOCK);
    if (client->socket < 0) {
        err(1, "cannot accept");
    }
    int on = 1;
    setsockopt(client->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));
    watch(floor, client->socket, client);
}

static int listen_on_free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof(address);
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        err(1, "cannot listen");
    }
    printf("ready web=127.0.0.1:%u\n", ntohs(address.sin_port));
    fflush(stdout);
    return listener;
}

int main(int argc, char **argv)
{
    int64_t gather_ms = argc > 1 ? g_ascii_strtoll(argv[1], NULL, 10) : 0;
    floor_t floor = {.epoll = epoll_create1(0),
                     .clients = g_ptr_array_new(),
                     .rooms = g_hash_table_new(g_str_hash, g_str_equal),
                     .gather_us = gather_ms * G_TIME_SPAN_MILLISECOND};
    floor.listener = listen_on_free_port();
    watch(&floor, floor.listener, NULL);
    for (;;) {
        struct epoll_event ready[READY_MAX];
        int count = epoll_wait(floor.epoll, ready, READY_MAX, send_gathered(&floor));
        for (int i = 0; i < count; i++) {
            if (ready[i].data.ptr == NULL) {
                accept_client(&floor);
            } else {
                read_client(&floor, ready[i].data.ptr);
            }
        }
    }
}
