using System;
using System.IO;
using System.Text;
using Tickwood;
using static Tickwood.Status;

namespace Tests
{
    internal static class ToolTests
    {
        public static void A_client_steps_sets_watches_and_pushes()
        {
            var behavior = new Library<Mob>()
                .Action("Graze", mob => mob.Answer("graze", Running)).OnHalt((mob, call) => mob.Say(call.HaltReason))
                .Do("Moo", mob => mob.Say("moo"))
                .Compile(Document.Parse("var milk: int; tree Cow { Graze }", "cow.tw"));
            using var herd = behavior.CreatePopulation();
            herd.Spawn(new Mob());
            var cow = herd.Spawn(new Mob());
            using var first = behavior.Start();
            using var second = behavior.Start();
            using var link = Link.Listen(new LinkOptions { Address = "127.0.0.1:0", Token = "hay", StartPaused = true });
            link.Add("cows", herd);
            link.Add("strays", first);
            link.Add("strays", second);
            void Frame()
            {
                if (link.Serve())
                {
                    herd.Tick(1);
                    second.Tick(1);
                }
            }
            using (var stranger = new LinkClient(link.Address, Frame, "straw"))
            {
                stranger.Await("bad-token");
            }
            using var client = new LinkClient(link.Address, Frame, "hay");
            Check.Contains("done", client.Ask("'type':'set','agent':'strays/1','variable':'milk','value':'7'"));
            Check.Equal((0, 7), (first.Get<int>("milk"), second.Get<int>("milk")));
            client.Ask("'type':'watch','agent':'cows/1'");
            client.Ask("'type':'step','ticks':1");
            client.Await("entries");
            cow.Context.Said("graze");
            Check.Contains(
                "pushed", client.Ask("'type':'push','group':'cows','files':[{'name':'cow.tw','text':'tree Cow { Moo }'}]"));
            cow.Context.Said("Reload");
            using var calf = herd.Behavior.Start();
            calf.Step(Success, "moo");
            Check.That(herd.Behavior != behavior && herd.Behavior == calf.Behavior);
            first.Dispose();
            Check.Contains("unknown-agent", client.Ask("'type':'get','agent':'strays/0'"));
        }

        public static void A_link_refuses_what_it_cannot_serve()
        {
            using var link = Link.Listen(new LinkOptions { Address = "127.0.0.1:0" });
            Check.Throws<IOException>(() => Link.Listen(new LinkOptions { Address = link.Address }).Dispose());
            var behavior = new Library<Mob>().Compile("tree Main { hold }");
            using var herd = behavior.CreatePopulation();
            link.Add("herd", herd);
            Check.Throws<ArgumentException>(() => link.Add("again", herd), "already");
            Check.Throws<ArgumentException>(() => link.Add("herd", behavior.Start()), "lone");
            Check.Throws<InvalidOperationException>(() => link.Add("one", herd.Spawn(new Mob())));
            herd.Dispose();
            using var next = behavior.CreatePopulation();
            link.Add("herd", next);
            Check.That(link.Serve());
            link.Dispose();
            Check.Throws<ObjectDisposedException>(() => link.Serve());
            next.Tick(1);
        }

        public static void A_push_reaches_the_lone_agents_of_one_library()
        {
            var library = new Library<Mob>().Do("Moo", mob => mob.Say("moo")).Do("Baa", mob => mob.Say("baa"));
            var other = new Library<Mob>().Do("Baa", mob => mob.Say("wolf"));
            using var cow = library.Start("tree Main { Moo }");
            using var calf = library.Start("var age: int; tree Main { sequence { wait(0s); Moo } }");
            using var link = Link.Listen(new LinkOptions { Address = "127.0.0.1:0" });
            link.Add("herd", cow);
            link.Add("herd", calf);
            using var client = new LinkClient(link.Address, () => link.Serve());
            client.Ask("'type':'watch','agent':'herd/1'");
            link.Serve();
            calf.Step(Success, "moo");
            client.Await("entries");
            client.Ask("'type':'push','group':'herd','files':[{'name':'a.tw','text':'tree Main { Baa }'}]");
            calf.Step(Success, "baa");
            calf.Reload(other.Compile("tree Main { Baa }"));
            client.Ask("'type':'push','group':'herd','files':[{'name':'a.tw','text':'tree Main { Moo }'}]");
            cow.Step(Success, "moo");
            calf.Step(Success, "wolf");
            client.Ask("'type':'push','group':'herd~2','files':[{'name':'a.tw','text':'tree Main { invert { Baa } }'}]");
            calf.Step(Failure, "wolf");
        }

        public static void A_recording_holds_watched_agents_alone()
        {
            var behavior = new Library<Mob>()
                .Condition("Weak", (Mob mob, Call call) => call.Note("health", mob.Number) < 30)
                .Compile("tree Main { Weak }");
            using var herd = behavior.CreatePopulation();
            using var lone = behavior.Start();
            using var recorder = Recorder.Ring(100);
            var member = herd.Spawn(new Mob());
            recorder.Watch("herd", member);
            recorder.Watch("strays", lone);
            herd.Tick(1);
            lone.Tick(1);
            var bytes = recorder.Save();
            Array.ForEach(new[] { "herd", "strays", "health" }, part => Check.Contains(part, Encoding.UTF8.GetString(bytes)));
            recorder.Unwatch(member);
            recorder.Unwatch(lone);
            herd.Tick(1);
            lone.Tick(1);
            Check.Equal(bytes.Length, recorder.Save().Length);
        }

        public static void A_recording_goes_to_a_file()
        {
            using var folder = new TempFolder();
            var path = Path.Combine(folder.Root, "é.twr");
            using var agent = new Library<Mob>().Start("tree Napping { wait(2s) }");
            using (var recorder = Recorder.ToFile(path))
            {
                recorder.Watch("agents", agent);
                agent.Tick(1);
            }
            agent.Tick(1);
            Check.Contains("Napping", File.ReadAllText(path));
            Check.Throws<IOException>(() => Recorder.ToFile(Path.Combine(folder.Root, "absent", "a.twr")), "a.twr");
        }

        public static void A_recorded_population_has_a_group_of_its_own()
        {
            var behavior = new Library<Mob>().Compile("tree Main { hold }");
            using var herd = behavior.CreatePopulation();
            using var other = behavior.CreatePopulation();
            using var lone = behavior.Start();
            using var recorder = Recorder.Ring(5);
            recorder.Watch("herd", herd.Spawn(new Mob()));
            recorder.Watch("herd", herd);
            recorder.Watch("strays", lone);
            Check.Throws<ArgumentException>(() => recorder.Watch("herd", other), "already");
            Check.Throws<ArgumentException>(() => recorder.Watch("herd", lone), "already");
            Check.Throws<ArgumentException>(() => recorder.Watch("strays", other), "already");
            herd.Dispose();
            recorder.Watch("herd", other);
        }

        public static void Only_a_flush_tells_of_ticks_that_were_left_out()
        {
            using var inner = new Library<Mob>().Start("tree Main { hold }");
            using var outer = new Builder<Mob>().Action(_ => inner.Tick(1)).Build().Start();
            using var recorder = Recorder.Ring(5);
            recorder.Watch("agents", inner);
            recorder.Watch("agents", outer);
            outer.Tick(1);
            Check.Throws<InvalidOperationException>(recorder.Flush, "left out");
            outer.Tick(1);
            recorder.Dispose();
        }

        public static void A_recorder_takes_the_number_of_the_tick()
        {
            static string Record(ulong tick)
            {
                using var agent = new Library<Mob>().Start("tree Main { hold }");
                using var recorder = Recorder.Ring(5);
                recorder.Watch("agents", agent);
                recorder.SetTick(tick);
                agent.Tick(1);
                return Convert.ToBase64String(recorder.Save());
            }
            Check.Equal(Record(7), Record(7));
            Check.That(Record(7) != Record(8));
        }
    }
}
