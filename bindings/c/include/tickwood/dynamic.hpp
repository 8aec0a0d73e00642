// Nodes that are only known at run time, as a scripting language's are.
#pragma once

#include "detail/nodes.hpp"

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

/// A node for `Library::dynamic`. Override the methods of the kind that its declaration has.
template <class C>
class DynamicNode {
public:
    /// In the order of the parameters.
    using Args = std::vector<Value>;

    virtual ~DynamicNode() = default;

    /// Asks a condition.
    virtual bool ask(const C &, Notes &, const Args &) const { return false; }

    /// Answers a query.
    virtual Value query(const C &, const Args &) const { return {}; }

    /// Starts an action.
    virtual Status start(C &context, Call &call, const Args &args) const {
        return resume(context, call, args);
    }

    /// Resumes an action.
    virtual Status resume(C &, Call &, const Args &) const { return Status::Failure; }

    /// Starts or resumes a composite or decorator.
    virtual Status control(const C &, Children &, const Args &) const { return Status::Failure; }

    /// An action was running, and will not be resumed.
    virtual void halt(C &, Call &, Halt) const {}
};

namespace detail {

template <class C>
struct DynamicAdapter : Node {
    std::shared_ptr<const DynamicNode<C>> node;
    NodeKind kind = NodeKind::Other;

    void configure(tw_node &raw) const {
        raw.flags = kind == NodeKind::Condition || kind == NodeKind::Query ? 0 : TW_NODE_STATEFUL;
        raw.halt = kind == NodeKind::Action || kind == NodeKind::InstantAction ? raw.tick : nullptr;
    }

    Status call(Site site) const {
        std::vector<Value> values;
        values.reserve(site.call.arg_count);
        for (std::size_t index = 0; index < site.call.arg_count; ++index) {
            values.push_back(Codec<Value>::read(site.call.args[index]).value_or(Value{}));
        }
        C &context = context_of<C>(site);
        if (kind == NodeKind::Condition) {
            Notes notes(site);
            return success_if(node->ask(context, notes, values));
        }
        if (kind == NodeKind::Query) {
            return answer_query(site, name, node->query(context, values));
        }
        Children children(site);
        if (site.call.op == TW_OP_HALT) {
            node->halt(context, children, static_cast<Halt>(site.call.why));
            return Status::Success;
        }
        if (site.call.child_count > 0) {
            return node->control(context, children, values);
        }
        return site.call.op == TW_OP_RESUME ? node->resume(context, children, values)
                                            : node->start(context, children, values);
    }
};

} // namespace detail

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
