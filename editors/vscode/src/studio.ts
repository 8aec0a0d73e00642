import * as vscode from "vscode";
import { runStudio, STUDIO } from "./programs";
import { commandOf, reportFailure } from "./settings";

/** Opens a file in the studio, with its workspace folder as the project. */
export async function openInStudio(uri: vscode.Uri | undefined): Promise<void> {
  const chosen = uri ?? vscode.window.activeTextEditor?.document.uri;
  if (!chosen) {
    void vscode.window.showInformationMessage("Open a .tw file first.");
    return;
  }
  const file = await saved(chosen);
  if (!file) return;
  if (file.scheme !== "file") {
    void vscode.window.showErrorMessage("The studio opens only files on disk. Save a copy first.");
    return;
  }
  void run(file);
}

/** The studio reads from disk. Gives nothing if the user calls the save off. */
async function saved(uri: vscode.Uri): Promise<vscode.Uri | undefined> {
  const document = vscode.workspace.textDocuments.find(
    (it) => it.uri.toString() === uri.toString(),
  );
  return document?.isDirty || document?.isUntitled ? vscode.workspace.save(uri) : uri;
}

async function run(file: vscode.Uri): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(file)?.uri;
  try {
    await runStudio(commandOf(STUDIO), folder ? [folder.fsPath, file.fsPath] : [file.fsPath]);
  } catch (error) {
    await reportFailure(STUDIO, error, () => run(file));
  }
}
