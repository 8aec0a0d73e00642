/** Gives each test of a file an id that survives edits around it, even if two share a name. */
export function byId<T extends { name: string }>(tests: T[]): Map<string, T> {
  const counts = new Map<string, number>();
  const result = new Map<string, T>();
  for (const test of tests) {
    const count = (counts.get(test.name) ?? 0) + 1;
    counts.set(test.name, count);
    // VS Code refuses a NUL in an id, which JSON escapes.
    result.set(JSON.stringify([test.name, count]), test);
  }
  return result;
}
