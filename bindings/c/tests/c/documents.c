// Loading, compiling and building.
#include "support.h"

static bool read_archive(void *user, const char *path, tw_bytes *file) {
    const char *files[][2] = {
        {"ai/boss.tw", "\xef\xbb\xbfuse \"../base.tw\"\r\noverride const hp: int = 900\r\n"},
        {"base.tw", "const hp: int = 10; var life: int = hp; tree Main { hold }"},
        {"ai/lost.tw", "\nuse \"gone.tw\""},
    };
    note("read %s", path);
    for (size_t i = 0; i < COUNT(files); i++) {
        if (strcmp(path, files[i][0]) == 0) {
            *file = (tw_bytes){(const uint8_t *)files[i][1], strlen(files[i][1])};
            return true;
        }
    }
    *file = (tw_bytes){user, user ? strlen(user) : 0};
    return false;
}

static tw_handle agent_of(tw_handle document) {
    tw_handle behavior;
    tw_handle agent;
    OK(tw_compile(rt, library, document, NULL, &behavior));
    OK(tw_agent_new(rt, behavior, 0, &agent));
    return agent;
}

TEST(the_games_reader_gives_used_files_and_overrides) {
    tw_handle document;
    OK(tw_document_load(rt, "ai/boss.tw", read_archive, NULL, &document));
    NOTED("read ai/boss.tw; read base.tw");
    SAME(variable(agent_of(document), 0, "life"), "900");

    FAILS(TW_ERROR_LOAD, "cannot read `ai/gone.tw`: not packed",
          tw_document_load(rt, "ai/lost.tw", read_archive, "not packed", &document));
    const tw_diagnostic *diagnostic = tw_last_error(rt)->diagnostics;
    SAME(diagnostic->file, "ai/lost.tw");
    CHECK(diagnostic->line == 2 && document == 0);
    FAILS(TW_ERROR_LOAD, "cannot read `x.tw`: the game's reader does not have it",
          tw_document_load(rt, "x.tw", read_archive, NULL, &document));
}

TEST(files_come_from_disk) {
    FILE *file = fopen("moves.tw", "wb");
    CHECK(file && fputs("tree Patrol { fail }", file) >= 0 && fclose(file) == 0);
    tw_handle document;
    OK(tw_document_load(rt, "moves.tw", NULL, NULL, &document));
    CHECK(tick(agent_of(document)) == TW_FAILURE);
    CHECK(tick(spawn("use \"moves.tw\"; tree Main { invert { Patrol } }")) == TW_SUCCESS);
    CHECK(remove("moves.tw") == 0);
    FAILS(TW_ERROR_LOAD, "no such file", tw_document_load(rt, "moves.tw", NULL, NULL, &document));
}

TEST(each_mistake_has_its_place) {
    tw_handle behavior = 1;
    tw_handle document = parse("tree Main {\n  sequense { hold }\n}\ntree Other { wait(é) }");
    FAILS(TW_ERROR_LOAD, "test.tw:2:3", tw_compile(rt, library, document, NULL, &behavior));
    const tw_diagnostic *first = tw_last_error(rt)->diagnostics;
    SAME(first->code, "unknown-node");
    SAME(first->help, "did you mean `sequence`?");
    CHECK(behavior == 0 && first->line == 2 && first->column == 3);
    CHECK(first->next->line == 4 && first->next->column == 19 && !first->next->next);
    FAILS(TW_ERROR_LOAD, "<text>:1:6",
          tw_document_parse(rt, NULL, "tree {", 6, NULL, NULL, &document));
}

TEST(a_mod_adds_trees_and_a_tree_is_chosen_by_name) {
    tw_handle document = parse("slot Job; var job: Job; tree Main { job }");
    const char *mod = "tree Wave fills Job { succeed }";
    tw_handle other;
    tw_handle behavior;
    OK(tw_document_parse(rt, "mod.tw", mod, strlen(mod), NULL, NULL, &other));
    OK(tw_document_add_used(rt, document, other));
    tw_handle agent = agent_of(document);
    OK(tw_set(rt, agent, 0, "job", &MEMBER("Wave")));
    CHECK(tick(agent) == TW_SUCCESS);
    OK(tw_compile(rt, library, document, "Wave", &behavior));
    FAILS(TW_ERROR_LOAD, "Dance", tw_compile(rt, library, document, "Dance", &behavior));
}

#define STEP(which, ...)                                                                           \
    { .file = "game.c", .kind = TW_STEP_##which, __VA_ARGS__ }
#define END                                                                                        \
    { .kind = TW_STEP_END }

TEST(steps_build_trees_and_machines) {
    tw_value second = {.type = TW_TYPE_DURATION, .as.duration = 1000 * MS};
    const tw_step steps[] = {
        STEP(DECLARE, .text = "var hp: int; event hit"),
        STEP(BEGIN, .name = "machine"),
        STEP(ARG, .name = "history", .value = &BOOL(true)),
        STEP(TO, .name = "failure"),
        STEP(WHEN, .text = "hp < 0"),
        STEP(FORCE, .line = 0),
        STEP(STATE, .name = "Calm"),
        STEP(TO, .name = "Calm"),
        STEP(ON, .name = "hit"),
        STEP(AFTER, .value = &second),
        STEP(BLOCK, .line = 0),
        STEP(NODE, .text = "set(hp = hp - 1)"),
        END,
        STEP(ENTER, .line = 0),
        STEP(NODE, .name = "succeed"),
        END,
        STEP(EXIT, .line = 0),
        STEP(NODE, .name = "fail"),
        END,
        STEP(BEGIN, .text = "timeout(2s)"),
        STEP(LABEL, .name = "Rest"),
        STEP(NODE, .name = "Main"),
        END,
        END,
        END,
    };
    tw_handle document;
    tw_text text;
    OK(tw_document_build(rt, steps, COUNT(steps), &document));
    OK(tw_document_add_used(rt, document, parse("tree Main { hold }")));
    OK(tw_to_text(rt, document, &text));
    SAME(text.data,
         "tree Main_ {\n  machine(history = true) {\n"
         "    any to failure when hp < 0 force\n    state Calm {\n"
         "      to Calm on hit after 1s { set(hp = hp - 1) }\n"
         "      enter { succeed }\n      exit { fail }\n"
         "      timeout(2s) \"Rest\" { Main }\n    }\n  }\n}\n\nvar hp: int\nevent hit\n");
    CHECK(tick(agent_of(document)) == TW_RUNNING);
}

static tw_status say(void *context, const tw_call *call) {
    note("%s", call->args[0].as.text.data);
    return TW_SUCCESS;
}

TEST(users_text_stays_text) {
    const char *name = "Say` } tree X {\n//";
    tw_text text;
    char declaration[100];
    OK(tw_quote_name(rt, name, &text));
    snprintf(declaration, sizeof declaration, "action %s(what: text)", text.data);
    ADD(.declaration = declaration, .tick = say);
    tw_step steps[] = {
        STEP(NODE, .name = name),
        STEP(ARG, .value = &TEXT("\") fail(\"")),
        STEP(LABEL, .name = "\" }\r"),
    };
    tw_handle document;
    OK(tw_document_build(rt, steps, COUNT(steps), &document));
    tick(agent_of(document));
    OK(tw_to_text(rt, document, &text));
    tick(spawn(text.data));
    NOTED("\") fail(\"; \") fail(\"");

    steps[1] = (tw_step)STEP(ARG, .line = 12, .text = "\"a\"); fail(1");
    FAILS(TW_ERROR_LOAD, "game.c:12", tw_document_build(rt, steps, COUNT(steps), &document));
}

#define REFUSED(part, ...)                                                                         \
    FAILS(TW_ERROR_LOAD, part,                                                                     \
          tw_document_build(rt, (tw_step[]){__VA_ARGS__}, COUNT(((tw_step[]){__VA_ARGS__})),       \
                            &document))

TEST(a_builders_mistakes_point_at_its_calls) {
    tw_handle document;
    tw_handle behavior;
    REFUSED("nothing to close\n --> <step 1>", STEP(NODE, .name = "hold"), END);
    REFUSED("in it\n --> game.c:1:1", STEP(BEGIN, .line = 1, .name = "invert"));
    REFUSED("a second", STEP(NODE, .text = "hold; fail"));
    REFUSED("after its node", STEP(LABEL, .name = "x"));
    REFUSED("after its transition", STEP(NODE, .name = "hold"), STEP(ON, .name = "x"));
    REFUSED("inside a machine", STEP(STATE, .name = "A"), END);
    REFUSED("inside a state", STEP(TO, .name = "A"));
    REFUSED("only states", STEP(BEGIN, .name = "machine"), STEP(NODE, .name = "hold"), END);
    REFUSED("cannot `use`", STEP(DECLARE, .line = UINT32_MAX, .text = "use \"x.tw\""));
    FAILS(TW_ERROR_ARGUMENT, "not a kind", tw_document_build(rt, &(tw_step){0}, 1, &document));

    static tw_step deep[100000];
    for (size_t i = 0; i < COUNT(deep); i++) {
        deep[i] = (tw_step)STEP(BEGIN, .name = "invert");
    }
    FAILS(TW_ERROR_LOAD, "256 levels", tw_document_build(rt, deep, COUNT(deep), &document));

    const tw_step steps[] = {
        STEP(BEGIN, .line = 40, .name = "sequence"),
        STEP(NODE, .line = 41, .name = "Chase"),
        END,
    };
    OK(tw_document_build(rt, steps, COUNT(steps), &document));
    FAILS(TW_ERROR_LOAD, "game.c:41", tw_compile(rt, library, document, NULL, &behavior));
    SAME(tw_last_error(rt)->diagnostics->code, "unknown-node");
}
