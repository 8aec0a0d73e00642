import type { Picture } from "../protocol";
import { afterEdit, type Edit, type Position } from "./places";

/** The picture on show, which stays while its file is half typed. */
export class Shown {
  /** Whether the file has become unfit to draw since. */
  isStale = false;
  private edits: Edit[] = [];
  private editsSeen = 0;

  constructor(readonly picture: Picture) {}

  noteEdits(edits: readonly Edit[]): void {
    for (const { range, text } of edits) this.edits.push({ range, text });
  }

  /** Where a place in the picture lies in today's text. */
  today(position: Position): Position {
    return this.edits.reduce(afterEdit, position);
  }

  /**
   * What to show now that the server has drawn `next`. Half-typed text can hide a tree or merge two,
   * so only a move of the cursor to another tree gives up a whole picture for a partial one.
   */
  followedBy(next: Picture): Shown {
    const wasEdited = this.edits.length > this.editsSeen;
    this.editsSeen = this.edits.length;
    const isWorse = this.picture.whole && !next.whole;
    const isSameFile = next.location.uri === this.picture.location.uri;
    const isSameWork = wasEdited || (isSameFile && next.tree === this.picture.tree);
    if (!isWorse || !isSameWork) return new Shown(next);
    this.isStale = true;
    return this;
  }

  get note(): string {
    if (this.isStale) return "The file has a syntax error. This is the last good picture.";
    return this.picture.whole ? "" : "The file has a syntax error, so nodes may be missing.";
  }
}
