// Recordings, for `tickwood log`, `why`, `doctor` and `replay`, and for the studio.
#pragma once

#include "population.hpp"

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

/// Keeps every step that the agents it watches take in their ordinary ticks.
class Recorder final : public detail::Object {
public:
    using Object::Object;

    /// Writes each tick to a file. The usual ending is `.twr`.
    static Result<Recorder> to_file(const Runtime &runtime, const std::string &path) {
        return detail::make<Recorder>(runtime, [&](tw_handle *recorder) {
            return tw_recorder_to_file(runtime.get(), path.c_str(), recorder);
        });
    }

    /// Keeps each agent's last `ticks` in memory, for `save`.
    static Result<Recorder> ring(const Runtime &runtime, std::size_t ticks) {
        return detail::make<Recorder>(runtime, [&](tw_handle *recorder) {
            return tw_recorder_ring(runtime.get(), ticks, recorder);
        });
    }

    /// Records a lone agent, as `group/number`.
    template <class C>
    Result<> watch(const std::string &group, const Agent<C> &agent, std::uint32_t number = 0) {
        return watch_agents(group, agent, number);
    }

    /// Records one agent of a population.
    template <class C>
    Result<> watch(const std::string &group, const Population<C> &population, AgentId id) {
        return watch_agents(group, population, id.bits);
    }

    /// Records all agents of a population.
    template <class C>
    Result<> watch(const std::string &group, const Population<C> &population) {
        return watch_agents(group, population, TW_ALL);
    }

    /// Stops recording a lone agent, a population, or its `population[id]`.
    Result<> unwatch(const detail::Agents &agents) {
        const Result<> same = check_runtime(agents.runtime());
        return same ? check(tw_unwatch(raw(), handle(), agents.handle(), agents.raw_id())) : same;
    }

    /// Numbers the next tick as the game does. Going back replaces the later ticks.
    Result<> set_tick(std::uint64_t tick) {
        return check(tw_recorder_set_tick(raw(), handle(), tick));
    }

    /// A failed write stops the recording and never the game. This tells of it.
    Result<> flush() { return check(tw_recorder_flush(raw(), handle())); }

    /// What a ring holds, as the bytes of a recording.
    Result<std::vector<std::uint8_t>> save() const {
        tw_bytes bytes{};
        if (tw_recorder_save(raw(), handle(), &bytes) != TW_OK) {
            return error();
        }
        return std::vector<std::uint8_t>(bytes.data, bytes.data + bytes.length);
    }

private:
    Result<> watch_agents(const std::string &group, const Object &agents, tw_id id) {
        const Result<> same = check_runtime(agents.runtime());
        return same ? check(tw_watch(raw(), handle(), agents.handle(), id, group.c_str())) : same;
    }
};

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
