import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import manifest from "../package.json";

const commands = manifest.contributes.commands.map((it) => it.command);
const settings = Object.keys(manifest.contributes.configuration.properties);

// Users' key bindings and settings files hold these names.
test("the released names are kept", () => {
  const released = [
    "tickwood.showPicture",
    "tickwood.openInStudio",
    "tickwood.restartServer",
    "tickwood.path",
    "tickwood.studioPath",
  ];
  for (const name of released) assert([...commands, ...settings].includes(name), name);
});

test("the manual has each command and setting", () => {
  const manual = readFileSync("../../docs/vscode.md", "utf8");
  for (const name of [...commands, ...settings]) assert(manual.includes(`\`${name}\``), name);
});

test("an untrusted workspace chooses no program", () => {
  assert.deepEqual(manifest.capabilities.untrustedWorkspaces.restrictedConfigurations, settings);
});

test("the extension has the version of the crates", () => {
  const workspace = readFileSync("../../Cargo.toml", "utf8");
  assert.equal(manifest.version, /^version = "(.*)"/m.exec(workspace)?.[1]);
});
