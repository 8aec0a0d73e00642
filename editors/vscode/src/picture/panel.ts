import * as vscode from "vscode";
import { Job } from "../job";
import { type Direction, pictureRequest } from "../protocol";
import { isServed, type Server } from "../server";
import { forLabel, messageOf } from "../text";
import type { FromPage, ToPage } from "./messages";
import { page } from "./page";
import type { Position } from "./places";
import { Shown } from "./shown";

const VIEW_TYPE = "tickwood.picture";
const DELAY_MS = 80;

/** The one panel that shows the tree at the cursor of the `.tw` editor that was last active. */
export class PicturePanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private editor: vscode.TextEditor | undefined;
  /** The page chooses it, and remembers it. */
  private direction: Direction | undefined;
  private shown: Shown | undefined;
  /** What the page has, so that a move of the cursor does not send it again. */
  private sentSvg: string | undefined;
  private readonly job = new Job(
    DELAY_MS,
    () => this.update(),
    (error) => {
      this.clear(`The tree cannot be drawn: ${messageOf(error)}`);
    },
  );
  private readonly resources: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly extension: vscode.Uri,
  ) {
    this.resources = vscode.Disposable.from(
      this.job,
      server.onDidChangeState(() => {
        this.job.schedule();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        this.follow(editor);
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === this.editor) this.job.schedule();
      }),
      // Choosing a language for a new file opens its document again.
      vscode.workspace.onDidOpenTextDocument(() => {
        this.follow(vscode.window.activeTextEditor);
      }),
      vscode.workspace.onDidCloseTextDocument((document) => {
        if (document === this.editor?.document) this.job.schedule();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (!isServed(document)) return;
        if (this.isDrawn(document)) this.shown?.noteEdits(contentChanges);
        this.job.schedule();
      }),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => {
          this.adopt(panel);
          return Promise.resolve();
        },
      }),
    );
    this.follow(vscode.window.activeTextEditor);
  }

  async show(uri: vscode.Uri | undefined): Promise<void> {
    if (uri) this.follow(await this.open(uri));
    if (this.panel) {
      const wouldHideText = this.panel.viewColumn === this.editor?.viewColumn;
      this.panel.reveal(wouldHideText ? vscode.ViewColumn.Beside : undefined, true);
      return;
    }
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Picture", place));
  }

  dispose(): void {
    this.resources.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    // A hidden panel of an earlier window comes back only when its tab is chosen.
    this.panel?.dispose();
    this.panel = panel;
    panel.iconPath = vscode.Uri.joinPath(this.extension, "icons", "tickwood.svg");
    const { webview } = panel;
    const dist = vscode.Uri.joinPath(this.extension, "dist");
    const address = (name: string) =>
      webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
    webview.html = page({
      origin: webview.cspSource,
      script: address("picture.js"),
      style: address("picture.css"),
    });
    webview.onDidReceiveMessage((message: FromPage) => {
      this.receive(message);
    });
    panel.onDidDispose(() => {
      if (this.panel !== panel) return;
      this.panel = undefined;
      this.shown = undefined;
    });
  }

  private receive(message: FromPage): void {
    if (message.type === "draw") {
      this.direction = message.direction;
      this.sentSvg = undefined;
      this.job.schedule();
    } else {
      this.reveal(message.position, message.definition).catch((error: unknown) => {
        this.send({ type: "status", note: messageOf(error), cursor: undefined });
      });
    }
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || !isServed(editor.document)) return;
    this.editor = editor;
    this.job.schedule();
  }

  private async update(): Promise<void> {
    const direction = this.direction;
    if (!this.panel?.visible || !direction) return;
    if (!this.editor || this.editor.document.isClosed) {
      this.editor = vscode.window.visibleTextEditors.find((it) => isServed(it.document));
    }
    if (!this.editor) {
      this.clear("Open a .tw file to see its trees.");
      return;
    }
    if (this.server.state === "starting") return;

    const { document, selection } = this.editor;
    const version = document.version;
    const cursor = { line: selection.active.line, character: selection.active.character };
    const textDocument = { uri: document.uri.toString() };
    const picture = await this.server.request(pictureRequest, {
      textDocument,
      position: cursor,
      direction,
    });
    // Its places are those of an older text, and the edit has asked for another picture.
    if (document.version !== version) return;
    if (!picture) {
      this.clear("This file has no tree.");
      return;
    }
    const shown = this.shown?.followedBy(picture) ?? new Shown(picture);
    this.shown = shown;
    this.draw(shown, direction);
    const hasCursor = !shown.isStale && this.isDrawn(document);
    this.send({ type: "status", note: shown.note, cursor: hasCursor ? cursor : undefined });
  }

  private draw({ picture: { tree, location, svg } }: Shown, direction: Direction): void {
    if (!this.panel || svg === this.sentSvg) return;
    this.sentSvg = svg;
    this.panel.title = `Picture of ${forLabel(tree)}`;
    this.send({ type: "picture", subject: `${direction} ${location.uri} ${tree}`, tree, svg });
  }

  private clear(note: string): void {
    this.shown = undefined;
    this.sentSvg = undefined;
    if (this.panel) this.panel.title = "Picture";
    this.send({ type: "empty", note });
  }

  private send(message: ToPage): void {
    void this.panel?.webview.postMessage(message);
  }

  private isDrawn(document: vscode.TextDocument): boolean {
    // The server and VS Code may escape a path differently.
    const drawn = this.shown && vscode.Uri.parse(this.shown.picture.location.uri);
    return drawn?.toString() === document.uri.toString();
  }

  private async reveal(drawnAt: Position, toDefinition: boolean): Promise<void> {
    if (!this.shown) return;
    const { line, character } = this.shown.today(drawnAt);
    const editor = await this.open(vscode.Uri.parse(this.shown.picture.location.uri));
    editor.selection = new vscode.Selection(line, character, line, character);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    if (toDefinition) await vscode.commands.executeCommand("editor.action.revealDefinition");
  }

  /** Shows a file where it is visible already, or else where it does not hide the picture. */
  private open(uri: vscode.Uri): Thenable<vscode.TextEditor> {
    const showsFile = (it: vscode.TextEditor) => it.document.uri.toString() === uri.toString();
    const editors = [...(this.editor ? [this.editor] : []), ...vscode.window.visibleTextEditors];
    const column = (editors.find(showsFile) ?? this.editor)?.viewColumn;
    const isFree =
      column !== undefined && !(this.panel?.visible && column === this.panel.viewColumn);
    const other =
      this.panel?.viewColumn === vscode.ViewColumn.One
        ? vscode.ViewColumn.Two
        : vscode.ViewColumn.One;
    return vscode.window.showTextDocument(uri, { viewColumn: isFree ? column : other });
  }
}
