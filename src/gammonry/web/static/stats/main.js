// The page is drawn by the server. This only opens the questions that come before a reset.

for (const button of document.querySelectorAll("[data-opens]")) {
  const dialog = document.getElementById(button.getAttribute("data-opens") ?? "");
  if (dialog instanceof HTMLDialogElement) {
    button.addEventListener("click", () => dialog.showModal());
  }
}
