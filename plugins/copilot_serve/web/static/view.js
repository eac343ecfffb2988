// How the chat looks: the log, the constraint chips, the products and the composer.

import { productCard } from "./cards.js";
import { h, icon } from "./dom.js";
import { sketch } from "./sketches.js";

const MAX_MESSAGE_LENGTH = 4000;
const INVITATION = "Say it in your own words: who it’s for, a budget, what to avoid.";
const isTouch = matchMedia("(pointer: coarse)");

export class View {
  #actions;
  #linkTarget;
  #log = h("div", { class: "log", role: "log", "aria-label": "Conversation", tabindex: "0" });
  #answers = h("div", { class: "answers", role: "group", "aria-label": "Suggested answers" });
  #problem = h("div", { class: "problem", role: "alert" });
  #chips = h("div", { class: "chips", role: "group", "aria-label": "What you are looking for" });
  #shelf = h("div", { class: "shelf", role: "region", "aria-label": "Products", tabindex: "0" });
  #input = h("input", {
    name: "message",
    "aria-label": "Your message",
    placeholder: "Describe what you need…",
    maxlength: MAX_MESSAGE_LENGTH,
    autocomplete: "off",
    enterkeyhint: "send",
  });

  constructor({ title, linkTarget, onClose }, actions) {
    this.#actions = actions;
    this.#linkTarget = linkTarget;
    const typing = h("div", { class: "typing", "aria-hidden": "true" }, h("i"), h("i"), h("i"));
    this.element = h(
      "div",
      { class: "chat", lang: "en" },
      this.#header(title, onClose),
      h("div", { class: "talk" }, this.#log, typing),
      h("div", { class: "reply" }, this.#problem, this.#answers, this.#composer()),
      h("div", { class: "results" }, this.#chips, this.#shelf),
    );
  }

  #header(title, onClose) {
    return h(
      "header",
      {},
      h("span", { class: "logo" }, icon("bag")),
      h("h1", {}, title),
      this.#button({ class: "quiet" }, this.#actions.restart, icon("plus"), "New chat"),
      onClose &&
        h("button", { class: "quiet", "aria-label": "Close", onclick: onClose }, icon("close")),
    );
  }

  #composer() {
    const onsubmit = (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      this.#input.value = "";
      if (text) this.#actions.say(text);
      if (isTouch.matches) this.focus(); // Puts the keyboard away, to make room for products.
    };
    const send = h("button", { class: "send", "aria-label": "Send" }, icon("send"));
    return h("form", { class: "composer", onsubmit }, this.#input, send);
  }

  /** Most buttons vanish with the next reply, so each hands the focus on first. */
  #button(attributes, act, ...children) {
    const onclick = () => {
      this.focus();
      if (!this.element.classList.contains("busy")) act();
    };
    return h("button", { type: "button", ...attributes, onclick }, ...children);
  }

  focus() {
    (isTouch.matches ? this.#log : this.#input).focus({ preventScroll: true });
  }

  setBusy(busy) {
    this.element.classList.toggle("busy", busy);
    this.#shelf.setAttribute("aria-busy", busy);
    if (busy) this.#problem.replaceChildren();
  }

  showWelcome({ products, kinds }) {
    const stock = `${products.toLocaleString("en")} ${products === 1 ? "product" : "products"}`;
    const tiles = kinds.map((kind) =>
      this.#button({ class: "kind" }, () => this.#actions.say(kind), sketch({ kind }), kind),
    );
    this.element.classList.add("welcome");
    this.#log.replaceChildren(
      h(
        "div",
        { class: "hello" },
        h("h2", {}, "What are you looking for?"),
        h("p", {}, `${INVITATION} I’ll search ${stock}, and ask when it helps.`),
      ),
    );
    this.#answers.replaceChildren();
    this.#chips.replaceChildren();
    this.#fillShelf(tiles);
  }

  showConversation({ turns, ...page }) {
    const bubbles = turns.flatMap(({ text, message }, at) => [
      ...(text ? [this.shopperBubble(text)] : []),
      storeBubble(message, at === turns.length - 1 ? page.question : null),
    ]);
    this.#showPage(page);
    this.#log.replaceChildren();
    this.addToLog(...bubbles);
  }

  showReply(reply) {
    this.#showPage(reply);
    this.addToLog(storeBubble(reply.message, reply.question));
  }

  showNote(text) {
    this.addToLog(h("p", { class: "note" }, text));
  }

  showProblem(text, { label, act }) {
    this.#problem.replaceChildren(h("span", {}, text), this.#button({}, act, label));
  }

  shopperBubble(text) {
    return h("p", { class: "bubble shopper", dir: "auto" }, unseen("You: "), text);
  }

  addToLog(...entries) {
    this.#log.querySelector(".hello")?.remove();
    this.#log.append(...entries);
    // As far down as it goes, unless that would hide the start of a long entry.
    this.#log.scrollTop = entries.at(-1).offsetTop;
  }

  #showPage({ question, constraints, products, has_more }) {
    const { say, drop, more } = this.#actions;
    const answer = (text) => this.#button({}, () => say(text), text);
    const chip = ({ id, label }) =>
      this.#button(
        { "aria-label": `Remove ${label}` },
        () => drop(id),
        h("span", {}, label),
        icon("close"),
      );
    this.element.classList.remove("welcome");
    this.#answers.replaceChildren(...(question?.answers ?? []).map(answer));
    this.#chips.replaceChildren(...constraints.map(chip));
    this.#fillShelf([
      ...products.map((product) => productCard(product, this.#linkTarget)),
      ...(has_more ? [this.#button({ class: "more" }, more, icon("next"), "Show more")] : []),
    ]);
  }

  #fillShelf(items) {
    this.#shelf.replaceChildren(...items);
    this.#shelf.scrollTo(0, 0);
  }
}

function storeBubble(message, question) {
  const asked = question?.text ?? "";
  const statement = message.slice(0, message.length - asked.length);
  const parts = [unseen("Assistant: "), statement, asked && h("strong", {}, asked)];
  return h("p", { class: "bubble store" }, parts);
}

/** For screen readers, which cannot tell who speaks from a bubble's side. */
function unseen(text) {
  return h("span", { class: "unseen" }, text);
}
