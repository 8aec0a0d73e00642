// The game's conditions, actions, queries and composites.
#include "support.h"

static tw_status is_hungry(void *context, const tw_call *call) {
    CHECK(call->op == TW_OP_CHECK && call->arg_count == 0 && !call->memory);
    return *(int *)context > 0;
}

static tw_status eat(void *context, const tw_call *call) {
    CHECK(call->op == TW_OP_ACT && call->dt == 20 * MS && call->runtime == rt);
    return --*(int *)context > 0 ? TW_RUNNING : TW_SUCCESS;
}

TEST(leaves_get_the_context) {
    ADD(.declaration = "condition Hungry", .tick = is_hungry);
    ADD(.declaration = "action Eat", .tick = eat);
    tw_handle agent = spawn("tree Main { sequence { Hungry; Eat } }");
    tw_status expected[] = {TW_RUNNING, TW_SUCCESS, TW_FAILURE};
    tw_status status;
    int hunger = 2;
    OK(tw_get_status(rt, agent, 0, &status));
    CHECK(status == TW_IDLE);
    for (size_t i = 0; i < COUNT(expected); i++) {
        OK(tw_agent_tick(rt, agent, &hunger, 20 * MS, &status));
        CHECK(status == expected[i]);
    }
}

static tw_status note_args(void *context, const tw_call *call) {
    for (size_t i = 0; i < call->arg_count; i++) {
        note("%s", shown(&call->args[i]));
    }
    return TW_SUCCESS;
}

TEST(parameters_have_every_type_and_defaults) {
    OK(tw_library_declare(rt, library, "enum Mood { Calm, Cross }"));
    ADD(.declaration = "action All(b: bool, i: int, f: float, d: duration, t: text, v: vec2, "
                       "w: vec3, e: entity, m: Mood = Mood.Cross, l: [text] = [\"é\", \"\"])",
        .tick = note_args);
    ADD(.declaration = "condition Plain", .tick = note_args);
    tick(spawn("tree Main { sequence { Plain\n"
               "All(true, -3, 2, 1.5s, \"a\\\"b\", vec2(1, 2), vec3(1, 2, 3), none); Plain } }"));
    NOTED("true; -3; 2.0; 1.5s; \"a\\\"b\"; vec2(1.0, 2.0); vec3(1.0, 2.0, 3.0); none; Mood.Cross; "
          "[\"é\", \"\"]");
}

typedef struct {
    double dug;
    uint8_t calls;
} Digging;

static tw_status dig(void *context, const tw_call *call) {
    Digging *memory = call->memory;
    CHECK((uintptr_t)memory % 16 == 0);
    note("op %u, calls %d", call->op, memory->calls);
    if (call->op == TW_OP_HALT) {
        note("why %u", call->why);
    }
    memory->calls++;
    return TW_RUNNING;
}

TEST(an_action_starts_resumes_and_halts_with_its_memory) {
    ADD(.declaration = "action Dig", .tick = dig, .halt = dig, .memory_size = sizeof(Digging));
    tw_handle agent = spawn("var odd: bool; tree Main { timeout(200ms) { Dig } }");
    for (int i = 0; i < 4; i++) {
        tick(agent);
    }
    OK(tw_halt(rt, agent, TW_ALL, NULL, 0, 0));
    NOTED(
        "op 1, calls 0; op 2, calls 1; op 3, calls 2; why 2; op 1, calls 0; op 3, calls 1; why 8");
}

TEST(memory_can_outlast_a_suspension) {
    ADD(.declaration = "action Dig", .tick = dig, .halt = dig, .memory_size = sizeof(Digging),
        .flags = TW_NODE_KEEPS_MEMORY_WHEN_SUSPENDED);
    tw_handle agent = spawn("var stunned: bool; tree Main { suspend(stunned) { hold; Dig } }");
    for (int i = 0; i < 3; i++) {
        OK(tw_set(rt, agent, 0, "stunned", &BOOL(i == 1)));
        tick(agent);
    }
    NOTED("op 1, calls 0; op 3, calls 1; why 9; op 1, calls 2");
}

static tw_status busy(void *context, const tw_call *call) {
    tw_value name;
    tw_value again;
    double roll;
    OK(tw_call_get(call, "name", &name));
    OK(tw_call_set(call, "name", &TEXT("Snik")));
    OK(tw_call_get(call, "name", &again));
    note("%s became %s", name.as.text.data, again.as.text.data);
    OK(tw_call_set_out(call, 1, &INT(call->args[0].as.integer + call->args[1].as.integer)));
    OK(tw_call_emit(call, "found", (tw_value[]){{0}, ENTITY(4)}, 2));
    OK(tw_call_random(call, &roll));
    CHECK(roll > 0 && roll < 1);

    FAILS(TW_ERROR_ARGUMENT, "no `out` argument at 0", tw_call_set_out(call, 0, &INT(1)));
    FAILS(TW_ERROR_ARGUMENT, "no `out` argument at 9", tw_call_set_out(call, 9, &INT(1)));
    FAILS(TW_ERROR_ARGUMENT, "shared var", tw_call_set(call, "total", &INT(1)));
    FAILS(TW_ERROR_NAME, "`nome`", tw_call_get(call, "nome", &name));
    FAILS(TW_ERROR_TYPE, "`text`, not `int`", tw_call_set(call, "name", &INT(1)));
    FAILS(TW_ERROR_NAME, "no event named `lost`", tw_call_emit(call, "lost", NULL, 0));
    FAILS(TW_ERROR_TYPE, "`found.gold`", tw_call_emit(call, "found", &BOOL(true), 1));
    FAILS(TW_ERROR_ARGUMENT, "only a query", tw_call_return(call, &INT(1)));
    FAILS(TW_ERROR_ARGUMENT, "only a condition", tw_call_note(call, "x", &INT(1)));
    FAILS(TW_ERROR_ARGUMENT, "only a decorator", tw_call_tick_child(call, 0, NULL));
    return TW_SUCCESS;
}

TEST(an_action_reaches_variables_events_and_chance) {
    ADD(.declaration = "instant action Busy(more: int, out sum: int)", .tick = busy);
    tw_handle agent =
        spawn("var name: text = \"Grub\"; shared var total: int = 1; var got: int\n"
              "event found(gold: int = 9, at: entity)\n"
              "tree Main { on_event(found) { set(got = found.gold); Busy(2, total) } }");
    tick(agent);
    tick(agent);
    NOTED("Grub became Snik; Snik became Snik");
    SAME(variable(agent, 0, "total"), "5");
    SAME(variable(agent, 0, "got"), "9");
}

static tw_status wells(void *context, const tw_call *call) {
    tw_value items[] = {ENTITY(1), ENTITY(2), ENTITY(3)};
    return tw_call_return(call, &LIST(items)) == TW_OK;
}

static tw_status water(void *context, const tw_call *call) {
    tw_value unused;
    FAILS(TW_ERROR_ARGUMENT, "only an action", tw_call_get(call, "goal", &unused));
    FAILS(TW_ERROR_TYPE, "gives `float`, not `bool`", tw_call_return(call, &BOOL(true)));
    return tw_call_return(call, &INT(call->args[0].as.entity == 2)) == TW_OK;
}

static tw_status sky(void *context, const tw_call *call) {
    return tw_call_return(call, &MEMBER(call->user)) == TW_OK;
}

TEST(queries_give_values_lists_and_members) {
    OK(tw_library_declare(rt, library, "enum Weather { Clear, Rain }"));
    ADD(.declaration = "query Wells: [entity]", .tick = wells);
    ADD(.declaration = "query Water(well: entity): float", .tick = water);
    ADD(.declaration = "query Sky: Weather", .tick = sky, .user = "Rain");
    tw_handle agent = spawn("var goal: entity; tree Main { sequence {\n"
                            "pick_best(goal, Wells, score = Water(goal))\n"
                            "check(Sky == Weather.Rain) } }");
    CHECK(tick(agent) == TW_SUCCESS && tick(agent) == TW_SUCCESS);
    SAME(variable(agent, 0, "goal"), "entity(2)");
}

TEST(a_query_without_a_fitting_value_is_a_fault) {
    ADD(.declaration = "query Silent: bool", .tick = succeed);
    ADD(.declaration = "query Sky: Weather", .tick = sky, .user = "Hail");
    OK(tw_library_declare(rt, library, "enum Weather { Clear, Rain }"));
    tw_handle agent =
        spawn("tree Main { selector {\ncheck(!Silent)\ncheck(Sky != Weather.Rain) } }");
    CHECK(tick(agent) == TW_FAILURE);
    const tw_fault *fault;
    OK(tw_take_fault(rt, agent, &fault));
    CHECK(fault->count == 2 && fault->node == 1 && fault->diagnostic->line == 2);
    CHECK(strstr(fault->message, "test.tw:2:1"));
    OK(tw_take_fault(rt, agent, &fault));
    CHECK(!fault);
}

// Gives a list that is too long, and then, if it has a `user`, one that is not.
static tw_status everyone(void *context, const tw_call *call) {
    static tw_value all[4097];
    for (size_t i = 0; i < COUNT(all); i++) {
        all[i] = ENTITY(i);
    }
    tw_value list = LIST(all);
    FAILS(TW_ERROR_TYPE, "4097 items", tw_call_return(call, &list));
    list.as.list.count--;
    return call->user && tw_call_return(call, &list) == TW_OK;
}

TEST(a_query_with_too_many_items_faults_as_in_rust) {
    ADD(.declaration = "query Everyone: [entity]", .tick = everyone);
    ADD(.declaration = "query Most: [entity]", .tick = everyone, .user = "again");
    tw_handle agent =
        spawn("tree Main { selector { check(len(Everyone) > 0); check(len(Most) == 4096) } }");
    CHECK(tick(agent) == TW_SUCCESS);
    const tw_fault *fault;
    OK(tw_take_fault(rt, agent, &fault));
    CHECK(fault->count == 1 && strstr(fault->message, "a list has more than 4,096 items"));
}

// Runs the child with the index in its first argument, and switches when that changes.
static tw_status choose(void *context, const tw_call *call) {
    size_t *last = call->memory;
    const tw_value *args = call->args;
    size_t chosen = (size_t)args[0].as.integer;
    if (chosen != *last) {
        OK(tw_call_halt_child(call, *last, TW_HALT_PREEMPTED));
    }
    tw_status status;
    tw_status remembered;
    OK(tw_call_tick_child(call, chosen, &status));
    OK(tw_call_child_last(call, chosen, &remembered));
    // The children have used the same tw_call meanwhile.
    CHECK(remembered == status && call->args == args && call->memory == last);
    CHECK(call->child_count == 2 && call->user == &library);
    FAILS(TW_ERROR_ARGUMENT, "no child at 2", tw_call_tick_child(call, 2, NULL));
    FAILS(TW_ERROR_ARGUMENT, "99 is not a reason", tw_call_halt_child(call, 0, 99));
    note("after %s", args[1].as.text.data);
    *last = chosen;
    return status;
}

TEST(a_composite_ticks_and_halts_its_children) {
    ADD(.declaration = "composite Choose(index: int, name: text)", .tick = choose,
        .memory_size = sizeof(size_t), .user = &library);
    ADD(.declaration = "action Say(what: text)", .tick = note_args);
    ADD(.declaration = "action Plain", .tick = note_args);
    ADD_NOTING("A");
    ADD_NOTING("B");
    tw_handle agent = spawn("var i: int; tree Main { Choose(i, \"outer\") {\n"
                            "sequence { Plain; Say(\"hi\"); A }\n"
                            "Choose(1, \"inner\") { fail; B } } }");
    tick(agent);
    OK(tw_set(rt, agent, 0, "i", &INT(1)));
    tick(agent);
    OK(tw_reset(rt, agent, 0, NULL, 0, 0));
    NOTED("\"hi\"; start A; after outer; halt A; start B; after inner; after outer; halt B");
    SAME(variable(agent, 0, "i"), "0");
}

TEST(a_node_is_released_with_the_last_thing_that_has_it) {
    int first = 0;
    int second = 0;
    ADD(.declaration = "action A", .tick = succeed, .user = &first, .release = count_release);
    tw_handle behavior = compile("tree Main { A }");
    tw_handle agent;
    OK(tw_agent_new(rt, behavior, 0, &agent));
    ADD(.declaration = "action A", .tick = succeed, .user = &second, .release = count_release);
    OK(tw_free(rt, behavior));
    OK(tw_free(rt, library));
    CHECK(first == 0 && second == 1 && tick(agent) == TW_SUCCESS);
    OK(tw_free(rt, agent));
    CHECK(first == 1 && second == 1);
}

TEST(a_library_has_a_manifest_and_can_be_copied) {
    tw_handle copy;
    tw_handle other;
    tw_text text;
    OK(tw_library_declare(rt, library, "shared var alarm: bool; event hit(by: entity)"));
    ADD(.declaration = "condition Near(range: float = 5)", .tick = succeed, .category = "Senses",
        .doc = "Whether it is close.\rtree Sneaky { hold }");
    OK(tw_clone(rt, library, &copy));
    ADD(.declaration = "instant action Beep", .tick = succeed);
    OK(tw_library_new(rt, &other));
    OK(tw_library_include(rt, other, copy));
    OK(tw_to_text(rt, other, &text));
    SAME(text.data, "shared var alarm: bool\nevent hit(by: entity)\n\n"
                    "// [Senses] Whether it is close.\n// tree Sneaky { hold }\n"
                    "condition Near(range: float = 5)\n");
    OK(tw_to_text(rt, library, &text));
    CHECK(strstr(text.data, "instant action Beep\n") && strlen(text.data) == text.length);
}
