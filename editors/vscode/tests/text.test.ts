import assert from "node:assert/strict";
import { test } from "node:test";
import { byId } from "../src/testing/ids";
import { forLabel, forNotification, forTerminal } from "../src/text";

test("users' text makes no link, icon or terminal command", () => {
  assert.doesNotMatch(forNotification("cannot read [a](command:b).tw"), /\]\(/);
  assert.doesNotMatch(forLabel("costs $(gold)"), /\$\(/);
  assert.equal(forLabel("é 🐀\n\u202e"), "é 🐀\ufffd\ufffd");
  assert.equal(forTerminal("▶ a\n\x1b[2Jb\r\n"), "▶ a\r\n\ufffd[2Jb\r\n");
});

test("tests that share a name have ids of their own, whichever others are listed", () => {
  const ids = (...names: string[]) => [...byId(names.map((name) => ({ name }))).keys()];
  const [first, other, second] = ids("bites", "a\0b", "bites");
  assert.notEqual(first, second);
  assert.deepEqual(ids("bites", "bites"), [first, second]);
  assert.equal(other?.includes("\0"), false);
});
