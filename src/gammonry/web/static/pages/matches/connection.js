// A match's socket. It comes back by itself, and asks only for the actions that it missed.

/** @import { ClientMessage, ServerMessage } from "../../lib/protocol.js" */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
const PATIENCE_MS = 6000;
/** The server's close codes. */
const SIGNED_OUT = 4401;
const NO_SUCH_MATCH = 4404;

/**
 * @param {string} path
 * @param {() => Promise<void>} prepare What must succeed before the socket is opened.
 * @param {(message: ServerMessage) => void} onMessage
 * @param {(text: string) => void} onLost
 */
export function connect(path, prepare, onMessage, onLost) {
  const closed = new AbortController();
  let heard = 0;
  let retryIn = FIRST_RETRY_MS;
  let retry = 0;
  let watchdog = 0;
  /** @type {WebSocket | null} */
  let socket = null;

  const begin = () => prepare().then(open, () => reconnect({}));
  begin();

  function open() {
    if (closed.signal.aborted) return;
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const opened = new WebSocket(`${scheme}://${location.host}${path}?after=${heard}`);
    opened.addEventListener("message", receive, closed);
    opened.addEventListener("close", reconnect, closed);
    socket = opened;
  }

  /** @param {MessageEvent<string>} event */
  function receive({ data }) {
    /** @type {ServerMessage} */
    const message = JSON.parse(data);
    if (message.type === "update") heard = message.state.seq;
    retryIn = FIRST_RETRY_MS;
    clearTimeout(watchdog);
    onMessage(message);
  }

  /** @param {{ code?: number }} event */
  function reconnect({ code }) {
    if (closed.signal.aborted) return;
    clearTimeout(watchdog);
    if (code === SIGNED_OUT) return location.reload();
    if (code === NO_SUCH_MATCH) return onLost("This match is gone. Start another from the menu");
    retry = setTimeout(begin, retryIn);
    retryIn = Math.min(2 * retryIn, LONGEST_RETRY_MS);
    onLost("Connection lost. Reconnecting…");
  }

  return {
    /** Says whether the message went. @param {ClientMessage} message */
    send(message) {
      const live = socket?.readyState === WebSocket.OPEN;
      if (live) socket?.send(JSON.stringify(message));
      return live;
    },
    /** A phone that changes networks is not told that its socket is dead, while its clock runs. */
    expectAnswer() {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => {
        socket?.removeEventListener("close", reconnect);
        socket?.close();
        reconnect({});
      }, PATIENCE_MS);
    },
    close() {
      closed.abort();
      clearTimeout(retry);
      socket?.close();
    },
  };
}
