namespace Tickwood
{
    /// <summary>A node's answer to a tick.</summary>
    public enum Status
    {
        /// <summary>It finished without doing its job.</summary>
        Failure = 0,

        /// <summary>It finished and did its job.</summary>
        Success = 1,

        /// <summary>It needs more ticks.</summary>
        Running = 2,
    }

    /// <summary>Why a running node is halted. Later releases may add reasons.</summary>
    public enum Halt
    {
        /// <summary>An earlier branch took over.</summary>
        Preempted = 0,

        /// <summary>A guard above it turned false, or an earlier child of a reactive sequence failed.</summary>
        GuardFailed = 1,

        /// <summary>A timeout above it ran out.</summary>
        Timeout = 2,

        /// <summary>Its parent finished without it.</summary>
        ParentFinished = 3,

        /// <summary>Its machine left the state.</summary>
        StateLeft = 4,

        /// <summary>It answered Running where nodes run once: in a hook, a probe or a cleanup.</summary>
        RunOnce = 5,

        /// <summary>One of its arguments faulted.</summary>
        Fault = 6,

        /// <summary>The behavior was replaced by one without this node.</summary>
        Reload = 7,

        /// <summary>The game halted, reset or disposed of the agent.</summary>
        Host = 8,

        /// <summary>A <c>suspend</c> above it holds. It starts again when that ends.</summary>
        Suspended = 9,
    }
}
