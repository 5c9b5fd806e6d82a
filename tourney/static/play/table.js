// A game in play: show each move in order, and hand the striker over when it is this device's turn.
import { formatClock, now, synchronize } from "../look/time.js";
import { setUpControls } from "./controls.js";
import { Refused, call, follow } from "./link.js";
import { addRuling, byId, say, showSides } from "./panel.js";
import { settings } from "./settings.js";
import { sound } from "./sound.js";
import { Stage, pause } from "./stage.js";

const MOST_BEHIND = 16;
const RETRY_MS = 2000;
const LOW_MS = 20_000;

const page = byId("table");
const setup = JSON.parse(page.dataset.setup);
const words = JSON.parse(page.dataset.words);
const stage = new Stage(byId("board"), setup.table, setup.room.seats);
const shooter = setUpControls(stage, setup, words, send);
const waiting = [];
let room = setup.room;
let heard = room.seq;
let [showing, sending, looking, stale] = [false, false, false, false];

function hear(news) {
  if (news.version >= room.version) room = news;
  for (const move of news.moves) {
    if (move.scene.seq === heard + 1) waiting.push(move);
    heard = Math.max(heard, move.scene.seq);
  }
  byId("lost").hidden = true;
  if (heard < room.seq) look();
  showMoves();
}

async function look() {
  stale = true;
  if (looking) return;
  looking = true;
  while (stale) {
    stale = false;
    try {
      hear(await call(`${setup.urls.room}?after=${heard}`, setup.token));
    } catch (error) {
      if (error instanceof Refused) say("problem", error.message);
      else byId("lost").hidden = false;
    }
  }
  looking = false;
}

/** The same id goes with every try, so a shot whose answer was lost is not played twice. */
async function send(shot) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  sending = true;
  page.dataset.state = "watching";
  say("problem", "");
  for (let answered = false; !answered; ) {
    try {
      hear(await call(setup.urls.shots, setup.token, { ...shot, id }));
      answered = true;
    } catch (error) {
      answered = error instanceof Refused;
      byId("lost").hidden = answered;
      if (answered) say("problem", error.message);
      await (answered ? look() : pause(RETRY_MS));
    }
  }
  sending = false;
  showMoves();
}

function lay(scene) {
  stage.lay(scene);
  showSides(scene, room, words);
  say("prompt", scene.prompt);
  page.dataset.seq = scene.seq;
}

async function showMoves() {
  if (showing) return;
  showing = true;
  do {
    while (waiting.length) await showMove(waiting.shift());
    if (room.yours.includes(room.turn)) await stage.face(room.turn);
  } while (waiting.length);
  showing = false;
  if (!sending && heard === room.seq) offerTurn();
}

async function showMove(move) {
  shooter.take(null);
  page.dataset.state = "watching";
  say("hint", "");
  const isOwn = room.yours.includes(move.seat);
  if (waiting.length < MOST_BEHIND) await stage.play(move, { isOwn, sound: settings.sound ? sound : null });
  lay(move.scene);
  addRuling(move.words);
}

function offerTurn() {
  const isOurs = room.yours.includes(room.turn) && room.free.length > 0;
  const isOver = room.status !== "playing";
  shooter.take(isOurs ? room : null);
  if (!isOurs) stage.set({ turn: room.turn, aim: null, paths: null });
  if (!isOurs) say("hint", room.yours.length || isOver ? "" : words.watching);
  say("prompt", isOurs && room.yours.length === 1 && !room.sudden_death ? words.your_turn : room.prompt);
  page.dataset.state = isOver ? "over" : isOurs ? "aiming" : "watching";
  if (isOver) showResult();
}

function showResult() {
  say("verdict", room.verdict);
  say("earned", room.earned);
  const won = (seat) => room.result.places[room.seats[seat].side] === 1;
  byId("result").classList.toggle("won", room.result !== null && room.yours.some(won));
  if (byId("again")) {
    say("again", room.rematch && room.kind === "invited" ? words.accept : words.rematch);
    byId("offer").hidden = !room.offer;
    byId("again").classList.toggle("primary", !room.offer);
    Object.assign(byId("offer"), { textContent: room.offer?.label, value: room.offer?.level });
  }
  if (!byId("result").hidden) return;
  byId("result").hidden = false;
  byId("leave")?.remove();
  byId("result").focus({ preventScroll: true });
}

function tick() {
  const ends = { "game-clock": room.ends_at, "turn-clock": showing ? null : room.turn_ends_at };
  for (const [id, at] of Object.entries(ends)) {
    byId(id).hidden = !at;
    const left = Date.parse(at) - now();
    byId(id).classList.toggle("low", left < LOW_MS);
    if (at) say(id, formatClock(left));
  }
}

lay(room);
for (const move of room.moves) addRuling(move.words);
stage.face(room.yours.includes(room.turn) ? room.turn : (room.yours[0] ?? 0), true);
offerTurn();
follow(setup.urls.live, look);
synchronize();
tick();
setInterval(tick, 250);
