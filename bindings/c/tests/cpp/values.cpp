// Every type, on its way in and out.

#include "support.hpp"

namespace {

struct Title {
    std::string text;

    friend bool operator==(const Title &a, const Title &b) { return a.text == b.text; }
};

struct Job {
    static constexpr const char *name = "Job";
};

} // namespace

template <>
struct tickwood::Convert<Title> {
    static std::string to(const Title &title) { return title.text; }
    static Title from(std::string text) { return {std::move(text)}; }
};

namespace {

/// Takes `value` through a starting value, a variable, a query, a parameter and an event.
template <class T>
void check_round_trip(const T &value) {
    const Var<T> first{"first"};
    const Var<T> last{"last"};
    const Event<T> told{"told"};
    Fixture it;
    it.library.var(first, value).var(last, T{}).event(told, {"what"});
    it.library.query("Echo", {"given"}, [](const Mob &, const T &given) { return given; });
    auto agent = it.spawn("tree M { set(last = Echo(told.what)) }");
    agent.send(told, agent.get(first).value()).value();
    it.tick(agent);
    CHECK((agent.get(last).value() == value));
    agent.set(last, T{}).value();
    CHECK((agent.get(last).value() == T{}));
}

} // namespace

TEST_CASE("values of every type arrive as they were") {
    check_round_trip(true);
    check_round_trip(INT64_MIN);
    check_round_trip(0.1F);
    check_round_trip(1500ms);
    check_round_trip(std::string("tab\t nul\0 \"é\"", 14));
    check_round_trip(Vec2{1, -2.5});
    check_round_trip(Vec3{1, 2, 3});
    check_round_trip(Entity{7});
    check_round_trip(std::vector{Mood::Cross, Mood::Calm});
    check_round_trip(std::vector{true, false});
    check_round_trip(std::vector{Title{std::string(40, 'a')}, Title{"b"}});
}

TEST_CASE_FIXTURE(Fixture, "a value that does not fit is an error") {
    library.var(Var<Mood>{"mood"}, Mood::Calm);
    auto agent =
        spawn("var n: int = -1; var d: duration = 1.5s; var t: text; event e; tree M { hold }");
    CHECK(fails_with(agent.get(Var<unsigned>{"n"}), ErrorCode::Type, "`n` is -1"));
    CHECK(fails_with(agent.get(Var<std::uint64_t>{"n"}), ErrorCode::Type));
    CHECK(fails_with(agent.get(Var<float>{"n"}), ErrorCode::Type));
    CHECK(fails_with(agent.get(Var<std::chrono::seconds>{"d"}), ErrorCode::Type));
    CHECK(agent.get(Var<std::chrono::duration<float>>{"d"})->count() == 1.5F);
    CHECK(fails_with(agent.set(Var<std::uint64_t>{"n"}, UINT64_MAX), ErrorCode::Type));
    CHECK(fails_with(agent.set(Var<std::chrono::hours>{"d"}, std::chrono::hours::max()),
                     ErrorCode::Type));
    CHECK(fails_with(agent.set(Var<Mood>{"mood"}, Mood::Unlisted), ErrorCode::Type, "mood"));
    CHECK(fails_with(agent.set(Var<bool>{"n"}, true), ErrorCode::Type));
    CHECK(fails_with(agent.set(Var<std::string>{"t"}, "\xff"), ErrorCode::Utf8));
    CHECK(fails_with(agent.get(Var<int>{"missing"}), ErrorCode::Name, "missing"));
    CHECK(fails_with(agent.get(Var<int>{nullptr}), ErrorCode::Argument));
    CHECK(fails_with(agent.send("missing"), ErrorCode::Name));
    CHECK(agent.get(Var<int>{"n"}).value() == -1);
}

TEST_CASE_FIXTURE(Fixture, "a query's answer that does not fit is a fault") {
    library.query("Many", [](const Mob &) { return std::vector<int>(4097); });
    auto agent = spawn("tree M { check(len(Many) >= 0) }");
    CHECK(tick(agent) == Status::Failure);
    CHECK(agent.take_fault().value());
}

TEST_CASE_FIXTURE(Fixture, "a time step is any duration that is a time") {
    auto agent = spawn("var step: duration; tree M { set(step = dt()) }");
    agent.tick(mob, std::chrono::duration<float>(0.25F)).value();
    CHECK(agent.get(Var<Duration>{"step"}).value() == 250ms);
    CHECK(fails_with(agent.tick(mob, std::chrono::duration<double>(std::nan(""))),
                     ErrorCode::Argument));
    CHECK(fails_with(agent.tick(mob, -1s), ErrorCode::Argument));
}

TEST_CASE_FIXTURE(Fixture, "a slot names a tree, such as a mod's") {
    const Var<Slot<Job>> job{"job"};
    auto document = Document::parse(runtime, "slot Job; var job: Job; tree M { job }").value();
    // Neither has a name, which does not make them one file.
    document.add_used(Document::parse(runtime, "tree Stroll fills Job { Walk }").value()).value();
    auto agent = library.compile(document)->spawn(0).value();
    CHECK(agent.get(job)->tree == "none");
    CHECK(!agent.set(job, {"Nap"}));
    agent.set(job, {"Stroll"}).value();
    CHECK(tick(agent) == Status::Running);
    CHECK(agent.get(Var<Member>{"job"})->enum_name == "Job");
}

TEST_CASE_FIXTURE(Fixture, "a false answer is a value") {
    library.action(
        "Flip", [](Mob &, Call &call) { call.set(Var<bool>{"on"}, !call.get(Var<bool>{"on"})); });
    auto agent = spawn("var on: bool = true; tree M { Flip }");
    tick(agent);
    const Result<bool> on = agent.get(Var<bool>{"on"});
    CHECK(on.has_value());
    CHECK(!on.value());
    CHECK(!agent.get(Var<bool>{"absent"}).has_value());
}
