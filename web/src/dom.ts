// Making and finding elements. Strings only ever become text, never markup.

import type { Swatch } from "./protocol";

export function byId<T extends Element = HTMLElement>(id: string): T {
  const found = document.querySelector<T>(`#${id}`);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function button(text: string, onClick: () => void, className = "") {
  const element = make("button", className, text);
  element.addEventListener("click", onClick);
  return element;
}

/** A button in a game's colour. It has the colour's name too, for those who cannot tell. */
export function swatchButton({ name, fill, ink }: Swatch, onClick: () => void) {
  const element = button(name, onClick, "swatch");
  Object.assign(element.style, { background: fill, color: ink });
  return element;
}

/** Replaces some buttons without dropping the keyboard's focus: it goes to the same place. */
export function refill(parent: HTMLElement, buttons: HTMLElement[]) {
  const place = [...parent.children].indexOf(document.activeElement ?? parent);
  parent.replaceChildren(...buttons);
  if (place >= 0) (buttons[place] ?? buttons[0] ?? byId("board")).focus({ preventScroll: true });
}

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const pause = (ms: number) => new Promise((done) => setTimeout(done, isCalm() ? 0 : ms));
