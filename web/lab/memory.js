/* exported Memory, linkTo, linked */
// What outlives the page: the edits in the browser's storage, and a scenario in a link.

/** @typedef {{source: Source, earlier: Source[], codes: Record<string, string>}} Kept */

class Memory {
  /** @param {Source} opening a page that opens on another scenario has a memory of its own */
  constructor(opening) {
    const hash = [...opening.text].reduce((sum, it) => (Math.imul(sum, 31) + it.charCodeAt(0)) | 0, 0);
    this.key = `polhode-lab ${location.pathname} ${hash}`;
  }

  /**
   * This tab's own, or else the last of any tab's.
   * @returns {Kept | null}
   */
  recall() {
    try {
      return JSON.parse(sessionStorage.getItem(this.key) ?? localStorage.getItem(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * False if the browser would not keep it.
   * @param {Kept} kept
   */
  keep(kept) {
    try {
      const text = JSON.stringify(kept);
      [sessionStorage, localStorage].forEach((storage) => storage.setItem(this.key, text));
      return true;
    } catch {
      return false;
    }
  }
}

/**
 * The length comes first, so that a link that was cut short can be told from a scenario with a mistake.
 * @param {Source} source
 */
function linkTo({ name, text }) {
  return `${location.href.split("#")[0]}#${new URLSearchParams({ name, length: String(text.length), scenario: text })}`;
}

/**
 * The scenario in the page's address, which may be a built-in one by its name alone. Null if the link is broken.
 * @param {Source[]} builtIns
 * @returns {Source | null}
 */
function linked(builtIns) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [name, length, text] = ["name", "length", "scenario"].map((key) => fields.get(key));
  if (length === null && text === null) return builtIns.find((it) => it.name === name) ?? null;
  return text && text.length === Number(length ?? text.length) ? { name: name || "linked", text } : null;
}
