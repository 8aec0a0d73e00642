// A user's first minutes with the packed extension. Each step goes on from the one before.
import assert from "node:assert/strict";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { TICKWOOD } from "../support";
import { Editor } from "./editor";

const home = mkdtempSync(path.join(tmpdir(), "tickwood-vscode-"));
const project = `${home}/my game é`;
const settings = {
  "tickwood.path": TICKWOOD,
  "tickwood.studioPath": `${home}/studio`,
};
let editor: Editor;
let hasFailed = false;

before(async () => {
  mkdirSync(`${project}/.vscode`, { recursive: true });
  for (const file of ["rat.tw", "nodes.tw"])
    copyFileSync(`tests/e2e/${file}`, `${project}/${file}`);
  writeScript(`${project}/own-tickwood`, `touch "$0.ran"; exec "${TICKWOOD}" "$@"`);
  // It fails so that the editor shows what it was given.
  writeScript(`${home}/studio`, 'echo "error: given [$1] [$2]" >&2; exit 1');
  writeFileSync(`${project}/.vscode/settings.json`, '{ "tickwood.path": "./own-tickwood" }');
  editor = await Editor.start(home, project, { ...settings, "tickwood.path": `${home}/absent` });
});

after(async () => {
  try {
    await editor.close();
  } finally {
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
});

function step(name: string, body: () => Promise<void>): void {
  test(name, async (context) => {
    if (hasFailed) {
      context.skip("an earlier step failed");
      return;
    }
    try {
      await body();
    } catch (error) {
      hasFailed = true;
      throw error;
    } finally {
      await editor.screenshot(name.replace(/\W+/g, "-"));
    }
  });
}

function writeScript(file: string, body: string): void {
  writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}

function box(text: string) {
  return editor.picture.locator("[data-range]", { hasText: text });
}

step("a missing command gets its remedy, and a mended setting starts the server", async () => {
  await editor.see(".notification-toast", /There is no program at .*absent.*cargo install/);
  await editor.command("Notifications: Clear All Notifications");
  editor.setSettings(settings);
  await editor.open("rat.tw");
  await editor.goTo(6, 5);
  await editor.press("Control+k", "v");
  await editor.see(".tab", "Picture of Rat");
});

step("a workspace chooses the command only once it is trusted", async () => {
  assert(!existsSync(`${project}/own-tickwood.ran`));
  await editor.command("Workspaces: Manage Workspace Trust");
  await editor.page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await editor.see(".workspace-trust-title", "You trust this folder");
  await (await editor.see(".monaco-modal-editor-block .codicon-close")).click();
  await editor.page.locator(".workspace-trust-title").waitFor({ state: "hidden" });
  await editor.open("rat.tw");
  await editor.goTo(12, 5);
  await editor.see(".tab", "Picture of Roam");
  assert(existsSync(`${project}/own-tickwood.ran`));
});

step("the picture follows the cursor, and a click goes to the text", async () => {
  await editor.goTo(6, 1);
  await box("Roam").locator(".current").waitFor();
  await box("<b>Hunt</b> & eat").waitFor();
  await box("Bite").click();
  await editor.seeCursor(5, 50);
  await box("Roam").click({ modifiers: ["Control"] });
  await editor.seeCursor(10, 6);
  await box("Wander").waitFor();
});

step("completion adds a node, and the picture follows", async () => {
  await editor.goTo(12, 11);
  await editor.press("Enter");
  await editor.type("Sni");
  await editor.see(".suggest-widget .monaco-list-row.focused", "Sniff");
  await editor.screenshot("completion");
  await editor.press("Enter");
  await box("Sniff").waitFor();
});

step("half-typed text has signature help, and keeps the last good picture", async () => {
  await editor.press("Enter");
  await editor.type("guard(Sees(");
  await editor.see(".parameter-hints-widget", "range: float");
  await editor.type("1 +");
  await editor.picture.getByText("last good picture").waitFor();
  // This node lies a line lower than when it was drawn.
  await box("wait").click();
  await editor.seeCursor(15, 5);
  await editor.press("ArrowUp", "Control+Shift+k");
  await editor.picture.locator("#note").waitFor({ state: "hidden" });
  await editor.page.locator(".squiggly-error").first().waitFor({ state: "detached" });
});

step("a quick fix mends a misspelled node", async () => {
  await editor.goTo(11, 7);
  await editor.press("Delete");
  await editor.see(".squiggly-error");
  await editor.see("[class*=lightbulb]");
  await editor.press("Control+.");
  await editor.see(".action-widget .monaco-list-row.focused", "sequence");
  await editor.screenshot("quick-fix");
  await editor.press("Enter");
  await editor.page.locator(".squiggly-error").waitFor({ state: "detached" });
});

step("hover shows the comment in another file", async () => {
  await editor.goTo(5, 12);
  await editor.press("Control+k", "Control+i");
  await editor.see(".monaco-hover", "Whether the player is in sight.");
});

step("rename reaches a closed file", async () => {
  await editor.press("Escape", "F2");
  await (await editor.see(".rename-input")).fill("Smells");
  await editor.press("Enter");
  await box("Smells").waitFor();
  await editor.command("File: Save All");
  await editor.page.locator(".tab.dirty").first().waitFor({ state: "detached" });
  assert.match(readFileSync(`${project}/nodes.tw`, "utf8"), /condition Smells\(/);
});

step("tests run, with a failure at its place", async () => {
  await editor.command("Test: Run All Tests");
  await editor.see(".glyph-margin-widgets .codicon-testing-passed-icon");
  await editor.see(".glyph-margin-widgets .codicon-testing-failed-icon");
  await editor.command("Testing: Focus on Test Explorer View");
  await editor.see(".monaco-list-row", /wanders \$\W?\(when\) alone/);
  await editor.open("rat.tw");
  await editor.goTo(25, 1);
  await editor.command("Test: Peek Output");
  await editor.see(".test-output-peek", /expected.`Bite`/);
  await editor.seeCursor(25, 10);
});

step("a continuous run follows an unsaved edit", async () => {
  await editor.press("Escape");
  await editor.command("Test: Start Continuous Run");
  await editor.open("rat.tw");
  await editor.goTo(25, 10);
  await editor.type("!");
  await editor.see(".test-explorer .result-summary", "2/2");
});

step("the studio gets the folder and the saved file", async () => {
  await editor.command("Tickwood: Open in Tickwood Studio");
  await editor.see(".notification-toast", `given [${project}] [${project}/rat.tw]`);
  assert.match(readFileSync(`${project}/rat.tw`, "utf8"), /!running\(Bite\)/);
});

step("the picture goes on after a restart of the server, and a reload of the window", async () => {
  await editor.command("Tickwood: Restart Language Server");
  await editor.goTo(12, 5);
  await box("Wander").locator(".current").waitFor();
  await editor.page.reload();
  // The cursor comes back where VS Code last stored it, which may be in either tree.
  await box("").first().waitFor();
  await editor.goTo(12, 5);
  await box("Sniff").waitFor();
});
