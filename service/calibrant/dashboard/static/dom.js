// Building and updating elements. Strings only ever become text, never markup.

const isProperty = (name) => /^(on.+|checked|indeterminate|figure|key)$/.test(name);

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : new Text(child)));
}

/** `h("a.button", {href}, "Open")`. The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  element.properties = {};
  for (const [name, value] of Object.entries(rest[0]?.constructor === Object ? rest.shift() : {})) {
    if (isProperty(name)) element[name] = element.properties[name] = value;
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(rest));
  return element;
}

/** Give `parent` these children by changing only what differs, so focus and selection stay put. */
export function patch(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement);
  patchChildren(parent, nodes(children));
  if (hadFocus && !parent.contains(document.activeElement)) {
    // The control is gone; the keyboard carries on from where it was.
    parent.tabIndex = -1;
    parent.focus({ preventScroll: true });
  }
}

function patchChildren(parent, wanted) {
  const identity = (node) => `${node.nodeName} ${node.key ?? node.className}`;
  const spare = Map.groupBy(parent.childNodes, identity);
  const kept = wanted.map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    return old ? update(old, fresh) : fresh;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  kept.forEach((node, index) => {
    // Moving an element would blur it, so the others move around it.
    while (node.contains(document.activeElement) && parent.childNodes[index] !== node) {
      parent.append(parent.childNodes[index]);
    }
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
  });
}

function update(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name in { ...old.properties, ...fresh.properties }) old[name] = fresh[name];
  old.properties = fresh.properties;
  for (const name of old.getAttributeNames()) {
    // Whether a <details> is open is the user's choice.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // A chart looks after its own children.
  if (!old.figure) patchChildren(old, [...fresh.childNodes]);
  return old;
}
