// Variables, events and descriptions.
#include "support.h"

TEST(variables_of_every_type_go_in_and_come_out) {
    tw_handle agent = spawn("enum Mood { Calm, Cross }; slot Job\n"
                            "var b: bool; var i: int; var f: float; var d: duration; var t: text\n"
                            "var v: vec2; var w: vec3; var e: entity; var m: Mood; var j: Job\n"
                            "var l: [Mood]; tree Main { hold }; tree Nap fills Job { hold }");
    tw_value moods[] = {MEMBER("Cross"), MEMBER("Calm")};
    const struct {
        const char *name;
        tw_value value;
        const char *text;
    } cases[] = {
        {"b", BOOL(true), "true"},
        {"i", INT(INT64_MAX), "9223372036854775807"},
        {"f", FLOAT(0.25), "0.25"},
        {"f", INT(3), "3.0"},
        {"d", {.type = TW_TYPE_DURATION, .as.duration = 250 * MS}, "250ms"},
        {"t", TEXT("é\0\n"), "\"é\\u{0}\\n\""},
        {"t", {.type = TW_TYPE_TEXT}, "\"\""},
        {"v", {.type = TW_TYPE_VEC2, .as.vec = {1, 2}}, "vec2(1.0, 2.0)"},
        {"w", {.type = TW_TYPE_VEC3, .as.vec = {1, 2, 3}}, "vec3(1.0, 2.0, 3.0)"},
        {"e", ENTITY(7), "entity(7)"},
        {"e", ENTITY(TW_NO_ENTITY), "none"},
        {"m", MEMBER("Cross"), "Mood.Cross"},
        {"j", MEMBER("Nap"), "Job.Nap"},
        {"j", MEMBER("none"), "Job.none"},
        {"l", LIST(moods), "[Mood.Cross, Mood.Calm]"},
        {"l", {.type = TW_TYPE_LIST}, "[]"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        OK(tw_set(rt, agent, 0, cases[i].name, &cases[i].value));
        SAME(variable(agent, 0, cases[i].name), cases[i].text);
    }
}

TEST(a_value_that_does_not_fit_changes_nothing) {
    tw_handle agent =
        spawn("enum Mood { Calm }; var m: Mood; var l: [int] = [1]; tree Main { hold }");
    tw_value mixed[] = {INT(1), BOOL(true)};
    tw_value nested[] = {LIST(mixed)};
    tw_value endless = {.type = TW_TYPE_LIST, .as.list = {mixed, SIZE_MAX}};
    tw_value nowhere = {.type = TW_TYPE_LIST, .as.list = {NULL, 1}};
    FAILS(TW_ERROR_NAME, "no variable named `x`", tw_set(rt, agent, 0, "x", &INT(1)));
    FAILS(TW_ERROR_TYPE, "no such member", tw_set(rt, agent, 0, "m", &MEMBER("Glad")));
    FAILS(TW_ERROR_TYPE, "no enum is wanted", tw_set(rt, agent, 0, "l", &MEMBER("Calm")));
    FAILS(TW_ERROR_ARGUMENT, "`member.name` is null", tw_set(rt, agent, 0, "m", &MEMBER(NULL)));
    FAILS(TW_ERROR_TYPE, "`[int]`", tw_set(rt, agent, 0, "l", &LIST(mixed)));
    FAILS(TW_ERROR_TYPE, "no lists of lists", tw_set(rt, agent, 0, "l", &LIST(nested)));
    FAILS(TW_ERROR_TYPE, "past the limit", tw_set(rt, agent, 0, "l", &endless));
    FAILS(TW_ERROR_ARGUMENT, "`list.items` is null", tw_set(rt, agent, 0, "l", &nowhere));
    FAILS(TW_ERROR_TYPE, "has no type", tw_set(rt, agent, 0, "l", &(tw_value){0}));
    FAILS(TW_ERROR_TYPE, "77 is not a type", tw_set(rt, agent, 0, "l", &(tw_value){.type = 77}));
    SAME(variable(agent, 0, "l"), "[1]");
}

TEST(events_carry_fields) {
    tw_handle agent = spawn("event hit(amount: float = 1, by: [entity]); var hp: float = 100\n"
                            "var foes: [entity]; tree Main { on_event(hit) {\n"
                            "set(hp = hp - hit.amount, foes = hit.by); hold } }");
    tw_value foes[] = {ENTITY(3)};
    OK(tw_send(rt, agent, 0, "hit", NULL, 0));
    OK(tw_send(rt, agent, 0, "hit", &INT(10), 1));
    OK(tw_send(rt, agent, 0, "hit", (tw_value[]){{0}, LIST(foes)}, 2));
    FAILS(TW_ERROR_NAME, "no event named `miss`", tw_send(rt, agent, 0, "miss", NULL, 0));
    FAILS(TW_ERROR_NAME, "no event named `miss`", tw_send(rt, agent, 0, "miss", &INT(1), 1));
    FAILS(TW_ERROR_NAME, "`hit.2`", tw_send(rt, agent, 0, "hit", (tw_value[3]){{0}}, 3));
    FAILS(TW_ERROR_TYPE, "`hit.amount`", tw_send(rt, agent, 0, "hit", &TEXT("a"), 1));
    tick(agent);
    SAME(variable(agent, 0, "hp"), "88.0");
    SAME(variable(agent, 0, "foes"), "[entity(3)]");
    for (int i = 0; i < 256; i++) {
        OK(tw_send(rt, agent, 0, "hit", NULL, 0));
    }
    FAILS(TW_ERROR_FULL, "256", tw_send(rt, agent, 0, "hit", NULL, 0));
}

static const char *listed(tw_handle object, tw_id id, tw_listing what) {
    const tw_info *info;
    OK(tw_describe(rt, object, id, what, &info));
    for (; info; info = info->next) {
        const char *value = info->value.type ? shown(&info->value) : "";
        note("%s|%s|%s|%s|%u|%u", info->name, info->type, info->text, value, info->kind,
             info->flags);
        for (const tw_info *child = info->children; child; child = child->next) {
            value = child->value.type ? shown(&child->value) : child->text;
            note(">%s|%s|%s|%u", child->name, child->type, value, child->flags);
        }
    }
    return take_notes();
}

TEST(documents_behaviors_and_agents_describe_themselves) {
    tw_handle document = parse("enum Mood { Calm, Cross }; const reach: int = 2\n"
                               "shared var moods: [Mood]; event hit(by: int = 4)\n"
                               "// Digs.\naction Dig(out at: int, deep: int = reach)\n"
                               "query Sky: Mood\n"
                               "tree Main { var n: int; sequence { set(n = 5); Dig(n) \"x\" } }");
    SAME(listed(document, 0, TW_LISTING_DECLARATIONS),
         "Dig||action Dig(out at: int, deep: int = reach)||2|0; >at|int||4; >deep|int|reach|0; "
         "Sky|Mood|query Sky: Mood||4|0");
    const tw_info *info;
    OK(tw_describe(rt, document, 0, TW_LISTING_DECLARATIONS, &info));
    SAME(info->doc, "Digs.");
    for (; info; info = info->next) {
        ADD(.declaration = info->text, .tick = noting, .user = "it");
    }
    tw_handle behavior;
    tw_handle agent;
    OK(tw_compile(rt, library, document, NULL, &behavior));
    OK(tw_agent_new(rt, behavior, 0, &agent));
    tick(agent);
    NOTED("act it");
    SAME(listed(behavior, 0, TW_LISTING_VARIABLES), "moods|[Mood]||[]|0|1; Main.n|int||0|0|2");
    SAME(listed(agent, 0, TW_LISTING_VARIABLES), "moods|[Mood]||[]|0|1; Main.n|int||5|0|2");
    SAME(listed(behavior, 0, TW_LISTING_EVENTS), "hit||||0|0; >by|int|4|0");
    SAME(listed(behavior, 0, TW_LISTING_ENUMS),
         "Mood||||0|0; >Calm||Mood.Calm|0; >Cross||Mood.Cross|0");
    SAME(listed(behavior, 0, TW_LISTING_CONSTANTS), "reach|||2|0|0");
    SAME(listed(agent, 0, TW_LISTING_FILES), "test.tw||||0|0");
    SAME(listed(agent, 0, TW_LISTING_RUNNING), "sequence||sequence||6|0; Dig||Dig(n) \"x\"||2|0");
    OK(tw_describe(rt, behavior, 0, TW_LISTING_NODES, &info));
    CHECK(info->next->next->node == 2 && info->next->next->parent == 0 && !info->next->next->next);
    FAILS(TW_ERROR_HANDLE, "not one agent", tw_describe(rt, behavior, 0, TW_LISTING_RUNNING, &info));
    FAILS(TW_ERROR_HANDLE, "is a library", tw_describe(rt, library, 0, TW_LISTING_NODES, &info));
    FAILS(TW_ERROR_ARGUMENT, "0 is not a listing", tw_describe(rt, library, 0, 0, &info));
    FAILS(TW_ERROR_ARGUMENT, "9 is not a listing", tw_describe(rt, library, 0, 9, &info));
}

TEST(the_last_eight_texts_stay_good) {
    const char *words[] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    tw_handle agent = spawn("var word: text; tree Main { hold }");
    tw_text names[8];
    tw_text quoted[8];
    tw_value values[8];
    for (size_t call = 0; call < 20; call++) {
        size_t i = call % 8;
        tw_value word = {.type = TW_TYPE_TEXT, .as.text = {words[i], 1}};
        OK(tw_set(rt, agent, 0, "word", &word));
        OK(tw_get(rt, agent, 0, "word", &values[i]));
        OK(tw_quote_name(rt, words[i], &names[i]));
        OK(tw_quote_value(rt, &word, &quoted[i]));
    }
    for (size_t i = 0; i < 8; i++) {
        SAME(values[i].as.text.data, words[i]);
        SAME(names[i].data, words[i]);
        CHECK(quoted[i].data[1] == words[i][0]);
    }
}
