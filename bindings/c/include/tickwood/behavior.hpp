// Compiled behaviors, which agents are made from.
#pragma once

#include "population.hpp"

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

/// A compiled document with the game's nodes linked in. Any number of agents and threads share one.
template <class C>
class Behavior final : public detail::Object {
public:
    using Object::Object;

    /// A new agent. `seed` starts its random numbers.
    Result<Agent<C>> spawn(std::uint64_t seed) const {
        return detail::make<Agent<C>>(runtime(), [&](tw_handle *agent) {
            return tw_agent_new(raw(), handle(), seed, agent);
        });
    }

    /// An empty population.
    Result<Population<C>> population() const {
        return detail::make<Population<C>>(runtime(), [&](tw_handle *population) {
            return tw_population_new(raw(), handle(), population);
        });
    }

    /// The agent that was saved, with this behavior or an earlier version of it.
    Result<Restored<Agent<C>>> restore(const Snapshot &snapshot) const {
        return restore_with<Agent<C>>(tw_agent_restore, snapshot);
    }

    /// The same for a population, with its ids.
    Result<Restored<Population<C>>> restore_population(const Snapshot &snapshot) const {
        return restore_with<Population<C>>(tw_population_restore, snapshot);
    }

    /// Another owner of the same behavior.
    Result<Behavior> clone() const { return detail::clone(*this); }

    Result<std::vector<Info>> describe(Listing what) const { return list(what); }

private:
    template <class T>
    Result<Restored<T>> restore_with(decltype(&tw_agent_restore) function,
                                     const Snapshot &snapshot) const {
        tw_handle restored = 0;
        const tw_report *report = nullptr;
        if (function(raw(), handle(), snapshot.data(), snapshot.size(), &restored, &report) !=
            TW_OK) {
            return error();
        }
        return Restored<T>{T(detail::Handle{runtime(), restored}), detail::read_report(*report)};
    }
};

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
