import * as vscode from "vscode";
import {
  LanguageClient,
  type RequestType,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import { checkServer, COMMAND, WORKING_FOLDER } from "./programs";
import { commandOf, reportFailure } from "./settings";
import { messageOf } from "./text";

const DOCUMENTS = [
  { language: "tickwood", scheme: "file" },
  { language: "tickwood", scheme: "untitled" },
];

/** Whether the server knows this document. It does not know the old side of a diff, for one. */
export function isServed(document: vscode.TextDocument): boolean {
  return vscode.languages.match(DOCUMENTS, document) > 0;
}

export type ServerState = "starting" | "running" | "stopped";

/** Keeps `tickwood lsp` running, and starts it afresh when the settings name another command. */
export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel("Tickwood", { log: true });
  private readonly status = vscode.languages.createLanguageStatusItem("tickwood.server", DOCUMENTS);
  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.stateChanged.event;
  state: ServerState = "starting";

  private client: LanguageClient | undefined;
  /** The command of the latest start, unless the settings gave none. */
  private command: string | undefined;
  /** Starts and stops take turns, so there are never two servers. */
  private turns = Promise.resolve();
  private readonly resources = vscode.Disposable.from(
    this.log,
    this.status,
    this.stateChanged,
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(COMMAND.setting)) this.followSettings();
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => {
      this.followSettings();
    }),
  );

  constructor() {
    this.status.name = "Tickwood language server";
    this.status.command = { title: "Restart", command: "tickwood.restartServer" };
  }

  restart(): Promise<void> {
    void this.stop();
    this.turns = this.turns.then(() => this.startClient());
    return this.turns;
  }

  stop(): Promise<void> {
    this.turns = this.turns.then(() => this.stopClient());
    return this.turns;
  }

  /** Sends a request, after any edits that the server has not heard of yet. */
  async request<P extends object, R>(type: RequestType<P, R, void>, params: P): Promise<R> {
    await this.turns;
    if (!this.client?.isRunning()) {
      throw new Error(
        'The language server is not running. Run "Tickwood: Restart Language Server".',
      );
    }
    return this.client.sendRequest<R>(type.method, params);
  }

  dispose(): void {
    this.resources.dispose();
  }

  private followSettings(): void {
    this.turns = this.turns.then(async () => {
      if (this.hasCurrentCommand()) return;
      await this.stopClient();
      await this.startClient();
    });
  }

  private hasCurrentCommand(): boolean {
    try {
      return commandOf(COMMAND) === this.command;
    } catch {
      // The start will report it.
      return false;
    }
  }

  private async startClient(): Promise<void> {
    this.setState("starting");
    try {
      this.command = undefined;
      const command = commandOf(COMMAND);
      this.command = command;
      this.log.info(`Starting ${command} lsp`);
      await checkServer(command);
      const client = new LanguageClient(
        "tickwood",
        "Tickwood",
        { command, args: ["lsp"], options: { cwd: WORKING_FOLDER } },
        {
          documentSelector: DOCUMENTS,
          outputChannel: this.log,
          // A request that a restart cuts off belongs in the log, not in a notification.
          revealOutputChannelOn: RevealOutputChannelOn.Never,
        },
      );
      this.client = client;
      // The client itself starts a server again that has crashed.
      client.onDidChangeState(({ newState }) => {
        if (this.client !== client) return;
        if (newState === State.Running) this.setState("running");
        else this.setState(newState === State.Starting ? "starting" : "stopped");
      });
      await client.start();
    } catch (error) {
      this.log.error(messageOf(error));
      this.setState("stopped");
      void reportFailure(COMMAND, error, () => this.restart());
    }
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    try {
      await client?.dispose();
    } catch (error) {
      // The client ends the process of a server that does not answer.
      this.log.warn(messageOf(error));
    }
  }

  private setState(state: ServerState): void {
    const { Error, Information } = vscode.LanguageStatusSeverity;
    this.state = state;
    this.status.text = "Tickwood";
    this.status.detail = `language server ${state}`;
    this.status.busy = state === "starting";
    this.status.severity = state === "stopped" ? Error : Information;
    this.stateChanged.fire();
  }
}
