#nullable enable
using System.Collections.Generic;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Tickwood
{
    /// <summary>Makes a <see cref="BehaviorAsset"/> of each <c>.tw</c> file, and again when a file that it uses changes.</summary>
    [ScriptedImporter(1, "tw")]
    internal sealed class BehaviorImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext ctx)
        {
            var files = new List<KeyValuePair<string, string>>();
            try
            {
                // Names and types are checked when a component compiles it, since they need the game's nodes.
                Document.Load(ctx.assetPath, path => Read(ctx, path, files));
            }
            catch (LoadException error)
            {
                foreach (var diagnostic in error.Diagnostics)
                {
                    ctx.LogImportError(diagnostic.ToString());
                }
            }
            // A file with mistakes is an asset too, so that scenes keep their references to it.
            var asset = ScriptableObject.CreateInstance<BehaviorAsset>();
            asset.Fill(files);
            ctx.AddObjectToAsset("behavior", asset);
            ctx.SetMainObject(asset);
        }

        private static string Read(AssetImportContext ctx, string path, List<KeyValuePair<string, string>> files)
        {
            if (path != ctx.assetPath)
            {
                ctx.DependsOnSourceAsset(path);
            }
            var text = File.ReadAllText(FileUtil.GetPhysicalPath(path));
            files.Add(new KeyValuePair<string, string>(path, text));
            return text;
        }
    }
}
