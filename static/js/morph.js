// Redraws by patching the DOM, so that what the user is in the middle of survives.

import { Idiomorph } from "idiomorph";

const FIELD = "input, textarea, select, option";
const TYPED_INTO = "textarea, input:not([type=checkbox], [type=radio], [type=hidden])";

/** Android lacks `preventScroll`, so whatever the focus scrolls is scrolled back. */
export function focusInPlace(element) {
  const places = [];
  for (let box = element.parentElement; box; box = box.parentElement) {
    places.push([box, box.scrollLeft, box.scrollTop]);
  }
  element.focus({ preventScroll: true });
  for (const [box, left, top] of places) {
    if (box.scrollLeft !== left || box.scrollTop !== top) box.scrollTo({ left, top, behavior: "instant" });
  }
}

/**
 * Makes the inside of `element` match `html`. The focused field keeps its text and a <details> stays open or
 * shut, unless the new markup gives it another `data-version`.
 */
export function morph(element, html) {
  const keptAttribute = new Map();

  const beforeNodeMorphed = (node, next) => {
    if (!(node instanceof Element)) return;
    // Equal markup needs no patch, unless it holds a field, whose value is not in its markup.
    if (node.isEqualNode(next) && !node.matches(FIELD) && !node.querySelector(FIELD)) return false;
    const same = (name) => node.getAttribute(name) === next.getAttribute(name);
    if (!["id", "name", "data-version"].every(same)) return;
    if (node.localName === "details") keptAttribute.set(node, "open");
    else if (node === document.activeElement && node.matches(TYPED_INTO)) keptAttribute.set(node, "value");
  };
  const beforeAttributeUpdated = (name, node) => keptAttribute.get(node) !== name;

  const focused = document.activeElement;
  const { selectionStart, selectionEnd } = focused ?? {};
  Idiomorph.morph(element, html, {
    morphStyle: "innerHTML",
    restoreFocus: false, // Its own way scrolls.
    callbacks: { beforeNodeMorphed, beforeAttributeUpdated },
  });

  // A field loses the focus when it is moved or made anew.
  const successor = focused?.id && focused.matches(TYPED_INTO) && document.getElementById(focused.id);
  if (successor && successor !== document.activeElement) {
    focusInPlace(successor);
    if (selectionEnd && successor.selectionEnd === 0) successor.setSelectionRange(selectionStart, selectionEnd);
  }
}
