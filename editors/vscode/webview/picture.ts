// The picture's page: shows the server's SVG, lights the node at the cursor, and reports clicks.
import type { FromPage, ToPage } from "../src/picture/messages";
import { itemAt, parseRange, type Position, type Range } from "../src/picture/places";
import type { Direction } from "../src/protocol";
import { Viewport } from "./viewport";

interface Box {
  element: Element;
  range: Range;
}

const vscode = acquireVsCodeApi<{ direction: Direction }>();
const view = byId("view");
const note = byId("note");
const viewport = new Viewport(view, byId("scale"));

// A pane beside the text is tall and narrow.
let direction = vscode.getState()?.direction ?? "right";
let subject: string | undefined;
let boxes: Box[] = [];
/** The last cursor that the view was moved to. */
let followed: string | undefined;

function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

function send(message: FromPage): void {
  vscode.postMessage(message);
}

function askForPicture(): void {
  vscode.setState({ direction });
  send({ type: "draw", direction });
}

function receive(message: ToPage): void {
  switch (message.type) {
    case "picture":
      draw(message.svg, message.tree, message.subject);
      break;
    case "status":
      note.textContent = message.note;
      light(message.cursor);
      break;
    case "empty":
      note.textContent = message.note;
      subject = undefined;
      boxes = [];
      viewport.show(undefined, true);
      break;
  }
  document.body.classList.toggle("drawn", subject !== undefined);
}

function draw(text: string, tree: string, nextSubject: string): void {
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg");
  if (!svg) return;
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", `The tree ${tree}`);
  boxes = [...svg.querySelectorAll("[data-range]")].flatMap((element) => {
    const range = parseRange(
      element.getAttribute("data-span") ?? element.getAttribute("data-range"),
    );
    return range ? { element, range } : [];
  });
  viewport.show(svg, nextSubject !== subject);
  subject = nextSubject;
  followed = undefined;
}

function light(cursor: Position | undefined): void {
  const box = cursor && itemAt(boxes, cursor);
  view.querySelector(".current")?.classList.remove("current");
  box?.element.classList.add("current");
  // Someone who has scrolled away stays there until the cursor moves.
  const place = JSON.stringify(cursor);
  if (box && place !== followed) viewport.reveal(box.element);
  followed = place;
}

window.addEventListener("message", (event: MessageEvent<ToPage>) => {
  receive(event.data);
});

view.addEventListener("click", (event) => {
  const box = event.target instanceof Element ? event.target.closest("[data-range]") : null;
  const range = parseRange(box?.getAttribute("data-range") ?? null);
  if (!range) return;
  send({ type: "reveal", position: range.start, definition: event.ctrlKey || event.metaKey });
});

const buttons: Record<string, () => void> = {
  turn: () => {
    direction = direction === "right" ? "down" : "right";
    askForPicture();
  },
  fit: () => {
    viewport.setZoom("whole");
  },
  scale: () => {
    viewport.setZoom("readable");
  },
  smaller: () => {
    viewport.zoomBy(1 / 1.25);
  },
  larger: () => {
    viewport.zoomBy(1.25);
  },
};
for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);

const keys: Record<string, string> = { "0": "fit", "-": "smaller", "+": "larger", "=": "larger" };
window.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) buttons[keys[event.key] ?? ""]?.();
});

askForPicture();
