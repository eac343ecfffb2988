// The chat as a page of its own.

import { Chat } from "./chat.js";
import { h } from "./dom.js";

const chat = new Chat({ title: document.title, linkTarget: "_blank" });
document.body.append(h("main", { class: "frame" }, chat.element));
chat.open();
