// Panning and zooming a picture, by hand or to follow the play.

import { isCalm } from "./dom";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The point of the picture that is in the middle, and the screen's pixels to one of its own. */
interface View {
  x: number;
  y: number;
  scale: number;
}

const MAX_FITTED = 2.4;
const MAX_SCALE = 5;
/** Below this the labels cannot be read, so following the play zooms in. */
const LEGIBLE = 0.55;
const MARGIN = 16;
/** A pointer that moves fewer pixels has tapped. */
const TAP = 8;

const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

export class Camera {
  private size = { width: 1, height: 1 };
  private view: View = { x: 0, y: 0, scale: 0 };
  private goal = this.view;
  private isWhole = true;
  /** Once a person has chosen the scale, following keeps it. */
  private isManual = false;
  private frame = 0;

  constructor(
    private readonly svg: SVGSVGElement,
    private readonly onMove: () => void,
    onTap: (event: PointerEvent) => void,
  ) {
    new ResizeObserver(() => this.refresh()).observe(svg);
    this.listen(onTap);
  }

  get scale() {
    return this.view.scale;
  }

  /** Takes a picture of this size. A `fresh` one is shown whole. */
  open({ width, height }: { width: number; height: number }, fresh: boolean) {
    const isResized = width !== this.size.width || height !== this.size.height;
    this.size = { width, height };
    if (fresh) [this.isWhole, this.isManual] = [true, false];
    if (fresh || isResized) this.refresh();
  }

  toPicture({ clientX, clientY }: { clientX: number; clientY: number }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
  }

  /** Where a point of the picture is, from the board's top left corner. */
  toBoard({ x, y }: { x: number; y: number }) {
    const { view, svg } = this;
    return {
      x: (x - view.x) * view.scale + svg.clientWidth / 2,
      y: (y - view.y) * view.scale + svg.clientHeight / 2,
    };
  }

  zoom(factor: number) {
    this.isManual = true;
    this.go({ ...this.goal, scale: this.goal.scale * factor }, true);
  }

  /** Brings some boxes, given by their centres, into view, and moves no more than it must. */
  follow(boxes: Box[], mayZoom: boolean) {
    if (boxes.length === 0) return;
    const span = (at: "x" | "y", length: "width" | "height") => {
      const low = Math.min(...boxes.map((box) => box[at] - box[length] / 2));
      const high = Math.max(...boxes.map((box) => box[at] + box[length] / 2));
      return { middle: (low + high) / 2, length: high - low };
    };
    const [across, down] = [span("x", "width"), span("y", "height")];
    const { clientWidth, clientHeight } = this.svg;
    let { x, y, scale } = this.goal;
    if (mayZoom && !this.isManual && this.fitted() < LEGIBLE) {
      scale = 0.8 * Math.min(1, clientWidth / across.length, clientHeight / down.length);
    }
    const near = (at: number, { middle, length }: typeof across, room: number) => {
      const slack = Math.max(0, (0.6 * room) / scale - length) / 2;
      return clamp(at, middle - slack, middle + slack);
    };
    [x, y] = [near(x, across, clientWidth), near(y, down, clientHeight)];
    this.go({ x, y, scale }, true);
  }

  private fitted() {
    const { svg, size } = this;
    const room = (length: number) => Math.max(1, length - 2 * MARGIN);
    return Math.min(
      MAX_FITTED,
      room(svg.clientWidth) / size.width,
      room(svg.clientHeight) / size.height,
    );
  }

  private refresh() {
    this.go({ ...this.goal, scale: this.isWhole ? 0 : this.goal.scale }, false);
  }

  /** Goes to the nearest view that keeps the picture on the screen. */
  private go(wanted: View, glides: boolean) {
    const { svg, size } = this;
    const scale = clamp(wanted.scale, this.fitted(), MAX_SCALE);
    const within = (at: number, length: number, room: number) => {
      const half = Math.min((room / 2 - MARGIN) / scale, length / 2);
      return clamp(at, half, length - half);
    };
    const x = within(wanted.x, size.width, svg.clientWidth);
    this.goal = { x, y: within(wanted.y, size.height, svg.clientHeight), scale };
    this.isWhole = scale === this.fitted();
    // With nothing to pan, a finger scrolls the page.
    svg.style.touchAction = this.isWhole ? "pan-y" : "none";
    cancelAnimationFrame(this.frame);
    this.approach(glides && !isCalm() ? 0.18 : 1);
  }

  private approach(part: number) {
    const { view, goal, svg } = this;
    const gap = Math.hypot(goal.x - view.x, goal.y - view.y, 400 * (goal.scale / view.scale - 1));
    const between = (key: keyof View) => view[key] + part * (goal[key] - view[key]);
    const isThere = part === 1 || gap < 0.5;
    this.view = isThere ? goal : { x: between("x"), y: between("y"), scale: between("scale") };
    const { x, y, scale } = this.view;
    const [width, height] = [svg.clientWidth / scale, svg.clientHeight / scale];
    svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.onMove();
    if (!isThere) this.frame = requestAnimationFrame(() => this.approach(part));
  }

  /** Zooms, and keeps the point of the picture that was under `from` under `to`. */
  private drag(from: MouseEvent, to: MouseEvent, factor: number) {
    const held = this.toPicture(from);
    const scale = clamp(this.view.scale * factor, this.fitted(), MAX_SCALE);
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    const x = held.x - (to.clientX - left - width / 2) / scale;
    this.isManual ||= factor !== 1;
    this.go({ x, y: held.y - (to.clientY - top - height / 2) / scale, scale }, false);
  }

  private listen(onTap: (event: PointerEvent) => void) {
    const { svg } = this;
    const pointers = new Map<number, PointerEvent>();
    const apart = (a: MouseEvent, b: MouseEvent) =>
      Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    let tap: PointerEvent | undefined;
    svg.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      svg.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
      tap = pointers.size === 1 ? event : undefined;
    });
    svg.addEventListener("pointermove", (event) => {
      const last = pointers.get(event.pointerId);
      if (!last || (tap && apart(tap, event) < TAP)) return;
      tap = undefined;
      const other = [...pointers.values()].find((pointer) => pointer !== last);
      if (other) this.drag(other, other, apart(other, event) / Math.max(1, apart(other, last)));
      else this.drag(last, event, 1);
      pointers.set(event.pointerId, event);
    });
    svg.addEventListener("pointerup", (event) => {
      if (pointers.delete(event.pointerId) && tap) onTap(event);
    });
    svg.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    const wheel = (event: WheelEvent) => {
      if (this.isWhole && event.deltaY > 0) return;
      event.preventDefault();
      this.drag(event, event, Math.exp(-clamp(event.deltaY, -60, 60) / 300));
    };
    svg.addEventListener("wheel", wheel, { passive: false });
  }
}
