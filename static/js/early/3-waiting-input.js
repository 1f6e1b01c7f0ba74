// Notes the taps and edits made before Python is listening, and makes them again once it is.
"use strict";

if (document.documentElement.dataset.python === "loading") {
  const waiting = new AbortController();
  const actions = [];

  const isToggle = (control) => control.type === "checkbox" || control.type === "radio";

  // Python redraws before the replay, so a control is remembered by what it is and not by its node.
  const selectorFor = (control) => {
    if (control.id) return `#${CSS.escape(control.id)}`;
    const attributes = ["data-do", "data-arg", "name", "type"];
    if (isToggle(control) || control.localName === "button") attributes.push("value");
    const tests = attributes.map((name) =>
      control.hasAttribute(name) ? `[${name}="${CSS.escape(control.getAttribute(name))}"]` : `:not([${name}])`,
    );
    return `main ${control.localName}${tests.join("")}`;
  };

  const note = (control, type, perform) => {
    const selector = selectorFor(control);
    const last = actions.at(-1);
    if (type === "input" && last?.type === type && last.selector === selector) actions.pop();
    actions.push({ selector, type, perform });
    const failed = document.documentElement.dataset.python === "failed";
    document.getElementById(failed ? "shell-failure" : "shell-waiting").hidden = false;
  };

  const noteTap = ({ target }) => {
    const button = target.closest("main button");
    if (button) note(button, "click", (again) => again.click());
  };

  const noteEdit = ({ target, type }) => {
    if (!target.matches("main [name]") || target.type === "file") return;
    const property = isToggle(target) ? "checked" : "value";
    const entered = target[property];
    note(target, type, (again) => {
      if (again[property] !== entered) again[property] = entered;
      again.dispatchEvent(new Event(type, { bubbles: true }));
    });
  };

  const noteSubmit = (event) => {
    event.preventDefault();
    // With a submitter, its click has been noted already.
    if (!event.submitter) note(event.target, "submit", (again) => again.requestSubmit());
  };

  const listeners = { click: noteTap, input: noteEdit, change: noteEdit, submit: noteSubmit };
  for (const [type, listener] of Object.entries(listeners)) {
    addEventListener(type, listener, { capture: true, signal: waiting.signal });
  }

  addEventListener("maneuvers:ready", async () => {
    waiting.abort();
    for (const { selector, perform } of actions.splice(0)) {
      await new Promise((resolve) => setTimeout(resolve)); // Lets Python finish, and draw, what came before.
      const control = document.querySelector(selector);
      if (control) perform(control);
    }
  });
}
