// Finding and making elements. Text always goes in as text, never as markup.

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks #${id}`);
  return /** @type {Kind} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Leaves equal text alone, so that a live region does not repeat itself. @type {(element: Element, text: string) => void} */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(id: string, handle: () => void) => void} */
export function onClick(id, handle) {
  byId(id).addEventListener("click", handle);
}

/** Handles a form here, without the browser sending it. @type {(form: HTMLElement, handle: () => void) => void} */
export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

/** A button that submits no form. @type {(className: string, text: string, onclick?: () => void) => HTMLButtonElement} */
export const plainButton = (className, text, onclick) =>
  Object.assign(html("button", className, text), { type: "button", onclick });

/** @type {(scope: "row" | "col", ...children: (Node | string)[]) => HTMLTableCellElement} */
export const th = (scope, ...children) => Object.assign(html("th", "", ...children), { scope });

/** The JSON that the server put in the page for its script. */
export const pageData = () => JSON.parse(byId("start").textContent);
