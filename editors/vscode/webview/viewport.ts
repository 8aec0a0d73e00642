/** `readable` fits the picture's width unless its text would get too small. */
type Zoom = "readable" | "whole" | number;

interface Point {
  x: number;
  y: number;
}

const SMALLEST_READABLE = 0.85;
const SMALLEST = 0.02;
const LARGEST = 4;
/** How many pixels the mouse may slip in a click. */
const SLIP = 4;

/** Zooms and pans a picture in a scrolling element. */
export class Viewport {
  private svg: SVGSVGElement | undefined;
  private zoom: Zoom = "readable";
  private scale = 1;

  constructor(
    private readonly view: HTMLElement,
    private readonly scaleLabel: HTMLElement,
  ) {
    window.addEventListener("resize", () => {
      this.resize();
    });
    view.addEventListener(
      "wheel",
      (event) => {
        this.wheel(event);
      },
      { passive: false },
    );
    this.panByDragging();
  }

  /** A new version of a picture keeps the scroll position, and another picture starts afresh. */
  show(svg: SVGSVGElement | undefined, isAnother: boolean): void {
    const { scrollLeft, scrollTop } = this.view;
    this.svg = svg;
    this.view.replaceChildren(...(svg ? [svg] : []));
    this.resize();
    this.view.scrollTo(isAnother ? 0 : scrollLeft, isAnother ? 0 : scrollTop);
  }

  /** Scrolls to `element`, and on each axis where there is room, to those `around` it too. */
  reveal(element: Element, around: Element[]): void {
    const box = element.getBoundingClientRect();
    const all = around.map((it) => it.getBoundingClientRect()).reduce(union, box);
    const { clientWidth, clientHeight } = this.view;
    const across = all.width <= clientWidth ? all : box;
    const down = all.height <= clientHeight ? all : box;
    const frame = this.view.getBoundingClientRect();
    const left = offset(across.left - frame.left, across.width, clientWidth);
    const top = offset(down.top - frame.top, down.height, clientHeight);
    this.view.scrollBy(left, top);
  }

  /** Keeps in place what lies at `anchor`, by default the middle of the view. */
  setZoom(zoom: Zoom, anchor: Point = this.middle()): void {
    if (!this.svg) return;
    const before = this.svg.getBoundingClientRect();
    this.zoom = zoom;
    this.resize();
    const after = this.svg.getBoundingClientRect();
    const growth = after.width / before.width;
    this.view.scrollBy(
      after.left + (anchor.x - before.left) * growth - anchor.x,
      after.top + (anchor.y - before.top) * growth - anchor.y,
    );
  }

  zoomBy(factor: number, anchor?: Point): void {
    const smallest = Math.min(SMALLEST, this.scale);
    this.setZoom(Math.max(smallest, Math.min(LARGEST, this.scale * factor)), anchor);
  }

  private resize(): void {
    if (!this.svg) return;
    const { width, height } = this.svg.viewBox.baseVal;
    // The outer size, since the inner one depends on the scroll bars that the result brings.
    const SCROLL_BAR = 12;
    const toWidth = Math.min(1, (this.view.offsetWidth - SCROLL_BAR) / width);
    const toHeight = (this.view.offsetHeight - SCROLL_BAR) / height;
    if (this.zoom === "readable") this.scale = Math.max(SMALLEST_READABLE, toWidth);
    else if (this.zoom === "whole") this.scale = Math.min(toWidth, toHeight);
    else this.scale = this.zoom;
    // A centered picture would jump about as typing changes its width.
    this.svg.style.margin = this.zoom === "readable" ? "0" : "0 auto";
    this.svg.style.width = `${width * this.scale}px`;
    this.svg.style.height = `${height * this.scale}px`;
    this.scaleLabel.textContent = `${Math.max(1, Math.round(this.scale * 100))}%`;
  }

  private middle(): Point {
    const { left, top, width, height } = this.view.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }

  private wheel(event: WheelEvent): void {
    // A pinch on a touchpad also arrives with Ctrl.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-event.deltaY / 400), { x: event.clientX, y: event.clientY });
  }

  private panByDragging(): void {
    const view = this.view;
    let grip: (Point & { left: number; top: number }) | undefined;
    view.addEventListener("pointerdown", (event) => {
      const isOnBar =
        event.target === view &&
        (event.offsetX >= view.clientWidth || event.offsetY >= view.clientHeight);
      if (isOnBar || event.pointerType === "touch") return;
      grip = { x: event.clientX, y: event.clientY, left: view.scrollLeft, top: view.scrollTop };
    });
    view.addEventListener("pointermove", (event) => {
      if (event.buttons === 0) grip = undefined;
      if (!grip) return;
      const across = event.clientX - grip.x;
      const down = event.clientY - grip.y;
      // With the pointer captured, the click at the end of the drag reaches no node.
      if (Math.hypot(across, down) > SLIP) view.setPointerCapture(event.pointerId);
      if (view.hasPointerCapture(event.pointerId))
        view.scrollTo(grip.left - across, grip.top - down);
    });
  }
}

function union(a: DOMRect, b: DOMRect): DOMRect {
  const left = Math.min(a.left, b.left);
  const top = Math.min(a.top, b.top);
  return new DOMRect(
    left,
    top,
    Math.max(a.right, b.right) - left,
    Math.max(a.bottom, b.bottom) - top,
  );
}

/** How far to scroll on one axis: not at all for a box in view, and else to center it. */
function offset(start: number, size: number, room: number): number {
  if (start >= 0 && start + size <= room) return 0;
  const MARGIN = 16;
  return size > room ? start - MARGIN : start - (room - size) / 2;
}
