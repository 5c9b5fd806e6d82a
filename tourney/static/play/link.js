// Talking to the server about one room.

const PATIENCE_MS = 60_000;
const POLL_MS = 15_000;

/** The server said no, and `message` says why. Any other error means that it was not reached. */
export class Refused extends Error {}

export async function call(url, token, body) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.detail);
  return answer;
}

/** Call `look` whenever the room may have changed. */
export function follow(url, look) {
  let stream;
  function listen() {
    stream?.close();
    // A browser allows six connections to one host, so a hidden tab gives its stream up.
    if (document.hidden) return;
    stream = new EventSource(url);
    stream.onopen = stream.onmessage = stream.onerror = () => look();
  }
  document.addEventListener("visibilitychange", listen);
  addEventListener("pagehide", () => stream?.close());
  addEventListener("pageshow", ({ persisted }) => persisted && listen());
  setInterval(() => document.hidden || (stream?.readyState === EventSource.OPEN ? look() : listen()), POLL_MS);
  listen();
}
