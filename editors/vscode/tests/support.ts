import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after } from "node:test";
import { parseRange, type Range } from "../src/picture/places";

export const TICKWOOD = path.resolve(process.env.TICKWOOD ?? "../../target/debug/tickwood");

export function range(text: string): Range {
  const parsed = parseRange(text);
  assert(parsed, text);
  return parsed;
}

/** A folder that is removed when the tests end. */
export function scratchFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), "tickwood-vscode-"));
  after(() => {
    rmSync(folder, { recursive: true, force: true });
  });
  return folder;
}
