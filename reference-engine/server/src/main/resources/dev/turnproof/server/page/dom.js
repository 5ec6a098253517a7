// Builds the page's elements. Text only ever becomes a text node, so nothing that a user or a model writes is markup.

/**
 * @typedef {Node | string | null | false | undefined} Child
 *
 * @typedef {object} Piece One child of a list that is drawn again and again.
 * @property {string} key
 * @property {unknown} [stamp] The element is built again when this changes.
 * @property {() => HTMLElement} build
 * @property {(element: HTMLElement) => void} [update] Runs on every draw.
 */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @param {string} className
 * @param {() => unknown} onClick
 * @param {Child[]} children
 */
export function button(className, onClick, ...children) {
  const element = el("button", { type: "button", class: className }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Adds to the text that is there when it can, so that a reader's selection survives a delta.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  const node = element.firstChild;
  if (node instanceof Text && text.startsWith(node.data)) {
    if (text !== node.data) {
      node.appendData(text.slice(node.length));
    }
  } else {
    element.textContent = text;
  }
}

/** @type {WeakMap<HTMLElement, Map<string, {stamp: unknown, element: HTMLElement}>>} */
const drawn = new WeakMap();

/**
 * Makes the children match the pieces. What has not changed keeps its element, and so its focus and its input.
 * @param {HTMLElement} parent
 * @param {(Piece | null | false | undefined)[]} pieces
 */
export function sync(parent, pieces) {
  const before = drawn.get(parent);
  /** @type {Map<string, {stamp: unknown, element: HTMLElement, update: Piece["update"]}>} */
  const now = new Map();
  for (const { key, stamp, build, update } of pieces.flatMap((piece) => (piece ? [piece] : []))) {
    const known = before?.get(key);
    now.set(key, { stamp, element: known && known.stamp === stamp ? known.element : build(), update });
  }
  before?.forEach(({ element }, key) => now.get(key)?.element !== element && element.remove());
  let next = parent.firstElementChild;
  for (const { element } of now.values()) {
    if (element === next) {
      next = element.nextElementSibling;
    } else {
      parent.insertBefore(element, next);
    }
  }
  drawn.set(parent, now);
  // Last, because only an element that is in the page can take the focus.
  now.forEach(({ element, update }) => update?.(element));
}

/**
 * Draws, and stays at the end of a scrolling box unless the reader has left it.
 * @param {HTMLElement} box
 * @param {() => void} draw
 */
export function keepAtEnd(box, draw) {
  const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 48;
  draw();
  if (atEnd) {
    box.scrollTop = box.scrollHeight;
  }
}

/**
 * Makes a change, and catches the focus if that moves, hides or removes its element.
 * @param {() => unknown} change
 * @param {(lost: HTMLElement) => HTMLElement} successor
 */
export function keepFocus(change, successor) {
  const had = document.activeElement;
  change();
  const now = document.activeElement;
  if (had instanceof HTMLElement && had !== document.body && (now === had || now === document.body)) {
    if (!had.checkVisibility()) {
      successor(had).focus({ preventScroll: true });
    } else if (now !== had) {
      had.focus({ preventScroll: true });
    }
  }
}

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/**
 * Tells a screen reader, which hears whole replies and not each delta.
 * @param {string} text
 */
export function announce(text) {
  const region = byId("announcer");
  region.append(el("p", {}, text));
  if (region.childElementCount > 5) {
    region.firstElementChild?.remove();
  }
}
