// The chat as a button and a panel, in a shadow root that keeps its styles and the shop's apart.

import { Chat } from "./chat.js";
import { h, icon } from "./dom.js";
import { memory } from "./memory.js";

const TAG = "shopping-copilot";
const wasOpen = memory("sessionStorage", "open");
const fillsScreen = matchMedia("(max-width: 560px)");

export async function mount({ title = "Shopping assistant", accent }) {
  if (document.readyState === "loading") {
    await new Promise((ready) => document.addEventListener("DOMContentLoaded", ready));
  }
  if (document.querySelector(TAG)) return;

  const chat = new Chat({ title, linkTarget: "_self", onClose: () => toggle(false) });
  const panel = h(
    "div",
    { class: "frame panel", role: "dialog", "aria-label": title, hidden: true },
    chat.element,
  );
  const launcher = h(
    "button",
    { class: "launcher", "aria-haspopup": "dialog", onclick: () => toggle(true) },
    icon("chat"),
    title,
  );

  function toggle(open, { focus = true } = {}) {
    panel.hidden = !open;
    launcher.hidden = open;
    wasOpen.set(open ? "yes" : null);
    if (open) chat.open({ focus });
    else launcher.focus();
  }

  panel.addEventListener("keydown", (event) => {
    event.stopPropagation(); // Typing here must not set off the shop's own shortcuts.
    if (event.key === "Escape") toggle(false);
  });

  const widget = h("div", { class: "widget", hidden: true }, launcher, panel);
  if (CSS.supports("color", accent)) widget.style.setProperty("--accent", accent);
  const styles = h("link", {
    rel: "stylesheet",
    href: new URL("chat.css", import.meta.url),
    onload() {
      widget.hidden = false;
      // On a phone the panel would hide the product that the shopper has just gone to see.
      if (wasOpen.get() && !fillsScreen.matches) toggle(true, { focus: false });
    },
  });
  const host = h(TAG);
  host.attachShadow({ mode: "open" }).append(styles, widget);
  document.body.append(host);
}
