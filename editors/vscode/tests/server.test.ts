// Holds the real server to what the extension expects of it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";
import { checkServer } from "../src/programs";
import { type Direction, pictureRequest, runTestsRequest, testsRequest } from "../src/protocol";
import { range, scratchFolder, TICKWOOD } from "./support";

const RAT = `condition Sees
action Bite
action Wander

tree Rat {
  selector "<b>&" {
    guard(Sees) { Bite }
    machine {
      state Calm {
        to Wary when Sees
        Wander
      }
      state Wary {}
    }
  }
}

test "wanders" { tick; expect(running(Wander)) }
test "bites" { tick; expect(running(Bite)) }
`;

const folder = scratchFolder();
const uri = pathToFileURL(path.join(folder, "rat.tw")).href;
writeFileSync(new URL(uri), RAT);
const server = spawn(TICKWOOD, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
const connection = createProtocolConnection(server.stdout, server.stdin);

before(async () => {
  await checkServer(TICKWOOD);
  connection.onClose(() => {
    connection.dispose();
  });
  connection.listen();
  const workspaceFolders = [{ uri: pathToFileURL(folder).href, name: "game" }];
  await connection.sendRequest("initialize", {
    processId: null,
    capabilities: {},
    workspaceFolders,
  });
  await connection.sendNotification("initialized", {});
});

after(() => server.kill());

async function draw(file: string, direction: Direction = "right") {
  const position = { line: 6, character: 0 };
  const picture = await connection.sendRequest(pictureRequest, {
    textDocument: { uri: file },
    position,
    direction,
  });
  assert(picture);
  return picture;
}

test("the picture holds the places of its nodes, and labels as text", async () => {
  const { tree, location, svg, whole } = await draw(uri);
  assert.deepEqual([tree, location.uri, whole], ["Rat", uri, true]);
  assert(svg.includes('data-range="6:18-6:22"'));
  assert(svg.includes('data-span="6:4-6:24"'));
  assert(svg.includes("&lt;b&gt;&amp;"));
  assert.notEqual((await draw(uri, "down")).svg, svg);
});

test("the page's policy and style sheet cover what the server draws", async () => {
  const { svg } = await draw(uri);
  assert.doesNotMatch(svg, /<style| style=/);
  const sheet = readFileSync("webview/picture.css", "utf8");
  const fills = [...svg.matchAll(/<(text|tspan|rect) [^>]*fill="(#\w+)"/g)];
  assert(fills.length > 20);
  for (const [, element = "", color = ""] of fills) {
    const isPale = /^#(F.){3}$/.test(color);
    // Pale text lies on a color, which stays.
    const needsTheme = element === "rect" ? isPale : !isPale;
    if (needsTheme) assert(sheet.includes(`${element}[fill="${color}"]`), `${element} ${color}`);
  }
});

test("a picture of half-typed text says so", async () => {
  const text = RAT.replace("guard(Sees)", "guard(Sees &&");
  const textDocument = { uri: "untitled:Untitled-1", languageId: "tickwood", version: 1, text };
  await connection.sendNotification("textDocument/didOpen", { textDocument });
  assert.equal((await draw(textDocument.uri)).whole, false);
  await connection.sendNotification("textDocument/didClose", { textDocument });
});

test("tests are listed and run, with a failure at its expectation", async () => {
  assert.deepEqual(await connection.sendRequest(testsRequest, {}), [
    { name: "wanders", location: { uri, range: range("17:5-17:14") } },
    { name: "bites", location: { uri, range: range("18:5-18:12") } },
  ]);
  const run = (names: string[]) =>
    connection.sendRequest(runTestsRequest, { textDocument: { uri }, names });
  assert.deepEqual(
    (await run(["wanders"])).map((it) => it.outcome),
    ["passed"],
  );
  const [bites] = await run(["bites"]);
  assert.equal(bites?.outcome, "failed");
  assert.deepEqual(
    bites.messages.map((it) => it.location),
    [{ uri, range: range("18:28-18:41") }],
  );
});
