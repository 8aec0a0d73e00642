import * as vscode from "vscode";
import { locate, type Program } from "./programs";
import { forNotification, messageOf } from "./text";

/** The command that the settings name. VS Code leaves out those of an untrusted workspace. */
export function commandOf(program: Program): string {
  return locate(program, vscode.workspace.getConfiguration().get(program.setting), {
    folder: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath,
    isTrusted: vscode.workspace.isTrusted,
  });
}

/** Says why a program does not run, with buttons for its setting and for another try. */
export async function reportFailure(
  program: Program,
  error: unknown,
  retry: () => Promise<void>,
): Promise<void> {
  const message = forNotification(messageOf(error));
  const choice = await vscode.window.showErrorMessage(message, "Open Setting", "Try Again");
  if (choice === "Try Again") await retry();
  if (choice === "Open Setting") {
    await vscode.commands.executeCommand("workbench.action.openSettings", program.setting);
  }
}
