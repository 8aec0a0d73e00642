import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { test } from "node:test";
import { checkServer, COMMAND, locate, runStudio } from "../src/programs";
import { scratchFolder } from "./support";

const folder = scratchFolder();
const trusted = { folder: "/game", isTrusted: true };

function script(name: string, body: string, mode = 0o755): string {
  const file = path.join(folder, name);
  writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode });
  return file;
}

test("a setting is a name, or a path from the root, the home folder or the workspace", () => {
  const located = (value: unknown) => locate(COMMAND, value, trusted);
  for (const unset of ["", "  ", undefined, null, 5]) assert.equal(located(unset), "tickwood");
  assert.equal(located("tickwood-next"), "tickwood-next");
  assert.equal(located("/opt/my tools/tickwood "), "/opt/my tools/tickwood");
  assert.equal(located("~/bin/tickwood"), `${homedir()}/bin/tickwood`);
  assert.equal(located("tools/tickwood"), "/game/tools/tickwood");
  assert.equal(located("${workspaceFolder}/tools/tickwood"), "/game/tools/tickwood");
});

test("a path into the workspace needs a trusted one", () => {
  const untrusted = { ...trusted, isTrusted: false };
  assert.throws(() => locate(COMMAND, "./tickwood", untrusted), /Trust the workspace/);
  assert.throws(() => locate(COMMAND, "${workspaceFolder}/tickwood", untrusted), /Trust the/);
  assert.throws(
    () => locate(COMMAND, "./tickwood", { ...trusted, folder: undefined }),
    /no folder/,
  );
  assert.equal(locate(COMMAND, "/usr/bin/tickwood", untrusted), "/usr/bin/tickwood");
});

test("a command that cannot serve gets its cause and the remedy", async () => {
  const cases = [
    { command: "tickwood-that-is-not-installed", cause: /not in VS Code's PATH/ },
    { command: path.join(folder, "absent"), cause: /There is no program at/ },
    { command: folder, cause: /not a program that you may run/ },
    { command: script("plain", "", 0o644), cause: /not a program that you may run/ },
    { command: script("old", "exit 2"), cause: /older than this extension/ },
    { command: script("broken", "echo no library >&2; exit 127"), cause: /no library/ },
  ];
  for (const { command, cause } of cases) {
    await assert.rejects(checkServer(command), (error: Error) => {
      assert.match(error.message, cause);
      assert.match(error.message, /cargo install --path crates\/tickwood-cli.*tickwood\.path/);
      return true;
    });
  }
});

test("the studio gets each path as it is", async () => {
  const studio = script("my studio", 'printf "%s\\n" "$@" > "$0.arguments"');
  const paths = ["/my game", "/my game/$HOME; 'é' *.tw"];
  await runStudio(studio, paths);
  assert.equal(readFileSync(`${studio}.arguments`, "utf8"), `${paths.join("\n")}\n`);
});

test("a studio that fails says why", async () => {
  const noDisplay = script("no-display", "printf 'error: no display.\\n\\nAdvice\\n' >&2; exit 1");
  await assert.rejects(runStudio(noDisplay, []), { message: "The studio stopped: no display." });
  await assert.rejects(runStudio(script("mute", "exit 3"), []), /exit code 3/);
  await assert.rejects(runStudio(path.join(folder, "absent"), []), /tickwood\.studioPath/);
});
