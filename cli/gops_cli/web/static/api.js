// Calls to the server.

const PATIENCE_MS = 60_000; // A review may wait its turn for the coach.

/** A refusal by the server, or with status 0, no answer from it. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
    this.mayPass = status === 0 || status === 429; // So it is worth trying again.
    this.isGone = status === 403 || status === 404; // The seat, the table or the room.
  }
}

/** @param {string} path */
export function get(path) {
  return call(path, {}, PATIENCE_MS);
}

/**
 * @param {string} path
 * @param {object} [body]
 */
export function post(path, body = {}, patience = PATIENCE_MS) {
  const headers = { "content-type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(body) }, patience);
}

/**
 * @param {string} path
 * @param {RequestInit} options
 * @param {number} patience
 * @returns {Promise<any>}
 */
async function call(path, options, patience) {
  let response;
  let answer;
  try {
    response = await fetch(`/api/${path}`, { ...options, signal: AbortSignal.timeout(patience) });
    answer = await response.json(); // A proxy's page of apology fails here.
  } catch {
    throw new ApiError(0, "the server cannot be reached");
  }
  if (!response.ok) throw new ApiError(response.status, answer.error);
  return answer;
}
