// Requests to the server. A failure is an Error whose message is fit to show.

import { gettext, sentenceCase } from "./messages.js";

/** @type {(signal?: AbortSignal) => never} */
function unreachable(signal) {
  signal?.throwIfAborted();
  throw new Error(gettext("The server cannot be reached. Is gammonry still running?"));
}

/**
 * A body is sent as JSON, unless it is a file. A refusal's `cause` is its HTTP status.
 * @type {(method: string, path: string, body?: object, signal?: AbortSignal) => Promise<Response>}
 */
export async function send(method, path, body, signal) {
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
    // A setting is saved even if the page is being left.
    keepalive: method === "PATCH",
    signal,
  }).catch(() => unreachable(signal));
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  const { status } = response;
  const isExplained = detail && typeof detail === "string";
  const message = isExplained
    ? sentenceCase(detail)
    : gettext("The server answered %(status)s.", { status });
  throw new Error(message, { cause: status });
}

/** @type {(method: string, path: string, body?: object, signal?: AbortSignal) => Promise<any>} */
export async function request(method, path, body, signal) {
  const response = await send(method, path, body, signal);
  const text = await response.text().catch(() => unreachable(signal));
  return text ? JSON.parse(text) : {};
}

/**
 * Posts to a route that answers with `JsonLines`, and hands on each value as it comes.
 * @type {(path: string, body: object, each: (value: any) => void, signal?: AbortSignal) => Promise<void>}
 */
export async function stream(path, body, each, signal) {
  const response = await send("POST", path, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { done, value } = await reader.read().catch(() => unreachable(signal));
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const answer of lines.map((line) => JSON.parse(line))) {
      if (answer.detail) throw new Error(sentenceCase(answer.detail));
      each(answer);
    }
  }
}
