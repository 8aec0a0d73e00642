using System;
using System.IO;
using System.Linq;
using Tickwood;
using static Tickwood.Status;

namespace Tests
{
    internal static class CollectionTests
    {
        /// <summary>Mono takes any word on a stack for a reference, so a few of each may stay. A leak would keep all.</summary>
        public static void What_is_not_disposed_of_is_collected()
        {
            const int Each = 20;
            using var lasting = NewLink();
            var forgotten = Enumerable.Range(0, Each).Select(index => Forget(lasting, $"crowd {index}")).ToList();
            var addresses = Enumerable.Range(0, Each).Select(_ => NewLink().Address).ToList();
            for (var round = 0; round < 4; round++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            for (var kind = 0; kind < forgotten[0].Length; kind++)
            {
                Check.That(forgotten.Count(it => it[kind].IsAlive) < Each / 2, $"most of kind {kind} are collected");
            }
            Check.That(lasting.Serve());
            // The native side is freed too: a forgotten link gives back its port.
            Check.That(addresses.Count(IsFree) > Each / 2, "most ports are free");
        }

        public static void A_collection_inside_a_tick_harms_nothing()
        {
            var library = new Library<Mob>().Do("Collect", (Mob mob, string what) =>
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
                mob.Say(what);
            });
            var mob = new Mob();
            Check.Equal(Success, library.Compile(@"tree Main { sequence { Collect(""a""); Collect(""b"") } }").Spawn(mob).Tick(1));
            mob.Said("a, b");
        }

        private static Link NewLink(string address = "127.0.0.1:0") => Link.Listen(new LinkOptions { Address = address });

        private static bool IsFree(string address)
        {
            try
            {
                NewLink(address).Dispose();
                return true;
            }
            catch (IOException)
            {
                return false;
            }
        }

        /// <summary>Leaves agents in the middle of an async action, with contexts that refer to them.</summary>
        private static WeakReference[] Forget(Link link, string group)
        {
            var captured = new object();
            var behavior = new Library<Mob>().Action("Wait", async (Mob _, Call call) =>
            {
                await call.Wait(100);
                GC.KeepAlive(captured);
            }).Compile("tree Main { Wait }");
            var lone = behavior.Start();
            var crowd = behavior.CreatePopulation();
            var member = crowd.Spawn(new Mob());
            member.Context.Agent = member;
            link.Add(group, crowd);
            link.Serve();
            lone.Tick(1);
            crowd.Tick(1);
            return Array.ConvertAll(
                new[] { captured, lone.Context, member.Context, crowd.Capture() },
                it => new WeakReference(it, trackResurrection: true));
        }
    }
}
