using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Tickwood;
using static Tickwood.Status;

namespace Tests
{
    /// <summary>The ways to add a node, and what each gives it.</summary>
    internal static class OptionTests
    {
        [Obsolete("Only here can the refused overloads be called.")]
        public static void Do_refuses_a_function_whose_result_it_would_drop()
        {
            var builder = new Builder<Mob>();
            var library = new Library<Mob>();
            var mistakes = new Action[]
            {
                () => builder.Do(mob => mob.Answer("walk", Running)),
                () => builder.Do((mob, call) => call.Wait(1)),
                () => builder.Do(mob => Effect(mob)),
                () => library.Do("A", mob => Effect(mob).GetEnumerator()),
                () => library.Do("B", _ => Task.FromResult(Failure)),
                () => library.Do("C", (Mob mob, string what, Call _) => mob.Answer(what, Running)),
            };
            Array.ForEach(mistakes, mistake => Check.Throws<NotSupportedException>(mistake, "Add it with Action"));
            var refused = typeof(Builder<Mob>).GetMethods().Concat(typeof(Library<Mob>).GetMethods())
                .Where(it => it.Name == "Do" && it.GetParameters().Any(p => p.ParameterType.Name.StartsWith('F')));
            Check.That(refused.All(it => it.GetCustomAttribute<ObsoleteAttribute>()?.IsError == true));
        }

        public static void A_coroutine_keeps_the_synchronization_context_of_the_game()
        {
            using var agent = new Builder<Mob>().Action(mob => Effect(mob)).Build().Start();
            agent.Step(Running, "True");
            agent.Halt();
            agent.Context.Said("True");
        }

        public static void A_library_includes_another()
        {
            var basics = new Library<Mob>().Var<int>("milk", 3).Action("Graze", mob => mob.Answer("graze", Running));
            var library = new Library<Mob>().Do("Moo", mob => mob.Say("moo")).Include(basics);
            basics.OnHalt(mob => mob.Say("too late"));
            Check.Throws<ArgumentException>(() => library.Include(basics), "Graze");
            using var agent = library.Start("tree Main { sequence { check(milk == 3); Moo; Graze } }");
            agent.Step(Running, "moo, graze");
            agent.Halt();
            agent.Context.Said("");
        }

        public static void Memory_can_be_kept_across_a_suspension()
        {
            static IEnumerable<Status> Chase(Mob mob, Call call)
            {
                mob.Say(call.Memory<Entity>() == default ? "nobody" : call.Memory<Entity>().Id);
                call.Memory<Entity>() = new Entity(0);
                yield return Running;
            }
            foreach (var isKept in new[] { true, false })
            {
                using var agent = new Library<Mob>()
                    .Action("Chase", (Mob mob, Call call) => Chase(mob, call)).Memory<Entity>(keepsMemoryWhenSuspended: isKept)
                    .Start("var stunned: bool; tree Main { suspend(stunned) { hold; Chase } }");
                agent.Step(Running, "nobody");
                agent.Set("stunned", true);
                agent.Step(Running);
                agent.Set("stunned", false);
                agent.Step(Running, isKept ? "0" : "nobody");
            }
        }

        private static IEnumerable<Status> Effect(Mob mob)
        {
            try
            {
                mob.Say(SynchronizationContext.Current is null);
                yield return Running;
            }
            finally
            {
                mob.Say(SynchronizationContext.Current is null);
            }
        }
    }
}
