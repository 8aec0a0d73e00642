#nullable enable
using System.IO;
using UnityEngine;

namespace Tickwood
{
    /// <summary>The one live link of all components. The first to tick in a frame serves it.</summary>
    internal static class SharedLink
    {
        private static Link? link;
        private static bool wasOpened;
        private static int servedFrame = -1;
        private static bool mayTick = true;

        public static LinkOptions Options { get; } = new();

        public static string? Address => link?.Address;

        public static void Add(string group, AgentSet agent)
        {
            if (!wasOpened && Debug.isDebugBuild)
            {
                Open();
            }
            link?.Add(group, agent);
        }

        public static bool MayTick()
        {
            if (link is not null && servedFrame != Time.frameCount)
            {
                servedFrame = Time.frameCount;
                mayTick = link.Serve();
            }
            return mayTick;
        }

        private static void Open()
        {
            wasOpened = true;
            Application.quitting += Close;
            try
            {
                link = Link.Listen(Options);
                Debug.Log($"Tickwood's live link listens on {link.Address}.");
            }
            catch (IOException error)
            {
                Debug.LogException(error, null);
            }
        }

        /// <summary>With domain reloading turned off, nothing else resets statics when play ends.</summary>
        private static void Close()
        {
            Application.quitting -= Close;
            link?.Dispose();
            link = null;
            wasOpened = false;
            servedFrame = -1;
            mayTick = true;
        }
    }
}
