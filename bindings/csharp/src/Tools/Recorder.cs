using System;
using System.Collections.Generic;
using Tickwood.Agents;
using Tickwood.Interop;

namespace Tickwood
{
    /// <summary>
    /// Records chosen agents for the studio, and for <c>tickwood log</c>, <c>why</c>, <c>doctor</c>
    /// and <c>replay</c>. Other agents run at full speed.
    /// </summary>
    public sealed unsafe class Recorder : IDisposable
    {
        private readonly Handle handle;
        private readonly Dictionary<string, ulong> loneAgents = new();

        // Weak, so that a recorder keeps no forgotten population alive.
        private readonly Dictionary<string, WeakReference<Host>> populations = new();

        private Recorder(ulong recorder) => handle = new Handle(recorder, nameof(Recorder));

        /// <summary>A recorder that writes each tick to a file. The usual ending is <c>.twr</c>.</summary>
        /// <exception cref="System.IO.IOException">The file cannot be created.</exception>
        public static Recorder ToFile(string path)
        {
            using var scratch = Scratch.Open();
            var nativePath = Scratch.CString(Require.NotNull(path, nameof(path)));
            ulong recorder;
            Runtime.Check(Native.tw_recorder_to_file(Runtime.Pointer, nativePath, &recorder));
            return new Recorder(recorder);
        }

        /// <summary>A recorder that keeps so many of each agent's last ticks in memory, for <see cref="Save"/>.</summary>
        public static Recorder Ring(int ticks)
        {
            var kept = ticks > 0 ? (nuint)ticks : throw new ArgumentOutOfRangeException(nameof(ticks));
            ulong recorder;
            Runtime.Check(Native.tw_recorder_ring(Runtime.Pointer, kept, &recorder));
            return new Recorder(recorder);
        }

        /// <summary>Records an agent, or all of a population, from the next tick on.</summary>
        /// <param name="group">Names them, as in <c>goblins/7</c>. Lone agents of one group are numbered from 0.</param>
        /// <param name="agents">Whom to record.</param>
        /// <exception cref="ArgumentException">A population would share its group with others.</exception>
        public void Watch(string group, AgentSet agents)
        {
            using var scratch = Scratch.Open(this);
            var name = Scratch.CString(Require.NotNull(group, nameof(group)));
            var isLone = !Require.NotNull(agents, nameof(agents)).IsPopulation && !agents.IsMember;
            var owner = PopulationOf(group);
            if ((owner is not null && owner != agents.Host) || (!isLone && loneAgents.ContainsKey(group)))
            {
                throw new ArgumentException($"The recorder already has `{group}`. Only lone agents can share a name.", nameof(group));
            }
            var id = isLone ? loneAgents.GetValueOrDefault(group) : agents.Id;
            Runtime.Check(Native.tw_watch(Runtime.Pointer, handle.Value, agents.Handle, id, name));
            GC.KeepAlive(agents);
            if (isLone)
            {
                loneAgents[group] = id + 1;
            }
            else
            {
                populations[group] = new WeakReference<Host>(agents.Host);
            }
        }

        /// <summary>
        /// Numbers the ticks that follow. Without this, the number rises whenever an agent comes round again.
        /// Going back replaces the later ticks, as in a rollback.
        /// </summary>
        public void SetTick(ulong tick)
        {
            using var scratch = Scratch.Open(this);
            Runtime.Check(Native.tw_recorder_set_tick(Runtime.Pointer, handle.Value, tick));
        }

        /// <summary>Stops recording an agent, or all of a population.</summary>
        public void Unwatch(AgentSet agents)
        {
            using var scratch = Scratch.Open(this);
            Runtime.Check(
                Native.tw_unwatch(Runtime.Pointer, handle.Value, Require.NotNull(agents, nameof(agents)).Handle, agents.Id));
            GC.KeepAlive(agents);
        }

        /// <summary>The ticks that a <see cref="Ring"/> keeps, as the bytes of a recording's file.</summary>
        public byte[] Save()
        {
            using var scratch = Scratch.Open(this);
            NativeSlice recording;
            Runtime.Check(Native.tw_recorder_save(Runtime.Pointer, handle.Value, &recording));
            return Utf8.Bytes(recording).ToArray();
        }

        /// <summary>
        /// Writes what is not yet in the file. A write that fails stops the recording, never a tick, and is told
        /// here.
        /// </summary>
        /// <exception cref="System.IO.IOException">A write has failed.</exception>
        /// <exception cref="InvalidOperationException">Ticks that ran during another are left out of the recording.</exception>
        public void Flush()
        {
            using var scratch = Scratch.Open(this);
            Runtime.Check(Native.tw_recorder_flush(Runtime.Pointer, handle.Value));
        }

        /// <summary>Flushes, and ends the recording. Only <see cref="Flush"/> tells of ticks that were left out.</summary>
        /// <exception cref="System.IO.IOException">A write has failed.</exception>
        public void Dispose()
        {
            if (!handle.IsFreed)
            {
                using (handle)
                {
                    var result = Native.tw_recorder_flush(Runtime.Pointer, handle.Value);
                    Runtime.Check(result == Result.Busy ? Result.Ok : result);
                }
            }
        }

        private Host? PopulationOf(string group) =>
            populations.TryGetValue(group, out var weak) && weak.TryGetTarget(out var host) && !host.Handle.IsFreed ? host : null;
    }
}
