// Bundles the extension and the picture's page into dist, and gathers the licenses of what went in.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

const extension = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  keepNames: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

await build({
  entryPoints: ["webview/picture.ts", "webview/picture.css"],
  outdir: "dist",
  bundle: true,
  target: "es2022",
});

const packages = new Set(
  Object.keys(extension.metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  ),
);
const notices = [...packages].sort().map((folder) => {
  const license = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!license) throw new Error(`${folder} has no license file`);
  const name = folder.replace(/^.*node_modules\//, "");
  return `This extension contains ${name}:\n\n${readFileSync(`${folder}/${license}`, "utf8")}`;
});
const licenses = [
  "Tickwood is under the MIT license or the Apache License 2.0, as you choose.\n",
  readFileSync("../../LICENSE-MIT", "utf8"),
  readFileSync("../../LICENSE-APACHE", "utf8"),
  ...notices,
];
writeFileSync("LICENSE.txt", licenses.join(`\n${"-".repeat(80)}\n\n`));
