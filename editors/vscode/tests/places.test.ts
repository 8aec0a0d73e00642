import assert from "node:assert/strict";
import { test } from "node:test";
import { afterEdit, itemAt, parseRange, type Position } from "../src/picture/places";
import { range } from "./support";

test("reads a range, and nothing else", () => {
  assert.deepEqual(parseRange("3:4-15:0"), {
    start: { line: 3, character: 4 },
    end: { line: 15, character: 0 },
  });
  for (const text of [null, "", "3:4", "3:4-5:x", " 3:4-5:6"]) {
    assert.equal(parseRange(text), undefined);
  }
});

test("finds the node at the cursor", () => {
  // 0 tree Rat {
  // 1   selector {
  // 2     guard(Sees) { Bite }
  // 3
  // 4     Wander
  // 5   }
  const items = [
    { name: "Bite", range: range("2:18-2:22") },
    { name: "selector", range: range("1:2-5:3") },
    { name: "guard", range: range("2:4-2:24") },
    { name: "Wander", range: range("4:4-4:10") },
  ];
  const at = (line: number, character: number) => itemAt(items, { line, character })?.name;
  assert.equal(at(0, 3), undefined);
  assert.equal(at(2, 0), "guard");
  assert.equal(at(2, 12), "guard");
  assert.equal(at(2, 18), "Bite");
  assert.equal(at(2, 22), "Bite");
  assert.equal(at(2, 24), "guard");
  assert.equal(at(3, 0), "selector");
  assert.equal(at(4, 10), "Wander");
  assert.equal(at(6, 0), undefined);
});

test("a position stays with its character through any edit", () => {
  const text = "ab\ncd*e\nfg";
  const positionOf = (source: string, offset: number): Position => {
    const lines = source.slice(0, offset).split("\n");
    return { line: lines.length - 1, character: lines.at(-1)?.length ?? 0 };
  };
  for (let from = 0; from <= text.length; from++) {
    for (let to = from; to <= text.length; to++) {
      for (const typed of ["", "x", "🐀", "\n", "x\r\n\r\nyz"]) {
        const edited = text.slice(0, from) + typed + text.slice(to);
        const replaced = { start: positionOf(text, from), end: positionOf(text, to) };
        const moved = afterEdit(positionOf(text, text.indexOf("*")), {
          range: replaced,
          text: typed,
        });
        const expected = edited.includes("*") ? edited.indexOf("*") : from;
        assert.deepEqual(moved, positionOf(edited, expected), JSON.stringify(edited));
      }
    }
  }
});
