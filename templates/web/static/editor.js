// Comforts of the rulebook editor. Without them every question is shown, and each step loads the page again.
"use strict";

// data-shown-by="control's name" data-shown-for="values": a question that hangs on another's answer.
function showWhatApplies() {
  for (const question of document.querySelectorAll("[data-shown-by]")) {
    const control = question.closest("form").elements.namedItem(question.dataset.shownBy);
    question.hidden = !question.dataset.shownFor.split(" ").includes(control?.value);
  }
  for (const fold of document.querySelectorAll("details.rare")) {
    fold.hidden = !fold.querySelector(":scope > div > :not([hidden])");
  }
}

showWhatApplies();
document.addEventListener("change", showWhatApplies);
document.addEventListener("reset", () => setTimeout(showWhatApplies));

// data-in-place, on a form: send it, and show the answer without moving the page. Quick taps wait their turn.
let queue = Promise.resolve();

async function sendInPlace(action, fields, label) {
  // Each tap is meant, so it must not pass for the last one sent twice.
  fields.set("once", document.querySelector("[data-in-place] [name=once]").value);
  const response = await fetch(action, { method: "POST", body: fields });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.querySelector("[data-in-place]")) return location.reload();
  document.querySelector("main").replaceWith(page.querySelector("main"));
  const buttons = [...document.querySelectorAll("[data-in-place] button")];
  buttons.find((button) => button.getAttribute("aria-label") === label)?.focus({ preventScroll: true });
}

window.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (!form.matches("[data-in-place]")) return;
    event.preventDefault();
    event.stopPropagation();
    const fields = new FormData(form, event.submitter);
    queue = queue
      .then(() => sendInPlace(form.action, fields, event.submitter?.getAttribute("aria-label")))
      .catch(() => (document.querySelector("[data-offline]").hidden = false));
  },
  { capture: true },
);
