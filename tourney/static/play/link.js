// Talking to the server about one room.
import { follow as followStream, within } from "../web/follow.js";

const PATIENCE_MS = 60_000;
const POLL_MS = 15_000;

/** The server said no, and `message` says why. Any other error means that it was not reached. */
export class Refused extends Error {}

export async function call(url, token, body) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: body && JSON.stringify(body),
    signal: within(PATIENCE_MS),
  });
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.detail);
  return answer;
}

/** Call `look` whenever the room may have changed. */
export function follow(url, look) {
  followStream(() => url, look);
  setInterval(() => document.hidden || look(), POLL_MS);
  look();
}
