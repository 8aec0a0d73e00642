using System;
using Tickwood.Interop;
using Tickwood.Values;

namespace Tickwood
{
    /// <summary>A node's <c>out</c> parameter: a variable that the file chooses.</summary>
    /// <typeparam name="T">The variable's type.</typeparam>
    public readonly struct Out<T>
    {
        private readonly Call call;
        private readonly int index;

        internal Out(Call call, int index)
        {
            this.call = call;
            this.index = index;
        }

        /// <summary>What the variable held when this tick reached the node.</summary>
        public T Get() => Converter<T>.Instance.Read(call.Argument(index));

        /// <summary>Writes the variable.</summary>
        public unsafe void Set(T value)
        {
            using var scratch = Scratch.Open();
            var native = Converter<T>.Instance.Write(value);
            Runtime.Check(Native.tw_call_set_out(call.Current, (nuint)index, &native));
        }
    }

    /// <summary>The children of a game's composite. When it finishes or is halted, those that still run are halted.</summary>
    public readonly struct Children
    {
        private readonly Call call;

        internal Children(Call call) => this.call = call;

        /// <summary>How many there are.</summary>
        public unsafe int Count => call.Current->ChildCount;

        /// <summary>The child at this place, from 0.</summary>
        public Child this[int index] =>
            (uint)index < Count ? new Child(call, index) : throw new ArgumentOutOfRangeException(nameof(index));
    }

    /// <summary>The child of a game's decorator, or one of a composite's <see cref="Children"/>.</summary>
    public readonly unsafe struct Child
    {
        private readonly Call call;
        private readonly nuint index;

        internal Child(Call call, int index)
        {
            this.call = call;
            this.index = (nuint)index;
        }

        /// <summary>Its latest answer in this run of its parent. Null if it has none, or was halted.</summary>
        public Status? Last
        {
            get
            {
                Status status;
                Runtime.Check(Native.tw_call_child_last(call.Current, index, &status));
                return status == Native.Idle ? null : status;
            }
        }

        /// <summary>Starts or resumes it.</summary>
        public Status Tick()
        {
            Status status;
            Runtime.Check(Native.tw_call_tick_child(call.Current, index, &status));
            return status;
        }

        /// <summary>Halts it, if it is running.</summary>
        public void Halt(Halt why = Tickwood.Halt.Preempted) =>
            Runtime.Check(Native.tw_call_halt_child(call.Current, index, why));
    }

    /// <summary>One call of a leaf for many agents. See <see cref="Library{TContext}.Batched"/>.</summary>
    /// <typeparam name="TContext">The game's data for one agent.</typeparam>
    /// <param name="batch">The agents that have reached the leaf.</param>
    public delegate void BatchLeaf<TContext>(Batch<TContext> batch)
        where TContext : class;

    /// <summary>The agents that have reached a leaf together. One that gets no answer fails.</summary>
    /// <typeparam name="TContext">The game's data for one agent.</typeparam>
    public readonly ref struct Batch<TContext>
        where TContext : class
    {
        private readonly object?[] contexts;
        private readonly ReadOnlySpan<int> indices;
        private readonly Span<byte> answers;
        private readonly Status highest;

        internal Batch(object?[] contexts, ReadOnlySpan<int> indices, Span<byte> answers, bool mayRun)
        {
            this.contexts = contexts;
            this.indices = indices;
            this.answers = answers;
            highest = mayRun ? Status.Running : Status.Success;
        }

        /// <summary>How many agents there are.</summary>
        public int Count => indices.Length;

        /// <summary>Each one's <see cref="Agent{TContext}.Index"/>, for a game that keeps its data in arrays.</summary>
        public ReadOnlySpan<int> Indices => indices;

        /// <summary>The context of the agent at this position in the batch.</summary>
        public TContext this[int position] => Cast.To<TContext>(contexts[indices[position]]!);

        /// <summary>Answers Success or Failure for the agent at this position.</summary>
        public void Answer(int position, bool success) => answers[position] = success ? (byte)Status.Success : (byte)Status.Failure;

        /// <summary>Answers for the agent at this position. Only an action that takes time may answer Running.</summary>
        public void Answer(int position, Status status) =>
            answers[position] = (uint)status <= (uint)highest ? (byte)status : throw new ArgumentOutOfRangeException(nameof(status));
    }
}
