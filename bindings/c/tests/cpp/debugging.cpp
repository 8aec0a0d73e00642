// The recorder and the link. `check` drives the link from the other end, with the example game.

#include "support.hpp"

namespace {

bool holds(const std::vector<std::uint8_t> &bytes, const std::string &part) {
    return has(std::string(bytes.begin(), bytes.end()), part);
}

} // namespace

TEST_CASE_FIXTURE(Fixture, "a recording has the watched agents, and what conditions noted") {
    library.condition("Weak",
                      [](const Mob &it, Notes &notes) { return notes.note("vigor", it.hp) < 5; });
    auto agent = spawn("tree M { Weak }");
    auto population = crowd("tree M { Walk }", 3);
    auto recorder = Recorder::ring(runtime, 10).value();
    recorder.watch("boss", agent, 4).value();
    recorder.watch("mobs", population, population.ids()->at(1)).value();
    recorder.set_tick(50).value();
    std::vector<Mob> mobs(3);
    CHECK(tick(agent) == Status::Failure);
    population.tick(mobs, 1s).value();
    const auto recording = recorder.save().value();
    CHECK(holds(recording, "boss/4"));
    CHECK(holds(recording, "vigor"));
    CHECK(holds(recording, "mobs/1"));
    CHECK(!holds(recording, "mobs/2"));

    recorder.unwatch(agent).value();
    recorder.unwatch(population).value();
    tick(agent);
    population.tick(mobs, 1s).value();
    CHECK(recorder.save().value() == recording);
    CHECK(fails_with(Recorder::to_file(runtime, "no/such/folder.twr"), ErrorCode::Io));
}

TEST_CASE_FIXTURE(Fixture, "a link serves lone agents and populations") {
    auto agent = spawn("tree M { Walk }");
    auto population = crowd("tree M { Walk }", 2);
    std::vector<Mob> mobs(2);
    LinkOptions options;
    options.address = "127.0.0.1:0";
    for (const bool is_paused : {false, true}) {
        options.start_paused = is_paused;
        auto link = Link::listen(runtime, options).value();
        CHECK(link.serve({{"boss", agent, mob}, {"mobs", population, mobs}}).value() == !is_paused);
        CHECK(link.is_paused().value() == is_paused);
        CHECK(link.clients().value() == 0);
        CHECK(has(link.address().value(), "127.0.0.1:"));
        CHECK(link.address().value() != options.address);
        CHECK(
            fails_with(link.serve({{"mobs", population, {mobs.data(), 1}}}), ErrorCode::Argument));
    }
}
