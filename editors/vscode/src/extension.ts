import * as vscode from "vscode";
import { PicturePanel } from "./picture/panel";
import { Server } from "./server";
import { openInStudio } from "./studio";
import { Tests } from "./testing/tests";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const started = new Server();
  const picture = new PicturePanel(started, context.extensionUri);
  context.subscriptions.push(
    started,
    picture,
    new Tests(started),
    vscode.commands.registerCommand("tickwood.showPicture", (uri: unknown) =>
      picture.show(asUri(uri)),
    ),
    vscode.commands.registerCommand("tickwood.openInStudio", (uri: unknown) =>
      openInStudio(asUri(uri)),
    ),
    vscode.commands.registerCommand("tickwood.restartServer", () => started.restart()),
  );
  server = started;
  void started.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}

/** A menu passes the file that was clicked. A key or the command palette passes nothing. */
function asUri(argument: unknown): vscode.Uri | undefined {
  return argument instanceof vscode.Uri ? argument : undefined;
}
