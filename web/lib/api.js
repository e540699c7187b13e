// One request to the public API.

/** Above the longest `wait` that the page asks for, so that a dead connection is noticed. */
const PATIENCE_MS = 45_000;

/**
 * @typedef {{ body?: object, key?: string, headers?: Record<string, string>, signal?: AbortSignal }} Options
 */

/** A request that the server refused or, with a status of 0, did not answer. */
export class RequestFailure extends Error {
  /**
   * @param {number} status
   * @param {{ detail?: string, pointer?: string, line?: number }} problem
   */
  constructor(status, { detail, pointer, line } = {}, retryAfterMs = 0) {
    const reason = inPlainWords(detail ?? `the server answered ${status}`, pointer ?? "");
    super(line ? `line ${line}: ${reason}` : reason);
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether the same request may well work later. */
  get isTemporary() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/** @param {unknown} error */
export const isMissingKey = (error) => error instanceof RequestFailure && error.status === 401;

/**
 * The server names a field as a program spells it.
 * @param {string} detail @param {string} pointer
 */
function inPlainWords(detail, pointer) {
  const field = pointer.split("/").at(-1) ?? "";
  /** @type {Record<string, string | undefined>} */
  const phrases = { time_limit_ms: "the time limit, in milliseconds,", submitter: "the name" };
  if (!field || !detail.startsWith(`${field} `)) return detail;
  return (phrases[field] ?? field.replaceAll("_", " ")) + detail.slice(field.length);
}

/**
 * A POST if there is a body, or else a GET. Gives the reply's JSON, or its text if `accept` asks for that.
 * @param {string} path @param {Options} options @returns {Promise<any>}
 */
export async function send(path, { body, key, headers, signal }) {
  const timeout = AbortSignal.timeout(PATIENCE_MS);
  let reply;
  let content;
  let isJson;
  try {
    reply = await fetch(path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: {
        "content-type": "application/json",
        ...(key && { authorization: `Bearer ${key}` }),
        ...headers,
      },
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    isJson = reply.headers.get("content-type")?.includes("json");
    content = await (isJson ? reply.json() : reply.text());
  } catch {
    throw new RequestFailure(0, { detail: "the server could not be reached" });
  }
  if (reply.ok && (isJson || headers?.accept)) return content;
  // Such as a network's page for signing in.
  if (reply.ok) throw new RequestFailure(0, { detail: "something other than the server answered" });
  const retryAfterMs = 1000 * Number(reply.headers.get("retry-after")) || 0;
  throw new RequestFailure(reply.status, content ?? {}, retryAfterMs);
}

/**
 * A path with those of the parameters that have a value.
 * @param {string} path @param {Record<string, string | number | boolean | null | undefined>} parameters
 */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  return query.size ? `${path}?${query}` : path;
}

/**
 * The same request for a shell. The key itself is never shown.
 * @param {string} path @param {Options} options
 */
export function asCurl(path, { body, key }) {
  const words = ["curl", shellWord(location.origin + path)];
  if (key) words.push('-H "Authorization: Bearer $SOLVERY_KEY"');
  if (body) words.push("-d", shellWord(JSON.stringify(body)));
  return words.join(" ");
}

/** @param {string} text */
export function shellWord(text) {
  return /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
