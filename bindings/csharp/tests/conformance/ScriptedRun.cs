using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.Json;
using Tickwood;

namespace Conformance
{
    /// <summary>Runs a document with stand-ins for its nodes, which answer as a script says. It is their context.</summary>
    internal sealed class ScriptedRun
    {
        private readonly List<string> log = new();
        private readonly JsonElement script;
        private readonly Behavior<ScriptedRun> behavior;
        private readonly IReadOnlyList<Declaration> declarations;
        private readonly JsonValues values;
        private int tick;

        public ScriptedRun(Document document, JsonElement script)
        {
            this.script = script;
            var library = new Library<ScriptedRun>();
            foreach (var node in document.Declarations)
            {
                library.Dynamic(node, (run, arguments, call) => run.Answer(node, arguments, call));
                if (node.Kind == DeclarationKind.Action)
                {
                    library.OnHalt(run => run.log.Add($"halt {node.Name}"));
                }
            }
            behavior = library.Compile(document);
            declarations = behavior.Declarations;
            values = new JsonValues(declarations);
        }

        public void Print(int ticks, Stream output)
        {
            var step = JsonValues.Duration(script.TryGetProperty("dt_ms", out var milliseconds) ? milliseconds.GetDouble() : 100);
            using var agent = behavior.Spawn(this, 0);
            for (tick = 0; tick < ticks; tick++)
            {
                ApplyInput(agent);
                WriteLine(agent, agent.Tick(step), output);
                log.Clear();
            }
        }

        /// <summary>The command runs a game's composite or decorator as a sequence.</summary>
        private static Status Sequence(Children children)
        {
            for (var index = 0; index < children.Count; index++)
            {
                if (children[index].Last != Status.Success && children[index].Tick() is not Status.Success and var status)
                {
                    return status;
                }
            }
            return Status.Success;
        }

        private JsonElement? Entry(string table, string key) =>
            script.TryGetProperty(table, out var entries) && entries.TryGetProperty(key, out var entry) ? entry : null;

        private object? Answer(Declaration node, object?[] arguments, Call call)
        {
            switch (node.Kind)
            {
                case DeclarationKind.Query:
                    return Entry("queries", node.Name) is { } answers
                        ? values.Read(answers[Math.Min(tick, answers.GetArrayLength() - 1)], node.Type)
                        : values.Zero(node.Type);
                case DeclarationKind.Condition:
                    log.Add($"check {node.Name}");
                    return LeafStatus(node.Name) == Status.Success;
                case DeclarationKind.Action or DeclarationKind.InstantAction:
                    log.Add($"{(call.IsStarting ? "start" : "resume")} {node.Name}");
                    return LeafStatus(node.Name);
                default:
                    return Sequence((Children)arguments[^1]!);
            }
        }

        private Status LeafStatus(string name)
        {
            var letters = Entry("leaves", name)?.GetString() ?? "S";
            return letters[Math.Min(tick, letters.Length - 1)] switch
            {
                'S' => Status.Success,
                'R' => Status.Running,
                _ => Status.Failure,
            };
        }

        private Declaration Find(DeclarationKind kind, string? name) =>
            declarations.FirstOrDefault(it => it.Kind == kind && it.Name == name)
                ?? throw new JsonException($"The script names `{name}`, which is not declared.");

        private void ApplyInput(Agent<ScriptedRun> agent)
        {
            var now = tick.ToString(CultureInfo.InvariantCulture);
            if (Entry("set", now) is { } assignments)
            {
                foreach (var assignment in assignments.EnumerateObject())
                {
                    agent.Set<object?>(
                        assignment.Name, values.Read(assignment.Value, Find(DeclarationKind.Variable, assignment.Name).Type));
                }
            }
            if (Entry("events", now) is { } events)
            {
                foreach (var sent in events.EnumerateArray())
                {
                    Send(agent, sent);
                }
            }
        }

        private void Send(Agent<ScriptedRun> agent, JsonElement sent)
        {
            if (sent.ValueKind == JsonValueKind.String)
            {
                agent.Send(sent.GetString()!);
                return;
            }
            var declared = Find(DeclarationKind.Event, sent.GetProperty("name").GetString());
            var isNested = sent.TryGetProperty("fields", out var nested) && nested.ValueKind == JsonValueKind.Object;
            var given = isNested ? nested : sent;
            var fields = declared.Parts.Select(field =>
                (isNested || field.Name != "name") && given.TryGetProperty(field.Name, out var value)
                    ? values.Read(value, field.Type)
                    : null);
            agent.Send<object?[]>(declared.Name, fields.ToArray());
        }

        private void WriteLine(Agent<ScriptedRun> agent, Status status, Stream output)
        {
            using (var json = new Utf8JsonWriter(output))
            {
                json.WriteStartObject();
                json.WriteNumber("tick", tick);
                json.WriteString("status", status == Status.Success ? "S" : status == Status.Running ? "R" : "F");
                json.WriteStartArray("log");
                log.ForEach(json.WriteStringValue);
                json.WriteEndArray();
                json.WriteStartObject("vars");
                foreach (var variable in declarations.Where(it => it.Kind == DeclarationKind.Variable))
                {
                    json.WritePropertyName(variable.Name);
                    JsonValues.Write(json, agent.Get<object?>(variable.Name));
                }
                json.WriteEndObject();
                json.WriteEndObject();
            }
            output.WriteByte((byte)'\n');
        }
    }
}
