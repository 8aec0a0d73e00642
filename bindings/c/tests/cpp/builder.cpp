// The chain of calls.

#include "support.hpp"

namespace {

/// Each node's name, arguments and label.
std::string outline(const Behavior<Mob> &behavior) {
    std::string text;
    for (const Info &node : behavior.describe(Listing::Nodes).value()) {
        text += node.text + "\n";
    }
    return text;
}

Builder<Mob> say_once(const char *word) {
    return Builder<Mob>().limit(1).action([word](Mob &mob) { mob.log += word; }).end();
}

} // namespace

TEST_CASE_FIXTURE(Fixture, "each method makes the node of its name") {
    const Var<int> n{"n"};
    const Var<std::string> word{"word"};
    const Event<> bell{"bell"};
    library.var(n, 1).var(word, "").event(bell);
    // clang-format off
    const auto built = Builder<Mob>()
        .sequence().label("all \"of\" it")
            .selector().reactive_sequence().reactive_selector().succeed().end().end().end()
            .random_sequence().random_selector().utility_selector()
                .weight(2).fail().end()
            .end().end().end()
            .parallel().arg("success", 1).race().hold().end().end()
            .invert().force_success().force_failure().commit().check("n < 2").end().end().end().end()
            .ensure().wait(2s).wind_down().wait("1s * n").emit(bell).end().end()
            .repeat_forever().retry_forever().repeat(n).retry(3).limit("n + 1")
                .wait_for(bell)
            .end().end().end().end().end()
            .cooldown(1min).timeout(5ms).sensor(1s).set(n, 4).set(word, "n").end().end().end()
            .guard(true).arg_expr("abort", "none").suspend("n == 0")
                .wait_until("n > 3")
                .on_event(bell).set(n, "n + 1").node("Walk").arg("ticks", n).end()
            .end().end()
            .for_each(n, std::vector{1, 2}).begin("timeout(1h)").node("Walk(n)").end().end()
        .end()
        .build(library).value();
    // clang-format on
    CHECK(outline(built) == outline(compile(R"(tree M { sequence "all \"of\" it" {
        selector { reactive_sequence { reactive_selector { succeed } } }
        random_sequence { random_selector { utility_selector { weight(2) { fail } } } }
        parallel(success = 1) { race { hold } }
        invert { force_success { force_failure { commit { check(n < 2) } } } }
        ensure { wait(2s); wind_down { wait(1s * n); emit(bell) } }
        repeat { retry { repeat(n) { retry(3) { limit(n + 1) { wait_for(bell) } } } } }
        cooldown(1min) { timeout(5ms) { sensor(1s) { set(n = 4); set(word = "n") } } }
        guard(true, abort = none) { suspend(n == 0) {
          wait_until(n > 3)
          on_event(bell) { set(n = n + 1); Walk(ticks = n) }
        } }
        for_each(n, [1, 2]) { timeout(1h) { Walk(n) } }
    } })")));
}

TEST_CASE_FIXTURE(Fixture, "a machine is built with hooks and clauses") {
    const Event<> push{"push"};
    const auto say = [](const char *word) { return [word](Mob &it) { it.log += word; }; };
    // clang-format off
    auto door = Builder<Mob>()
        .declare("event push")
        .machine()
            .to("failure").when("age() > 4s").force()
            .state("Shut")
                .to("Open").on(push).then().action(say("creak;")).end()
                .exit().action(say("exit;")).end()
            .end()
            .state("Open")
                .to("Shut").after(1s).when(&Mob::is_hurt)
                .enter().action(say("enter;")).end()
            .end()
        .end()
        .build(runtime)->spawn(0).value();
    // clang-format on
    door.send(push).value();
    tick(door);
    tick(door);
    CHECK(door.in_state("Open").value());
    CHECK(mob.log == "exit;creak;enter;");
    mob.hp = 0;
    tick(door);
    CHECK(door.in_state("Shut").value());
    CHECK(tick(door) == Status::Running);
    CHECK(tick(door) == Status::Failure);
}

TEST_CASE_FIXTURE(Fixture, "branches are attached, each with its own state") {
    const Builder<Mob> hi = say_once("hi;");
    auto agent = Builder<Mob>()
                     .selector()
                     .attach(hi)
                     .attach(hi)
                     .attach(say_once("bye;"))
                     .end()
                     .build(runtime)
                     ->spawn(0)
                     .value();
    for (int count = 0; count < 4; ++count) {
        tick(agent);
    }
    CHECK(mob.log == "hi;hi;bye;");
}

TEST_CASE_FIXTURE(Fixture, "functions and classes get names, and a file's trees can be called") {
    struct Idle {
        static Status resume(Mob &) { return Status::Running; }
    };
    const auto used = Document::parse(runtime, "tree Stroll { Walk }").value();
    library.condition("condition_1", &Mob::is_hurt);
    Builder<Mob> builder;
    builder.guard([](const Mob &) { return true; }).sequence();
    builder.condition(&Mob::is_hurt).named("Is hurt?").stateful<Idle>().node("Stroll").end().end();
    CHECK(outline(builder.build(library, used).value()) ==
          "guard(condition_2)\nsequence\nIs hurt?\naction_1\nStroll\nWalk\n");
    CHECK(!has(library.manifest().value(), "Is hurt?"));
}

TEST_CASE_FIXTURE(Fixture, "a mistake is reported with the line of its call") {
    const auto check_line = [&](const Builder<Mob> &builder, std::uint32_t line) {
        const auto result = builder.build(library);
        REQUIRE(fails_with(result, ErrorCode::Load, "builder.cpp:" + std::to_string(line)));
        CHECK(result.error().diagnostics().at(0).line == line);
    };
    check_line(Builder<Mob>().sequence().hold(), __LINE__);
    check_line(Builder<Mob>().hold().end(), __LINE__);
    check_line(Builder<Mob>().check("1 +"), __LINE__);
    check_line(Builder<Mob>().node("Wakl"), __LINE__);
    check_line(Builder<Mob>().hold().named("Idle"), __LINE__);
    check_line(Builder<Mob>().condition(&Mob::is_hurt).named("Walk"), __LINE__);
    check_line(Builder<Mob>().node("Walk").arg("ticks", UINT64_MAX), __LINE__);
    check_line(Builder<Mob>().wait(9'000'000h), __LINE__);
}
