import * as path from "node:path";
import * as vscode from "vscode";
import { Job } from "../job";
import { type Test, testsRequest } from "../protocol";
import { isServed, type Server } from "../server";
import { forLabel, messageOf } from "../text";
import { byId } from "./ids";
import { toLocation } from "./locations";
import { type Batch, runBatches } from "./run";

const DELAY_MS = 400;
/** The server looks at the disk twice a second, so it learns of a change later than VS Code. */
const DISK_DELAY_MS = 700;

/** Lists the `test` blocks in VS Code's Testing view, file by file, and runs them. */
export class Tests implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController("tickwood", "Tickwood");
  /** A label may differ from the name, since it is escaped. */
  private readonly names = new WeakMap<vscode.TestItem, string>();
  /** The requests that run again after each change. */
  private readonly continuous = new Set<vscode.TestRunRequest>();
  private readonly job = new Job(
    DELAY_MS,
    () => this.catchUp(),
    (error) => {
      this.server.log.error(`The tests cannot be listed: ${messageOf(error)}`);
    },
  );
  private readonly resources: vscode.Disposable;

  constructor(private readonly server: Server) {
    const schedule = () => {
      this.job.schedule();
    };
    const scheduleFor = (document: vscode.TextDocument) => {
      if (document.languageId === "tickwood") schedule();
    };
    const changed = () => {
      // Any file may be one that a test uses.
      this.controller.invalidateTestResults();
      schedule();
    };
    let diskTimer: NodeJS.Timeout | undefined;
    const changedOnDisk = () => {
      clearTimeout(diskTimer);
      diskTimer = setTimeout(changed, DISK_DELAY_MS);
    };
    const files = vscode.workspace.createFileSystemWatcher("**/*.tw");
    // The deletion of a folder is one event, with the folder's name.
    const deletions = vscode.workspace.createFileSystemWatcher("**/*", true, true, false);
    this.resources = vscode.Disposable.from(
      this.controller,
      this.job,
      files,
      deletions,
      new vscode.Disposable(() => {
        clearTimeout(diskTimer);
      }),
      files.onDidCreate(changedOnDisk),
      files.onDidChange((uri) => {
        // The save before a run would else mark that run's results as outdated.
        const isOpen = vscode.workspace.textDocuments.some(
          (it) => it.uri.toString() === uri.toString(),
        );
        if (!isOpen) changedOnDisk();
      }),
      files.onDidDelete(changedOnDisk),
      deletions.onDidDelete((uri) => {
        const inside = `${uri.toString()}/`;
        if ([...this.controller.items].some(([id]) => id.startsWith(inside))) changedOnDisk();
      }),
      server.onDidChangeState(schedule),
      vscode.workspace.onDidChangeWorkspaceFolders(schedule),
      vscode.workspace.onDidOpenTextDocument(scheduleFor),
      vscode.workspace.onDidCloseTextDocument(scheduleFor),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (isServed(document) && contentChanges.length > 0) changed();
      }),
    );
    this.controller.refreshHandler = () => this.list();
    const profile = this.controller.createRunProfile(
      "Run",
      vscode.TestRunProfileKind.Run,
      (request, token) => this.start(request, token),
      true,
    );
    profile.supportsContinuousRun = true;
  }

  dispose(): void {
    this.resources.dispose();
  }

  private async start(
    request: vscode.TestRunRequest,
    token: vscode.CancellationToken,
  ): Promise<void> {
    if (request.continuous) {
      this.continuous.add(request);
      token.onCancellationRequested(() => this.continuous.delete(request));
      this.job.schedule();
      return;
    }
    // A test may have been typed a moment ago. If the server fails, the run will say so.
    await this.list().catch(() => undefined);
    await this.run(request);
  }

  private async catchUp(): Promise<void> {
    if (this.server.state !== "running") return;
    await this.list();
    for (const { include, exclude, profile } of this.continuous) {
      // VS Code merges the runs of one request, so an old failure would outweigh a new pass.
      await this.run(new vscode.TestRunRequest(include, exclude, profile, true));
    }
  }

  private async list(): Promise<void> {
    const files = new Map<string, Test[]>();
    for (const test of await this.server.request(testsRequest, {})) {
      const id = vscode.Uri.parse(test.location.uri).toString();
      const tests = files.get(id) ?? [];
      tests.push(test);
      files.set(id, tests);
    }
    this.controller.items.replace([...files].map(([id, tests]) => this.fileItem(id, tests)));
  }

  /** Items that exist are kept, so that a run that holds them goes on. */
  private fileItem(id: string, tests: Test[]): vscode.TestItem {
    const uri = vscode.Uri.parse(id);
    const relative = vscode.workspace.asRelativePath(uri);
    const file = this.controller.items.get(id) ?? this.controller.createTestItem(id, "", uri);
    file.label = forLabel(path.basename(relative));
    file.description = forLabel(path.dirname(relative).replace(/^\.$/, ""));
    file.sortText = relative;
    const children = [...byId(tests)].map(([testId, { name, location }]) => {
      const label = forLabel(name).trim() || "(no name)";
      const item = file.children.get(testId) ?? this.controller.createTestItem(testId, label, uri);
      item.range = toLocation(location).range;
      this.names.set(item, name);
      return item;
    });
    file.children.replace(children);
    return file;
  }

  private async run(request: vscode.TestRunRequest): Promise<void> {
    const included = request.include && new Set(request.include.map(keyOf));
    const excluded = new Set(request.exclude?.map(keyOf));
    const batches: Batch[] = [];
    for (const [uri, file] of this.controller.items) {
      const tests = [...file.children].flatMap(([, item]) => {
        const keys = [keyOf(file), keyOf(item)];
        const isIncluded = !included || keys.some((key) => included.has(key));
        const isWanted = isIncluded && !keys.some((key) => excluded.has(key));
        return isWanted ? { item, name: this.names.get(item) ?? item.label } : [];
      });
      if (tests.length > 0) batches.push({ uri, tests });
    }
    await runBatches(this.server, this.controller.createTestRun(request), batches);
  }
}

/** Stays the same when half-typed text hides a test, and its item is made anew. */
function keyOf(item: vscode.TestItem): string {
  return `${item.uri?.toString() ?? ""} ${item.id}`;
}
