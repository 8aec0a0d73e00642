// Finds and starts Tickwood's two programs. No shell is involved.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import { messageOf } from "./text";

export interface Program {
  name: string;
  /** The setting that says where it is. */
  setting: string;
  crate: string;
}

export const COMMAND: Program = {
  name: "tickwood",
  setting: "tickwood.path",
  crate: "tickwood-cli",
};

export const STUDIO: Program = {
  name: "tickwood-studio",
  setting: "tickwood.studioPath",
  crate: "tickwood-studio",
};

/** Windows looks for a bare name in the working folder first, so that is never the workspace. */
export const WORKING_FOLDER = homedir();

export interface Workspace {
  folder: string | undefined;
  isTrusted: boolean;
}

/** Turns the value of a program's setting into a bare name or an absolute path. */
export function locate(program: Program, value: unknown, workspace: Workspace): string {
  const written = typeof value === "string" ? value.trim() : "";
  if (written === "") return program.name;
  if (/^~[/\\]/.test(written)) return path.join(homedir(), written.slice(2));
  if (path.isAbsolute(written) || !/[/\\]/.test(written)) return written;

  const relative = `The setting ${program.setting} is "${written}", which lies in the workspace`;
  if (workspace.folder === undefined) {
    throw new Error(`${relative}, but no folder is open. Open one, or give the full path.`);
  }
  if (!workspace.isTrusted) {
    throw new Error(`${relative}. Trust the workspace to run it, or give the full path.`);
  }
  return path.resolve(workspace.folder, written.replace(/^\$\{workspaceFolder\}/, "."));
}

/** Fails with the remedy unless `command` is a `tickwood` that has the language server. */
export async function checkServer(command: string): Promise<void> {
  try {
    await promisify(execFile)(command, ["lsp", "--help"], { cwd: WORKING_FOLDER, timeout: 30_000 });
  } catch (error) {
    const WRONG_USAGE = 2;
    if (codeOf(error) !== WRONG_USAGE) throw cannotStart(COMMAND, command, error);
    const message = `"${command}" has no language server, so it is older than this extension.`;
    throw new Error(`${message} ${remedy(COMMAND)}`, { cause: error });
  }
}

/** Starts the studio, which outlives the editor. Ends with it, and fails with what it printed. */
export async function runStudio(command: string, paths: string[]): Promise<void> {
  const studio = spawn(command, paths, {
    cwd: WORKING_FOLDER,
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const KEPT_CHARACTERS = 4000;
  let printed = "";
  studio.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    printed = (printed + chunk).slice(-KEPT_CHARACTERS);
  });
  try {
    await once(studio, "close");
  } catch (error) {
    throw cannotStart(STUDIO, command, error);
  }
  if (studio.exitCode === 0 || studio.signalCode === "SIGTERM") return;
  const reason = /^error: (.*)/m.exec(printed)?.[1] ?? printed.trim();
  const ending = studio.signalCode ?? `exit code ${String(studio.exitCode)}`;
  throw new Error(`The studio stopped: ${reason || ending}`);
}

function cannotStart(program: Program, command: string, error: unknown): Error {
  let problem = `"${command}" did not start (${messageOf(error).trim()}).`;
  if (codeOf(error) === "EACCES") problem = `"${command}" is not a program that you may run.`;
  if (codeOf(error) === "ENOENT") {
    problem = path.isAbsolute(command)
      ? `There is no program at "${command}".`
      : `The command "${command}" is not in VS Code's PATH.`;
  }
  return new Error(`${problem} ${remedy(program)}`, { cause: error });
}

function remedy({ crate, setting }: Program): string {
  return `Run "cargo install --path crates/${crate}" in Tickwood's source folder, or set ${setting}.`;
}

function codeOf(error: unknown): unknown {
  return error instanceof Error && "code" in error ? error.code : undefined;
}
