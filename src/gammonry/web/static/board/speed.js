// The animation speed, which a page sets as `data-speed` on its root.

/** @type {Record<string, number>} */
const FACTORS = { slow: 1.6, fast: 0.45 };

/** What a duration is multiplied by. */
export const speedFactor = () => FACTORS[document.documentElement.dataset.speed ?? ""] ?? 1;

/**
 * Waits for `ms` at the normal speed, and never for less if `isMinimum`. It ends early when the
 * tab is hidden, so that nothing is left to sit through.
 * @type {(timing: { ms: number, isMinimum?: boolean }) => Promise<void>}
 */
export function pause({ ms, isMinimum }) {
  return new Promise((resolve) => {
    if (document.hidden) return resolve();
    const timer = setTimeout(finish, ms * Math.max(speedFactor(), isMinimum ? 1 : 0));
    document.addEventListener("visibilitychange", finish);
    function finish() {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", finish);
      resolve();
    }
  });
}
