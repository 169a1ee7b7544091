// The requests about one position. A failure is an Error whose message is fit to show.

import { capitalised } from "../play/words.js";

/** @import { Ask, Posed } from "./types.js" */

const UNREACHABLE = "The server cannot be reached. Is gammonry still running?";

/** @type {(path: string, body?: object, signal?: AbortSignal) => Promise<Response>} */
export async function send(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  const response = await fetch(path, { ...options, signal }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(
    typeof detail === "string" ? capitalised(detail) : `The server answered ${response.status}.`,
  );
}

/**
 * Posts to a route that answers with `JsonLines`, and hands on each value as it comes.
 * @type {(path: string, body: object, each: (value: any) => void, signal: AbortSignal) => Promise<void>}
 */
export async function stream(path, body, each, signal) {
  const response = await send(path, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      throw new Error(UNREACHABLE);
    });
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const told of lines.map((line) => JSON.parse(line))) {
      if (told.detail) throw new Error(capitalised(told.detail));
      each(told);
    }
  }
}

/** @type {Ask} */
export const askServer = ({ id, played, cubeless }, depth, answer, signal) =>
  depth === "rollout"
    ? stream("/api/analysis/rollout", { id, played, cubeless }, answer, signal)
    : stream("/api/analysis", { id, played, ply: depth }, answer, signal);

/** Takes any ID, or text that holds one. @type {(id: string) => Promise<Posed>} */
export const readPosition = async (id) => (await send("/api/position", { id })).json();
