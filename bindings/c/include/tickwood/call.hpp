// What the game's nodes can reach besides their context.
#pragma once

#include "contexts.hpp"

#include <tuple>

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

namespace detail {

/// One callback of the C interface.
struct Site {
    Frame &frame;
    const tw_call &call;

    /// Passes the values to `use`. If that fails, the tick will give the error.
    template <class Use, class... T>
    bool write(const char *place, const Use &use, const T &...values) const {
        return frame.report(write_values(call.runtime, place, use, values...));
    }
};

} // namespace detail

/// One call of an action: the time step, and the agent's variables, events and random numbers.
///
/// It lasts until the action returns. If a method fails, the tick goes on and gives that error.
class Call {
public:
    explicit Call(detail::Site site) : site_(site) {}
    Call(const Call &) = delete;
    Call &operator=(const Call &) = delete;

    /// The time since the agent's last turn.
    Duration dt() const { return Duration(site_.call.dt); }

    /// The agent's index in its population. It is 0 for a lone agent.
    std::size_t index() const { return site_.call.index; }

    /// Reads a variable. Gives `T{}` if that fails.
    template <class T>
    T get(Var<T> var) const {
        auto value = detail::get_variable<T>(site_.call.runtime, var.name, [&](tw_value *into) {
            return tw_call_get(&site_.call, var.name, into);
        });
        if (!value.has_value()) {
            site_.frame.report(value.error());
            return T{};
        }
        return std::move(value).value();
    }

    /// Writes a variable. To write a `shared var`, take it as an `Out` parameter.
    template <class T>
    void set(Var<T> var, const detail::Given<T> &value) {
        const auto use = [&](const tw_value *it) { return tw_call_set(&site_.call, var.name, it); };
        site_.write(var.name, use, value);
    }

    /// For a `DynamicNode`: writes the variable of the `out` parameter at this position.
    void set_out(std::size_t position, const Value &value) {
        const auto use = [&](const tw_value *it) {
            return tw_call_set_out(&site_.call, position, it);
        };
        site_.write("out", use, value);
    }

    /// Sends an event to this agent, for its next tick. False if that fails.
    template <class... Fields>
    bool emit(Event<Fields...> event, const detail::Given<Fields> &...fields) {
        const auto use = [&](const tw_value *values) {
            return tw_call_emit(&site_.call, event.name, values, sizeof...(Fields));
        };
        return site_.write(event.name, use, fields...);
    }

    /// A number from 0 up to, but not including, 1, from this agent's own generator.
    double random() {
        double number = 0;
        report(tw_call_random(&site_.call, &number));
        return number;
    }

private:
    friend class Children;

    void report(tw_result result) const {
        site_.frame.report(detail::check(site_.call.runtime, result));
    }

    detail::Site site_;
};

/// One call of a composite or decorator, with its children.
class Children : public Call {
public:
    using Call::Call;

    std::size_t size() const { return site_.call.child_count; }

    /// Resumes the child if it is running, and starts it if not.
    Status tick(std::size_t index) {
        tw_status status = TW_FAILURE;
        report(tw_call_tick_child(&site_.call, index, &status));
        return static_cast<Status>(status);
    }

    /// Halts the child, if it is running.
    void halt(std::size_t index, Halt why = Halt::Preempted) {
        report(tw_call_halt_child(&site_.call, index, static_cast<tw_halt_reason>(why)));
    }

    /// What the child last answered in this run, unless it has been halted since.
    std::optional<Status> last(std::size_t index) const {
        tw_status status = TW_IDLE;
        report(tw_call_child_last(&site_.call, index, &status));
        return status == TW_IDLE ? std::nullopt : std::optional(static_cast<Status>(status));
    }
};

/// Lets a condition tell the debugger what it compared.
class Notes {
public:
    explicit Notes(detail::Site site) : site_(site) {}
    Notes(const Notes &) = delete;
    Notes &operator=(const Notes &) = delete;

    /// Gives `value` back: `notes.note("health", mob.health) < limit`.
    template <class T>
    T note(const char *name, T value) {
        const auto use = [&](const tw_value *it) { return tw_call_note(&site_.call, name, it); };
        site_.write(name, use, value);
        return value;
    }

private:
    detail::Site site_;
};

/// An action's `out` parameter: a variable that the file chooses. It lasts until the action
/// returns.
template <class T>
class Out {
public:
    Out(detail::Site site, std::size_t index, T value)
        : site_(site), index_(index), value_(std::move(value)) {}

    /// What the variable held as the call began.
    const T &get() const { return value_; }

    void set(const T &value) const {
        const auto use = [&](const tw_value *it) {
            return tw_call_set_out(&site_.call, index_, it);
        };
        site_.write("out", use, value);
    }

private:
    detail::Site site_;
    std::size_t index_;
    T value_;
};

/// The agents that have reached one leaf, which has these parameters. For a condition, `C` is
/// const.
template <class C, class... Params>
class Batch {
public:
    Batch(const detail::Lookup &contexts, const tw_batch &batch)
        : contexts_(contexts), batch_(batch) {}
    Batch(const Batch &) = delete;
    Batch &operator=(const Batch &) = delete;

    std::size_t size() const { return batch_.count; }

    /// The context of the agent at `position`, which is below `size()`.
    C &operator[](std::size_t position) const { return contexts_.at<C>(index(position)); }

    /// That agent's index in its population.
    std::size_t index(std::size_t position) const { return batch_.indices[position]; }

    /// That agent's arguments: `const auto [range] = batch.args(position)`.
    std::tuple<Params...> args(std::size_t position) const {
        [[maybe_unused]] const tw_value *next = batch_.args + position * sizeof...(Params);
        // An agent whose arguments do not fit is in no batch.
        return std::tuple<Params...>{*detail::Codec<Params>::read(*next++)...};
    }

    /// For an action, the time step.
    Duration dt() const { return Duration(batch_.dt); }

    /// Gives that agent its answer. One that gets none fails.
    void answer(std::size_t position, std::conditional_t<std::is_const_v<C>, bool, Status> given) {
        batch_.statuses[position] = static_cast<std::uint8_t>(given);
    }

private:
    const detail::Lookup &contexts_;
    const tw_batch &batch_;
};

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
