// The HTTP API, and the shopper's one current conversation.

import { memory } from "./memory.js";

const API = new URL("../v1/", import.meta.url);
const TIMEOUT_MS = 20_000;
const UNREACHABLE = "The store could not be reached. Check your connection.";

const conversationId = memory("localStorage", "conversation");

export class ApiError extends Error {
  constructor({ error, detail }) {
    super(detail ?? UNREACHABLE);
    this.code = error;
  }

  get endsConversation() {
    return ["unknown_conversation", "unreadable_conversation"].includes(this.code);
  }
}

async function request(method, path, { body, key } = {}) {
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(key && { "Idempotency-Key": key }),
  };
  let response, answer;
  try {
    response = await fetch(new URL(path, API), {
      method,
      headers,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError({});
  }
  if (!response.ok) throw new ApiError(answer);
  return answer;
}

/** A request about the current conversation, which is forgotten if the service has lost it. */
async function about(method, path, options) {
  try {
    return await request(method, `conversations/${conversationId.get()}${path}`, options);
  } catch (error) {
    if (error.endsConversation) conversationId.set(null);
    throw error;
  }
}

/** Gives a function that takes the turn. However often it is called, the turn counts once. */
function turn(method, path, body) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return async () => {
    if (!conversationId.get()) conversationId.set((await request("POST", "conversations")).id);
    return about(method, path, { body, key });
  };
}

export const messageTurn = (text) => turn("POST", "/messages", { text });
export const moreTurn = () => turn("POST", "/more");
export const dropTurn = (id) => turn("DELETE", `/constraints/${encodeURIComponent(id)}`);

export const describeShop = () => request("GET", "shop");

/** The current conversation, or null. */
export const readConversation = () => ifAny("GET");

export async function deleteConversation() {
  await ifAny("DELETE");
  conversationId.set(null);
}

async function ifAny(method) {
  try {
    return conversationId.get() && (await about(method, ""));
  } catch (error) {
    if (error.endsConversation) return null;
    throw error;
  }
}
