// A double click or a double tap does a thing once.

/**
 * Does the work, unless this form or button is still busy with an earlier press.
 * @type {(control: Element, work: () => Promise<unknown>) => Promise<void>}
 */
export async function unlessBusy(control, work) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  try {
    await work();
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * A page can still be pressed while the next one loads. Awaiting this keeps a control busy
 * meanwhile: it settles only if Back brings the page back as it was left.
 * @type {() => Promise<unknown>}
 */
export const pageLeft = () =>
  new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));

/** The second click of a pair must not answer, or close, a dialog that the first one opened. */
export function guardDialogs() {
  /** @type {Element | null} */
  let openAtFirstClick = null;
  document.addEventListener(
    "click",
    (event) => {
      const open = document.querySelector("dialog[open]");
      if (event.detail < 2) {
        openAtFirstClick = open;
      } else if (open && open !== openAtFirstClick) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    true,
  );
}
