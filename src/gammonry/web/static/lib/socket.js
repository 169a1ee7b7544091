// A WebSocket for JSON messages, which reconnects by itself.

/** The server's close codes. */
const SIGNED_OUT = 4401;
const NOT_FOUND = 4404;
const ANSWER_TIMEOUT_MS = 6000;

/**
 * @param {object} options
 * @param {() => string} options.path Called for each attempt, which can so ask for what it missed.
 * @param {number} options.retryMs The first wait, which doubles up to `longestRetryMs`.
 * @param {number} [options.longestRetryMs]
 * @param {() => Promise<unknown> | undefined} [options.prepare] It must succeed before each attempt.
 * @param {(message: any) => void} options.onMessage
 * @param {(isFinal: boolean) => void} [options.onLost]
 * @param {() => void} [options.onSignedOut] By default, a reload leads to the sign-in page.
 */
export function connect({
  path,
  retryMs,
  longestRetryMs = retryMs,
  prepare,
  onMessage,
  onLost,
  onSignedOut = () => location.reload(),
}) {
  const closed = new AbortController();
  let wait = retryMs;
  let retry = 0;
  let watchdog = 0;
  /** @type {WebSocket | null} */
  let socket = null;

  const attempt = () => Promise.resolve(prepare?.()).then(open, () => reconnect({}));
  attempt();

  function open() {
    if (closed.signal.aborted) return;
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    socket = new WebSocket(`${scheme}://${location.host}${path()}`);
    socket.addEventListener("message", receive, closed);
    socket.addEventListener("close", reconnect, closed);
  }

  /** @param {MessageEvent<string>} event */
  function receive({ data }) {
    wait = retryMs;
    clearTimeout(watchdog);
    onMessage(JSON.parse(data));
  }

  /** @param {{ code?: number }} event */
  function reconnect({ code }) {
    if (closed.signal.aborted) return;
    clearTimeout(watchdog);
    if (code === SIGNED_OUT) return onSignedOut();
    if (code === NOT_FOUND) return onLost?.(true);
    retry = setTimeout(attempt, wait);
    wait = Math.min(2 * wait, longestRetryMs);
    onLost?.(false);
  }

  return {
    /** Returns whether the message was sent. @param {object} message */
    send(message) {
      const isOpen = socket?.readyState === WebSocket.OPEN;
      if (isOpen) socket?.send(JSON.stringify(message));
      return isOpen;
    },
    /** Reconnects unless a message comes soon: a phone that changes networks gets no close event. */
    expectAnswer() {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => {
        socket?.removeEventListener("close", reconnect);
        socket?.close();
        reconnect({});
      }, ANSWER_TIMEOUT_MS);
    },
    close() {
      closed.abort();
      clearTimeout(retry);
      socket?.close();
    },
  };
}
