import { randomBytes } from "node:crypto";

export interface PageSources {
  /** The origin of the extension's own files. */
  origin: string;
  script: string;
  style: string;
}

/** The picture's page. It holds none of the user's text, which arrives later in messages. */
export function page({ origin, script, style }: PageSources): string {
  const nonce = randomBytes(16).toString("base64");
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${origin}; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <title>Picture of the tree</title>
    <link rel="stylesheet" href="${style}">
  </head>
  <body data-vscode-context='{"preventDefaultContextMenuItems": true}'>
    <header>
      <button id="turn" title="Let the tree grow to the right, or downward">Turn</button>
      <button id="fit" title="Show the whole tree (0)">Fit</button>
      <button id="smaller" title="Zoom out (-)" aria-label="Zoom out">&minus;</button>
      <button id="scale" title="Back to the automatic size">100%</button>
      <button id="larger" title="Zoom in (+)" aria-label="Zoom in">+</button>
    </header>
    <main id="view" tabindex="0"></main>
    <p id="note" role="status"></p>
    <script nonce="${nonce}" src="${script}"></script>
  </body>
</html>`;
}
