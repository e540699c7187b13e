// What the browser keeps for us. A browser may refuse, and the page then works without.

const PREFIX = "solvery.";

/** @param {() => Storage} area */
function storeIn(area) {
  return {
    /** @param {string} name @returns {any} Null if there is nothing to read. */
    read(name) {
      try {
        return JSON.parse(area().getItem(PREFIX + name) ?? "null");
      } catch {
        return null;
      }
    },

    /** @param {string} name @param {unknown} value @returns {boolean} Whether it was kept. */
    write(name, value) {
      try {
        area().setItem(PREFIX + name, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** Lasts until the tab is closed. */
export const tabStore = storeIn(() => sessionStorage);

/** Is shared by every tab, and lasts. */
export const browserStore = storeIn(() => localStorage);
