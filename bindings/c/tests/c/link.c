// The live link, with a small WebSocket client on loopback.
#ifdef _WIN32
#include <winsock2.h>
#undef TEXT
#define close closesocket
#else
#include <arpa/inet.h>
#include <sys/select.h>
#include <unistd.h>
#endif

#include "support.h"

static struct {
    tw_handle link;
    tw_group groups[3];
    int socket;
    // All that the game has sent since the last request.
    char heard[1 << 16];
    size_t length;
} game;

// One frame: serves, ticks unless the game is paused, and waits a little for the game's messages.
static void frame(void) {
    bool may_tick;
    OK(tw_link_serve(rt, game.link, game.groups, COUNT(game.groups), &may_tick));
    if (may_tick) {
        OK(tw_population_tick(rt, game.groups[0].agents, NULL, 0, 0, MS, TW_TICK_BATCHED));
        tick(game.groups[1].agents);
        tick(game.groups[2].agents);
    }
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(game.socket, &ready);
    if (select(game.socket + 1, &ready, NULL, NULL, &(struct timeval){.tv_usec = 10000}) == 1) {
        char *end = game.heard + game.length;
        long count = (long)recv(game.socket, end, sizeof game.heard - game.length - 1, 0);
        CHECK(count > 0);
        // A frame's header can hold a zero.
        for (long i = 0; i < count; i++) {
            end[i] = end[i] ? end[i] : ' ';
        }
        end[count] = 0;
        game.length += (size_t)count;
    }
}

static void hear(const char *part) {
    for (int frames = 0; !strstr(game.heard, part); frames++) {
        check(frames < 6000, part, __FILE__, __LINE__);
        frame();
    }
}

static void send_all(const char *bytes, size_t length) {
    CHECK((size_t)send(game.socket, bytes, length, 0) == length);
}

// Sends a message, in which ' stands for ", and runs frames until the game has said `answer`.
static void ask(const char *message, const char *answer) {
    size_t length = strlen(message);
    char bytes[512] = {'\x81', '\xfe', (char)(length >> 8), (char)length};
    size_t header = 8;
    if (length < 126) {
        memcpy(bytes + 1, (char[]){(char)(0x80 | length), 0, 0}, 3);
        header = 6;
    }
    for (size_t i = 0; i < length; i++) {
        bytes[header + i] = message[i] == '\'' ? '"' : message[i];
    }
    game.heard[game.length = 0] = 0;
    send_all(bytes, header + length);
    hear(answer);
}

static void connect_to(const char *address) {
    struct sockaddr_in to = {.sin_family = AF_INET};
    to.sin_port = htons((uint16_t)strtol(strchr(address, ':') + 1, NULL, 10));
    to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    game.socket = (int)socket(AF_INET, SOCK_STREAM, 0);
    CHECK(connect(game.socket, (struct sockaddr *)&to, sizeof to) == 0);
    const char *request = "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
                          "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                          "Origin: https://tools.example\r\n"
                          "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    send_all(request, strlen(request));
    hear("101 Switching");
}

static tw_status halt_with_context(void *context, const tw_call *call) {
    note("halt %c", *(const char *)context);
    return TW_SUCCESS;
}

static tw_status keep_running(void *context, const tw_call *call) {
    return TW_RUNNING;
}

TEST(a_client_debugs_and_edits_a_running_game) {
    ADD(.declaration = "action Graze", .tick = keep_running, .halt = halt_with_context);
    const char *text = "var hp: int = 5; tree Main { Graze }";
    game.groups[0] = (tw_group){sizeof(tw_group), "cows", "ab", 1, 2, populate(text, 2), 0};
    game.groups[1] = (tw_group){sizeof(tw_group), "bulls", "x", 0, 0, spawn(text), 4};
    game.groups[2] = (tw_group){sizeof(tw_group), "bulls", "y", 0, 0, spawn(text), 9};
    tw_link_options options = {
        .size = sizeof options,
        .address = "127.0.0.1:0",
        .token = "acorn",
        .origins = (const char *[]){"https://tools.example"},
        .origin_count = 1,
        .timeout = 600000 * MS,
        .flags = TW_LINK_START_PAUSED,
    };
    const tw_link_state *state;
    tw_status status;
    OK(tw_link_listen(rt, &options, &game.link));
    OK(tw_link_get_state(rt, game.link, &state));
    connect_to(state->address);
    ask("{'type':'hello','version':1,'token':'acorn'}", "{\"name\":\"bulls\",\"agents\":2,");
    OK(tw_link_get_state(rt, game.link, &state));
    OK(tw_get_status(rt, game.groups[1].agents, 0, &status));
    CHECK(state->clients == 1 && state->is_paused && status == TW_IDLE);

    ask("{'id':1,'type':'list','group':'bulls','limit':9}", "bulls/9");
    ask("{'id':2,'type':'set','agent':'bulls/9','variable':'hp','value':'2'}", "\"id\":2");
    SAME(variable(game.groups[1].agents, 0, "hp"), "5");
    SAME(variable(game.groups[2].agents, 0, "hp"), "2");

    ask("{'id':3,'type':'watch','agent':'cows/1'}", "\"id\":3");
    ask("{'id':4,'type':'watch','agent':'bulls/4'}", "\"id\":4");
    ask("{'id':5,'type':'step','ticks':1}", "\"type\":\"entries\",\"group\":\"cows\"");
    hear("\"type\":\"entries\",\"group\":\"bulls\"");

    ask("{'id':6,'type':'push','group':'cows','files':[{'name':'a.tw','text':'tree Main { Fly "
        "}'}]}",
        "unknown-node");
    ask("{'id':7,'type':'push','group':'cows','files':[{'name':'a.tw','text':'tree Main { fail "
        "}'}]}",
        "stopped: Graze (2 agents)");
    NOTED("halt a; halt b");
    ask("{'id':8,'type':'push','group':'bulls','files':[{'name':'a.tw','text':"
        "'var hp: int; tree Main { sequence { succeed; Graze } }'}]}",
        "\"type\":\"pushed\"");
    ask("{'id':9,'type':'step','ticks':1}", "\"type\":\"entries\",\"group\":\"cows\"");
    OK(tw_get_status(rt, game.groups[0].agents, 0, &status));
    CHECK(status == TW_FAILURE);
    SAME(variable(game.groups[2].agents, 0, "hp"), "2");

    // The agents outlive the link that watched them.
    OK(tw_free(rt, game.link));
    CHECK(tick(game.groups[1].agents) == TW_RUNNING);
    close(game.socket);
}

TEST(a_link_refuses_what_it_cannot_serve) {
    tw_link_options options = {.size = sizeof options, .address = "127.0.0.1:0"};
    tw_handle link;
    tw_handle other;
    const tw_link_state *state;
    OK(tw_link_listen(rt, &options, &link));
    OK(tw_link_get_state(rt, link, &state));
    options.address = state->address;
    FAILS(TW_ERROR_IO, "cannot listen", tw_link_listen(rt, &options, &other));
    options.timeout = -1;
    FAILS(TW_ERROR_ARGUMENT, "negative", tw_link_listen(rt, &options, &other));

    const char *text = "tree Main { hold }";
    bool may_tick;
    tw_group groups[] = {{sizeof(tw_group), "a", NULL, 0, 0, spawn(text), 0},
                         {sizeof(tw_group), "a", NULL, 0, 0, spawn(text), 0}};
    FAILS(TW_ERROR_ARGUMENT, "named `a/0`", tw_link_serve(rt, link, groups, 2, &may_tick));
    groups[1].agents = populate(text, 1);
    FAILS(TW_ERROR_ARGUMENT, "a population's name", tw_link_serve(rt, link, groups, 2, &may_tick));
    groups[1].agents = library;
    FAILS(TW_ERROR_HANDLE, "is a library", tw_link_serve(rt, link, groups, 2, &may_tick));
    OK(tw_link_serve(rt, link, groups, 1, &may_tick));
    CHECK(may_tick && tick(groups[0].agents) == TW_RUNNING);
}

TEST(groups_have_enough_contexts_and_can_grow) {
    tw_link_options options = {.size = sizeof options, .address = "127.0.0.1:0"};
    tw_handle link;
    bool may_tick;
    OK(tw_link_listen(rt, &options, &link));
    const char *text = "tree Main { hold }";
    struct {
        tw_group group;
        uint64_t later;
    } newer[] = {{{sizeof newer[0], "a", "xy", 1, 2, populate(text, 2), 0}, 0},
                 {{sizeof newer[0], "b", "xy", 1, 2, populate(text, 2), 0}, 0}};
    const tw_group *groups = &newer[0].group;
    OK(tw_link_serve(rt, link, groups, 2, &may_tick));
    newer[1].group.count = 1;
    FAILS(TW_ERROR_ARGUMENT, "needs 2", tw_link_serve(rt, link, groups, 2, &may_tick));
    newer[1].later = 1;
    FAILS(TW_ERROR_VERSION, "lacks", tw_link_serve(rt, link, groups, 2, &may_tick));
    newer[1].group.size = sizeof(tw_group);
    FAILS(TW_ERROR_ARGUMENT, "groups[1].size", tw_link_serve(rt, link, groups, 2, &may_tick));
}
