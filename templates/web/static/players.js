// Comforts of the board's reply form. It works without them.
"use strict";

document.documentElement.classList.add("scripted");

// data-open="**" data-close="**", on a button: put them around the selection, or around the caret.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-open][data-close]");
  if (!button) return;
  const field = button.form.elements.text;
  // A double tap selects the space after a word too, and a mark must touch its word.
  const selected = field.value.slice(field.selectionStart, field.selectionEnd);
  const words = selected.trim();
  const start = field.selectionStart + selected.indexOf(words);
  const { open, close } = button.dataset;
  field.setRangeText(open + words + close, start, start + words.length, "end");
  if (!words) field.setSelectionRange(start + open.length, start + open.length);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
});

// data-quote="text", on a link under a post: add the text to the reply form, without leaving the page.
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-quote]");
  const field = document.querySelector("#new-post textarea");
  if (!link || !field) return;
  event.preventDefault();
  field.value = [field.value.trim(), link.dataset.quote, ""].join("\n\n").trimStart();
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
  field.scrollIntoView({ block: "center" });
  field.scrollTop = field.scrollHeight;
});
