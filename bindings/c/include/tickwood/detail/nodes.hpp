// The callbacks through which the C interface reaches the game's functions and classes.
#pragma once

#include "signature.hpp"

#include <algorithm>
#include <new>

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

namespace detail {

// Each kind of node here has `Params`, `configure` for the rest of its `tw_node`, and `call`.
// It is that struct's `user`.

struct Node {
    std::string name;
    tw_runtime *runtime = nullptr;

    Arguments arguments(Site site) const {
        return {site.frame, runtime, name, site.call.args, &site.call};
    }

    static void configure(tw_node &) {}
};

template <class N>
tw_status call_node(void *context, const tw_call *call) noexcept {
    auto &frame = *static_cast<Frame *>(context);
    const auto &node = *static_cast<const N *>(call->user);
    const Status status = frame.run(Status::Failure, [&] { return node.call({frame, *call}); });
    return static_cast<tw_status>(status);
}

template <class N>
void release_node(void *user) noexcept {
    delete static_cast<N *>(user);
}

template <class X>
X &context_of(Site site) {
    return site.frame.contexts().at<X>(site.call.index);
}

/// A function as a node. `X` is its context, const unless it is an action.
template <class F, class X, class Tool>
struct FunctionNode : Node {
    using Shape = SignatureOf<F, X, Tool>;
    using Params = typename Shape::Params;
    using Answer = std::decay_t<decltype(result_of<Shape, F, X, Tool>(Params{}))>;

    explicit FunctionNode(F given) : function(std::move(given)) {}

    /// Passes `answer` a closure that calls the function, and gives what it makes of that.
    template <class Interpret>
    Status run(Site site, const Interpret &answer) const {
        const auto use = [&](auto &&...values) {
            Tool tool(site);
            return answer([&]() -> decltype(auto) {
                return Shape::invoke(function, context_of<X>(site), tool,
                                     std::forward<decltype(values)>(values)...);
            });
        };
        return with_arguments(Params{}, arguments(site), use).value_or(Status::Failure);
    }

    F function;
};

template <class C, class F>
struct ConditionNode : FunctionNode<F, const C, Notes> {
    using Base = FunctionNode<F, const C, Notes>;
    using Base::Base;

    static_assert(std::is_same_v<typename Base::Answer, bool>, "a condition returns bool");
    static_assert(!has_out(typename Base::Params{}), "a condition has no `Out` parameter");
    static constexpr const char *keyword = "condition";

    Status call(Site site) const {
        return this->run(site, [](const auto &ask) { return success_if(ask()); });
    }
};

template <class C, class F>
struct ActionNode : FunctionNode<F, C, Call> {
    using Base = FunctionNode<F, C, Call>;
    using Base::Base;

    static constexpr bool is_instant = std::is_void_v<typename Base::Answer>;
    static_assert(is_instant || std::is_same_v<typename Base::Answer, Status>,
                  "an action returns void or Status; for a bool, use tickwood::success_if");
    static constexpr const char *keyword = is_instant ? "instant action" : "action";

    Status call(Site site) const {
        return this->run(site, [](const auto &act) {
            if constexpr (std::is_void_v<decltype(act())>) {
                act();
                return Status::Success;
            } else {
                return act();
            }
        });
    }
};

/// A query has no `Call` or `Notes`.
struct NoTool {
    explicit NoTool(Site) {}
};

/// An answer that does not fit is a fault of the agent, as in every language, and no error.
template <class T>
Status answer_query(Site site, const std::string &name, const T &value) {
    const auto use = [&](const tw_value *it) { return tw_call_return(&site.call, it); };
    return success_if(static_cast<bool>(write_values(site.call.runtime, name.c_str(), use, value)));
}

template <class C, class F>
struct QueryNode : FunctionNode<F, const C, NoTool> {
    using Base = FunctionNode<F, const C, NoTool>;
    using Base::Base;

    static_assert(!has_out(typename Base::Params{}), "a query has no `Out` parameter");
    static constexpr const char *keyword = "query";

    Status call(Site site) const {
        return this->run(site,
                         [&](const auto &ask) { return answer_query(site, this->name, ask()); });
    }
};

// A class's optional members are found by name, so one with the wrong signature does not compile.
#define TICKWOOD_DETAIL_HAS(member)                                                                \
    template <class T, class = void>                                                               \
    inline constexpr bool has_##member = false;                                                    \
    template <class T>                                                                             \
    inline constexpr bool has_##member<T, std::void_t<decltype(&T::member)>> = true;
TICKWOOD_DETAIL_HAS(start)
TICKWOOD_DETAIL_HAS(halt)
TICKWOOD_DETAIL_HAS(reacquire)
TICKWOOD_DETAIL_HAS(layout)
TICKWOOD_DETAIL_HAS(entities)
TICKWOOD_DETAIL_HAS(keeps_memory_when_suspended)
#undef TICKWOOD_DETAIL_HAS

/// A class as a node. Its object is the node's memory, in the agent's bytes.
template <class T, class X, class Tool>
struct ClassNode : Node {
    static_assert(std::is_trivially_copyable_v<T> && std::is_default_constructible_v<T>,
                  "a node's object is saved as its bytes, so it must be trivially copyable: keep "
                  "strings and containers in the context");
    static_assert(alignof(T) <= 16 && sizeof(T) < UINT16_MAX,
                  "a node's object is smaller than 65,535 bytes, and aligned to 16 at most");

    using Params = typename MethodSignature<decltype(&T::resume), Tool>::Params;

    static constexpr bool is_kept() {
        if constexpr (has_keeps_memory_when_suspended<T>) {
            return T::keeps_memory_when_suspended;
        } else {
            return false;
        }
    }

    static constexpr std::size_t object_size = std::is_empty_v<T> ? 0 : sizeof(T);

    ClassNode() {
        if constexpr (has_entities<T>) {
            const T object{};
            for (Entity T::*const field : T::entities) {
                const auto offset = reinterpret_cast<const char *>(&(object.*field)) -
                                    reinterpret_cast<const char *>(&object);
                entity_offsets.push_back(static_cast<std::uint16_t>(offset));
            }
        }
    }

    void configure(tw_node &node) const {
        node.halt = node.tick;
        node.reacquire = has_reacquire<T> ? node.tick : nullptr;
        // One more byte tells a start after a suspension from one that needs a new object.
        node.memory_size = static_cast<std::uint32_t>(object_size + (is_kept() ? 1 : 0));
        node.flags = TW_NODE_STATEFUL | (is_kept() ? TW_NODE_KEEPS_MEMORY_WHEN_SUSPENDED : 0);
        node.entity_offsets = entity_offsets.data();
        node.entity_count = entity_offsets.size();
        if constexpr (has_layout<T>) {
            node.memory_layout = T::layout;
        }
    }

    Status call(Site site) const {
        if constexpr (std::is_empty_v<T>) {
            T object{};
            return dispatch(object, site);
        } else {
            auto *bytes = static_cast<unsigned char *>(site.call.memory);
            if (site.call.op == TW_OP_START &&
                !(is_kept() && std::exchange(bytes[object_size], std::uint8_t{1}) != 0)) {
                ::new (site.call.memory) T();
            }
            return dispatch(*std::launder(static_cast<T *>(site.call.memory)), site);
        }
    }

    Status dispatch(T &object, Site site) const {
        if (site.call.op == TW_OP_HALT) {
            halt(object, site, static_cast<Halt>(site.call.why));
            return Status::Success;
        }
        if (site.call.op == TW_OP_REACQUIRE) {
            if constexpr (has_reacquire<T>) {
                invoke(&T::reacquire, object, site);
            }
            return Status::Success;
        }
        const auto status =
            with_arguments(Params{}, arguments(site), [&](auto &&...values) -> Status {
                if constexpr (has_start<T>) {
                    if (site.call.op == TW_OP_START) {
                        return invoke(&T::start, object, site,
                                      std::forward<decltype(values)>(values)...);
                    }
                }
                return invoke(&T::resume, object, site, std::forward<decltype(values)>(values)...);
            });
        // It fails without a call in which it could let go of what it holds.
        if (!status && site.call.op == TW_OP_RESUME) {
            halt(object, site, Halt::Fault);
        }
        return status.value_or(Status::Failure);
    }

    static void halt([[maybe_unused]] T &object, [[maybe_unused]] Site site,
                     [[maybe_unused]] Halt why) {
        if constexpr (has_halt<T>) {
            if constexpr (MethodSignature<decltype(&T::halt), Tool>::Params::count == 0) {
                invoke(&T::halt, object, site);
            } else {
                invoke(&T::halt, object, site, why);
            }
        }
    }

    template <class Method, class... Values>
    static auto invoke(Method method, [[maybe_unused]] T &object, Site site, Values &&...values) {
        const auto bound = [&](auto &&...all) {
            if constexpr (std::is_member_pointer_v<Method>) {
                return (object.*method)(std::forward<decltype(all)>(all)...);
            } else {
                return method(std::forward<decltype(all)>(all)...);
            }
        };
        Tool tool(site);
        return MethodSignature<Method, Tool>::invoke(bound, context_of<X>(site), tool,
                                                     std::forward<Values>(values)...);
    }

    std::vector<std::uint16_t> entity_offsets;
};

} // namespace detail

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
