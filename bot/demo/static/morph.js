// Changes the page in place. A button that is being pressed, the focus and the scroll position
// all stay, and a browser keeps showing a picture until its new `src` has loaded.

/** Makes the children of `parent` equal to those of `wanted`. */
export function morphChildren(parent, wanted) {
  const ids = new Set([...wanted.children].map((child) => child.id));
  for (const child of [...parent.children]) {
    if (child.id && !ids.has(child.id)) child.remove();
  }
  const children = [...wanted.childNodes].filter((child) => !isSpacing(child));
  children.forEach((child, index) => {
    const present = parent.childNodes[index];
    if (present?.nodeName === child.nodeName && present.id === child.id) {
      morph(present, child);
      return;
    }
    const added = child.cloneNode(false);
    if (child.children) morphChildren(added, child);
    if (present && !present.id) present.replaceWith(added);
    else parent.insertBefore(added, present ?? null);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

// A template's indentation. Left in, it would shift the places of the elements after it.
const isSpacing = (node) => node.nodeType === Node.TEXT_NODE && /^\s*\n\s*$/.test(node.data);

function morph(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, wanted);
}
