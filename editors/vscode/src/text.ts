// VS Code reads markup in several places that take a plain string. Users' text stays text there.

/** A notification makes a link of `[text](command:...)`. */
export function forNotification(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** A label makes an icon of `$(name)`. */
export function forLabel(text: string): string {
  return visible(text).replaceAll("$(", "$\u200b(");
}

/** The output of a test run is a terminal, which obeys escapes and needs CRLF. */
export function forTerminal(text: string): string {
  return text.split(/\r?\n/).map(visible).join("\r\n");
}

function visible(line: string): string {
  return line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
