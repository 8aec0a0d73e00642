using System;
using System.Collections.Generic;
using Tickwood.Interop;

namespace Tickwood
{
    /// <summary>A mistake in a behavior, with its place.</summary>
    public sealed class Diagnostic
    {
        internal unsafe Diagnostic(NativeDiagnostic* diagnostic)
        {
            Code = Utf8.Read(diagnostic->Code);
            Message = Utf8.Read(diagnostic->Message);
            Help = Utf8.ReadOptional(diagnostic->Help);
            File = Utf8.ReadOptional(diagnostic->File);
            Line = diagnostic->Line;
            Column = diagnostic->Column;
        }

        /// <summary>Its kind, such as <c>unknown-node</c>.</summary>
        public string Code { get; }

        /// <summary>What is wrong.</summary>
        public string Message { get; }

        /// <summary>What to do about it, if that is known.</summary>
        public string? Help { get; }

        /// <summary>The file, if there is one.</summary>
        public string? File { get; }

        /// <summary>The line, from 1. Zero if it is unknown.</summary>
        public int Line { get; }

        /// <summary>The column, from 1. Zero if it is unknown.</summary>
        public int Column { get; }

        /// <summary>One line, in the form of the C# compiler's: <c>goblin.tw(3,5): unknown-node: ...</c></summary>
        public override string ToString()
        {
            var position = Line == 0 ? "" : $"({Line},{Math.Max(Column, 1)})";
            var place = File is null ? "" : $"{File}{position}: ";
            return $"{place}{Code}: {Message}" + (Help is null ? "" : $" ({Help})");
        }

        internal static unsafe List<Diagnostic> ReadAll(NativeDiagnostic* first)
        {
            var diagnostics = new List<Diagnostic>();
            for (var diagnostic = first; diagnostic != null; diagnostic = diagnostic->Next)
            {
                diagnostics.Add(new Diagnostic(diagnostic));
            }
            return diagnostics;
        }
    }

    /// <summary>A behavior could not be read, parsed or compiled. The message shows each mistake in its line.</summary>
    public sealed class LoadException : Exception
    {
        internal LoadException(string message, IReadOnlyList<Diagnostic> diagnostics, Exception? cause)
            : base(message, cause) => Diagnostics = diagnostics;

        /// <summary>The mistakes, one by one.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
    }

    /// <summary>Something that failed a node during a tick, such as a division by zero.</summary>
    public sealed class Fault
    {
        internal unsafe Fault(NativeFault* fault)
        {
            Diagnostic = new Diagnostic(fault->Diagnostic);
            AgentIndex = fault->Index;
            Count = fault->Count;
        }

        /// <summary>Its cause and place.</summary>
        public Diagnostic Diagnostic { get; }

        /// <summary>The <see cref="Agent{TContext}.Index"/> of the agent that had it.</summary>
        public int AgentIndex { get; }

        /// <summary>How many faults there were, this one included.</summary>
        public long Count { get; }

        /// <summary>Its cause and place, in one line.</summary>
        public override string ToString() => Diagnostic.ToString();
    }

    /// <summary>What a load or a reload kept, dropped and guessed.</summary>
    public sealed class Report
    {
        private readonly string text;

        internal unsafe Report(NativeReport* report)
        {
            text = Utf8.Read(report->Text);
            IsComplete = report->IsComplete != 0;
        }

        /// <summary>Whether nothing was dropped or guessed.</summary>
        public bool IsComplete { get; }

        /// <summary>The report, as lines for people.</summary>
        public override string ToString() => text;
    }
}
