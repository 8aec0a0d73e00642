using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Tickwood.Interop;
using Tickwood.Nodes;
using Tickwood.Values;

namespace Tickwood
{
    /// <summary>
    /// What a node can reach besides its context. A node gets it by having a parameter of this type.
    /// It works only inside the node's tick; a coroutine or an async function may keep it from tick to tick.
    /// </summary>
    public sealed class Call
    {
        private readonly Routine? routine;
        private Dictionary<object, Array>? rooms;
        private Frame frame;

        internal Call(Routine? routine) => this.routine = routine;

        /// <summary>The time that this tick covers, for an action, a decorator or a composite.</summary>
        public unsafe TimeSpan DeltaTime => Nanoseconds.ToTimeSpan(Current->DeltaTime);

        /// <summary><see cref="DeltaTime"/> in seconds.</summary>
        public unsafe float DeltaSeconds => Nanoseconds.ToSeconds(Current->DeltaTime);

        /// <summary>
        /// Whether this tick starts the node, rather than resumes it. It is false for a coroutine or
        /// an async function that begins again after a load.
        /// </summary>
        public unsafe bool IsStarting => Current->Operation is not (Operation.Resume or Operation.Halt or Operation.Reacquire);

        /// <summary>Why the node is being halted. Null in any other call.</summary>
        public unsafe Halt? HaltReason =>
            frame.Native != null && frame.Native->Operation == Operation.Halt ? frame.Native->Why : null;

        /// <summary>Canceled when a coroutine or an async function is halted, or ends.</summary>
        public CancellationToken CancellationToken => Routine.Token;

        /// <summary>The arrays that list parameters are lent, by their parameter.</summary>
        internal Dictionary<object, Array> Rooms => rooms ??= new();

        internal unsafe bool HasChildren => Current->ChildCount > 0;

        internal unsafe NativeCall* Current =>
            frame.Native != null && frame.Thread == Environment.CurrentManagedThreadId ? frame.Native : throw Outside();

        private Routine Routine =>
            routine ?? throw new InvalidOperationException("This is only for a coroutine or an async function.");

        /// <summary>Reads one of the agent's variables. A condition or a query cannot.</summary>
        public unsafe T Get<T>(Var<T> variable)
        {
            using var scratch = Scratch.Open();
            NativeValue value;
            Runtime.Check(Native.tw_call_get(Current, Scratch.CString(variable.Name), &value));
            return Converter<T>.Instance.Read(value, variable.Name);
        }

        /// <summary>Writes one of the agent's variables. For a shared one, take an <see cref="Out{T}"/>.</summary>
        public unsafe void Set<T>(Var<T> variable, T value)
        {
            using var scratch = Scratch.Open();
            var native = Converter<T>.Instance.Write(value);
            Runtime.Check(Native.tw_call_set(Current, Scratch.CString(variable.Name), &native));
        }

        /// <summary>Sends an event to this agent, for its next tick.</summary>
        public unsafe void Emit(string name)
        {
            using var scratch = Scratch.Open();
            Runtime.Check(Native.tw_call_emit(Current, Scratch.CString(name), null, 0));
        }

        /// <summary>Sends an event with fields to this agent, for its next tick.</summary>
        public unsafe void Emit<TFields>(Event<TFields> name, TFields fields)
        {
            using var scratch = Scratch.Open();
            var values = Fields<TFields>.Instance.Write(fields);
            Runtime.Check(Native.tw_call_emit(Current, Scratch.CString(name.Name), values.Data, values.Length));
        }

        /// <summary>A number from 0 up to, but not including, 1, from the agent's own generator, which is saved.</summary>
        public unsafe double Random()
        {
            double number;
            Runtime.Check(Native.tw_call_random(Current, &number));
            return number;
        }

        /// <summary>Tells recordings and the debugger of a value that a condition compared, and gives it back.</summary>
        public unsafe T Note<T>(string name, T value)
        {
            using var scratch = Scratch.Open();
            var native = Converter<T>.Instance.Write(value);
            Runtime.Check(Native.tw_call_note(Current, Scratch.CString(name), &native));
            return value;
        }

        /// <summary>
        /// This run's memory, as <see cref="Library{TContext}.Memory"/> declared it. The reference
        /// is good until the node's function returns, yields or awaits.
        /// </summary>
        public unsafe ref T Memory<T>()
            where T : unmanaged
        {
            var native = Current;
            if (frame.Node.Memory?.Type != typeof(T))
            {
                throw new InvalidOperationException(
                    $"{frame.Node.Name} has no such memory. Add it with Memory<{typeof(T).Name}>().");
            }
            return ref *(T*)native->Memory;
        }

        /// <summary>Lets an async function answer Running, and go on in the node's next tick.</summary>
        /// <exception cref="OperationCanceledException">The node is halted.</exception>
        public ValueTask NextTick() => new(Routine, 0);

        /// <summary>Lets an async function wait for so much of the agent's time, as the node <c>wait</c> does.</summary>
        /// <exception cref="OperationCanceledException">The node is halted.</exception>
        public async Task Wait(double seconds)
        {
            for (var left = Nanoseconds.From(seconds); left > 0; left -= DeltaNanoseconds())
            {
                await NextTick();
            }
        }

        internal unsafe ref NativeValue Argument(int index)
        {
            var native = Current;
            if ((nuint)index >= native->ArgumentCount)
            {
                throw new InvalidOperationException("A node that is being halted has no arguments.");
            }
            return ref native->Arguments[index];
        }

        /// <summary>Gives a query's answer.</summary>
        internal unsafe Status Return<T>(T value)
        {
            using var scratch = Scratch.Open();
            var native = Converter<T>.Instance.Write(value);
            var result = Native.tw_call_return(Current, &native);
            if (result == Result.Type)
            {
                // The language makes a fault of a list that is too long, or a member that does not exist.
                return Status.Failure;
            }
            Runtime.Check(result);
            return Status.Success;
        }

        /// <summary>Makes this the call of a node until the scope ends. A child's scope lies inside its composite's.</summary>
        internal unsafe Scope Visit(Node node, NativeCall* native)
        {
            var scope = new Scope(this, frame);
            frame = new Frame { Node = node, Native = native, Thread = Environment.CurrentManagedThreadId };
            node.Memory?.Open(native);
            return scope;
        }

        private unsafe long DeltaNanoseconds() => Current->DeltaTime;

        private Exception Outside() =>
            routine is { Token: { IsCancellationRequested: true } token }
                ? new OperationCanceledException("The action has ended.", token)
                : new InvalidOperationException(
                    "A Call works only inside its node's tick, on that thread. To get back there, `await call.NextTick()`.");

        internal unsafe struct Frame
        {
            public Node Node;
            public NativeCall* Native;
            public int Thread;
        }

        internal readonly unsafe ref struct Scope
        {
            private readonly Call call;
            private readonly Frame outer;

            public Scope(Call call, Frame outer)
            {
                this.call = call;
                this.outer = outer;
            }

            public void Dispose()
            {
                call.frame.Node.Memory?.Close(call.frame.Native);
                call.frame = outer;
            }
        }
    }
}
