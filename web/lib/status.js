// The one line in which a view says how things stand.

import { account } from "./account.js";
import { RequestFailure, isMissingKey } from "./api.js";
import { sentence } from "./words.js";

/**
 * @typedef {object} Status
 * @property {string} text
 * @property {"good" | "bad" | "busy"} [tone]
 * @property {import("./dom.js").Content} [detail]
 * @property {{ label: string, run: () => unknown }} [offer] The obvious next step.
 */

export const SIGN_IN = { label: "Sign in", run: () => account.askForKey() };

/** @param {Error} error @param {() => unknown} again @returns {Status} */
export function statusOfFailure(error, again) {
  if (isMissingKey(error)) return { text: "This server needs an API key.", offer: SIGN_IN };
  const wouldFailAgain = error instanceof RequestFailure && !error.isTemporary;
  const offer = wouldFailAgain ? undefined : { label: "Try again", run: again };
  return { text: sentence(error.message), tone: "bad", offer };
}
