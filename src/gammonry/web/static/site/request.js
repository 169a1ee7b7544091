// A request to the server. A failure is an Error whose message is fit to show.

import { capitalised } from "../play/words.js";

/**
 * A body is sent as JSON, unless it is a file.
 * @type {(method: string, path: string, body?: object, signal?: AbortSignal) => Promise<any>}
 */
export async function request(method, path, body, signal) {
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
    // A setting is saved even if the page is being left.
    keepalive: method === "PATCH",
    signal,
  }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("The server cannot be reached. Is gammonry still running?");
  });
  const answer = await response.json().catch(() => ({}));
  signal?.throwIfAborted();
  if (response.ok) return answer;
  const { detail } = answer;
  throw new Error(
    detail && typeof detail === "string"
      ? capitalised(detail)
      : `The server answered ${response.status}.`,
  );
}
