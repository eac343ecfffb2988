// Builds elements. Strings only ever become text nodes or attribute values, never markup.

const ICONS = {
  bag: "M5.5 8.5h13l1 12h-15zM8.5 11.5v-4.5a3.5 3.5 0 0 1 7 0v4.5",
  chat: "M21 11.5a8.5 8.5 0 0 1-12.5 7.5L3.5 20.5 5 15.5a8.5 8.5 0 1 1 16-4z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  next: "M5 12h14M13 6l6 6-6 6",
  plus: "M12 5v14M5 12h14",
  send: "M12 19V5M6 11l6-6 6 6",
};

/** Attributes named `on...` are listeners. Absent values and children are left out. */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}
