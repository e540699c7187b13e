// The public API, and the key for it.

const KEY = "solvery-key";
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("key-dialog"));
const input = /** @type {HTMLInputElement} */ (document.getElementById("key-input"));
const keyNote = /** @type {HTMLElement} */ (document.getElementById("key-note"));

/** @returns {Promise<boolean>} Whether a key was given. */
async function askForKey() {
  if (!dialog.open) {
    keyNote.textContent = sessionStorage.getItem(KEY)
      ? "That key was not accepted. It may be mistyped or revoked."
      : "Its operator can make you one. It is kept until you close this tab.";
    input.value = dialog.returnValue = "";
    dialog.showModal();
  }
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue) sessionStorage.setItem(KEY, input.value.trim());
  return Boolean(dialog.returnValue);
}

/**
 * A POST if there is a body, or else a GET. A refusal is thrown, in the server's words.
 * @param {string} path @param {object} [body] @returns {Promise<any>}
 */
export async function send(path, body) {
  const key = sessionStorage.getItem(KEY);
  const headers = {
    "content-type": "application/json",
    ...(key && { authorization: `Bearer ${key}` }),
  };
  const reply = await fetch(path, {
    method: body ? "POST" : "GET",
    headers,
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (reply.status === 401 && (await askForKey())) return send(path, body);
  const json = await reply.json().catch(() => ({ detail: `the server answered ${reply.status}` }));
  if (!reply.ok) throw new Error(json.line ? `line ${json.line}: ${json.detail}` : json.detail);
  return json;
}

/** The same request for a shell. The key itself is never shown. @param {string} path @param {object} [body] */
export function curl(path, body) {
  const quote = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  const words = ["curl", quote(location.origin + path)];
  if (sessionStorage.getItem(KEY)) words.push('-H "Authorization: Bearer $SOLVERY_KEY"');
  if (body) words.push("-d", quote(JSON.stringify(body)));
  return words.join(" ");
}
