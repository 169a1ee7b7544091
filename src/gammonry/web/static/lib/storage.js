// Small values that the browser keeps. It may refuse to, and none of them is worth an error.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @type {(key: string, area?: Area) => string | null} */
export function readStored(key, area = "localStorage") {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/** Returns null too for text that is not JSON. @type {(key: string) => any} */
export function readStoredJson(key) {
  try {
    return JSON.parse(readStored(key) ?? "null");
  } catch {
    return null;
  }
}

/** Null removes the value. Returns whether it worked. @type {(key: string, value: string | null, area?: Area) => boolean} */
export function writeStored(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
