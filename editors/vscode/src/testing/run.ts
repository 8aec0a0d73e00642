import * as vscode from "vscode";
import { runTestsRequest, type TestResult } from "../protocol";
import type { Server } from "../server";
import { forTerminal, messageOf } from "../text";
import { byId } from "./ids";
import { toLocation } from "./locations";

/** Some tests of one file. */
export interface Batch {
  uri: string;
  tests: { item: vscode.TestItem; name: string }[];
}

/** Runs the batches in turn and reports to `run`. A cancellation takes effect between two files. */
export async function runBatches(
  server: Server,
  run: vscode.TestRun,
  batches: Batch[],
): Promise<void> {
  for (const { item } of batches.flatMap((batch) => batch.tests)) run.enqueued(item);
  for (const batch of batches) {
    if (run.token.isCancellationRequested) break;
    await runBatch(server, run, batch);
  }
  run.end();
}

async function runBatch(server: Server, run: vscode.TestRun, { uri, tests }: Batch): Promise<void> {
  run.appendOutput(forTerminal(`${vscode.workspace.asRelativePath(vscode.Uri.parse(uri))}\n`));
  for (const { item } of tests) run.started(item);
  try {
    const names = [...new Set(tests.map((test) => test.name))];
    const results = byId(await server.request(runTestsRequest, { textDocument: { uri }, names }));
    for (const { item } of tests) {
      const result = results.get(item.id);
      if (result) report(run, item, result);
      else run.skipped(item);
    }
  } catch (error) {
    run.appendOutput(forTerminal(`  ${messageOf(error)}\n`));
    for (const { item } of tests) run.errored(item, new vscode.TestMessage(messageOf(error)));
  }
}

function report(run: vscode.TestRun, item: vscode.TestItem, result: TestResult): void {
  const messages = result.messages.map(({ text, location }) => {
    const message = new vscode.TestMessage(text);
    message.location = toLocation(location);
    return message;
  });
  const word = { passed: "ok    ", failed: "FAILED", error: "ERROR " }[result.outcome];
  const details = result.messages.map(({ text }) => `\n${text.trimEnd()}\n\n`).join("");
  run.appendOutput(forTerminal(`  ${word} ${result.name}\n${details}`), undefined, item);
  if (result.outcome === "passed") run.passed(item);
  else if (result.outcome === "failed") run.failed(item, messages);
  else run.errored(item, messages);
}
