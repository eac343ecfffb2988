// Stands in for a missing photograph: an outline of the product's kind, in the color it names.

import { h, svg } from "./dom.js";
import { COLORS, PARCEL, SHAPES } from "./shapes.js";

const COLOR_WORD = new RegExp(`\\b(${Object.keys(COLORS).join("|")})\\b`, "gi");

export function sketch({ kind, title = "", variant }) {
  const shapeNamed = (text) => SHAPES.find(({ words }) => words.test(text));
  const { body, lines } = shapeNamed(kind || title) ?? PARCEL;
  const drawing = svg(
    "svg",
    { viewBox: "0 0 64 64", "aria-hidden": "true" },
    svg("path", { class: "body", d: body }),
    svg("path", { class: "lines", d: lines }),
  );
  const picture = h("span", { class: "picture sketch" }, drawing);
  // The last color named is the surest: a brand comes first, and the variant after the title.
  const color = [title, ...Object.values(variant?.options ?? {})].join(" ").match(COLOR_WORD);
  if (color) picture.style.setProperty("--tint", COLORS[color.at(-1).toLowerCase()]);
  return picture;
}
