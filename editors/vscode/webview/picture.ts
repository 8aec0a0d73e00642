// The picture's page: shows the server's SVG, lights the node at the cursor, and reports clicks.
import type { FromPage, ToPage } from "../src/picture/messages";
import { holds, itemAt, parseRange, type Position, type Range } from "../src/picture/places";
import type { Direction } from "../src/protocol";
import { Viewport } from "./viewport";

interface Box {
  /** The outline of a node, a state or a transition's label. */
  frame: Element;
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
let current: Box | undefined;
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
    const frame = element.querySelector("rect");
    frame?.classList.add("frame");
    return range && frame ? { frame, range } : [];
  });
  viewport.show(svg, nextSubject !== subject);
  subject = nextSubject;
  followed = undefined;
}

function light(cursor: Position | undefined): void {
  current?.frame.classList.remove("current");
  current = cursor && itemAt(boxes, cursor);
  current?.frame.classList.add("current");
  // Someone who has scrolled away stays there until the cursor moves.
  const place = JSON.stringify(cursor);
  if (place !== followed) revealBranch();
  followed = place;
}

function revealBranch(): void {
  if (!current) return;
  const { frame, range } = current;
  const branch = boxes.filter((box) => holds(range, box.range));
  viewport.reveal(
    frame,
    branch.map((box) => box.frame),
  );
}

window.addEventListener("message", (event: MessageEvent<ToPage>) => {
  receive(event.data);
});

view.addEventListener("click", (event) => {
  const box = event.target instanceof Element ? event.target.closest("[data-range]") : null;
  const range = parseRange(box?.getAttribute("data-range") ?? null);
  if (!range) return;
  // The picture stays still under the mouse.
  followed = JSON.stringify(range.start);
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
    revealBranch();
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
