// What a program can get wrong is an error, and leaves everything usable.
#include "support.h"

static uint64_t same(void *user, uint64_t entity) {
    return entity;
}

// Passes `it` for each handle of each function that takes agents, and expects `code`.
static void use_as_agents(tw_handle it, tw_result code, const char *part) {
    tw_handle behavior = compile("tree Main { hold }");
    tw_handle good = spawn("tree Main { hold }");
    tw_handle made = 1;
    tw_handle recorder;
    tw_value value;
    tw_status status;
    tw_bytes bytes;
    uint64_t number;
    bool flag;
    const tw_fault *fault;
    const tw_state_change *change;
    OK(tw_recorder_ring(rt, 1, &recorder));
    FAILS(code, part, tw_get(rt, it, 0, "n", &value));
    FAILS(code, part, tw_set(rt, it, 0, "n", &INT(1)));
    FAILS(code, part, tw_send(rt, it, 0, "e", NULL, 0));
    FAILS(code, part, tw_get_status(rt, it, 0, &status));
    FAILS(code, part, tw_in_state(rt, it, 0, "A", &flag));
    FAILS(code, part, tw_log_states(rt, it, true));
    FAILS(code, part, tw_take_state_changes(rt, it, &change));
    FAILS(code, part, tw_take_fault(rt, it, &fault));
    FAILS(code, part, tw_halt(rt, it, 0, NULL, 0, 0));
    FAILS(code, part, tw_reset(rt, it, 0, NULL, 0, 0));
    FAILS(code, part, tw_reacquire(rt, it, 0, NULL, 0, 0));
    FAILS(code, part, tw_reload(rt, it, behavior, NULL, 0, 0, NULL));
    FAILS(code, part, tw_save(rt, it, 0, &bytes));
    FAILS(code, part, tw_state_hash(rt, it, 0, &number));
    FAILS(code, part, tw_remap_entities(rt, it, 0, same, NULL));
    FAILS(code, part, tw_clone_from(rt, it, good));
    FAILS(code, part, tw_clone_from(rt, good, it));
    FAILS(code, part, tw_copy_shared(rt, it, good));
    FAILS(code, part, tw_copy_shared(rt, good, it));
    FAILS(code, part, tw_get_behavior(rt, it, &made));
    FAILS(code, part, tw_watch(rt, recorder, it, 0, NULL));
    FAILS(code, part, tw_unwatch(rt, recorder, it, 0));
    CHECK(made == 0 && tick(good) == TW_RUNNING);
}

static void use_as_population(tw_handle it, tw_result code, const char *part) {
    tw_id id;
    FAILS(code, part, tw_population_spawn(rt, it, 0, &id));
    FAILS(code, part, tw_population_spawn_saved(rt, it, NULL, 0, &id, NULL));
    FAILS(code, part, tw_population_despawn(rt, it, 0, NULL));
    FAILS(code, part, tw_population_forget(rt, it, 0));
    FAILS(code, part, tw_population_tick(rt, it, NULL, 0, 0, MS, 0));
    FAILS(code, part, tw_population_count(rt, it, NULL, NULL, NULL));
    FAILS(code, part, tw_population_id_at(rt, it, 0, &id));
    FAILS(code, part, tw_population_set_think_interval(rt, it, 0, 2));
    FAILS(code, part, tw_population_allow_sleep(rt, it, false));
    FAILS(code, part, tw_population_set_batch_size(rt, it, 2));
}

static void use_as_anything_else(tw_handle it, const char *part) {
    const tw_result code = TW_ERROR_HANDLE;
    tw_handle document = parse("tree Main { hold }");
    tw_handle agent = spawn("tree Main { hold }");
    tw_node node = {.size = sizeof node, .declaration = "action A", .tick = succeed};
    tw_handle made;
    tw_text text;
    tw_bytes bytes;
    bool flag;
    const tw_link_state *state;
    FAILS(code, part, tw_library_add(rt, it, &node));
    FAILS(code, part, tw_library_declare(rt, it, "event e"));
    FAILS(code, part, tw_library_include(rt, it, library));
    FAILS(code, part, tw_library_include(rt, library, it));
    FAILS(code, part, tw_document_add_used(rt, it, document));
    FAILS(code, part, tw_document_add_used(rt, document, it));
    FAILS(code, part, tw_compile(rt, it, document, NULL, &made));
    FAILS(code, part, tw_compile(rt, library, it, NULL, &made));
    FAILS(code, part, tw_to_text(rt, it, &text));
    FAILS(code, part, tw_agent_new(rt, it, 0, &made));
    FAILS(code, part, tw_agent_restore(rt, it, NULL, 0, &made, NULL));
    FAILS(code, part, tw_agent_tick(rt, it, NULL, MS, NULL));
    FAILS(code, part, tw_population_new(rt, it, &made));
    FAILS(code, part, tw_population_restore(rt, it, NULL, 0, &made, NULL));
    FAILS(code, part, tw_reload(rt, agent, it, NULL, 0, 0, NULL));
    FAILS(code, part, tw_watch(rt, it, agent, 0, NULL));
    FAILS(code, part, tw_recorder_set_tick(rt, it, 0));
    FAILS(code, part, tw_recorder_save(rt, it, &bytes));
    FAILS(code, part, tw_recorder_flush(rt, it));
    FAILS(code, part, tw_link_serve(rt, it, NULL, 0, &flag));
    FAILS(code, part, tw_link_get_state(rt, it, &state));
}

static void use_everywhere(tw_handle it, const char *part) {
    tw_handle made;
    const tw_info *info;
    use_as_agents(it, TW_ERROR_HANDLE, part);
    use_as_population(it, TW_ERROR_HANDLE, part);
    use_as_anything_else(it, part);
    FAILS(TW_ERROR_HANDLE, part, tw_clone(rt, it, &made));
    FAILS(TW_ERROR_HANDLE, part, tw_describe(rt, it, 0, TW_LISTING_FILES, &info));
}

TEST(a_null_handle_is_an_error) {
    use_everywhere(0, "is null");
    OK(tw_free(rt, 0));
}

TEST(a_stale_handle_is_an_error_even_when_its_place_is_taken) {
    tw_handle agent = spawn("tree Main { hold }");
    OK(tw_free(rt, agent));
    use_everywhere(agent, "has been freed");
    FAILS(TW_ERROR_HANDLE, "has been freed", tw_free(rt, agent));
}

TEST(a_made_up_or_foreign_handle_is_an_error) {
    tw_runtime *other;
    tw_handle foreign;
    OK(tw_runtime_new(TW_ABI_VERSION, &other));
    OK(tw_library_new(other, &foreign));
    use_everywhere(foreign, "not from this runtime");
    use_everywhere(UINT64_MAX, "not from this runtime");
    use_everywhere(library ^ (UINT64_C(1) << 32), "not from this runtime");
    OK(tw_runtime_free(other));
}

TEST(a_handle_of_the_wrong_type_is_an_error) {
    use_as_agents(library, TW_ERROR_HANDLE, "is a library, not an agent or a population");
    use_as_population(spawn("tree Main { hold }"), TW_ERROR_HANDLE,
                      "is an agent, not a population");
    use_as_anything_else(populate("tree Main { hold }", 1), "is a population, not ");
}

static tw_status call_back_in(void *context, const tw_call *call) {
    tw_handle self = *(tw_handle *)context;
    tw_handle copy;
    use_as_agents(self, TW_ERROR_BUSY, "in another call");
    FAILS(TW_ERROR_BUSY, "in another call", tw_clone(rt, self, &copy));
    FAILS(TW_ERROR_BUSY, "in another call", tw_runtime_free(rt));
    if (call->args[0].as.boolean) {
        use_as_population(self, TW_ERROR_BUSY, "the population is in another call");
    } else {
        FAILS(TW_ERROR_BUSY, "the agent is in another call",
              tw_agent_tick(rt, self, NULL, 0, NULL));
    }
    note("refused");
    return TW_SUCCESS;
}

TEST(a_call_back_into_ticking_agents_is_an_error) {
    ADD(.declaration = "action Meddle(many: bool)", .tick = call_back_in);
    tw_handle agent = spawn("tree Main { Meddle(false) }");
    tw_handle crowd = populate("tree Main { Meddle(true) }", 1);
    OK(tw_agent_tick(rt, agent, &agent, MS, NULL));
    OK(tw_population_tick(rt, crowd, &crowd, 0, 0, MS, 0));
    NOTED("refused; refused");
}

static tw_status free_self(void *context, const tw_call *call) {
    OK(tw_free(rt, *(tw_handle *)context));
    OK(tw_free(rt, library));
    CHECK(*(int *)call->user == 0);
    return tw_call_set(call, "name", &TEXT("gone")) == TW_OK;
}

TEST(an_agent_that_is_freed_in_its_tick_goes_afterward) {
    int released = 0;
    ADD(.declaration = "action Die", .tick = free_self, .user = &released,
        .release = count_release);
    tw_handle behavior = compile("var name: text; tree Main { sequence { Die; hold } }");
    tw_handle agent;
    tw_status status;
    OK(tw_agent_new(rt, behavior, 0, &agent));
    OK(tw_free(rt, behavior));
    OK(tw_agent_tick(rt, agent, &agent, MS, &status));
    CHECK(status == TW_RUNNING && released == 1);
    FAILS(TW_ERROR_HANDLE, "freed", tw_agent_tick(rt, agent, NULL, MS, NULL));
}

static void use_runtime(void *user) {
    tw_handle made;
    OK(tw_library_new(rt, &made));
    FAILS(TW_ERROR_BUSY, "in another call", tw_runtime_free(rt));
    note("released");
}

TEST(a_release_can_use_the_runtime) {
    ADD(.declaration = "action A", .tick = succeed, .release = use_runtime);
    ADD(.declaration = "action A", .tick = succeed, .release = use_runtime);
    NOTED("released");
    CHECK(tw_runtime_free(rt) == TW_OK);
    NOTED("released");
    rt = NULL;
}

static tw_status keep_call(void *context, const tw_call *call) {
    *(const tw_call **)context = call;
    return TW_SUCCESS;
}

static void use_call(const tw_call *call, tw_result code) {
    tw_value value;
    tw_status status;
    double number;
    CHECK(tw_call_get(call, "n", &value) == code && tw_call_set(call, "n", &INT(1)) == code);
    CHECK(tw_call_set_out(call, 0, &INT(1)) == code && tw_call_emit(call, "e", NULL, 0) == code);
    CHECK(tw_call_random(call, &number) == code && tw_call_note(call, "n", &INT(1)) == code);
    CHECK(tw_call_return(call, &INT(1)) == code && tw_call_tick_child(call, 0, NULL) == code);
    CHECK(tw_call_halt_child(call, 0, 0) == code && tw_call_child_last(call, 0, &status) == code);
}

TEST(a_call_that_is_over_is_an_error) {
    ADD(.declaration = "action Keep", .tick = keep_call);
    tw_handle agent = spawn("var n: int; tree Main { Keep }");
    const tw_call *kept;
    OK(tw_agent_tick(rt, agent, &kept, MS, NULL));
    OK(tw_free(rt, agent));
    use_call(kept, TW_ERROR_HANDLE);
    use_call(NULL, TW_ERROR_ARGUMENT);
}

static tw_status answer_user(void *context, const tw_call *call) {
    note("%u", call->index);
    return *(tw_status *)call->user;
}

TEST(a_wrong_answer_is_a_failure_and_the_tick_goes_on) {
    ADD(.declaration = "condition Ask", .tick = answer_user, .user = &(tw_status){TW_RUNNING});
    ADD(.declaration = "action Act", .tick = answer_user, .user = &(tw_status){-1});
    tw_handle crowd = populate("tree Main { selector { Ask; Act } }", 2);
    tw_status status;
    FAILS(TW_ERROR_CALLBACK, "`Ask` cannot answer 2",
          tw_population_tick(rt, crowd, NULL, 0, 0, MS, 0));
    NOTED("0; 0; 1; 1");
    FAILS(TW_ERROR_CALLBACK, "`Act` cannot answer -1",
          tw_agent_tick(rt, spawn("tree Main { Act }"), NULL, MS, &status));
    CHECK(status == TW_FAILURE && tick(spawn("tree Main { hold }")) == TW_RUNNING);
}

TEST(bad_utf8_is_an_error) {
    const char *bad = "a\xff";
    tw_handle agent = spawn("var t: text; tree Main { hold }");
    tw_node node = {.size = sizeof node, .declaration = "action A", .doc = bad, .tick = succeed};
    tw_step step = {.kind = TW_STEP_NODE, .name = bad};
    tw_handle made;
    tw_value value;
    tw_text text;
    bool flag;
    FAILS(TW_ERROR_UTF8, "`name` is not UTF-8 at byte 1", tw_get(rt, agent, 0, bad, &value));
    FAILS(TW_ERROR_UTF8, "`text.data`", tw_set(rt, agent, 0, "t", &TEXT("\xc3")));
    FAILS(TW_ERROR_UTF8, "`member.name`", tw_set(rt, agent, 0, "t", &MEMBER(bad)));
    FAILS(TW_ERROR_UTF8, "`event`", tw_send(rt, agent, 0, bad, NULL, 0));
    FAILS(TW_ERROR_UTF8, "`state`", tw_in_state(rt, agent, 0, bad, &flag));
    FAILS(TW_ERROR_UTF8, "`node->doc`", tw_library_add(rt, library, &node));
    FAILS(TW_ERROR_UTF8, "`text`", tw_library_declare(rt, library, bad));
    FAILS(TW_ERROR_UTF8, "`path`", tw_document_load(rt, bad, NULL, NULL, &made));
    FAILS(TW_ERROR_UTF8, "`step.name`", tw_document_build(rt, &step, 1, &made));
    FAILS(TW_ERROR_UTF8, "`name`", tw_quote_name(rt, bad, &text));
    FAILS(TW_ERROR_LOAD, "a.tw:1:2", tw_document_parse(rt, "a.tw", bad, 2, NULL, NULL, &made));
}

TEST(a_null_pointer_or_a_number_out_of_range_is_an_error) {
    tw_handle agent = spawn("var n: int; event e(n: int); tree Main { hold }");
    tw_handle crowd = populate("tree Main { hold }", 1);
    tw_handle made = 1;
    tw_value value;
    CHECK(tw_library_new(NULL, &made) == TW_ERROR_ARGUMENT && made == 0);
    SAME(tw_last_error(NULL)->message, "`runtime` is null");
    CHECK(tw_last_error(rt)->code == TW_OK && tw_runtime_free(NULL) == TW_OK);
    CHECK(tw_runtime_new(TW_ABI_VERSION, NULL) == TW_ERROR_ARGUMENT);
    const tw_result code = TW_ERROR_ARGUMENT;
    FAILS(code, "`library` is null", tw_library_new(rt, NULL));
    FAILS(code, "`node` is null", tw_library_add(rt, library, NULL));
    FAILS(code, "`name` is null", tw_get(rt, agent, 0, NULL, &value));
    FAILS(code, "`value` is null", tw_get(rt, agent, 0, "n", NULL));
    FAILS(code, "`value` is null", tw_set(rt, agent, 0, "n", NULL));
    FAILS(code, "`fields` is null", tw_send(rt, agent, 0, "e", NULL, 1));
    FAILS(code, "`fields` cannot have", tw_send(rt, agent, 0, "e", &value, SIZE_MAX));
    FAILS(code, "`text` is null", tw_document_parse(rt, NULL, NULL, 9, NULL, NULL, &made));
    FAILS(code, "`snapshot` is null", tw_save(rt, agent, 0, NULL));
    FAILS(code, "`map` is null", tw_remap_entities(rt, agent, 0, NULL, NULL));
    FAILS(code, "`observe` is null", tw_observer_new(rt, NULL, NULL, NULL, &made));
    FAILS(code, "`dt` is negative", tw_agent_tick(rt, agent, NULL, -1, NULL));
    FAILS(code, "unknown flag", tw_population_tick(rt, crowd, NULL, 0, 0, MS, 2));
    OK(tw_agent_tick(rt, agent, NULL, INT64_MAX, NULL));
}

#define NOT_ADDED(code, part, ...)                                                                 \
    FAILS(code, part,                                                                              \
          tw_library_add(rt, library,                                                              \
                         &(tw_node){.size = sizeof(tw_node),                                       \
                                    .user = &released,                                             \
                                    .release = count_release,                                      \
                                    __VA_ARGS__}))

static void nothing_for_many(const tw_batch *batch) {}

TEST(a_node_that_makes_no_sense_is_refused) {
    int released = 0;
    const tw_result code = TW_ERROR_ARGUMENT;
    NOT_ADDED(code, "`node->tick` is null", .declaration = "action A");
    NOT_ADDED(code, "`node->declaration` is null", .tick = succeed);
    NOT_ADDED(TW_ERROR_LOAD, "<declaration>:1:", .tick = succeed, .declaration = "action A(");
    NOT_ADDED(TW_ERROR_LOAD, "exactly one", .tick = succeed, .declaration = "action A; action B");
    NOT_ADDED(TW_ERROR_LOAD, "exactly one", .tick = succeed, .declaration = "");
    NOT_ADDED(TW_ERROR_LOAD, "expected `text`", .tick = succeed,
              .declaration = "action A(t: text = 5)");
    NOT_ADDED(TW_ERROR_LOAD, "cannot write", .tick = succeed,
              .declaration = "condition A(out n: int)");
    NOT_ADDED(TW_ERROR_LOAD, "twice", .tick = succeed, .declaration = "action A(n: int, n: int)");
    NOT_ADDED(code, "never runs", .tick = succeed, .declaration = "condition A", .halt = succeed);
    NOT_ADDED(code, "65,535", .tick = succeed, .declaration = "action A", .memory_size = 65536);
    NOT_ADDED(code, "unknown flag", .tick = succeed, .declaration = "action A", .flags = 4);
    NOT_ADDED(code, "outside its memory", .tick = succeed, .declaration = "action A",
              .memory_size = 8, .entity_offsets = &(uint16_t){1}, .entity_count = 1);
    NOT_ADDED(code, "`tick_batched`", .tick = succeed, .declaration = "decorator A",
              .tick_batched = nothing_for_many);
    FAILS(TW_ERROR_LOAD, "only variables", tw_library_declare(rt, library, "var a: int; action A"));
    CHECK(released == 0);
}
