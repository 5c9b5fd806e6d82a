// Building the page. Text only ever goes in as text.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

export const root = document.getElementById("pad");
export const setup = JSON.parse(root.dataset.setup);
export const byId = (id) => document.getElementById(id);

/** One of the server's sentences, with its gaps filled. */
export function say(key, values = {}) {
  return setup.words[key].replace(/%\((\w+)\)s/g, (_, name) => values[name]);
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);
export const named = (text) => el("bdi", {}, text);
export const tint = (colour) => (colour ? `colour-${colour.key}` : "");

export function chip(colour) {
  return colour && el("span", { class: `chip ${tint(colour)}`, "aria-hidden": "true" }, colour.letter);
}

/** A button that is `off` keeps the keyboard's focus, which a disabled one would lose at every stroke. */
export function button(content, onTap, { kind = "", off = false, pressed, key, ...attributes } = {}) {
  return el("button", {
    type: "button",
    class: `button ${kind}`,
    "aria-disabled": off && "true",
    "aria-pressed": pressed === undefined ? null : String(Boolean(pressed)),
    "data-key": key ?? (typeof content === "string" ? content : null),
    onclick: () => off || onTap(),
    ...attributes,
  }, content);
}

/** Rebuild `node` only if `shown` has changed, so that a poll never takes a button from under a finger. */
export function draw(node, shown, build) {
  const mark = JSON.stringify(shown);
  if (drawn.get(node) === mark) return;
  drawn.set(node, mark);
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.key;
  node.replaceChildren(...present([build()]));
  if (focused) node.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
}
