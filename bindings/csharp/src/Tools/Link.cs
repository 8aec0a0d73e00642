using System;
using System.Collections.Generic;
using Tickwood.Agents;
using Tickwood.Interop;
using Tickwood.Nodes;

namespace Tickwood
{
    /// <summary>Where a <see cref="Link"/> listens, and who may connect.</summary>
    public sealed class LinkOptions
    {
        /// <summary>A host and a port. The default is where the studio looks, on loopback. Port 0 takes a free one.</summary>
        public string? Address { get; set; }

        /// <summary>What a client must know. An address other than loopback needs one.</summary>
        public string? Token { get; set; }

        /// <summary>Whether the game waits before its first tick, until a client resumes or steps it.</summary>
        public bool StartPaused { get; set; }

        /// <summary>The origins of web pages that may connect, besides those of this computer.</summary>
        public IList<string> Origins { get; } = new List<string>();
    }

    /// <summary>
    /// The live link, through which the studio and <c>tickwood watch</c> watch, pause and edit
    /// agents. A client can change all that a behavior can, so leave it out of builds that you ship.
    /// </summary>
    public sealed unsafe class Link : IDisposable
    {
        private readonly Handle handle;
        private readonly Dictionary<string, Group> groups = new();
        private readonly List<Host> serving = new();
        private readonly List<Node[]> tables = new();

        // Stands for this link in its agents, without keeping it alive. On Mono with the Boehm collector, a
        // ConditionalWeakTable would keep them alive.
        private readonly object mark = new();

        private Link(LinkOptions options)
        {
            using var scratch = Scratch.Open();
            var native = new NativeLinkOptions
            {
                Size = (nuint)sizeof(NativeLinkOptions),
                Address = Scratch.OptionalCString(options.Address),
                Token = Scratch.OptionalCString(options.Token),
                Origins = (byte**)Scratch.Allocate<IntPtr>(options.Origins.Count),
                Flags = options.StartPaused ? NativeLinkOptions.StartPaused : 0,
            };
            foreach (var origin in options.Origins)
            {
                native.Origins[native.OriginCount++] = Scratch.CString(origin);
            }
            ulong link;
            Runtime.Check(Native.tw_link_listen(Runtime.Pointer, &native, &link));
            handle = new Handle(link, nameof(Link));
            NativeLinkState* state;
            Runtime.Check(Native.tw_link_get_state(Runtime.Pointer, handle.Value, &state));
            Address = Utf8.Read(state->Address);
        }

        /// <summary>The host and the port that it listens on.</summary>
        public string Address { get; }

        /// <summary>Begins to listen.</summary>
        /// <exception cref="System.IO.IOException">The address is in use.</exception>
        public static Link Listen(LinkOptions? options = null) => new(options ?? new LinkOptions());

        /// <summary>Shows a population or a lone agent to clients, until that is disposed of.</summary>
        /// <param name="group">
        /// Its name there. Lone agents of one behavior may share a name, and are numbered from 0. While one has other
        /// nodes than the first, from another Build or a changed Library, clients see it in <c>name~2</c>, and so on.
        /// </param>
        /// <param name="agents">A population, or an agent that is in none.</param>
        public void Add(string group, AgentSet agents)
        {
            Require.NotNull(group, nameof(group));
            Require.NotNull(agents, nameof(agents)).RequireWhole();
            if (agents.Host.LinkMark == mark)
            {
                throw new ArgumentException("The link already has this.", nameof(agents));
            }
            var isPopulation = agents.IsPopulation;
            var members = groups.GetValueOrDefault(group) ?? (groups[group] = new Group());
            if ((isPopulation || members.IsPopulation) && members.Prune() > 0)
            {
                throw new ArgumentException($"The link already has `{group}`. Only lone agents can share a name.", nameof(group));
            }
            members.IsPopulation = isPopulation;
            members.Entries.Add(new Entry(isPopulation ? Native.All : members.NextId++, agents.Host));
            agents.Host.LinkMark = mark;
        }

        /// <summary>Answers the clients, and never waits for one. Call it before each frame's ticks.</summary>
        /// <returns>Whether to tick: false while a client has paused the game.</returns>
        public bool Serve()
        {
            using var scratch = Scratch.Open(this);
            var most = 0;
            foreach (var group in groups.Values)
            {
                most += group.Prune();
            }
            var native = Scratch.Allocate<NativeGroup>(most);
            try
            {
                foreach (var group in groups)
                {
                    EnterHosts(group.Key, group.Value, native);
                }
                byte mayTick;
                Runtime.Check(Native.tw_link_serve(Runtime.Pointer, handle.Value, native, (nuint)serving.Count, &mayTick));
                return mayTick != 0;
            }
            finally
            {
                LeaveHosts();
            }
        }

        /// <summary>Stops listening, and drops the clients.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>
        /// A push gives all agents of a group the nodes of its first, and each finds them in its own table.
        /// So those with another table are served as another group.
        /// </summary>
        private string NameFor(string group, Node[] table)
        {
            if (!tables.Contains(table))
            {
                tables.Add(table);
            }
            if (table == tables[0])
            {
                return group;
            }
            var name = $"{group}~{tables.IndexOf(table) + 1}";
            while (groups.ContainsKey(name))
            {
                name += "~";
            }
            return name;
        }

        /// <summary>A push halts nodes, so each agent is entered as for a tick.</summary>
        private void EnterHosts(string name, Group group, NativeGroup* native)
        {
            tables.Clear();
            foreach (var entry in group.Entries)
            {
                if (entry.Host is { } host)
                {
                    host.Enter();
                    serving.Add(host);
                    native[serving.Count - 1] = new NativeGroup
                    {
                        Size = (nuint)sizeof(NativeGroup),
                        Name = Scratch.CString(NameFor(name, host.Nodes)),
                        Contexts = host.Pointer,
                        Agents = host.Handle.Value,
                        Id = entry.Id,
                    };
                }
            }
        }

        private void LeaveHosts()
        {
            List<Exception>? thrown = null;
            foreach (var host in serving)
            {
                host.Leave(ref thrown);
            }
            serving.Clear();
            Host.Throw(thrown);
        }

        private sealed class Group
        {
            public List<Entry> Entries { get; } = new();

            public bool IsPopulation { get; set; }

            public ulong NextId { get; set; }

            /// <summary>Drops those that are gone, and counts the rest.</summary>
            public int Prune()
            {
                Entries.RemoveAll(static entry => entry.Host is null);
                return Entries.Count;
            }
        }

        private sealed class Entry
        {
            // Weak, so that a link keeps no forgotten agent alive.
            private readonly WeakReference<Host> host;

            public Entry(ulong id, Host host)
            {
                Id = id;
                this.host = new WeakReference<Host>(host);
            }

            public ulong Id { get; }

            public Host? Host => host.TryGetTarget(out var alive) && !alive.Handle.IsFreed ? alive : null;
        }
    }
}
