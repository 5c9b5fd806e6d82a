// An umpire who taps at random, and notes what the screen says after each entry.

const readScreen = () => ["title", "sides", "table", "told", "panel", "menu-actions", "menu-card"].map(
  (id) => document.getElementById(id).textContent + document.getElementById(id).querySelectorAll("[aria-disabled], .on").length);

const playAtRandom = async ({ seed, most }) => {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const any = (list) => list[Math.floor(random() * list.length)];
  const pad = document.getElementById("pad");
  const usable = (within) => [...document.querySelectorAll(`${within} button:not([aria-disabled])`)];
  const named = (within, text) => usable(within).find((one) => one.textContent === text);
  const outbox = await import(document.querySelector("[src$='pad.js']").src.replace("pad.js", "outbox.js"));
  const { current } = await import(document.querySelector("[src$='pad.js']").src.replace("pad.js", "rules.js"));
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  const seen = [];

  async function tap(button) {
    button.click();
    const sheet = document.getElementById("sheet");
    if (sheet.open && !sheet.querySelector(".primary")) any(usable("#sheet .menu")).click();
    if (sheet.open) {
      for (const group of sheet.querySelectorAll(".picks")) any([...group.querySelectorAll("input")]).checked = true;
      for (const box of sheet.querySelectorAll("input[required]:not([type=radio])")) box.value ||= 1;
      sheet.querySelector(".primary").click();
    }
    const began = Date.now();
    do await pause(); while (pad.dataset.state === "busy" && Date.now() - began < 20_000);
    if (pad.dataset.state === "busy") throw new Error(`No ruling on ${button.textContent}`);
    for (const record of outbox.refused()) await outbox.remove([record]);
    await pause();
    sheet.close();
  }

  async function stroke() {
    const lot = random();
    const pot = usable("#panel .tall").slice(1);
    if (lot < 0.15 || !pot.length && lot < 0.5) return tap(named("#panel", "Nothing pocketed"));
    if (lot < 0.65 && pot.length) return tap(any(pot));
    if (lot < 0.7) any(usable("#table")).click();
    for (const more of [0, 1]) await tap(any(usable("#panel .line").filter((one) => !one.matches(".record"))));
    return tap(named("#panel", "Record stroke") ?? named("#panel", "Nothing pocketed"));
  }

  const INCIDENTS = /Foul between|piece left|passes|Waive|Claim|slam|Replay|whole board|order drawn/;
  for (let turn = 0; pad.dataset.phase !== "finished" && turn < most * 3; turn++) {
    const [before, lot] = [outbox.waiting().length, random()];
    const incidents = usable("#menu-actions").filter((one) => INCIDENTS.test(one.textContent));
    const ending = named("#menu-actions", "Call time") ?? named("#menu-actions", "Concede");
    if (lot < 0.08 && usable("#undo").length) await tap(usable("#undo")[0]);
    else if (lot < 0.14 && incidents.length) await tap(any(incidents));
    else if (pad.dataset.phase === "play" && turn >= most) await tap(lot < 0.5 ? ending : named("#menu-actions", "Concede") ?? ending);
    else if (named("#panel", "Nothing pocketed")) await stroke();
    else await tap(any(usable("#panel .tall")));
    if (outbox.waiting().length > before) seen.push({ view: current().view, screen: readScreen() });
  }
  return { seen, records: outbox.waiting() };
};

Object.assign(window, { readScreen, playAtRandom });
