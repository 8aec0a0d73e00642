using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Tickwood;
using static Tickwood.Status;

namespace Tests
{
    internal static class ValueTests
    {
        private enum Weather
        {
            Clear = 3,
            Rain = 1,
        }

        public static void Every_type_goes_into_the_engine_and_comes_back()
        {
            RoundTrip(true, "true");
            RoundTrip(-7, "-7");
            RoundTrip(uint.MaxValue, "4294967295");
            RoundTrip(long.MaxValue, "9223372036854775807");
            RoundTrip(0.25f, "0.25");
            RoundTrip(0.1, "0.1");
            RoundTrip(new TimeSpan(15_001), "1500100ns");
            RoundTrip("é \"🌲\"\n\0", @"""é \""🌲\""\n\u{0}""");
            RoundTrip(new string('ß', 500), $"\"{new string('ß', 500)}\"");
            RoundTrip(new Vector2(1, -2), "vec2(1, -2)");
            RoundTrip(new Vector3(1, 2, 3.5f), "vec3(1, 2, 3.5)");
            RoundTrip(new Entity(0), "entity(0)");
            RoundTrip(default(Entity), "none");
            RoundTrip(Weather.Rain, "Weather.Rain");
            RoundTrip(new[] { "a", "", "b" }, @"[""a"", """", ""b""]", (a, b) => a.SequenceEqual(b));
            RoundTrip(
                new List<Weather> { Weather.Rain, Weather.Clear }, "[Weather.Rain, Weather.Clear]", (a, b) => a.SequenceEqual(b));
            RoundTrip(new ReadOnlyMemory<int>(new[] { 1, 2, 3 }, 1, 2), "[2, 3]", (a, b) => a.Span.SequenceEqual(b.Span));
        }

        public static void A_type_of_the_games_can_stand_for_a_known_one()
        {
            TypeMap.Add((Version it) => it.ToString(), text => new Version(text));
            RoundTrip(new Version(1, 2), "\"1.2\"");
            Check.Throws<ArgumentException>(() => TypeMap.Add((int it) => (long)it, it => (int)it), "already");
        }

        public static void A_wrong_name_or_type_is_an_error()
        {
            using var agent = new Library<Mob>()
                .Var("sky", Weather.Clear)
                .Start("var big: int = 3000000000; event hit(by: entity); tree Main { hold }");
            Check.Throws<ArgumentException>(() => agent.Get<int>("small"), "small");
            Check.Throws<ArgumentException>(() => agent.Get<bool>("big"), "`big` is no System.Boolean");
            Check.Throws<ArgumentException>(() => agent.Get<int>("big"), "`big` is no System.Int32");
            Check.Throws<ArgumentException>(() => agent.Set("big", "text"), "big");
            Check.Throws<ArgumentException>(() => agent.Set("sky", (Weather)9), "not one member");
            Check.Throws<ArgumentException>(() => agent.Set("sky", DayOfWeek.Monday));
            Check.Throws<ArgumentException>(() => agent.Send("miss"), "miss");
            Check.Throws<ArgumentException>(() => agent.Send("hit", 1.5), "by");
            Check.Throws<ArgumentNullException>(() => agent.Get(default(Var<int>)));
            Check.Throws<ArgumentException>(() => agent.Tick(TimeSpan.FromSeconds(-1)));
            Check.Throws<InvalidOperationException>(() => Enumerable.Range(0, 257).ToList().ForEach(_ => agent.Send("hit")));
            Check.Throws<LoadException>(
                () => new Library<Mob>().Var("sky", Weather.Clear).Compile("enum Weather { Clear, Snow }; tree Main { hold }"));
        }

        public static void Events_carry_their_fields()
        {
            var damaged = new Event<(float, Entity)>("damaged");
            var library = new Library<Mob>()
                .Event(damaged, "amount", "by")
                .Event<(int, bool, Weather)>("three", "a", "b", "c")
                .Do("Say", (Mob mob, double number) => mob.Say(number))
                .Do("Echo", (Mob _, Call call) => call.Emit(damaged, (0.5f, Entity.None)));
            using var agent = library.Start(@"event four(a: int, b: int = 20, c: int, d: int); event one(list: [int])
                tree Main {
                  on_event(damaged) { Say(damaged.amount); on_event(three) { sequence { Say(three.a); Echo }
                    on_event(four) { Say(four.b + four.d); on_event(one) { Say(one.list[1]); hold } } } }
                }");
            agent.Send(damaged, (10, new Entity(7)));
            agent.Send("three", (3, true, Weather.Rain));
            agent.Send("four", (1, 2, 3, 4));
            agent.Send<object?[]>("four", new object?[] { 1, null, null, 5 });
            agent.Send("one", new[] { 8, 9 });
            agent.Step(Running, "10, 3, 6, 25, 9");
            agent.Step(Running, "0.5");
            Check.Throws<ArgumentException>(() => library.Event(damaged, "amount"), "2 fields");
        }

        public static void An_action_reaches_variables_events_and_random_numbers()
        {
            var behavior = new Library<Mob>().Event("done it").Var("roll", 0.0).Do("Roll", (Mob _, Call call) =>
            {
                call.Set("roll", call.Get<double>("roll") + call.Random());
                call.Emit("done it");
            }).Compile("tree Main { sequence { Roll; wait_for(`done it`) } }");
            double Roll(ulong? seed)
            {
                using var agent = behavior.Spawn(new Mob(), seed);
                agent.Step(Running);
                agent.Step(Success);
                return agent.Get<double>("roll");
            }
            Check.Equal(Roll(0), Roll(null));
            Check.Equal(Roll(1), Roll(null));
            Check.That(Roll(0) != Roll(1));
        }

        public static void A_query_chooses_a_tree_for_a_slot_and_a_mod_adds_one()
        {
            var library = new Library<Mob>().Query("Next", mob => new Slot<Job>(mob.Flag ? "Nap" : null));
            var document = Document.Parse(
                "slot Job; var job: Job; tree Worker { sequence { set(job = Next); job } }; tree Nap fills Job { wait(1h) }");
            using var worker = library.Compile(document).Start();
            worker.Step(Failure);
            Check.Equal(null, worker.Get<Slot<Job>>("job").Tree);
            worker.Context.Flag = true;
            worker.Step(Running);
            Check.Equal("Nap", worker.Get<Member>("job").Name);
            Check.Throws<ArgumentException>(() => worker.Set("job", new Slot<Job>("Wave")));
            var mod = Document.Parse("tree Wave fills Job { succeed }", "mod.tw");
            Check.That(worker.Reload(library.Compile(document.WithUsed(mod))).IsComplete);
            worker.Set("job", new Slot<Job>("Wave"));
            worker.Step(Success);
            Check.Equal(1, document.Files.Count);
        }

        public static void A_fault_has_its_place()
        {
            using var agent = new Library<Mob>()
                .Compile(Document.Parse("var n: int\ntree Main { set(n = 1 / n) }", "zero.tw"))
                .Start();
            agent.Step(Failure);
            agent.Step(Failure);
            var fault = agent.TakeFault()!;
            Check.Equal(("zero.tw", 2, 2L), (fault.Diagnostic.File, fault.Diagnostic.Line, fault.Count));
            Check.Equal(null, agent.TakeFault());
            using var greedy = new Library<Mob>().Query("All", _ => new int[4097]).Start("tree Main { check(len(All) > 0) }");
            greedy.Step(Failure);
            Check.Contains("a list has more than 4,096 items in `check(len(All)", greedy.TakeFault()!.Diagnostic.Message);
        }

        /// <summary>As a starting value, a variable, a query's answer and an argument, against the same value in a file.</summary>
        private static void RoundTrip<T>(T value, string literal, Func<T, T, bool>? same = null)
        {
            same ??= EqualityComparer<T>.Default.Equals;
            var library = new Library<Mob>()
                .Var("it", value)
                .Query("Answer", _ => value)
                .Condition("Is", (Mob _, T given) => same(value, given));
            using var agent = library.Start($"tree Main {{ check(it == {literal} && Answer == {literal} && Is({literal})) }}");
            agent.Step(Success);
            Check.That(same(value, agent.Get<T>("it")), literal);
            agent.Set("it", value);
            agent.Set("it", agent.Get<object>("it"));
            agent.Step(Success);
        }

        private abstract class Job
        {
        }
    }
}
