// Hearing of changes. A browser allows six connections to one host, so only a few windows hold a stream.

const PLACES = ["stream 1", "stream 2", "stream 3"];
const BEAT_MS = 2_000;
const LAPSE_MS = 10_000;
const REFUSED_MS = 20_000;
const FIRST_BEAT_MS = 5_000;
const NEXT_BEAT_MS = 60_000;
const ASKING_MS = 4_000;
const ASKING_FOR_MS = 300_000;
const me = String(Math.random());

const holder = (place) => (localStorage.getItem(place) ?? " 0").split(" ");

/** Keep or take a place if one is `wanted`, and otherwise give it up. One that is not renewed lapses. */
function holdPlace(wanted) {
  try {
    const mine = PLACES.find((place) => holder(place)[0] === me);
    const place = mine ?? PLACES.find((one) => Math.abs(Date.now() - holder(one)[1]) > LAPSE_MS);
    if (wanted && place) localStorage.setItem(place, `${me} ${Date.now()}`);
    else if (mine) localStorage.removeItem(mine);
    return wanted && Boolean(place);
  } catch {
    return wanted; // Storage is switched off.
  }
}

/** Call `look` whenever something may have changed. `address()` gives the stream's, which may move. */
export function follow(address, look) {
  const topics = (url) => decodeURIComponent(url).replace(/@\d+/g, "");
  let stream = null;
  let followed = "";
  let notBefore = 0;
  let silentAt = 0;
  let hasBeaten = false;
  let asksUntil = 0;

  function close() {
    stream?.close();
    stream = null;
  }

  function beat() {
    if (Date.now() < notBefore) return;
    if (stream && Date.now() > silentAt) {
      // A proxy is buffering the stream, or has dropped it without a word.
      close();
      if (!hasBeaten) asksUntil = Date.now() + ASKING_FOR_MS;
    }
    if (Date.now() < asksUntil) {
      notBefore = Date.now() + jittered(ASKING_MS);
      holdPlace(false);
      return document.hidden || look();
    }
    const hasPlace = holdPlace(!document.hidden);
    if (hasPlace && stream && stream.readyState !== EventSource.CLOSED && followed === topics(address())) return;
    close();
    if (hasPlace) {
      followed = topics(address());
      stream = new EventSource(address());
      [silentAt, hasBeaten] = [Date.now() + FIRST_BEAT_MS, false];
      const heard = () => ([silentAt, hasBeaten] = [Date.now() + NEXT_BEAT_MS, true]);
      stream.addEventListener("beat", heard);
      stream.onmessage = () => (heard(), look());
      stream.onerror = ({ target }) => {
        // A full server refuses a stream, and then the page asks for itself now and again.
        if (target.readyState === EventSource.CLOSED) notBefore = Date.now() + jittered(REFUSED_MS);
        heard();
        look();
      };
    } else if (!document.hidden) {
      look();
    }
  }

  document.addEventListener("visibilitychange", beat);
  addEventListener("pagehide", () => (close(), holdPlace(false)));
  addEventListener("pageshow", ({ persisted }) => persisted && beat());
  setInterval(beat, BEAT_MS);
  beat();
}

/** So that a hall of phones does not come back at once. */
export const jittered = (milliseconds) => milliseconds * (1 + Math.random());

/** A signal that gives a request up after this long. */
export function within(milliseconds) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), milliseconds);
  return giveUp.signal;
}
