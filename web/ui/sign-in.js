// Whose key is in use, and the dialog that asks for one.

import { account } from "../lib/account.js";
import { h } from "../lib/dom.js";
import { button, form, note, row, submit } from "./controls.js";
import { userName } from "./table.js";

export function accountBadge() {
  if (account.signedIn) {
    return [userName(account.signedIn.name), button("Sign out", () => account.signOut())];
  }
  return account.lacksKey && button("Sign in", () => account.askForKey());
}

/**
 * The key is typed straight into the field, and goes with it when the dialog closes.
 * @param {HTMLDialogElement} dialog
 */
export function keyForm(dialog) {
  if (!account.isAsking) return null;
  const input = h("input", {
    type: "password",
    autocomplete: "off",
    required: true,
    pattern: "\\s*[!-~]+\\s*",
  });
  const signIn = () => account.signIn(dialog.querySelector("input")?.value.trim() ?? "");
  return [
    h("h2", {}, "This server needs an API key"),
    note("Its operator can make you one. It is kept until you sign out or close this tab."),
    form(
      h("label", { class: "with-text" }, h("span", {}, "API key"), input),
      h("p", { class: "complaint", role: "alert" }, account.complaint),
      row(
        submit("Use key", signIn, { class: "primary" }),
        button("Not now", () => account.stopAsking()),
      ),
    ),
  ];
}
