// A small virtual DOM. A view describes all that it shows, and `render` changes only what differs,
// so focus and typing survive. Text only ever becomes text nodes, never markup.

/**
 * @typedef {Record<string, any>} Props Attributes, and `on…` listeners. `class` may be a list,
 *   `style` holds CSS variables, and `key` tells an element from its siblings.
 * @typedef {{ tag: string, props: Props, children: (Tag | string)[] }} Tag
 * @typedef {Tag | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | { [index: number]: Content, length: number }} Content
 */

const SVG_TAGS = new Set(["svg", "path"]);
/** The user changes these, so they are compared with the element and not with the last render. */
const LIVE_PROPERTIES = ["value", "checked"];

/** @type {WeakMap<EventTarget, Tag>} */
const drawnAs = new WeakMap();

/** @param {string} tag @param {Props} props @param {Content[]} children @returns {Tag} */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: flatten(children) };
}

/**
 * What is absent becomes empty text, so that its siblings keep their places.
 * @param {Content} content @returns {(Tag | string)[]}
 */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (typeof content === "number") return [`${content}`];
  return [/** @type {Tag | string} */ (content || "")];
}

/** @param {Element} parent @param {Content} content */
export function render(parent, content) {
  const wanted = flatten(content);
  const nodes = matchNodes([...parent.childNodes], wanted);
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) {
    if (!kept.has(node)) node.remove();
  }

  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    update(node, wanted[index]);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/**
 * A node for each child: the old one with its key, or else in its place, or else a new one.
 * @param {ChildNode[]} old @param {(Tag | string)[]} wanted @returns {ChildNode[]}
 */
function matchNodes(old, wanted) {
  const byKey = new Map(old.map((node) => [drawnAs.get(node)?.props.key, node]));
  return wanted.map((child, index) => {
    if (typeof child === "string") return old[index] instanceof Text ? old[index] : new Text();
    const { key } = child.props;
    const node = key === undefined ? old[index] : byKey.get(key);
    const before = node && drawnAs.get(node);
    if (node && before?.tag === child.tag && before.props.key === key) return node;
    return SVG_TAGS.has(child.tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", child.tag)
      : document.createElement(child.tag);
  });
}

/** @param {ChildNode} node @param {Tag | string} child */
function update(node, child) {
  if (typeof child === "string") {
    if (node.nodeValue !== child) node.nodeValue = child;
    return;
  }
  const element = /** @type {HTMLElement & Props} */ (node);
  const before = drawnAs.get(element)?.props ?? {};
  drawnAs.set(element, child);
  for (const name of Object.keys({ ...before, ...child.props })) {
    if (child.props[name] !== before[name]) setProp(element, name, child.props[name], before[name]);
  }
  render(element, child.children);
  // After the children, since a select's value must be among its options.
  for (const name of LIVE_PROPERTIES) {
    const value = child.props[name];
    if (value !== undefined && element[name] !== value) element[name] = value;
  }
}

/** @param {HTMLElement} element @param {string} name @param {any} value @param {any} old */
function setProp(element, name, value, old) {
  if (name === "key" || LIVE_PROPERTIES.includes(name)) return;
  if (name.startsWith("on")) {
    element.addEventListener(name.slice(2), callLatestListener);
  } else if (name === "style") {
    for (const [variable, amount] of Object.entries(value ?? {})) {
      if (amount !== old?.[variable]) element.style.setProperty(`--${variable}`, `${amount}`);
    }
  } else if (Array.isArray(value)) {
    element.setAttribute(name, value.filter(Boolean).join(" "));
  } else if (value === false || value === null || value === undefined) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}

/** @this {EventTarget} @param {Event} event */
function callLatestListener(event) {
  const listener = drawnAs.get(this)?.props[`on${event.type}`];
  if (listener) listener(event);
}
