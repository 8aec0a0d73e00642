// code-server with the packed extension installed, in Chromium. Both are found in PATH.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { chromium, type FrameLocator, type Locator, type Page } from "playwright-core";

const QUIET_SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export class Editor {
  private constructor(
    readonly page: Page,
    private readonly home: string,
    readonly close: () => Promise<void>,
  ) {}

  /** Opens `project`, not yet trusted. All that code-server stores goes in `home`. */
  static async start(home: string, project: string, settings: object): Promise<Editor> {
    writeSettings(home, "User", QUIET_SETTINGS);
    writeSettings(home, "Machine", settings);
    const env = {
      ...process.env,
      EXTENSIONS_GALLERY: "{}",
      XDG_CONFIG_HOME: home,
      XDG_DATA_HOME: home,
    };
    const folders = ["--user-data-dir", `${home}/data`, "--extensions-dir", `${home}/extensions`];
    execFileSync(
      "code-server",
      [...folders, "--install-extension", path.resolve("tickwood.vsix")],
      { env },
    );

    const address = `127.0.0.1:${process.env.TICKWOOD_TEST_PORT ?? "0"}`;
    const flags = [
      "--auth",
      "none",
      "--disable-proxy",
      "--disable-telemetry",
      "--disable-update-check",
    ];
    const server = spawn("code-server", [...folders, "--bind-addr", address, ...flags], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    await once(server, "spawn");
    // Its group holds the extension host and the language server too.
    const stopServer = () => {
      if (server.pid && server.exitCode === null && server.signalCode === null)
        process.kill(-server.pid, "SIGKILL");
    };
    process.once("exit", stopServer);
    try {
      const url = await listeningAt(server.stdout);
      const browser = await chromium.launch({
        executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
        args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
      });
      const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
      page.setDefaultTimeout(90_000);
      await page.goto(`${url}?folder=${encodeURIComponent(project)}`);
      return new Editor(page, home, async () => {
        await browser.close();
        stopServer();
      });
    } catch (error) {
      stopServer();
      throw error;
    }
  }

  /** The page of the picture. VS Code puts it in two frames. */
  get picture(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  setSettings(settings: object): void {
    writeSettings(this.home, "Machine", settings);
  }

  /** Waits until an element with this text is visible. */
  async see(selector: string, text?: string | RegExp): Promise<Locator> {
    const element = this.page
      .locator(selector, { hasText: text })
      .filter({ visible: true })
      .first();
    await element.waitFor();
    return element;
  }

  async command(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  async open(file: string): Promise<void> {
    await this.pick(file, path.basename(file));
    await this.see(".tab.active", path.basename(file));
  }

  /** Both count from 1. */
  async goTo(line: number, column: number): Promise<void> {
    await this.pick(`:${line}:${column}`, `line ${line}`);
    await this.seeCursor(line, column);
  }

  async seeCursor(line: number, column: number): Promise<void> {
    await this.see(".statusbar-item", new RegExp(`Ln ${line}, Col ${column}\\b`));
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text, { delay: 20 });
  }

  /** Leaves a screenshot in out/screenshots, to be looked at. */
  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: `out/screenshots/${name}.png` });
  }

  private async pick(typed: string, row: string): Promise<void> {
    await this.press("F1");
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.see(".quick-input-list .monaco-list-row.focused", row);
    await this.press("Enter");
  }
}

/** The extension runs on code-server's side, so its paths are among the machine's settings. */
function writeSettings(home: string, owner: "User" | "Machine", settings: object): void {
  mkdirSync(`${home}/data/${owner}`, { recursive: true });
  writeFileSync(`${home}/data/${owner}/settings.json`, JSON.stringify(settings));
}

function listeningAt(output: NodeJS.ReadableStream): Promise<string> {
  return new Promise((resolve, reject) => {
    const lines = createInterface(output);
    lines.on("line", (line) => {
      const url = /HTTP server listening on (\S+)/.exec(line)?.[1];
      if (url) resolve(url);
    });
    lines.on("close", () => {
      reject(new Error("code-server ended before it listened"));
    });
  });
}
