// The animation speed, which a page sets as `data-speed` on its root.

/** @type {Record<string, number>} */
const FACTORS = { slow: 1.6, fast: 0.45 };

/** What a duration is multiplied by. */
export const tempo = () => FACTORS[document.documentElement.dataset.speed ?? ""] ?? 1;
