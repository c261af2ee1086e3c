// Builds elements. Strings only ever become text nodes.

/** @import { Column, Content } from './types.js' */

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} children
 */
function furnish(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id Of an input or a select. */
export function valueOf(id) {
  return /** @type {HTMLInputElement} */ (byId(id)).value;
}

/**
 * Gives `parent` these children, but keeps those that are already right, so that focus, scrolling
 * and a click under way outlast a refresh.
 * @param {Element} parent
 * @param {Content[]} children
 */
export function update(parent, ...children) {
  children.forEach((child, index) => {
    const fresh = typeof child === 'string' ? new Text(child) : child;
    const old = parent.childNodes[index];
    if (!old) {
      parent.append(fresh);
    } else if (!old.cloneNode().isEqualNode(fresh.cloneNode())) {
      old.replaceWith(fresh);
    } else if (old instanceof Element) {
      update(old, ...fresh.childNodes);
    }
  });
  while (parent.childNodes.length > children.length) {
    parent.lastChild?.remove();
  }
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {string} ifEmpty
 */
export function table(columns, rows, ifEmpty = '') {
  if (rows.length === 0) {
    return element('p', { class: 'empty' }, ifEmpty);
  }
  const titles = columns.map(({ title, style = '' }) => element('th', { class: style }, title));
  const lines = rows.map((row) => {
    const cells = columns.map(({ cell, style = '' }) => {
      return element('td', { class: style }, ...[cell(row)].flat());
    });
    return element('tr', {}, ...cells);
  });
  const head = element('thead', {}, element('tr', {}, ...titles));
  return element('table', {}, head, element('tbody', {}, ...lines));
}

/**
 * A button that main.js routes by its action.
 * @param {string} action
 * @param {string} subject
 * @param {Content[]} label
 */
export function button(action, subject, ...label) {
  const attributes = { type: 'button', 'data-action': action, 'data-subject': subject };
  return element('button', attributes, ...label);
}

/**
 * Opens the inspector.
 * @param {'room' | 'entity'} kind
 * @param {string} id
 */
export function link(kind, id, label = id) {
  return furnish(button(kind, id, label), { class: 'link', title: label }, []);
}

/**
 * @param {string} text
 * @param {'good' | 'warn' | 'bad' | 'plain'} tone
 */
export function badge(text, tone) {
  return element('span', { class: `badge ${tone}` }, text);
}

/** @param {string} colour */
export function swatch(colour) {
  return element('span', { class: `swatch ${colour}` });
}
