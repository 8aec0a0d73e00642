using System;
using Tickwood.Agents;
using Tickwood.Interop;
using Tickwood.Nodes;

namespace Tickwood
{
    /// <summary>An earlier state of an agent or a population, from <see cref="AgentSet.Capture"/>.</summary>
    public sealed class Checkpoint : IDisposable
    {
        private readonly Host owner;
        private readonly Handle copy;
        private Node[] nodes;
        private object behavior;
        private object?[] contexts = Array.Empty<object?>();
        private AgentSet?[] members = Array.Empty<AgentSet?>();

        internal Checkpoint(Host owner)
        {
            this.owner = owner;
            copy = owner.Handle.Clone();
            nodes = owner.Nodes;
            behavior = owner.Behavior;
        }

        /// <summary>Frees its copy of the state. Nothing is halted.</summary>
        public void Dispose() => copy.Dispose();

        internal void CopyFrom(Host host)
        {
            Copy(host, copy, host.Handle);
            nodes = host.Nodes;
            behavior = host.Behavior;
            Array.Resize(ref contexts, host.Contexts.Length);
            Array.Resize(ref members, host.Members.Length);
            host.Contexts.CopyTo(contexts, 0);
            host.Members.CopyTo(members, 0);
        }

        internal void CopyTo(Host host)
        {
            Copy(host, host.Handle, copy);
            host.Nodes = nodes;
            host.Behavior = behavior;
            // The host's arrays never shrink.
            Array.Clear(host.Contexts, 0, host.Contexts.Length);
            Array.Clear(host.Members, 0, host.Members.Length);
            contexts.CopyTo(host.Contexts, 0);
            members.CopyTo(host.Members, 0);
        }

        private void Copy(Host host, Handle to, Handle from)
        {
            if (host != owner)
            {
                throw new ArgumentException("The checkpoint is of another agent or population.");
            }
            using var scratch = Scratch.Open(this);
            Runtime.Check(Native.tw_clone_from(Runtime.Pointer, to.Value, from.Value));
        }
    }
}
