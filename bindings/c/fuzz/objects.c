// Calls the functions of libraries, documents, watchers and links. No path or address comes from
// the input.
#include "fuzz.h"

static const struct {
    const char *declaration;
    uint32_t memory_size;
    bool is_batched;
} NODES[] = {
    {"condition Near(range: float = 1)", 0, true},
    {"condition Sees", 0, false},
    {"action Walk(to: text = \"x\", out count: int)", 9, false},
    {"action Jump", 0, true},
    {"query Moods: [Mood]", 0, false},
    {"query Level(of: [int]): int", 0, false},
    {"composite Vote(m: Mood = Mood.Calm)", 9, false},
    {"decorator Quietly", 0, false},
};

static const char *const DATA[] = {
    "enum Mood { Calm, Cross }; slot Job; shared var alarm: bool; var n: int; var x: float\n"
    "var d: duration; var t: text; var v: vec2; var w: vec3; var e: entity; var m: Mood\n"
    "var l: [int]; var job: Job; event hit(by: entity, l: [int]); event bell",
    "enum Mood { Cross, Sly }",
    "var n: text; shared var l: [entity]",
    "const most = 3; var z: int = most; event hit(by: text)",
};

// The first GOOD_TREES of them compile with the library as it starts.
static const char *const TREES[] = {
    "tree Main { reactive_selector { guard(Near(x)) { Walk(t, n) }; Sees; Jump } }",
    "tree Main { Vote(m) { Quietly { Walk(t, n) }; Vote { Jump; wait(2ns) }; Near } }",
    "tree Main { for_each(m, Moods) { sequence { set(n = Level(l)); Walk(count = n) } } }",
    "tree Main { machine { state Calm { to Cross on hit; Jump }\n"
    "state Cross { to Calm when Sees; exit { Jump }; suspend(alarm) { hold; Walk(t, n) } } } }",
    "tree Main { on_event(hit) { set(l = hit.l, e = hit.by); job } }\n"
    "tree Nap fills Job { cooldown(d) { Walk(t, n) } }",
    "tree Main { var own: int; timeout(d) { wind_down { commit { Walk(t, own) }; Jump } } }",
    "tree Main { sequence { wait_for(bell); wait(d); set(n = 9 / n, x = x * x); emit(bell) } }",
    "tree Main { ensure { utility_selector { weight(x) { Quietly { Jump } }; Sees }; Jump } }",
    "use \"b/../a.tw\"; use \"c.tw\"; tree Other { Main }",
    "action Fly(high: [Mood] = []); const most = 2; tree Nap fills Job { succeed }",
};

const char *a_tree(void) {
    return a_text(TREES, COUNT(TREES));
}

static tw_node node_at(size_t index) {
    static const uint16_t ENTITY_OFFSETS[] = {1};
    uint32_t memory_size = NODES[index].memory_size;
    return (tw_node){
        .size = sizeof(tw_node),
        .declaration = NODES[index].declaration,
        .tick = on_node,
        .halt = memory_size ? on_node : NULL,
        .reacquire = memory_size ? on_node : NULL,
        .tick_batched = NODES[index].is_batched ? on_batch : NULL,
        .user = (void *)(size_t)memory_size,
        .release = on_release,
        .entity_offsets = ENTITY_OFFSETS,
        .entity_count = memory_size > 0,
        .memory_size = memory_size,
    };
}

Start start_with(size_t tree) {
    Start start;
    REQUIRE(tw_library_new(run.rt, &start.library) == TW_OK);
    REQUIRE(tw_library_declare(run.rt, start.library, DATA[0]) == TW_OK);
    for (size_t i = 0; i < COUNT(NODES); i++) {
        tw_node node = node_at(i);
        REQUIRE(tw_library_add(run.rt, start.library, &node) == TW_OK);
        run.users++;
    }
    const char *text = TREES[tree];
    REQUIRE(tw_document_parse(run.rt, NULL, text, strlen(text), NULL, NULL, &start.document) ==
            TW_OK);
    REQUIRE(tw_compile(run.rt, start.library, start.document, NULL, &start.behavior) == TW_OK);
    return start;
}

static void add_node(void) {
    // As a later header might have it.
    struct {
        tw_node node;
        uint64_t later;
    } given = {node_at(next() % COUNT(NODES)), 0};
    tw_node *node = &given.node;
    node->declaration = a_text(&node->declaration, 1);
    for (int changes = next() % 4; changes > 0; changes--) {
        // clang-format off
        switch (next() % 9) {
        case 0: node->size = next() % (sizeof given + 1); given.later = next() % 2; break;
        case 1: node->doc = a_name(); node->category = a_name(); break;
        case 2: node->tick = MAYBE(on_node); node->halt = node->halt ? NULL : on_node; break;
        case 3: node->reacquire = node->reacquire ? NULL : on_node; break;
        case 4: node->tick_batched = node->tick_batched ? NULL : on_batch; break;
        case 5: node->memory_size = (uint32_t)a_number(); break;
        case 6: node->memory_layout = a_number(); break;
        case 7: node->entity_count = next() % 2; node->entity_offsets = MAYBE(node->entity_offsets); break;
        default: node->flags = next() % 5;
        }
        // clang-format on
    }
    node->user = (void *)(size_t)node->memory_size;
    bool is_added = succeeds(tw_library_add(run.rt, a_handle(LIBRARY), MAYBE(node)));
    run.users += is_added;
}

static tw_step a_step(void) {
    static const char *const TEXTS[] = {
        "Walk(t, n)", "guard(Sees)",        "hold; Jump", "n > 1",
        "1s",         "tree Main { Jump }", "var n: int",
    };
    tw_step step = {.kind = next() % (TW_STEP_DECLARE + 2)};
    step.name = next() % 2 ? a_name() : NULL;
    step.text = a_text(TEXTS, COUNT(TEXTS));
    step.value = next() % 4 == 1 ? some_values(1) : NULL;
    step.file = is_rare() ? a_name() : NULL;
    step.line = step.file ? (uint32_t)a_number() : 0;
    return step;
}

// Starts from steps that make a good document.
static tw_result build(tw_handle *document) {
    // clang-format off
    tw_step steps[] = {
        {TW_STEP_BEGIN, .name = "machine"}, {TW_STEP_STATE, .name = "Calm"},
        {TW_STEP_TO, .name = "success"}, {TW_STEP_ON, .name = "hit"},
        {TW_STEP_WHEN, .text = "n > 1"}, {TW_STEP_FORCE, .text = ""},
        {TW_STEP_BLOCK, .text = ""}, {TW_STEP_NODE, .name = "Jump"}, {TW_STEP_END, .text = ""},
        {TW_STEP_ENTER, .text = ""}, {TW_STEP_NODE, .name = "Sees"}, {TW_STEP_END, .text = ""},
        {TW_STEP_NODE, .name = "wait"}, {TW_STEP_ARG, .text = "d"}, {TW_STEP_LABEL, .name = "a"},
        {TW_STEP_END, .text = ""}, {TW_STEP_END, .text = ""}, {TW_STEP_DECLARE, .text = "var z: int"},
    };
    // clang-format on
    for (int changes = next() % 8; changes > 0; changes--) {
        tw_step changed = a_step();
        ONE_OF(steps) = changed;
    }
    size_t count = is_rare() ? next() % COUNT(steps) : COUNT(steps);
    return tw_document_build(run.rt, MAYBE(steps), count, document);
}

static tw_result parse(tw_handle *document) {
    const char *text = a_tree();
    size_t length = text ? strlen(text) : 1;
    return tw_document_parse(run.rt, next() % 2 ? NULL : a_name(), text, length, on_read, NULL,
                             document);
}

static void touch_infos(const tw_info *first) {
    for (const tw_info *it = first; it; it = it->next) {
        touch_text(it->name);
        touch_text(it->type);
        touch_text(it->text);
        touch_text(it->doc);
        touch_value(&it->value);
        touch_infos(it->children);
    }
}

static void describe(void) {
    const tw_info *first;
    tw_handle object = a_handle(next() % OBSERVER);
    if (succeeds(tw_describe(run.rt, object, an_id(), next() % 10, MAYBE(&first)))) {
        touch_infos(first);
    }
}

static void write_text(void) {
    tw_text text;
    tw_text *out = MAYBE(&text);
    uint8_t which = next() % 4;
    tw_result result = which == 2   ? tw_quote_name(run.rt, a_name(), out)
                       : which == 3 ? tw_quote_value(run.rt, some_values(1), out)
                                    : tw_to_text(run.rt, a_handle(which), out);
    REQUIRE(!succeeds(result) || text.data[text.length] == 0);
}

static void use_recorder(void) {
    tw_handle recorder = a_handle(RECORDER);
    tw_bytes bytes;
    switch (next() % 3) {
    case 0:
        succeeds(tw_recorder_set_tick(run.rt, recorder, a_number()));
        break;
    case 1:
        REQUIRE(!succeeds(tw_recorder_save(run.rt, recorder, MAYBE(&bytes))) || bytes.length > 0);
        break;
    default:
        succeeds(tw_recorder_flush(run.rt, recorder));
    }
}

// No client comes: the link's own target has those.
static tw_result listen_on_loopback(tw_handle *link) {
    const char *origins[] = {a_name(), a_name()};
    tw_link_options options = {
        .size = is_rare() ? next() % sizeof options : sizeof options,
        .address = is_rare() ? "\xff" : "127.0.0.1:0",
        .token = a_name(),
        .origins = MAYBE(origins),
        .origin_count = next() % 3,
        .timeout = (int64_t)a_number(),
        .max_clients = (uint32_t)a_number(),
        .flags = next() % 3,
    };
    return tw_link_listen(run.rt, &options, link);
}

static void serve(void) {
    tw_group groups[3];
    size_t count = next() % (COUNT(groups) + 1);
    for (size_t i = 0; i < count; i++) {
        Contexts them = some_contexts();
        size_t size = is_rare() ? next() % sizeof(tw_group) : sizeof(tw_group);
        groups[i] =
            (tw_group){size, a_name(), them.first, them.stride, them.count, some_agents(), an_id()};
    }
    bool may_tick;
    const tw_link_state *state;
    succeeds(tw_link_serve(run.rt, a_handle(LINK), MAYBE(groups), count, MAYBE(&may_tick)));
    if (succeeds(tw_link_get_state(run.rt, a_handle(LINK), MAYBE(&state)))) {
        touch_text(state->address);
    }
}

void use_objects(void) {
    tw_runtime *rt = run.rt;
    tw_handle handle;
    tw_handle *made = MAYBE(&handle);
    uint8_t which = next() % 20;
    Sort sort = next() % SORTS;
    bool is_costly = which >= 18;
    if (is_costly && run.costly++ >= 4) {
        return;
    }
    // clang-format off
    switch (which) {
    case 0: succeeds(tw_free(rt, a_handle(sort))); break;
    case 1: keep(sort, tw_clone(rt, a_handle(sort), made), made); break;
    case 2: keep(LIBRARY, tw_library_new(rt, made), made); break;
    case 3: add_node(); break;
    case 4: succeeds(tw_library_declare(rt, a_handle(LIBRARY), a_text(DATA, COUNT(DATA)))); break;
    case 5: succeeds(tw_library_include(rt, a_handle(LIBRARY), a_handle(LIBRARY))); break;
    case 6: keep(DOCUMENT, parse(made), made); break;
    case 7: keep(DOCUMENT, tw_document_load(rt, MAYBE("a.tw"), MAYBE(on_read), NULL, made), made); break;
    case 8: keep(DOCUMENT, build(made), made); break;
    case 9: keep(BEHAVIOR, tw_compile(rt, a_handle(LIBRARY), a_handle(DOCUMENT), is_rare() ? a_name() : NULL, made), made); break;
    case 10: describe(); break;
    case 11: write_text(); break;
    case 12: {
        tw_result result = tw_observer_new(rt, MAYBE(on_trace), NULL, on_release, made);
        run.users += result == TW_OK;
        keep(OBSERVER, result, made);
        break;
    }
    case 13: keep(RECORDER, tw_recorder_ring(rt, a_number(), made), made); break;
    case 14: keep(RECORDER, tw_recorder_to_file(rt, is_rare() ? MAYBE("no/such.twr") : "fuzz.twr", made), made); break;
    case 15: use_recorder(); break;
    case 16: serve(); break;
    case 17: REQUIRE(run.depth == 0 || tw_runtime_free(rt) == TW_ERROR_BUSY); break;
    case 18: succeeds(tw_document_add_used(rt, a_handle(DOCUMENT), a_handle(DOCUMENT))); break;
    default: keep(LINK, listen_on_loopback(made), made);
    }
    // clang-format on
}
