// Copying text.

/** Says whether it worked. Where the browser keeps the clipboard to itself, the text is offered to copy by hand. @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    prompt("Copy this:", text);
    return false;
  }
}
