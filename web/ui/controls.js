// Buttons and form fields.

import { account } from "../lib/account.js";
import { h } from "../lib/dom.js";

/**
 * @typedef {import("../lib/dom.js").Content} Content
 * @typedef {import("../lib/dom.js").Props} Props
 * @typedef {import("../lib/view.js").Binding<string>} Text
 * @typedef {Event & { currentTarget: HTMLInputElement }} InputEvent
 */

/**
 * One that is `disabled` stays in the order of Tab, so that it does not drop the keyboard's focus.
 * @param {Content} label @param {() => unknown} run @param {Props} props
 */
export function button(label, run, { disabled, ...props } = {}) {
  const onclick = () => disabled || run();
  return h("button", { type: "button", onclick, "aria-disabled": disabled, ...props }, label);
}

/**
 * For what cannot be undone: it takes a second press, on a button in another place.
 * @param {import("../lib/view.js").View<any, any>} view @param {string} label @param {() => unknown} run
 */
export function confirmedButton(view, label, run) {
  const ask = (/** @type {string | undefined} */ toConfirm) => () => view.remark({ toConfirm });
  const isAsking = view.passing.toConfirm === label;
  const first = button(isAsking ? "Play on" : label, ask(isAsking ? undefined : label), {
    key: label,
  });
  return [first, isAsking && button(`Yes, ${label.toLowerCase()}`, run, { key: "yes" })];
}

/**
 * Runs only if its form is valid. Otherwise the browser points at the field and says why.
 * @param {string} label @param {() => unknown} run @param {Props} props
 */
export function submit(label, run, props = {}) {
  const onclick = (/** @type {InputEvent} */ event) => {
    event.preventDefault();
    if (event.currentTarget.form?.reportValidity()) run();
  };
  return h("button", { type: "submit", onclick, ...props }, label);
}

/** @param {Content[]} children */
export const form = (...children) =>
  h("form", { onsubmit: (/** @type {Event} */ event) => event.preventDefault() }, children);

/** Buttons on a line of their own. @param {Content[]} buttons */
export const row = (...buttons) => h("div", { class: "row" }, buttons);

/**
 * A part of a view that is folded away until it is wanted.
 * @param {string} title
 * @param {Content} content
 */
export const panel = (title, content) =>
  h("details", { key: title }, h("summary", {}, title), h("div", {}, content));

/** @param {Content[]} text */
export const note = (...text) => h("p", { class: "note" }, text);

/** @param {string} href @param {Content} text @param {Props} props */
export const link = (href, text, props = {}) => h("a", { href, ...props }, text);

/** @param {Content[]} items */
export const bullets = (items) =>
  h(
    "ul",
    {},
    items.filter(Boolean).map((item) => h("li", {}, item)),
  );

/** Commands, or JSON. @param {string} text */
export const code = (text) => h("pre", { tabindex: 0 }, text);

/**
 * @param {string} tag
 * @param {string} label
 * @param {Text} binding
 * @param {Props} props
 * @param {Content} [children]
 */
function field(tag, label, { value, set }, props, children) {
  const oninput = (/** @type {InputEvent} */ event) => set(event.currentTarget.value);
  const control = h(tag, { "aria-label": label, value, oninput, ...props }, children);
  return h("label", { class: `with-${props.type ?? tag}` }, h("span", {}, label), control);
}

/** @param {string} label @param {Text} binding @param {Props} props */
export const textField = (label, binding, props = {}) =>
  field("input", label, binding, { type: "text", autocomplete: "off", ...props });

/** @param {string} label @param {Text} binding @param {Props} props */
export const textArea = (label, binding, props = {}) =>
  field("textarea", label, binding, { spellcheck: "false", autocapitalize: "off", ...props });

/** @param {string} label @param {Text} binding @param {number} min @param {number} max */
export const numberField = (label, binding, min, max) =>
  field("input", label, binding, { type: "number", required: true, min, max });

/**
 * @param {string} label
 * @param {Text} binding
 * @param {[string, string][]} choices Values and labels.
 */
export function choiceField(label, binding, choices) {
  const options = choices.map(([value, text]) => h("option", { value }, text));
  return field("select", label, binding, {}, options);
}

/** @param {string} label @param {import("../lib/view.js").Binding<boolean>} binding */
export function checkbox(label, { value, set }) {
  const oninput = (/** @type {InputEvent} */ event) => set(event.currentTarget.checked);
  const box = h("input", { type: "checkbox", checked: value, oninput });
  return h("label", { class: "with-checkbox" }, box, label);
}

/**
 * Buttons of which one is pressed.
 * @param {string} label
 * @param {Text} binding
 * @param {[string, string][]} choices
 */
export function segments(label, { value, set }, choices) {
  const buttons = choices.map(([choice, text]) =>
    button(text, () => set(choice), { "aria-pressed": choice === value }),
  );
  return h("div", { class: "segments", role: "group", "aria-label": label }, buttons);
}

/** The name to be ranked under. An API key has its own. @param {Props} props */
export function nameField(props = {}) {
  if (account.serverHasKeys) return null;
  /** @type {Text} */
  const binding = { value: account.nickname, set: (name) => account.setNickname(name) };
  return textField("Your name", binding, { maxlength: 100, ...props });
}

/**
 * @template {Record<string, any>} State
 * @param {import("../lib/game.js").Game<State, any>} game
 * @param {(state: State) => boolean} mayReturnTo
 */
export function undoAndRedo(game, mayReturnTo = () => true) {
  const isBarred = (/** @type {State | undefined} */ state) => !state || !mayReturnTo(state);
  return [
    button("Undo", () => game.undo(), { key: "undo", disabled: isBarred(game.previous) }),
    button("Redo", () => game.redo(), { key: "redo", disabled: isBarred(game.following) }),
  ];
}
