// Keeps what is typed in any form until the server has taken it: over a refresh, another page of the
// same list, a lost connection, or the sending of a neighbouring form. Drafts live in this tab alone.
// data-no-draft, on a form or on a control, leaves it out.
"use strict";

const drafts = (() => {
  const PREFIX = "draft ";
  const LAST_SENT = "last sent";
  const KEPT = "textarea, select, input:not([type=hidden], [type=password], [type=file], [type=submit])";
  // Two forms with one path are told apart by these hidden fields, and two players by `?as=`.
  const NAMING = ["form", "seat"];

  const urlOf = (action) => new URL(action || location.href, location.href);
  const ticks = (control) => ["checkbox", "radio"].includes(control.type);
  const nameOf = (control) => (ticks(control) ? `${control.name}=${control.value}` : control.name);
  const valueOf = (control) => (ticks(control) ? control.checked : control.value);
  const controls = (form) =>
    [...form.elements].filter((each) => each.name && each.matches(KEPT) && !each.closest("[data-no-draft]"));

  function keyOf(form) {
    const names = NAMING.map((name) => form.querySelector(`[type=hidden][name=${name}]`)?.value);
    const action = urlOf(form.getAttribute("action"));
    return PREFIX + [action.pathname, action.searchParams.get("as"), ...names].join(" ");
  }

  function servedValue(control) {
    if (ticks(control)) return control.defaultChecked;
    if (!control.options) return control.defaultValue;
    return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value;
  }

  // A browser may forbid storage. The forms then work as they do with no script.
  function withStorage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  }

  const read = (key) => withStorage((storage) => JSON.parse(storage.getItem(key)));

  function save(form, sentTo) {
    if (form?.getAttribute("method") !== "post") return;
    // One path may serve several forms, and only the one sent last can have been taken.
    // The form by which he agrees to an act only repeats the one before it, which keeps the mark.
    if (sentTo && !form.elements.agreed) {
      withStorage((storage) => storage.setItem(LAST_SENT, JSON.stringify({ key: keyOf(form), sentTo })));
    }
    // After a refusal the page serves what was typed, so the draft remembers what stood there before.
    const before = read(keyOf(form))?.fields ?? {};
    const fields = {};
    for (const control of controls(form)) {
      const earlier = before[nameOf(control)];
      const served = earlier?.typed === servedValue(control) ? earlier.served : servedValue(control);
      if (valueOf(control) !== served) fields[nameOf(control)] = { served, typed: valueOf(control) };
    }
    withStorage((storage) =>
      Object.keys(fields).length
        ? storage.setItem(keyOf(form), JSON.stringify({ fields }))
        : storage.removeItem(keyOf(form)),
    );
  }

  function forget(unwanted) {
    withStorage((storage) => {
      for (const key of Object.keys(storage)) if (key.startsWith(PREFIX) && unwanted(key)) storage.removeItem(key);
    });
  }

  // A field that has changed on the server since he typed keeps the server's value.
  function restore(form) {
    const fields = read(keyOf(form))?.fields ?? {};
    const typed = controls(form).filter((control) => fields[nameOf(control)]?.served === servedValue(control));
    if (!typed.length) return;
    for (const control of typed) {
      control[ticks(control) ? "checked" : "value"] = fields[nameOf(control)].typed;
      for (let fold = control.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    }
    form.setAttribute("data-typed", "");
    form.prepend(document.getElementById("draft-note").content.cloneNode(true));
  }

  document.addEventListener("input", (event) => save(event.target.form));
  document.addEventListener("reset", ({ target: form }) => {
    forget((key) => key === keyOf(form));
    form.removeAttribute("data-typed");
    form.querySelector(".draft-note")?.remove();
  });
  window.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    const path = urlOf(event.submitter?.getAttribute("formaction") ?? event.target.getAttribute("action")).pathname;
    if (/\/(logout|leave)$/.test(path)) forget(() => true);
    else save(event.target, path);
  });

  const last = read(LAST_SENT);
  if (last && last.sentTo === document.body.dataset.taken) forget((key) => key === last.key);
  const restoreWithin = (root) => [...document.forms].filter((form) => root.contains(form)).forEach(restore);
  return { restoreWithin };
})();
