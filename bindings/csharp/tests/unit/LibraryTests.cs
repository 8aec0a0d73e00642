using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Tickwood;
using static Tickwood.Status;

namespace Tests
{
    internal static class LibraryTests
    {
        public enum Stance
        {
            Calm,
            Wary = 7,
        }

        public static void A_lambdas_parameters_are_the_nodes()
        {
            var library = new Library<Mob>()
                .Condition("Within", (Mob mob, float range) => mob.Number <= range)
                .Default("range", 10f)
                .Doc("Whether it is near.", "Senses")
                .Do("Measure", (Mob mob, Call call, int scale, Out<long> into) => into.Set(into.Get() + (mob.Number * scale)))
                .Query("Mix", (Mob _, int a, double b, bool c, string d) => $"{a} {b:0} {c} {d}");
            Check.Contains("// [Senses] Whether it is near.\ncondition Within(range: float = 10.0)", library.Manifest());
            Check.Contains("instant action Measure(scale: int, out into: int)", library.Manifest());
            using var agent = library.Start(@"var sum: int = 1; var said: text
                tree Main { sequence { Within; Measure(into = sum, scale = 2); set(said = Mix(1, 2, true, ""é"")); Within(3) } }");
            agent.Context.Number = 4;
            agent.Step(Failure);
            Check.Equal(9, agent.Get<int>("sum"));
            Check.Equal("1 2 True é", agent.Get<string>("said"));
        }

        public static void Methods_with_attributes_are_nodes()
        {
            var library = new Library<Orc>().AddMethods().AddMethods(typeof(OrcLeaves));
            Check.Contains(
                "// [Senses] Looks.\ncondition `Sees you`(range: float = 2.5, stance: Stance = Stance.Wary, within: duration = 0s)",
                library.Manifest());
            var orc = new Orc();
            using var agent = library.Compile(
                "tree Main { sequence { `Sees you`; Grunt; Breathe; Five(1, 2, 3, 4, Level); Static(6); timeout(2s) { Dig } } }")
                .Spawn(orc);
            agent.Tick(1);
            agent.Tick(1);
            Check.Equal(Failure, agent.Tick(1));
            orc.Mob.Said("2.5 Wary, orc, breath, 15, 6, halted after 2 by Timeout");
        }

        public static void A_method_that_cannot_be_a_node_is_named()
        {
            Check.Throws<ArgumentException>(() => new Library<Mob>().AddMethods(), "No method of Tests.Mob");
            Check.Throws<ArgumentException>(
                () => new Library<Mob>().AddMethods(typeof(OrcLeaves)), "OrcLeaves.Static cannot be a node");
            Check.Throws<ArgumentException>(
                () => new Library<Mob>().AddMethods(typeof(WrongResult)), "returns bool, not System.Int32");
            Check.Throws<ArgumentException>(() => new Library<Mob>().AddMethods(typeof(WrongHook)), "no method Missing");
            Check.Throws<ArgumentException>(() => new Library<Mob>().AddMethods(typeof(WrongOut)), "Out<T>");
        }

        public static void A_bad_registration_is_refused_at_once()
        {
            var library = new Library<Mob>().Condition("Near", _ => true);
            Check.Throws<ArgumentException>(() => library.Condition("Near", _ => true), "already");
            Check.Throws<ArgumentException>(() => library.Condition("Odd", (Mob _, decimal _) => true), "System.Decimal");
            Check.Throws<ArgumentException>(() => library.Query("Any", _ => new object()), "System.Object");
            Check.Throws<ArgumentException>(
                () => library.Do("Lost", new Action<Mob>(async _ => await System.Threading.Tasks.Task.Yield())), "async void");
            Check.Throws<ArgumentException>(() => library.OnHalt(_ => { }), "never answers Running");
            Check.Throws<ArgumentException>(() => library.Default("range", 1), "no parameter");
            Check.Throws<ArgumentException>(
                () => new Library<Mob>().Do("Go", (Mob _, float speed) => { }).Default("speed", 2).Default("speed", "fast"),
                "System.String");
            Check.Throws<ArgumentException>(() => library.Condition("Writes", (Mob _, Out<int> _) => true), "only reads");
            Check.Throws<ArgumentException>(() => library.Condition("a\0b", _ => true), "NUL");
            Check.Throws<ArgumentNullException>(() => library.Condition(null!, _ => true));
            Check.Throws<ArgumentNullException>(() => library.Condition("Null", null!));
            Check.Throws<InvalidOperationException>(() => new Library<Mob>().Doc("nothing"));
            Check.Equal("condition Near", library.Manifest().Trim());
        }

        public static void A_behavior_keeps_the_library_as_it_was()
        {
            var library = new Library<Mob>().Action("Run", _ => Running).OnHalt(mob => mob.Say("old"));
            using var agent = library.Start("tree Main { Run }");
            library.OnHalt(mob => mob.Say("new"));
            agent.Tick(0);
            agent.Halt();
            agent.Context.Said("old");
        }

        public static void The_game_can_write_composites_and_decorators()
        {
            var library = new Library<Mob>()
                .Action("Work", (Mob mob, string name) => mob.Answer(name, Running)).OnHalt((mob, call) => mob.Say(call.HaltReason))
                .Action("loudly", (Mob mob, Child child) => mob.Answer($"was {child.Last}", child.Tick()))
                .Action("switch", (Mob _, int index, Children children, Call call) =>
                {
                    if (index != call.Memory<int>())
                    {
                        children[call.Memory<int>()].Halt();
                    }
                    var status = children[index].Tick();
                    call.Memory<int>() = index;
                    return status;
                }).Memory<int>();
            using var agent = library.Start(@"var phase: int; tree Main { switch(phase) { Work(""a""); loudly { Work(""b"") } } }");
            agent.Step(Running, "a");
            agent.Set("phase", 1);
            agent.Step(Running, "Preempted, b, was ");
            agent.Step(Running, "b, was Running");
            agent.Set("phase", 2);
            Check.Throws<ArgumentOutOfRangeException>(() => agent.Tick(1));
        }

        public static void Nodes_can_be_added_from_a_documents_declarations()
        {
            var document = Document.Parse(
                "action Add(out sum: int, more: int = 2); query Next: [int]; var n: int; tree Main { Add(n, Next[1]) }");
            var declared = document.Declarations.ToDictionary(it => it.Name);
            Check.Equal(
                "Action sum: int", $"{declared["Add"].Kind} {declared["Add"].Parts[0].Name}: {declared["Add"].Parts[0].Type}");
            using var agent = new Library<Mob>()
                .Dynamic(declared["Next"], (_, _, _) => new object[] { 4, 5 })
                .Dynamic(declared["Add"], (_, arguments, _) =>
                {
                    ((Out<object?>)arguments[0]!).Set(arguments[1]);
                    return Success;
                })
                .Compile(document).Start();
            agent.Step(Success);
            Check.Equal(5L, agent.Get<object>("n"));
            Check.Equal("Variable n", agent.Behavior.Declarations.Select(it => $"{it.Kind} {it}").Single());
        }

        public static void Files_come_from_disk_or_from_the_game()
        {
            using var folder = new TempFolder();
            folder.Write("é/base.tw", "tree Nap { wait(1s) }");
            var path = folder.Write("main.tw", "\uFEFFuse \"é/base.tw\"\r\ntree Main { Nap }\r\n");
            Check.Equal("main.tw base.tw", string.Join(" ", Document.Load(path).Files.Select(Path.GetFileName)));
            var files = new Dictionary<string, string>
            {
                ["ai/main.tw"] = "\uFEFFuse \"../base.tw\"; tree Main { Won }",
                ["base.tw"] = "tree Won { succeed }; tree Lost { fail }",
            };
            var document = Document.Load("ai/main.tw", files.GetValueOrDefault);
            Check.Equal(Success, new Library<Mob>().Compile(document).Start().Tick(0));
            Check.Equal(Failure, new Library<Mob>().Compile(document, "Lost").Start().Tick(0));
            Check.Contains("tree Main {", document.ToString());
        }

        public static void A_load_error_has_its_place_and_cause()
        {
            var error = Check.Throws<LoadException>(
                () => new Library<Mob>().Compile(Document.Parse("tree Main {\n  Fly\n}", "bird.tw")), "bird.tw:2:3");
            Check.Contains("bird.tw(2,3): unknown-node: ", error.Diagnostics.Single().ToString());
            Check.Throws<LoadException>(() => Document.Load("absent.tw"), "absent.tw");
            Check.Throws<LoadException>(() => Document.Load("absent.tw", _ => null), "absent.tw");
            var failed = Check.Throws<LoadException>(
                () => Document.Parse("use \"a.tw\"", "b.tw", _ => throw new TimeoutException("the disc spins")), "the disc spins");
            Check.That(failed.InnerException is TimeoutException);
        }

        internal class Creature
        {
            public Mob Mob { get; } = new();

            [Action]
            protected virtual void Grunt() => Mob.Say("creature");

            [Action]
            private void Breathe() => Mob.Say("breath");
        }

        internal sealed class Orc : Creature
        {
            protected override void Grunt() => Mob.Say("orc");

            [Condition(Name = "Sees you", Doc = "Looks.", Category = "Senses")]
            private bool Sees(float range = 2.5f, Stance stance = Stance.Wary, TimeSpan within = default) =>
                Mob.Answer(FormattableString.Invariant($"{range} {stance}"), Success) == Success;

            [Query]
            private int Level() => Mob.Number + 5;

            [Action]
            private void Five(int a, int b, int c, int d, int e) => Mob.Say(a + b + c + d + e);

            [Action(OnHalt = nameof(StopDigging), Memory = typeof(int))]
            private Status Dig(Call call) => ++call.Memory<int>() < Mob.Number + 9 ? Running : Success;

            private void StopDigging(Call call) => Mob.Say($"halted after {call.Memory<int>()} by {call.HaltReason}");
        }

        private static class OrcLeaves
        {
            [Action]
            public static void Static(Creature creature, int number) => creature.Mob.Say(number);
        }

        private static class WrongResult
        {
            [Condition]
            public static int Count(Mob mob) => mob.Number;
        }

        private static class WrongHook
        {
            [Action(OnHalt = "Missing")]
            public static Status Run(Mob mob) => Running;
        }

        private static class WrongOut
        {
            [Action]
            public static void Count(Mob mob, out int count) => count = mob.Number;
        }
    }
}
