// Writing a behavior in C++, as a chain of calls.
#pragma once

#include "detail/steps.hpp"

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

template <class C>
class Builder;

/// An argument of a builder's node: a `T`, a `Var<T>`, or an expression such as `"hp < 30"`.
/// Where `T` is `std::string`, a string is a value.
template <class T>
class Operand {
    template <class U>
    static constexpr bool is_text = std::is_convertible_v<const U &, std::string_view>;

    // A lambda converts to bool too, by way of a function pointer.
    template <class U>
    static constexpr bool is_value =
        std::is_same_v<T, bool> ? std::is_same_v<U, bool> : std::is_convertible_v<const U &, T>;

public:
    Operand(Var<T> var) : expression_(detail::Expression::named(var.name)) {}

    template <class U, std::enable_if_t<is_text<U> || is_value<U>, int> = 0>
    Operand(const U &given) {
        if constexpr (is_value<U>) {
            // A number or a duration keeps its own type, so that none is cut short.
            constexpr bool is_kept = std::is_arithmetic_v<U> || std::is_same_v<T, Duration>;
            expression_ = detail::Expression::of<std::conditional_t<is_kept, U, T>>(given);
        } else {
            expression_ = detail::Expression::written(std::string(given));
        }
    }

private:
    template <class>
    friend class Builder;

    detail::Expression expression_;
};

/// A behavior, or a branch of one, in the making. It follows the same rules as a .tw file.
///
/// A composite, decorator, machine, state or hook takes what follows it, up to its `end`. An option
/// such as `label` or `arg` comes right after its node. `build` reports a mistake with the file and
/// line of its call. A predicate is a function of `const C &`, or an `Operand<bool>`.
template <class C>
class Builder final {
    using Where = detail::Where;
    using Expression = detail::Expression;
    template <class T>
    using OperandOf = detail::Given<Operand<T>>;

public:
    // ---- The game's code, as `Library` takes it, without parameters

    template <class F>
    Builder &condition(F function, Where at = Where::here()) {
        return asking(TW_STEP_NODE, std::move(function), at);
    }

    template <class F>
    Builder &action(F function, Where at = Where::here()) {
        static_assert(std::is_copy_constructible_v<F>, "a builder's functions can be copied");
        const auto add = [function = std::move(function)](Library<C> &library,
                                                          const std::string &name) {
            library.action(name, function);
        };
        return closure(TW_STEP_NODE, {"action", add}, at);
    }

    template <class T>
    Builder &stateful(Where at = Where::here()) {
        const auto add = [](Library<C> &library, const std::string &name) {
            library.template stateful<T>(name);
        };
        return closure(TW_STEP_NODE, {"action", add}, at);
    }

    /// Names the function or class just added. Tools show the name, and saves find it by that.
    Builder &named(const std::string &name, Where at = Where::here()) {
        if (!steps_.empty() && steps_.back().closure) {
            steps_.back().closure_name = name;
        } else if (mistake_) {
            mistake_ = at.error("`named` does not follow a function or a class");
        }
        return *this;
    }

    // ---- Any node

    /// Adds nodes that are written as .tw text, such as a library's: `node("Chase(speed = 2)")`.
    Builder &node(const std::string &text, Where at = Where::here()) {
        return step(TW_STEP_NODE, at, std::nullopt, Expression::written(text));
    }

    /// Opens a composite or decorator in the same way: `begin("utility_selector(every = 1s)")`.
    Builder &begin(const std::string &text, Where at = Where::here()) {
        return step(TW_STEP_BEGIN, at, std::nullopt, Expression::written(text));
    }

    /// Closes what was opened last.
    Builder &end(Where at = Where::here()) { return step(TW_STEP_END, at); }

    /// Passes a value or a `Var` to the node just added.
    template <class T>
    Builder &arg(const std::string &name, const T &value, Where at = Where::here()) {
        return step(TW_STEP_ARG, at, name, Expression::of(value));
    }
    template <class T>
    Builder &arg(const std::string &name, Var<T> var, Where at = Where::here()) {
        return step(TW_STEP_ARG, at, name, Expression::named(var.name));
    }

    /// Passes it an expression or a word: `arg_expr("abort", "lower")`.
    Builder &arg_expr(const std::string &name, const std::string &text, Where at = Where::here()) {
        return step(TW_STEP_ARG, at, name, Expression::written(text));
    }

    /// Labels it, for tools and for matching it up after a reload.
    Builder &label(const std::string &text, Where at = Where::here()) {
        return step(TW_STEP_LABEL, at, text);
    }

    /// Adds a branch that was built elsewhere. Each place that it is attached has its own state.
    Builder &attach(Builder branch) {
        mistake_ = mistake_ ? branch.mistake_ : mistake_;
        std::move(branch.steps_.begin(), branch.steps_.end(), std::back_inserter(steps_));
        return *this;
    }

    /// Adds variables, constants, events or whole trees that are written as .tw text.
    Builder &declare(const std::string &text, Where at = Where::here()) {
        return step(TW_STEP_DECLARE, at, std::nullopt, Expression::written(text));
    }

    // ---- Composites and decorators. docs/nodes.md says what each does.

    Builder &sequence(Where at = Where::here()) { return open("sequence", at); }
    Builder &selector(Where at = Where::here()) { return open("selector", at); }
    Builder &reactive_sequence(Where at = Where::here()) { return open("reactive_sequence", at); }
    Builder &reactive_selector(Where at = Where::here()) { return open("reactive_selector", at); }
    Builder &random_sequence(Where at = Where::here()) { return open("random_sequence", at); }
    Builder &random_selector(Where at = Where::here()) { return open("random_selector", at); }
    Builder &utility_selector(Where at = Where::here()) { return open("utility_selector", at); }
    Builder &parallel(Where at = Where::here()) { return open("parallel", at); }
    Builder &race(Where at = Where::here()) { return open("race", at); }
    Builder &invert(Where at = Where::here()) { return open("invert", at); }
    Builder &force_success(Where at = Where::here()) { return open("force_success", at); }
    Builder &force_failure(Where at = Where::here()) { return open("force_failure", at); }
    Builder &ensure(Where at = Where::here()) { return open("ensure", at); }
    Builder &commit(Where at = Where::here()) { return open("commit", at); }
    Builder &wind_down(Where at = Where::here()) { return open("wind_down", at); }
    Builder &repeat_forever(Where at = Where::here()) { return open("repeat", at); }
    Builder &retry_forever(Where at = Where::here()) { return open("retry", at); }
    Builder &repeat(const Operand<int> &count, Where at = Where::here()) {
        return open("repeat", at).pass(count, at);
    }
    Builder &retry(const Operand<int> &count, Where at = Where::here()) {
        return open("retry", at).pass(count, at);
    }
    Builder &limit(const Operand<int> &count, Where at = Where::here()) {
        return open("limit", at).pass(count, at);
    }
    Builder &weight(const Operand<double> &value, Where at = Where::here()) {
        return open("weight", at).pass(value, at);
    }
    Builder &cooldown(const Operand<Duration> &duration, Where at = Where::here()) {
        return open("cooldown", at).pass(duration, at);
    }
    Builder &timeout(const Operand<Duration> &duration, Where at = Where::here()) {
        return open("timeout", at).pass(duration, at);
    }
    Builder &sensor(const Operand<Duration> &every, Where at = Where::here()) {
        return open("sensor", at).pass(every, at);
    }

    template <class Predicate>
    Builder &guard(Predicate predicate, Where at = Where::here()) {
        return open("guard", at).test(TW_STEP_ARG, std::move(predicate), at);
    }

    template <class Predicate>
    Builder &suspend(Predicate predicate, Where at = Where::here()) {
        return open("suspend", at).test(TW_STEP_ARG, std::move(predicate), at);
    }

    template <class... Fields>
    Builder &on_event(Event<Fields...> event, Where at = Where::here()) {
        return open("on_event", at).pass_name(event.name, at);
    }

    template <class T>
    Builder &for_each(Var<T> item, const OperandOf<std::vector<T>> &list,
                      Where at = Where::here()) {
        return open("for_each", at).pass_name(item.name, at).pass(list, at);
    }

    // ---- Built-in leaves

    Builder &succeed(Where at = Where::here()) { return leaf("succeed", at); }
    Builder &fail(Where at = Where::here()) { return leaf("fail", at); }
    Builder &hold(Where at = Where::here()) { return leaf("hold", at); }
    Builder &check(const Operand<bool> &predicate, Where at = Where::here()) {
        return leaf("check", at).pass(predicate, at);
    }
    Builder &wait(const Operand<Duration> &duration, Where at = Where::here()) {
        return leaf("wait", at).pass(duration, at);
    }
    Builder &emit(Event<> event, Where at = Where::here()) {
        return leaf("emit", at).pass_name(event.name, at);
    }

    template <class Predicate>
    Builder &wait_until(Predicate predicate, Where at = Where::here()) {
        return leaf("wait_until", at).test(TW_STEP_ARG, std::move(predicate), at);
    }

    template <class... Fields>
    Builder &wait_for(Event<Fields...> event, Where at = Where::here()) {
        return leaf("wait_for", at).pass_name(event.name, at);
    }

    template <class T>
    Builder &set(Var<T> var, const OperandOf<T> &value, Where at = Where::here()) {
        return leaf("set", at).step(TW_STEP_ARG, at, var.name, value.expression_);
    }

    // ---- Machines

    /// Opens a machine. It takes states, and transitions that leave any of them.
    Builder &machine(Where at = Where::here()) { return open("machine", at); }

    /// Opens a state. It takes transitions, hooks and the nodes of its body.
    Builder &state(const std::string &name, Where at = Where::here()) {
        return step(TW_STEP_STATE, at, name);
    }

    /// These open the nodes that run once as the state is entered or left.
    Builder &enter(Where at = Where::here()) { return step(TW_STEP_ENTER, at); }
    Builder &exit(Where at = Where::here()) { return step(TW_STEP_EXIT, at); }

    /// Adds a transition to a state, or to "success" or "failure". Its clauses follow.
    Builder &to(const std::string &target, Where at = Where::here()) {
        return step(TW_STEP_TO, at, target);
    }

    /// It waits for an event, or for "done", "success" or "failure" of the state's body.
    Builder &on(const std::string &event, Where at = Where::here()) {
        return step(TW_STEP_ON, at, event);
    }
    template <class... Fields>
    Builder &on(Event<Fields...> event, Where at = Where::here()) {
        return on(event.name, at);
    }

    Builder &after(const Operand<Duration> &duration, Where at = Where::here()) {
        return step(TW_STEP_AFTER, at, std::nullopt, duration.expression_);
    }

    template <class Predicate>
    Builder &when(Predicate predicate, Where at = Where::here()) {
        return test(TW_STEP_WHEN, std::move(predicate), at);
    }

    /// It waits for no `commit` or `wind_down`.
    Builder &force(Where at = Where::here()) { return step(TW_STEP_FORCE, at); }

    /// Opens the nodes that run once as it is taken.
    Builder &then(Where at = Where::here()) { return step(TW_STEP_BLOCK, at); }

    // ---- The result

    /// Checks and compiles the behavior.
    Result<Behavior<C>> build(const Runtime &runtime) const { return build(Library<C>(runtime)); }

    /// The same with a library's nodes, variables and events, and with a document's trees.
    Result<Behavior<C>> build(const Library<C> &base) const { return compile(base, nullptr); }
    Result<Behavior<C>> build(const Library<C> &base, const Document &used) const {
        return compile(base, &used);
    }

private:
    Builder &step(tw_step_kind kind, Where at, std::optional<std::string> name = std::nullopt,
                  Expression expression = {}) {
        steps_.push_back({kind, at, std::move(name), std::move(expression), nullptr, ""});
        return *this;
    }

    Builder &leaf(const char *name, Where at) { return step(TW_STEP_NODE, at, name); }
    Builder &open(const char *name, Where at) { return step(TW_STEP_BEGIN, at, name); }

    template <class T>
    Builder &pass(const Operand<T> &operand, Where at) {
        return step(TW_STEP_ARG, at, std::nullopt, operand.expression_);
    }

    Builder &pass_name(const char *name, Where at) {
        return step(TW_STEP_ARG, at, std::nullopt, Expression::named(name));
    }

    Builder &closure(tw_step_kind kind, detail::Closure<C> code, Where at) {
        step(kind, at);
        steps_.back().closure = std::make_shared<detail::Closure<C>>(std::move(code));
        return *this;
    }

    template <class F>
    Builder &asking(tw_step_kind kind, F function, Where at) {
        static_assert(std::is_copy_constructible_v<F>, "a builder's functions can be copied");
        const auto add = [function = std::move(function)](Library<C> &library,
                                                          const std::string &name) {
            library.condition(name, function);
        };
        return closure(kind, {"condition", add}, at);
    }

    template <class Predicate>
    Builder &test(tw_step_kind kind, Predicate predicate, Where at) {
        if constexpr (std::is_convertible_v<Predicate, Operand<bool>>) {
            return step(kind, at, std::nullopt, Operand<bool>(predicate).expression_);
        } else {
            return asking(kind, std::move(predicate), at);
        }
    }

    Result<Behavior<C>> compile(const Library<C> &base, const Document *used) const {
        if (!mistake_) {
            return mistake_.error();
        }
        Library<C> library(base.runtime());
        library.include(base);
        auto document = detail::Assembly<C>(library).document(steps_);
        if (!document) {
            return document.error();
        }
        const Result<> added = used != nullptr ? document->add_used(*used) : Result<>();
        return added ? library.compile(document.value()) : added.error();
    }

    std::vector<detail::Step<C>> steps_;
    Result<> mistake_;
};

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
