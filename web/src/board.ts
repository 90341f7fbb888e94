// The library's picture, with what is pointed at, lit and chosen drawn over it.

import { Camera } from "./camera";
import { button, byId, isCalm, pause, swatchButton } from "./dom";
import type { Scene, Spot } from "./protocol";

type Layer = "lit" | "trail" | "last" | "offered" | "hinted" | "pointed";

/** A tap may miss a spot by this many of the screen's pixels. */
const REACH = 18;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Record<string, number> = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, "0": 0 };

function outline({ name, x, y, width, height, round }: Spot) {
  const rect = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  const margin = round ? 4 : 0;
  [width, height] = [width + 2 * margin, height + 2 * margin];
  const rx = round ? Math.min(width, height) / 2 : 1;
  for (const [key, value] of Object.entries({
    x: x - width / 2,
    y: y - height / 2,
    width,
    height,
    rx,
  })) {
    rect.setAttribute(key, String(value));
  }
  rect.dataset.spot = name;
  return rect;
}

function least<T>(items: T[], cost: (item: T) => number): T | undefined {
  const costs = items.map(cost);
  const lowest = Math.min(...costs);
  return lowest < Number.POSITIVE_INFINITY ? items[costs.indexOf(lowest)] : undefined;
}

export class Board {
  private readonly element = byId("board");
  private readonly chooser = byId("chooser");
  private readonly camera: Camera;
  private scene?: Scene;
  /** The spots that can be picked, and the one that the pointer or the arrow keys last reached. */
  private active: Spot[] = [];
  private cursor?: Spot;
  private onPick: (spot: Spot) => void = () => {};

  constructor(onMiss: () => void) {
    const svg = byId<SVGSVGElement>("canvas");
    this.camera = new Camera(
      svg,
      () => this.placeChooser(),
      (event) => {
        const spot = this.under(event);
        if (!spot && this.chooser.hidden && this.active.length > 0) onMiss();
        this.pick(spot);
      },
    );
    svg.addEventListener(
      "pointermove",
      (event) => this.chooser.hidden && this.point(this.under(event)),
    );
    svg.addEventListener("pointerleave", () => this.chooser.hidden && this.point());
    this.element.addEventListener("keydown", (event) => this.key(event));
    for (const zoom of byId("zoom").querySelectorAll("button")) {
      zoom.addEventListener("click", () => this.camera.zoom(ZOOMS[zoom.value] ?? 1));
    }
  }

  /** Shows a picture. The library writes it, and has escaped every name in it. */
  draw(scene: Scene, fresh: boolean) {
    this.scene = scene;
    const picture = new DOMParser().parseFromString(scene.svg, "image/svg+xml").documentElement;
    byId("picture").replaceChildren(picture);
    this.camera.open(scene, fresh);
    if (fresh) this.cursor = undefined;
  }

  /** Takes away all that is drawn over the picture, and lets nothing be picked. */
  clear() {
    this.offer([], () => {});
    for (const layer of ["trail", "last", "offered", "hinted"] as const) this.mark(layer, []);
  }

  offer(spots: Spot[], onPick: (spot: Spot) => void) {
    [this.active, this.onPick] = [spots, onPick];
    byId("active").replaceChildren(...spots.map(outline));
    this.closeChooser();
    this.point();
  }

  named(names: (string | null | undefined)[]) {
    const wanted = new Set(names);
    return this.scene?.spots.filter((spot) => wanted.has(spot.name)) ?? [];
  }

  spotsOf(move?: string) {
    return this.scene?.spots.filter((spot) => spot.moves.some((it) => it.move === move)) ?? [];
  }

  mark(layer: Layer, spots: Spot[]) {
    byId(layer).replaceChildren(...spots.map(outline));
  }

  follow(spots: Spot[], mayZoom = true) {
    this.camera.follow(spots, mayZoom);
  }

  /** Walks along some spots, for as long as `goesOn` says. */
  async walk(names: (string | null | undefined)[], mayZoom: boolean, goesOn: () => boolean) {
    const step = Math.min(70, 1800 / names.length);
    const spots = new Map(this.scene?.spots.map((spot) => [spot.name, spot]));
    const started = performance.now();
    for (const [index, name] of isCalm() ? [] : names.entries()) {
      const spot = spots.get(name ?? "");
      if (!goesOn()) return;
      if (!spot) continue;
      byId("trail").append(outline(spot));
      this.follow([spot], mayZoom);
      const early = started + (index + 1) * step - performance.now();
      if (early > 0) await pause(early);
    }
  }

  /** Makes the move at a spot, after asking which if there are several. */
  choose(spot: Spot, play: (move: string) => void) {
    const [first, second] = spot.moves;
    if (first && !second) return play(first.move);
    const buttons = spot.moves.map(({ move, word }) => {
      const swatch = this.scene?.swatches.find(({ name }) => name === word);
      const element = swatch
        ? swatchButton(swatch, () => play(move))
        : button(word, () => play(move));
      element.title = this.describe(move);
      return element;
    });
    this.chooser.replaceChildren(...buttons);
    this.chooser.hidden = false;
    this.placeChooser();
    buttons[0]?.focus({ preventScroll: true });
  }

  private describe(move: string) {
    const meaning = this.scene?.moves.find((step) => step.move === move)?.meaning;
    return meaning ? `${move}: ${meaning}` : move;
  }

  private pick(spot?: Spot) {
    this.closeChooser();
    this.point(spot);
    if (spot) this.onPick(spot);
  }

  private closeChooser() {
    if (this.chooser.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.chooser.hidden = true;
  }

  private placeChooser() {
    const { chooser, cursor, element } = this;
    if (chooser.hidden || !cursor) return;
    const { x, y } = this.camera.toBoard({ x: cursor.x, y: cursor.y - cursor.height / 2 });
    const room = element.clientWidth - chooser.offsetWidth - 4;
    chooser.style.left = `${Math.max(4, Math.min(x - chooser.offsetWidth / 2, room))}px`;
    // The colours around a node decide the choice, so they stay in view.
    const gap = 8 + (cursor.round ? 1.4 * cursor.height * this.camera.scale : 0);
    const above = y - chooser.offsetHeight - gap;
    const below = y + Math.min(cursor.height, 48) * this.camera.scale + gap;
    chooser.style.top = `${above >= 4 ? above : below}px`;
  }

  private under(event: PointerEvent) {
    const { x, y } = this.camera.toPicture(event);
    const gap = (spot: Spot) => {
      const across = Math.max(0, Math.abs(x - spot.x) - spot.width / 2);
      return Math.hypot(across, Math.max(0, Math.abs(y - spot.y) - spot.height / 2));
    };
    // A large spot is easy to hit, and a tap beside it was meant for its neighbour.
    const reach = (spot: Spot) => REACH / this.camera.scale - Math.min(spot.width, spot.height) / 2;
    return least(this.active, (spot) =>
      gap(spot) <= Math.max(0, reach(spot)) ? gap(spot) : Infinity,
    );
  }

  /** Shows what a pick here would be. All the pixels of a group make the same move. */
  private point(spot?: Spot) {
    this.cursor = spot ?? this.cursor;
    const [first, second] = spot?.moves ?? [];
    const group = this.element.classList.contains("painting") ? [] : this.spotsOf(first?.move);
    this.mark("pointed", spot ? [spot, ...group.filter((other) => other !== spot)] : []);
    this.element.classList.toggle("pointing", Boolean(spot));
    const meaning = this.scene?.moves.find((step) => step.move === first?.move)?.meaning;
    byId("caption").textContent = spot
      ? spot.name + (meaning && !second ? `: ${meaning}` : "")
      : "";
  }

  private key(event: KeyboardEvent) {
    const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") this.closeChooser();
    else if (zoom !== undefined) this.camera.zoom(zoom);
    else if (arrow && !this.chooser.hidden) {
      const focused = document.activeElement;
      const next = arrow[0] + arrow[1] > 0 ? focused?.nextSibling : focused?.previousSibling;
      if (next instanceof HTMLElement) next.focus();
    } else if (event.target !== this.element) return;
    else if (arrow) this.step(arrow);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (this.element.classList.contains("pointing")) this.pick(this.cursor);
    else this.step([0, 0]);
    event.preventDefault();
  }

  /** Moves to the nearest spot in a direction. The first key only shows where the cursor is. */
  private step([right, down]: [number, number]) {
    const from = this.cursor ?? { x: 0, y: 0 };
    const isShown = this.element.classList.contains("pointing");
    const next = least(this.active, ({ x, y }) => {
      const [dx, dy] = [x - from.x, y - from.y];
      const ahead = dx * right + dy * down;
      if (!isShown) return Math.hypot(dx, dy);
      return ahead > 0.5 ? ahead + 2 * Math.abs(dx * down + dy * right) : Infinity;
    });
    if (!next) return;
    this.point(next);
    this.follow([next], false);
  }
}
