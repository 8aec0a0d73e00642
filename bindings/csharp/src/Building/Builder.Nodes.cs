using System;
using Tickwood.Building;
using Tickwood.Interop;
using Tickwood.Nodes;

namespace Tickwood
{
    /// <summary>What a guard does after its start.</summary>
    public enum Abort
    {
        /// <summary>It halts its own child when its test turns false.</summary>
        Self = 0,

        /// <summary>Nothing: the test is only asked at the start.</summary>
        None = 1,

        /// <summary>It takes over from a later child of its selector when its test turns true.</summary>
        Lower = 2,

        /// <summary>It does both.</summary>
        Both = 3,
    }

    // The built-in nodes. Those that take only expressions, and rare options, are left to Node and Begin.
    public sealed partial class Builder<TContext>
    {
        /// <summary>Opens a composite that runs its children in order until one fails. It resumes at the running one.</summary>
        public Builder<TContext> Sequence() => Open("sequence");

        /// <summary>Opens a composite that tries its children in order until one succeeds. It resumes at the running one.</summary>
        public Builder<TContext> Selector() => Open("selector");

        /// <summary>Opens a sequence that begins at its first child on every tick.</summary>
        public Builder<TContext> ReactiveSequence() => Open("reactive_sequence");

        /// <summary>Opens a selector that begins at its first child on every tick, so earlier ones interrupt.</summary>
        public Builder<TContext> ReactiveSelector() => Open("reactive_selector");

        /// <summary>
        /// Opens a composite that runs its children together. It succeeds when all have, and fails when one does.
        /// </summary>
        public Builder<TContext> Parallel() => Open("parallel");

        /// <summary>Opens a composite that runs its children together, and answers as the first to finish.</summary>
        public Builder<TContext> Race() => Open("race");

        /// <summary>Opens a sequence whose order is drawn by <see cref="Weight(double)"/>.</summary>
        public Builder<TContext> RandomSequence() => Open("random_sequence");

        /// <summary>Opens a selector whose order is drawn by <see cref="Weight(double)"/>.</summary>
        public Builder<TContext> RandomSelector() => Open("random_selector");

        /// <summary>
        /// Opens a selector that tries the child with the highest <see cref="Weight(Func{TContext, float})"/>
        /// first.
        /// </summary>
        public Builder<TContext> UtilitySelector() => Open("utility_selector");

        /// <summary>Opens a decorator that swaps its child's Success and Failure.</summary>
        public Builder<TContext> Invert() => Open("invert");

        /// <summary>Opens a decorator that succeeds however its child finishes.</summary>
        public Builder<TContext> ForceSuccess() => Open("force_success");

        /// <summary>Opens a decorator that fails however its child finishes.</summary>
        public Builder<TContext> ForceFailure() => Open("force_failure");

        /// <summary>Opens a decorator that lets its child finish when it is interrupted.</summary>
        public Builder<TContext> Commit() => Open("commit");

        /// <summary>Opens a node with two children: a body, and a cleanup that runs once however the body ends.</summary>
        public Builder<TContext> Ensure() => Open("ensure");

        /// <summary>Opens a node with two children: a body, and an outro that runs to its end if the body is interrupted.</summary>
        public Builder<TContext> WindDown() => Open("wind_down");

        /// <summary>
        /// Opens a decorator that runs its child again on the next tick, so many times or forever. A failed run
        /// fails it.
        /// </summary>
        public Builder<TContext> Repeat(int? count = null) => Open("repeat").Count(count);

        /// <summary>
        /// Opens a decorator that runs its child again on the next tick after a failure, up to so many runs or
        /// forever.
        /// </summary>
        public Builder<TContext> Retry(int? count = null) => Open("retry").Count(count);

        /// <summary>Opens a decorator that fails without running its child once so many runs have finished.</summary>
        public Builder<TContext> Limit(int count) => Open("limit").Count(count);

        /// <summary>Opens a decorator that fails without running its child for so many seconds after the child succeeds.</summary>
        public Builder<TContext> Cooldown(double seconds) => Open("cooldown").Seconds(seconds);

        /// <summary>Opens a decorator that halts its child and fails after so many seconds.</summary>
        public Builder<TContext> Timeout(double seconds) => Open("timeout").Seconds(seconds);

        /// <summary>Opens a node with two children: a probe that runs once every so many seconds, and a body.</summary>
        public Builder<TContext> Sensor(double seconds) => Open("sensor").Seconds(seconds);

        /// <summary>Opens a decorator that gives its child a weight in a random or utility composite.</summary>
        public Builder<TContext> Weight(double weight) =>
            Open("weight").Add(new Step(StepKind.Argument) { Value = Values.Converter<double>.Instance.Write(weight) });

        /// <inheritdoc cref="Weight(double)"/>
        public Builder<TContext> Weight(Func<TContext, float> weight) =>
            Open("weight").Add(new Step(StepKind.Argument) { Node = NodeFactory<TContext>.Query(Bodies<TContext>.OfFunc(weight)) });

        /// <summary>Opens a decorator that runs its child only if <paramref name="test"/> holds.</summary>
        public Builder<TContext> Guard(Func<TContext, bool> test, Abort abort = Abort.Self) =>
            Open("guard").Test(test).Add(Step.Argument("abort", abort.ToString().ToLowerInvariant()));

        /// <summary>
        /// Opens a node with two children. While <paramref name="test"/> holds, it pauses the second and runs the
        /// first once.
        /// </summary>
        public Builder<TContext> Suspend(Func<TContext, bool> test) => Open("suspend").Test(test);

        /// <summary>Adds a leaf that succeeds after so many seconds.</summary>
        public Builder<TContext> Wait(double seconds) => Builtin("wait").Seconds(seconds);

        /// <summary>Adds a leaf that runs until <paramref name="test"/> holds.</summary>
        public Builder<TContext> WaitUntil(Func<TContext, bool> test) => Builtin("wait_until").Test(test);

        /// <summary>Adds a leaf that runs until the agent is sent this event.</summary>
        public Builder<TContext> WaitFor(string name) => Builtin("wait_for").Add(Step.Argument(null, Quote.Name(name)));

        /// <summary>Opens a state machine, which takes states and transitions. It starts in its first state.</summary>
        /// <param name="history">Whether it starts in the state in which it was last halted.</param>
        public Builder<TContext> Machine(bool history = false) =>
            history ? Open("machine").Add(Step.Argument("history", "true")) : Open("machine");

        /// <summary>Opens a state, which takes transitions, hooks and the nodes that run in it.</summary>
        public Builder<TContext> State(string name) => Add(new Step(StepKind.State, Require.NotNull(name, nameof(name))));

        /// <summary>Opens the nodes that run once when the state is entered.</summary>
        public Builder<TContext> Enter() => Add(new Step(StepKind.Enter));

        /// <summary>Opens the nodes that run once when the state is left.</summary>
        public Builder<TContext> Exit() => Add(new Step(StepKind.Exit));

        /// <summary>Adds a transition from the open state, or from any state if it stands directly in a machine.</summary>
        /// <param name="state">Its target. <c>success</c> and <c>failure</c> finish the machine.</param>
        /// <param name="when">What must hold.</param>
        /// <param name="on">
        /// An event that it waits for; or <c>done</c>, <c>success</c> or <c>failure</c> for the end of the state's
        /// nodes.
        /// </param>
        /// <param name="afterSeconds">How long the state must have lasted.</param>
        /// <param name="force">Whether it halts the state at once, and waits for no <c>commit</c> or <c>wind_down</c>.</param>
        public Builder<TContext> To(
            string state, Func<TContext, bool>? when = null, string? on = null, double? afterSeconds = null, bool force = false)
        {
            Add(new Step(StepKind.To, Require.NotNull(state, nameof(state))));
            if (on is not null)
            {
                Add(new Step(StepKind.On, on));
            }
            if (afterSeconds is { } seconds)
            {
                Add(Step.Seconds(StepKind.After, seconds));
            }
            if (force)
            {
                Add(new Step(StepKind.Force));
            }
            return when is null ? this : Add(new Step(StepKind.When) { Node = ToCondition(when) });
        }

        private Builder<TContext> Open(string name) => Add(new Step(StepKind.Begin, name));

        private Builder<TContext> Builtin(string name) => Add(new Step(StepKind.Node, name));

        private Builder<TContext> Count(int? count) =>
            count is null ? this : Add(new Step(StepKind.Argument) { Value = Values.Converter<int>.Instance.Write(count.Value) });

        private Builder<TContext> Seconds(double seconds) => Add(Step.Seconds(StepKind.Argument, seconds));

        private Builder<TContext> Test(Func<TContext, bool> test) => Add(new Step(StepKind.Argument) { Node = ToCondition(test) });
    }
}
