// Redraws by patching the DOM, so that what the user is in the middle of survives.

const TYPED_INTO = "textarea, input:not([type=checkbox], [type=radio], [type=hidden])";

/**
 * Makes the inside of `element` match `html`. The focused field keeps its text and a <details> stays open or
 * shut, unless the new markup gives it another `data-version`.
 */
export function morph(element, html) {
  const keptAttribute = new Map();

  const beforeNodeMorphed = (node, next) => {
    if (!(node instanceof Element)) return;
    const same = (name) => node.getAttribute(name) === next.getAttribute(name);
    if (!["id", "name", "data-version"].every(same)) return;
    if (node.localName === "details") keptAttribute.set(node, "open");
    else if (node === document.activeElement && node.matches(TYPED_INTO)) keptAttribute.set(node, "value");
  };
  const beforeAttributeUpdated = (name, node) => keptAttribute.get(node) !== name;

  Idiomorph.morph(element, html, {
    morphStyle: "innerHTML",
    callbacks: { beforeNodeMorphed, beforeAttributeUpdated },
  });
}
