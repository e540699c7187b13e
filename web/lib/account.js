// Who is using the page: an API key with its name, or the name that they typed.

import { isMissingKey, send } from "./api.js";
import { redraw } from "./redraw.js";
import { browserStore, tabStore } from "./storage.js";

class Account {
  /** @type {{ key: string, name: string, ranksSolves: boolean } | null} */
  signedIn = tabStore.read("account");
  /** The name to be ranked under where there are no keys. @type {string} */
  nickname = browserStore.read("nickname") ?? "";
  serverHasKeys = this.signedIn !== null;
  /** Whether the dialog that asks for a key is open. */
  isAsking = false;
  /** Why there is still no key. */
  complaint = "";
  /** @type {((hasKey: boolean) => void)[]} */
  #waiting = [];

  get key() {
    return this.signedIn?.key;
  }

  /** Only the public lists can then be read. */
  get lacksKey() {
    return this.serverHasKeys && !this.signedIn;
  }

  /** Finds out whether the server has keys, and whether ours is still one of them. */
  async check() {
    const { key } = this;
    try {
      await send("/v1/me", { key });
    } catch (error) {
      if (isMissingKey(error)) this.refused(key);
    }
  }

  /** A late refusal of an earlier key must not sign the next one out. @param {string} [key] */
  refused(key) {
    this.serverHasKeys = true;
    if (key && key === this.key) {
      this.signOut();
      this.complaint = "Your key is no longer accepted. It may have been revoked.";
    }
    redraw();
  }

  /** @returns {Promise<boolean>} Whether a good key was given. */
  askForKey() {
    this.isAsking = true;
    redraw();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  stopAsking() {
    this.isAsking = false;
    this.complaint = "";
    for (const resolve of this.#waiting.splice(0)) resolve(Boolean(this.signedIn));
    redraw();
  }

  /** @param {string} key */
  async signIn(key) {
    try {
      const { name } = await send("/v1/me", { key });
      this.#keep({ key, name, ranksSolves: false });
      this.stopAsking();
    } catch (error) {
      this.complaint = isMissingKey(error)
        ? "That key was not accepted. It may be mistyped or revoked."
        : "The key could not be checked. Try again.";
      redraw();
    }
  }

  signOut() {
    this.#keep(null);
  }

  /** A key's jobs are private unless they ask to be ranked. @param {boolean} ranksSolves */
  setRanksSolves(ranksSolves) {
    this.#keep(this.signedIn && { ...this.signedIn, ranksSolves });
  }

  /** @param {string} nickname */
  setNickname(nickname) {
    this.nickname = nickname;
    browserStore.write("nickname", nickname);
    redraw();
  }

  /** The fields by which a solve gets on the leaderboard. */
  get credit() {
    if (this.signedIn) return { public: this.signedIn.ranksSolves };
    return { submitter: this.name };
  }

  /** A key's name, or else the one that was typed, if any. */
  get name() {
    return this.signedIn?.name ?? (this.nickname.trim() || undefined);
  }

  /** @param {Account["signedIn"]} signedIn */
  #keep(signedIn) {
    this.signedIn = signedIn;
    tabStore.write("account", signedIn);
    redraw();
  }
}

export const account = new Account();
