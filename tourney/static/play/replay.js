// A game played again from its stored moves.
import { call } from "./link.js";
import { addRuling, byId, say, showSides } from "./panel.js";
import { Stage, pause } from "./stage.js";

const RETRY_MS = 2000;
const page = byId("table");
const setup = JSON.parse(page.dataset.setup);
const words = JSON.parse(page.dataset.words);
const stage = new Stage(byId("board"), setup.table, setup.room.seats);
const moves = [];
let [shown, running, busy, wanted] = [0, false, false, null];

function show(seq) {
  const move = moves[(shown = Math.max(0, Math.min(seq, moves.length - 1)))];
  stage.lay(move.scene);
  showSides(move.scene, setup.room, words);
  byId("rulings").replaceChildren();
  addRuling(move.words);
  say("prompt", move.scene.prompt);
  say("hint", words.count.replace("{move}", shown).replace("{moves}", setup.room.seq));
  byId("moment").value = page.dataset.seq = shown;
}

function jump(seq) {
  run(false);
  if (busy) wanted = seq;
  else if (moves.length) show(seq);
}

async function advance() {
  if (busy || shown + 1 >= moves.length) return;
  busy = true;
  do {
    await stage.play(moves[shown + 1], {});
    show(wanted ?? shown + 1);
    wanted = null;
    if (running) await pause(500);
  } while (running && shown + 1 < moves.length);
  busy = false;
  jump(wanted ?? shown);
  wanted = null;
}

function run(on) {
  running = on && moves.length > 1;
  say("run", running ? words.pause : words.play);
  if (running && !busy && shown + 1 >= moves.length) show(0);
  if (running) advance();
}

byId("moment").addEventListener("input", ({ target }) => jump(Number(target.value)));
byId("previous").addEventListener("click", () => jump(shown - 1));
byId("next").addEventListener("click", advance);
byId("run").addEventListener("click", () => run(!running));
stage.face(setup.room.yours[0] ?? 0, true);

async function load() {
  while (moves.length <= setup.room.seq) {
    const news = await call(`${setup.urls.room}?after=${moves.length - 1}`, setup.token).catch(() => null);
    byId("lost").hidden = news !== null;
    if (!news) await pause(RETRY_MS);
    else if (moves.push(...news.moves) === news.moves.length) show(0);
  }
  page.dataset.state = "loaded";
}

load();
