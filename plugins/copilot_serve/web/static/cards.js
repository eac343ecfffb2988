// One product, as a card.

import { h, icon } from "./dom.js";
import { sketch } from "./sketches.js";

const isWebLink = (link) => /^https?:\/\//i.test(link);

export function productCard(product, linkTarget) {
  const { brand, kind, url, reasons } = product;
  const title = product.title || `${brand} ${kind}`.trim() || product.id;
  // The brand has a line of its own, and the title needs the room.
  const name = brand && title.startsWith(`${brand} `) ? title.slice(brand.length + 1) : title;
  const link = isWebLink(url) && h("a", { href: url, target: linkTarget, rel: "noopener" }, name);
  const why = reasons.join(" · ");
  return h(
    "article",
    { class: "card" },
    picture(product),
    h(
      "div",
      { class: "about" },
      h("p", { class: "brand" }, brand || kind),
      h("h3", { title }, link || name),
      h("p", { class: "figures" }, h("b", {}, price(product)), rating(product)),
      variant(product),
      why && h("p", { class: "reasons", title: why }, icon("check"), h("span", {}, why)),
    ),
  );
}

function picture(product) {
  if (!isWebLink(product.image)) return sketch(product);
  const image = h("img", {
    class: "picture",
    alt: "",
    loading: "lazy",
    referrerpolicy: "strict-origin",
    onerror: () => image.replaceWith(sketch(product)),
    src: product.image,
  });
  return image;
}

function price({ price, currency }) {
  if (price === null) return "";
  const isCode = /^[a-z]{3}$/i.test(currency);
  const style = isCode ? { style: "currency", currency } : { minimumFractionDigits: 2 };
  return price.toLocaleString(undefined, style);
}

function rating({ rating, rating_count }) {
  if (!rating) return null;
  const stars = rating.toFixed(1);
  const count = rating_count.toLocaleString("en", { notation: "compact" });
  const attributes = { class: "rating", role: "img", "aria-label": `Rated ${stars}` };
  return h("span", attributes, stars, rating_count > 0 && h("small", {}, `(${count})`));
}

function variant({ variant }) {
  const facts = Object.entries(variant?.options ?? {}).map(([name, value]) => `${name}: ${value}`);
  if (variant?.in_stock === false) facts.push("Sold out");
  return facts.length > 0 && h("p", { class: "variant" }, facts.join(" · "));
}
