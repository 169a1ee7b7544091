// Requests to the server. A failure is an Error whose message is fit to show.

import { capitalised } from "../pages/matches/text/events.js";

/** @type {(signal?: AbortSignal) => never} */
function unreachable(signal) {
  signal?.throwIfAborted();
  throw new Error("The server cannot be reached. Is gammonry still running?");
}

/**
 * A body is sent as JSON, unless it is a file.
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
  throw new Error(
    detail && typeof detail === "string"
      ? capitalised(detail)
      : `The server answered ${response.status}.`,
  );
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
    for (const told of lines.map((line) => JSON.parse(line))) {
      if (told.detail) throw new Error(capitalised(told.detail));
      each(told);
    }
  }
}
