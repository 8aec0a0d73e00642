using System;
using System.Linq;
using Tickwood;
using static Tickwood.Status;

namespace Tests
{
    internal static class BuilderTests
    {
        public static void A_goblin_chases_and_attacks_with_a_cooldown()
        {
            using var goblin = new Builder<Mob>()
                .ReactiveSelector()
                    .Sequence()
                        .Condition(mob => mob.Flag)
                        .Cooldown(2).Do(mob => mob.Say("attack")).End()
                    .End()
                    .Action(mob => mob.Answer("chase", Running), "Chase", onHalt: mob => mob.Say("stop"))
                .End()
                .Build().Start();
            goblin.Step(Running, "chase");
            Check.Equal("reactive_selector Chase", string.Join(" ", goblin.RunningNodes()));
            goblin.Context.Flag = true;
            goblin.Step(Success, "attack, stop");
            goblin.Step(Running, "chase");
            goblin.Step(Success, "attack, stop");
        }

        public static void Each_method_makes_the_node_of_its_name()
        {
            static string Running(Func<Builder<Mob>, Builder<Mob>> open, string children = "hold")
            {
                using var agent = open(new Builder<Mob>()).Node(children).End().Build().Start();
                agent.Tick(0);
                return agent.RunningNodes()[0];
            }
            var one = new Func<Builder<Mob>, Builder<Mob>>[]
            {
                it => it.Sequence(), it => it.Selector(), it => it.ReactiveSequence(), it => it.ReactiveSelector(), it => it.Parallel(),
                it => it.Race(), it => it.RandomSequence(), it => it.RandomSelector(), it => it.UtilitySelector(), it => it.Invert(),
                it => it.ForceSuccess(), it => it.ForceFailure(), it => it.Commit(), it => it.Repeat(), it => it.Retry(2), it => it.Limit(
                    1),
                it => it.Cooldown(1), it => it.Timeout(1), it => it.Guard(_ => true),
            };
            Check.Equal(
                "sequence selector reactive_sequence reactive_selector parallel race random_sequence random_selector utility_selector invert "
                + "force_success force_failure commit repeat retry limit cooldown timeout guard",
                string.Join(" ", one.Select(open => Running(open))));
            var two = new Func<Builder<Mob>, Builder<Mob>>[] { it => it.Ensure(), it => it.WindDown(), it => it.Sensor(1), it => it.Suspend(_ => false) };
            Check.Equal("ensure wind_down sensor suspend", string.Join(" ", two.Select(open => Running(open, "hold; hold"))));
        }

        public static void Counts_times_events_and_weights_reach_their_nodes()
        {
            using var agent = new Builder<Mob>()
                .Declare("event `the bell`")
                .Sequence()
                    .Repeat(2).Do((mob, call) => mob.Say(call.DeltaSeconds)).End()
                    .Wait(1.5)
                    .WaitFor("the bell")
                    .WaitUntil(mob => mob.Flag)
                    .UtilitySelector()
                        .Weight(2).Do(mob => mob.Say("fixed")).End()
                        .Weight(mob => mob.Number).Do(mob => mob.Say("scored")).End()
                    .End()
                .End()
                .Build().Start();
            agent.Step(Running, "1");
            agent.Step(Running, "1");
            agent.Step(Running);
            Check.Equal("wait", agent.RunningNodes()[1]);
            agent.Step(Running);
            Check.Equal("wait_for", agent.RunningNodes()[1]);
            agent.Send("the bell");
            agent.Step(Running);
            (agent.Context.Flag, agent.Context.Number) = (true, 3);
            agent.Step(Success, "scored");
        }

        public static void A_guard_takes_over_from_a_lower_branch()
        {
            using var agent = new Builder<Mob>()
                .Selector()
                    .Guard(mob => mob.Flag, Abort.Lower).Do(mob => mob.Say("flee")).End()
                    .Node("hold")
                .End()
                .Build().Start();
            agent.Step(Running);
            agent.Context.Flag = true;
            agent.Step(Success, "flee");
        }

        public static void A_forced_transition_waits_for_no_commit()
        {
            foreach (var force in new[] { false, true })
            {
                using var agent = new Builder<Mob>()
                    .Machine()
                        .State("Swinging").To("Dead", when: mob => mob.Flag, force: force).Commit().Node("hold").End().End()
                        .State("Dead").End()
                    .End()
                    .Build().Start();
                agent.Step(Running);
                agent.Context.Flag = true;
                agent.Step(Running);
                Check.Equal(force, agent.InState("Dead"));
            }
        }

        public static void A_machine_has_hooks_and_all_kinds_of_transition()
        {
            using var door = new Builder<Mob>(new Library<Mob>().Event("pushed").Event("smashed"))
                .Machine(history: true)
                    .To("failure", on: "smashed")
                    .State("Closed").To("Wide open", on: "pushed").End()
                    .State("Wide open")
                        .To("Closed", when: mob => !mob.Flag, afterSeconds: 2)
                        .Enter().Do(mob => mob.Say("creak")).End()
                        .Exit().Do(mob => mob.Say("slam")).End()
                    .End()
                .End()
                .Build().Start();
            door.Send("pushed");
            door.Step(Running, "creak");
            door.Halt();
            door.Step(Running, "slam, creak");
            door.Step(Running);
            door.Context.Flag = true;
            door.Step(Running);
            Check.That(door.InState("Wide open"));
            door.Context.Flag = false;
            door.Step(Running, "slam");
            door.Send("smashed");
            door.Step(Failure);
        }

        public static void A_branch_can_be_attached_twice_and_text_names_the_library()
        {
            var library = new Library<Mob>().Var("ammo", 2).Do("Shout", (Mob mob, string words) => mob.Say(words));
            var fire = new Builder<Mob>()
                .Begin("guard(ammo > 0)")
                .Sequence()
                .Do(mob => mob.Say("bang"), "Fire")
                .Node("set(ammo = ammo - 1)")
                .End()
                .End();
            using var agent = new Builder<Mob>(library)
                .Sequence()
                .Label("Burst")
                .Attach(fire)
                .Attach(fire)
                .Node("Shout(\"empty\")")
                .End()
                .Build()
                .Start();
            agent.Step(Success, "bang, bang, empty");
            Check.Equal(0, agent.Get<int>("ammo"));
            Check.That(!library.Manifest().Contains("Fire", StringComparison.Ordinal));
        }

        public static void Functions_get_names_that_do_not_clash()
        {
            using var agent = new Builder<Mob>()
                .Parallel()
                    .Action(Graze)
                    .Action(Graze)
                    .Action(_ => Running)
                    .Action(_ => Running, "Action1")
                    .Action(_ => Running, "a \"b\" `c` }")
                .End()
                .Build().Start();
            agent.Tick(0);
            Check.Equal("parallel|Graze|Graze2|Action2|Action1|a \"b\" `c` }", string.Join("|", agent.RunningNodes()));
        }

        public static void A_mistake_names_the_call()
        {
            var open = Check.Throws<LoadException>(() => new Builder<Mob>().Sequence().Wait(1).Build());
            Check.Contains("BuilderTests.cs", open.Diagnostics[0].File);
            var unknown = Check.Throws<LoadException>(() => new Builder<Mob>().Node("Fly").Build(), "Fly");
            Check.Equal(open.Diagnostics[0].Line + 2, unknown.Diagnostics[0].Line);
            Check.Throws<LoadException>(() => new Builder<Mob>().Build());
            Check.Throws<LoadException>(() => new Builder<Mob>().Wait(1).End().Build());
            Check.Throws<LoadException>(() => new Builder<Mob>().Wait(1).Wait(1).Build());
            Check.Throws<LoadException>(() => new Builder<Mob>().Invert().Wait(1).Wait(1).End().Build());
            Check.Throws<ArgumentOutOfRangeException>(() => new Builder<Mob>().Wait(double.NaN));
            Check.Throws<ArgumentException>(() => new Builder<Mob>().Action(mob => mob.Flag), "not System.Boolean");
        }

        private static Status Graze(Mob mob) => Running;
    }
}
