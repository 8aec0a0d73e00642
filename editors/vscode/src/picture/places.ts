// Places in the text, as the picture holds them. The picture's page uses this file too.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Edit {
  range: Range;
  text: string;
}

/** Reads `line:character-line:character`. */
export function parseRange(text: string | null): Range | undefined {
  const match = /^(\d+):(\d+)-(\d+):(\d+)$/.exec(text ?? "");
  if (!match) return undefined;
  return {
    start: { line: Number(match[1]), character: Number(match[2]) },
    end: { line: Number(match[3]), character: Number(match[4]) },
  };
}

/** The innermost item that holds the cursor. In a line's indentation, it is the one that follows. */
export function itemAt<T extends { range: Range }>(items: T[], cursor: Position): T | undefined {
  let holder: T | undefined;
  let next: T | undefined;
  let beginsEarlierInLine = false;
  for (const item of items) {
    const { start, end } = item.range;
    if (compare(start, cursor) <= 0) {
      beginsEarlierInLine ||= start.line === cursor.line;
      const isInner = !holder || compare(holder.range.start, start) <= 0;
      if (isInner && compare(cursor, end) <= 0) holder = item;
    } else if (start.line === cursor.line && (!next || compare(start, next.range.start) < 0)) {
      next = item;
    }
  }
  return beginsEarlierInLine ? holder : (next ?? holder);
}

export function holds(outer: Range, inner: Range): boolean {
  return compare(outer.start, inner.start) <= 0 && compare(inner.end, outer.end) <= 0;
}

/** Where a position lies after an edit. One in replaced text goes to the start of the edit. */
export function afterEdit(position: Position, { range, text }: Edit): Position {
  if (compare(position, range.start) < 0) return position;
  if (compare(position, range.end) < 0) return range.start;
  const lines = text.split("\n");
  const line = position.line + range.start.line + lines.length - 1 - range.end.line;
  if (position.line > range.end.line) return { line, character: position.character };
  const before = lines.length === 1 ? range.start.character : 0;
  const typed = lines.at(-1)?.length ?? 0;
  return { line, character: before + typed + position.character - range.end.character };
}

function compare(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}
