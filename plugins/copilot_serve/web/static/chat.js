// What the chat does: it passes the shopper's actions to the API, and the replies to the view.

import * as api from "./api.js";
import { View } from "./view.js";

const EXPIRED = "That conversation has expired, so this is a fresh one.";

export class Chat {
  #view;
  #queue = Promise.resolve();

  constructor(options) {
    this.#view = new View(options, {
      say: (text) => this.#say(text),
      more: () => this.#takeTurn(api.moreTurn()),
      drop: (id) => this.#takeTurn(api.dropTurn(id)),
      restart: () => this.#restart(),
    });
    this.element = this.#view.element;
    // The back button may bring up this page as it was, while the talk went on in a later one.
    addEventListener("pageshow", (event) => {
      if (event.persisted && this.element.offsetParent) this.open({ focus: false });
    });
  }

  open({ focus = true } = {}) {
    if (focus) this.#view.focus();
    this.#attempt(() => this.#restore());
  }

  async #restore() {
    const conversation = await api.readConversation();
    if (conversation?.turns.length) this.#view.showConversation(conversation);
    else this.#view.showWelcome(await api.describeShop());
  }

  #restart() {
    this.#attempt(async () => {
      await api.deleteConversation();
      await this.#restore();
    });
  }

  #say(text) {
    this.#takeTurn(api.messageTurn(text), text);
  }

  #takeTurn(turn, text) {
    const said = text && this.#view.shopperBubble(text);
    this.#attempt(async () => {
      if (said) this.#view.addToLog(said);
      try {
        this.#view.showReply(await turn());
      } catch (error) {
        if (!error.endsConversation) throw error;
        await this.#restore();
        this.#view.showNote(EXPIRED);
        if (text) this.#say(text);
      }
    });
  }

  /** Steps run one at a time, in the order asked. One that fails can be tried again. */
  #attempt(step) {
    this.#queue = this.#queue.then(async () => {
      this.#view.setBusy(true);
      try {
        await step();
      } catch (error) {
        if (!(error instanceof api.ApiError)) reportError(error);
        else this.#view.showProblem(error.message, this.#remedy(error, step));
      } finally {
        this.#view.setBusy(false);
      }
    });
  }

  #remedy(error, step) {
    switch (error.code) {
      case "conversation_full":
        return { label: "Start a new chat", act: () => this.#restart() };
      case "unknown_constraint":
        return { label: "Refresh", act: () => this.open() };
      default:
        return { label: "Try again", act: () => this.#attempt(step) };
    }
  }
}
