using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Tickwood;
using static Tickwood.Status;

namespace Tests
{
    internal static class GarbageTests
    {
        private enum Mood
        {
            Calm,
            Cross,
        }

        public static void A_tick_makes_no_garbage()
        {
            static IEnumerable<Status> Forever(Mob mob)
            {
                while (true)
                {
                    yield return Running;
                }
            }
            var near = new List<Entity> { new(1), new(2) };
            var hit = new Event<(float, Mood)>("hit");
            var behavior = new Library<Mob>()
                .Event(hit, "amount", "mood")
                .Condition("Plain", mob => !mob.Flag)
                .Condition("Noted", (Mob mob, float limit, Call call) => call.Note("number", mob.Number) > limit)
                .Query("Near", _ => near)
                .Query("Feeling", (Mob _, string name, Mood mood) => mood)
                .Do("Count", mob => mob.Number++)
                .Do("Write", (Mob _, ReadOnlyMemory<Entity> list, Vector3 at, Out<int> count, Call call) =>
                {
                    count.Set(list.Length);
                    call.Set("name", call.Get<string>("name"));
                    call.Emit(hit, (at.X, Mood.Cross));
                })
                .Action(
                    "Timed",
                    (Mob _, Call call) => (call.Memory<TimeSpan>() += call.DeltaTime) < TimeSpan.MaxValue ? Running : Success)
                .Memory<TimeSpan>().OnHalt((mob, call) => mob.Flag = call.HaltReason is null)
                .Action("Forever", Forever)
                .Action("Async", async (Mob _, Call call) =>
                {
                    while (true)
                    {
                        await call.NextTick();
                    }
                })
                .Action("around", (Mob _, Child child) => child.Tick())
                .Compile(@"var count: int; var name: text = ""Grub""
                    tree Main { parallel { Forever; Async; repeat(on_failure = continue) { sequence {
                      Plain; Noted(-1); check(Feeling(name, Mood.Cross) == Mood.Cross); Count
                      Write(Near, vec3(1, 2, 3), count); timeout(1s) { around { Timed } }
                    } } } }");
            using var lone = behavior.Start();
            using var crowd = behavior.CreatePopulation();
            using var link = Link.Listen(new LinkOptions { Address = "127.0.0.1:0" });
            link.Add("crowd", crowd);
            var member = Enumerable.Range(0, 300).Select(_ => crowd.Spawn(new Mob())).Last();
            Check.Equal(0, Garbage(() =>
            {
                link.Serve();
                lone.Set("count", lone.Get<int>("count") + 1);
                lone.Send(hit, (1, Mood.Calm));
                lone.Tick(0.5);
                crowd.Tick(0.5);
                crowd.TickBatched(0.5);
            }));
            Check.That(lone.Context.Number > 10 && member.Context.Number > 20, "the leaves ran");
            using var wasteful = new Library<Mob>().Do("Waste", mob => mob.Say(mob)).Start("tree Main { Waste }");
            Check.That(Garbage(() => wasteful.Tick(1)) > 0, "a leaf's garbage is seen");
        }

        public static void A_rollback_makes_no_garbage()
        {
            using var crowd = new Library<Mob>().Compile("tree Main { wait(9s) }").CreatePopulation();
            crowd.Spawn(new Mob());
            using var checkpoint = crowd.Capture();
            Check.Equal(0, Garbage(() => crowd.RollBack(crowd.Capture(checkpoint))));
        }

        private static long Garbage(Action frame)
        {
            const int Frames = 50;
            var before = 0L;
            for (var index = -Frames; index < Frames; index++)
            {
                before = index == 0 ? GC.GetAllocatedBytesForCurrentThread() : before;
                frame();
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
