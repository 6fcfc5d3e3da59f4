// The page's elements. Whatever the laptop sends is shown as text.

import { BASE } from "./link.js";

const CLICK_AFTER_TOUCH_MS = 400;

/** @template {HTMLElement} T @param {string} id @param {new () => T} kind */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`no ${id}`);
}

export const part = (/** @type {string} */ id) => element(id, HTMLElement);

/** A screen reader reads text again whenever it is set. @param {string} id @param {string} text */
export function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** Show a call sign, or hide the image. @param {string} id @param {string} sign */
export function showSign(id, sign) {
  const image = element(id, HTMLImageElement);
  image.hidden = !sign;
  if (sign && image.alt !== sign) Object.assign(image, { src: `${BASE}/${sign}.png`, alt: sign });
}

/** @param {string} name @param {string} alt */
export function picture(name, alt = "") {
  return Object.assign(new Image(), { src: `${BASE}/${name}.png`, alt });
}

/** @param {string} tag @param {(Node | string)[]} children */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Give an element a child for each item. Only those that changed are made again, so that a touch
 * or the focus on another is not lost.
 * @template T @param {string} id @param {T[]} items @param {(item: T) => HTMLElement} build */
export function fill(id, items, build) {
  const { children } = part(id);
  items.forEach((item, n) => {
    const shown = JSON.stringify(item);
    if (children[n]?.getAttribute("data-shown") === shown) return;
    const child = build(item);
    child.dataset.shown = shown;
    if (children[n]) children[n].replaceWith(child);
    else part(id).append(child);
  });
  while (children.length > items.length) children[items.length].remove();
}

let liftedAt = -Infinity;
document.addEventListener("pointerup", (event) => {
  liftedAt = event.timeStamp;
});

/** Act as the thumb comes down. A keyboard or a screen reader only clicks.
 * @param {HTMLElement} button @param {(event: Event) => void} act */
export function onTouch(button, act) {
  button.onpointerdown = act;
  button.onclick = (event) => {
    if (event.timeStamp > liftedAt + CLICK_AFTER_TOUCH_MS) act(event);
  };
}
