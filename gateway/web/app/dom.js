/** Building the page. A string is always text here, and never markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | undefined>} Attributes */

/**
 * A part of a list, which is built again only when its `look` changes.
 * @typedef {{ key: string, look: string, build: () => HTMLElement }} Row
 */

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';
const LOW_SHARE = 0.3;
const PERCENT = 100;

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) {
    throw new Error(`The page lacks #${id}.`);
  }
  return /** @type {T} */ (found);
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) {
      node.setAttribute(name, String(value));
    }
  }
  node.append(...present(children));
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function shape(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {(pressed: HTMLButtonElement) => unknown} onPress
 * @param {...Child} children
 */
export function button(attributes, onPress, ...children) {
  const made = element('button', { type: 'button', ...attributes }, ...children);
  made.addEventListener('click', () => onPress(made));
  return made;
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...present(children));
}

/**
 * A bar, for beside the figures that it shows.
 * @param {number} value
 * @param {number} most
 */
export function gauge(value, most) {
  const share = most > 0 ? Math.min(value / most, 1) : 0;
  const bar = element('span');
  bar.style.width = `${share * PERCENT}%`;
  return element('span', { class: share <= LOW_SHARE ? 'gauge low' : 'gauge' }, bar);
}

/** @param {[string, string][]} pairs */
export function facts(pairs) {
  const cells = pairs.flatMap(([term, value]) => [
    element('dt', {}, term),
    element('dd', {}, value),
  ]);
  return element('dl', { class: 'facts' }, ...cells);
}

/**
 * Runs `change`. If that removes the focused button of `parent`, the one in its place gets focus.
 * @param {HTMLElement} parent
 * @param {() => void} change
 */
export function keepingFocus(parent, change) {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLButtonElement) || !parent.contains(focused)) {
    change();
    return;
  }
  const place = [...parent.querySelectorAll('button')].indexOf(focused);
  change();
  const buttons = parent.querySelectorAll('button');
  const heir = focused.isConnected ? focused : buttons[Math.min(place, buttons.length - 1)];
  heir?.focus({ preventScroll: true });
}

/** @type {WeakMap<Element, Map<string, { look: string, node: HTMLElement }>>} */
const shownRows = new WeakMap();

/**
 * Leaves alone the rows that have not changed, so that focus and a click under way survive.
 * @param {HTMLElement} parent
 * @param {Row[]} rows Their keys must differ.
 */
export function showRows(parent, rows) {
  const before = shownRows.get(parent);
  const after = new Map(
    rows.map(({ key, look, build }) => {
      const old = before?.get(key);
      return [key, old?.look === look ? old : { look, node: build() }];
    }),
  );
  shownRows.set(parent, after);
  keepingFocus(parent, () => {
    for (const [key, old] of before ?? []) {
      if (after.get(key) !== old) {
        old.node.remove();
      }
    }
    let next = parent.firstElementChild;
    for (const { node } of after.values()) {
      if (node === next) {
        next = node.nextElementSibling;
      } else {
        parent.insertBefore(node, next);
      }
    }
  });
}
