import assert from "node:assert/strict";
import { test } from "node:test";
import { Shown } from "../src/picture/shown";
import type { Picture } from "../src/protocol";
import { range } from "./support";

const NEW_LINE = { range: range("0:0-0:0"), text: "\n" };

function whole(tree: string, uri = "file:///rat.tw"): Picture {
  return { tree, location: { uri, range: range("0:0-9:0") }, svg: "<svg/>", whole: true };
}

function partial(tree: string, uri?: string): Picture {
  return { ...whole(tree, uri), whole: false };
}

test("the last good picture stays until the file is whole again", () => {
  const good = whole("Rat");
  let shown = new Shown(good);
  shown.noteEdits([NEW_LINE]);
  shown = shown.followedBy(partial("Rat")).followedBy(partial("Rat"));
  assert.equal(shown.picture, good);
  assert.match(shown.note, /last good picture/);
  assert.deepEqual(shown.today({ line: 2, character: 4 }), { line: 3, character: 4 });

  const mended = whole("Rat");
  shown = shown.followedBy(mended);
  assert.equal(shown.picture, mended);
  assert.equal(shown.note, "");
  assert.deepEqual(shown.today({ line: 2, character: 4 }), { line: 2, character: 4 });
});

test("an edit that hides the tree does not bring up its neighbor", () => {
  const shown = new Shown(whole("Rat"));
  shown.noteEdits([NEW_LINE]);
  assert.equal(shown.followedBy(partial("Bat")).picture.tree, "Rat");
});

test("moving to another tree of a broken file shows what there is of it", () => {
  for (const next of [partial("Bat"), partial("Rat", "file:///other.tw")]) {
    const shown = new Shown(whole("Rat")).followedBy(next);
    assert.equal(shown.picture, next);
    assert.match(shown.note, /nodes may be missing/);
  }
});

test("a partial picture follows typing", () => {
  const next = partial("Rat");
  assert.equal(new Shown(partial("Rat")).followedBy(next).picture, next);
});
