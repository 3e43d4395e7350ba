// Comforts that every page may ask for with a data attribute. The pages work without them.
"use strict";

// data-confirm="question", on a form or on its button: ask once.
// data-confirm-unsaved="question", on a button: ask only if something is typed in another form.
const DOUBLE_CLICK_MS = 1000;
const sentAt = new WeakMap();

document.addEventListener("input", (event) => event.target.form?.setAttribute("data-typed", ""));

document.addEventListener("submit", (event) => {
  const form = event.target;
  const button = event.submitter?.dataset ?? {};
  const unsaved = [...document.querySelectorAll("[data-typed]")].some((other) => other !== form);
  const question = (unsaved && button.confirmUnsaved) || button.confirm || form.dataset.confirm;
  const repeated = Date.now() - (sentAt.get(form) ?? 0) < DOUBLE_CLICK_MS;
  if (repeated || (question && !window.confirm(question))) event.preventDefault();
  else sentAt.set(form, Date.now());
});

// A page that answers a form takes an address that can be opened, so Back and Refresh never ask to send it again.
const { answersForm } = document.body.dataset;
if (answersForm === "here") history.replaceState(null, "", location.href);
else if (answersForm && document.referrer.startsWith(`${location.origin}/`)) history.replaceState(null, "", document.referrer);

// data-copy="text" data-copied="word of thanks", on a button.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  await copy(button.dataset.copy);
  button.focus();
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP there is no clipboard API.
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    document.activeElement.after(field);
    field.select();
    document.execCommand("copy");
    field.remove();
  }
}

// data-live="url", on an element with an id whose children all have ids: keep it as that page has it.
// A child that is itself marked data-live is updated child by child; one that is in use is left alone.
const REFRESH_MS = 10_000;
const served = new WeakMap();

function markup(element) {
  const bare = element.cloneNode(true);
  bare.querySelectorAll("[name=csrf_token], [name=once]").forEach((token) => token.remove());
  return bare.outerHTML;
}

function remember(element) {
  if (element.matches("[data-live]")) [...element.children].forEach(remember);
  else served.set(element, markup(element));
}

function inUse(element) {
  return element.matches("[data-typed]") || element.querySelector("[data-typed], :is(input, select, textarea):focus");
}

function update(region, fresh) {
  const wanted = new Set([...fresh.children].map((child) => child.id));
  for (const child of [...region.children]) if (!wanted.has(child.id) && !inUse(child)) child.remove();
  let previous = null;
  for (const child of [...fresh.children]) {
    let shown = [...region.children].find((old) => old.id === child.id);
    if (!shown) {
      remember(child);
      previous ? previous.after(child) : region.prepend(child);
      drafts.restoreWithin(child);
      shown = child;
    } else if (shown.matches("[data-live]")) {
      update(shown, child);
    } else if (served.get(shown) !== markup(child) && !inUse(shown)) {
      replace(shown, child);
      shown = child;
    }
    previous = shown;
  }
}

function replace(shown, fresh) {
  const folds = (element) => [element, ...element.querySelectorAll("details")];
  const controls = (element) => [...element.querySelectorAll("a, button, summary")];
  const focused = shown.contains(document.activeElement) && document.activeElement.textContent;
  remember(fresh);
  const [before, after] = [folds(shown), folds(fresh)];
  if (before.length === after.length) after.forEach((fold, index) => (fold.open = before[index].open));
  shown.replaceWith(fresh);
  controls(fresh).find((control) => control.textContent === focused)?.focus({ preventScroll: true });
}

async function refresh(regions) {
  const offline = document.querySelector("[data-offline]");
  try {
    const response = await fetch(regions[0].dataset.live, {
      headers: { "X-Refresh": "1" },
      signal: AbortSignal.timeout(REFRESH_MS),
    });
    if (response.redirected && !regions.some(inUse)) return location.assign(regions[0].dataset.live);
    if (!response.ok || response.redirected) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const region of regions) {
      const fresh = page.getElementById(region.id);
      if (fresh) update(region, fresh);
    }
    document.title = page.title;
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
}

const regions = [...document.querySelectorAll("[data-live]:not([data-live] *)")];
regions.forEach(remember);
drafts.restoreWithin(document);
if (regions.length) {
  const refreshIfSeen = () => document.hidden || refresh(regions);
  setInterval(refreshIfSeen, REFRESH_MS);
  document.addEventListener("visibilitychange", refreshIfSeen);
}
