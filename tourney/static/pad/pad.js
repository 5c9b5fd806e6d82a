// The umpire's pad: what is on the screen, and what a tap does. Every rule is the server's.
import { isUnlocked, unlock } from "../look/bell.js";
import { ask } from "../look/forms.js";
import { dialogsWork } from "../look/older.js";
import { isAwake, stayAwake } from "./awake.js";
import { dueClock, showClocks } from "./clocks.js";
import { button, byId, draw, root, say } from "./dom.js";
import { expected } from "./expected.js";
import * as server from "./link.js";
import { showMenu } from "./menu.js";
import * as outbox from "./outbox.js";
import { showPanel } from "./panel.js";
import { showRuling, showSaved } from "./ruling.js";
import { logEntryFrom, fillIn } from "./sheet.js";
import * as store from "./store.js";
import { blankStroke } from "./strokes.js";
import { showSides, showTable } from "./table.js";
import { showUnsent, takeCarried } from "./unsent.js";

// How long the pad waits for a ruling before it carries on without one.
const RULING_MS = 1500;
const TICK_MS = 200;

const { link } = server;
const chosen = { draft: blankStroke(), answers: [], depth: "strokes", turned: 0 };
let tappedAt = -Infinity;
let shownMatch = null;

const currentView = () => link.table?.match ?? null;

function compose() {
  const view = currentView();
  const at = server.now();
  const behind = Boolean(view) && (outbox.ahead(view.id).length > 0 || !link.online || !link.fresh);
  const busy = behind && link.online && performance.now() - tappedAt < RULING_MS;
  const stale = behind && !busy;
  const now = view && expected(view, busy ? [] : outbox.standing(view.id));
  const depth = !view || chosen.depth in view.depths ? chosen.depth : Object.keys(view.depths)[0];
  // A stroke clock means nothing to an umpire who is not entering strokes.
  if (now && depth !== "strokes") now.stroke_clock = null;
  const inTurn = view && !stale && ["start", "play"].includes(now.phase) && depth !== "score" ? view.turn : null;
  const notes = [say(isAwake() ? "awake" : "not_awake"), !store.isDurable() && say("no_storage")].filter(Boolean).join(" ");
  const offers = (key) => {
    const action = view.actions[key];
    if (!action || (view.held && !stale)) return false;
    return stale ? !action.needs_server && view.phase !== "finished" : view.allowed.includes(action.entry.type);
  };
  return {
    ...chosen, view, link, busy, stale, now, depth, notes, offers,
    lit: chosen.draft.seat ?? inTurn,
    due: now?.phase === "play" ? dueClock(now, at) : undefined,
    grace: view?.grace_ends ? Math.ceil((view.grace_ends - at) / 1000) : null,
  };
}

function showHeader({ view, now, busy, stale, offers }) {
  if (view) draw(byId("title"), view.title, () => view.title);
  const warning = !store.isDurable() ? say("no_storage") : now?.phase === "play" && !isUnlocked() && say("silent");
  if (view) draw(byId("subtitle"), [view.subtitle, warning], () => warning || view.subtitle);
  byId("subtitle").classList.toggle("bad", Boolean(view && warning));
  const idle = now && [now.clock, now.board_clock].some((clock) => clock?.since === null);
  const key = now?.phase === "play" && (idle ? "resume" : "pause");
  const label = key && offers(key) && (idle && !now.paused ? say("start_clock") : view.actions[key].label);
  draw(byId("pause"), [label, busy], () => label && button(label, () => pad.act(key), { off: busy, key: "pause" }));
  const canUndo = view && (offers("undo") || (stale && Boolean(outbox.undoable(view.id))));
  draw(byId("undo"), [Boolean(view), canUndo, busy], () => view && button(view.actions.undo.label, undo, { off: busy || !canUndo }));
}

function show() {
  const match = String([currentView()?.id, currentView()?.entries]);
  if (shownMatch !== match) {
    // A half-made entry must never land in the table's next match, or with other sides.
    shownMatch = match;
    Object.assign(chosen, { draft: blankStroke(), answers: [] });
    byId("sheet").close();
  }
  const screen = compose();
  const { view, now, stale, busy, lit, turned, depth } = screen;
  const canPick = now?.phase === "play" && depth === "strokes" && !now.paused && !now.bell && (stale || !view.held);
  const pick = (seat) => pad.change({ draft: { ...chosen.draft, seat: seat === chosen.draft.seat ? null : seat, newTurn: false } });
  const state = busy ? "busy" : stale ? "stale" : link.fresh ? "fresh" : "busy";
  Object.assign(root.dataset, { phase: now?.phase ?? "none", state, depth, online: link.online });
  showHeader(screen);
  showClocks(now, server.now());
  showSides(view, { lit, stale });
  showTable(view, { lit, turned, showsQueen: !stale && now?.phase === "play" && depth === "strokes", canPick: canPick && !busy, pick });
  for (const part of [showRuling, showSaved, showPanel, showMenu, showUnsent]) part(screen, pad);
}

async function sendOff(written) {
  tappedAt = performance.now();
  show();
  await written;
  server.nudge();
}

function undo() {
  const last = outbox.undoable(currentView().id);
  if (last && !last.tried) return sendOff(outbox.remove([last]));
  return pad.enter({ ...logEntryFrom(currentView().actions.undo, []), undoes: last?.id });
}

const pad = {
  change(changes) {
    Object.assign(chosen, changes);
    show();
  },
  enter({ entry: logEntry, ...details }) {
    Object.assign(chosen, { draft: blankStroke(), answers: [] });
    byId("menu").close();
    const at = new Date(server.now()).toISOString();
    return sendOff(outbox.add(currentView(), { ...details, entry: { at, ...logEntry } }));
  },
  answer(key, answers, action = currentView().actions[key]) {
    const form = answers.length ? { key, action, answers } : undefined;
    return pad.enter({ ...logEntryFrom(action, answers), leadsTo: action.leads_to, form });
  },
  act(key) {
    const action = currentView().actions[key];
    if (action.fields || action.question) fillIn(action, (answers) => pad.answer(key, answers, action));
    else pad.answer(key, []);
  },
  amend(record) {
    const { key, action, answers } = record.form;
    const insist = record.canInsist && (() => pad.sendAgain([record], { override: true }));
    const replace = (given) => pad.answer(key, given, action).then(() => pad.discard(record));
    fillIn(action, replace, { answers, reason: record.reason, insist });
  },
  sendAgain: (records, changes) => sendOff(outbox.sendAgain(records, currentView(), changes)),
  discard: (record) => outbox.remove([record]).then(show),
  setDepth(depth) {
    store.remember("depth", depth);
    byId("menu").close();
    pad.change({ depth, draft: blankStroke(), answers: [] });
  },
  async takeOver() {
    const { id } = currentView();
    if (await ask(say("take_over_question"))) server.takeOver(id);
  },
};

/** A form that is refused while the umpire is still looking comes straight back, with the reason. */
function refused(record) {
  const justNow = link.online && !outbox.waiting().length;
  if (justNow && record.form && record.serverSeq === undefined && !document.querySelector("dialog[open]")) pad.amend(record);
}

async function start() {
  await Promise.all([store.open(), dialogsWork]);
  await Promise.all([outbox.load(), server.load()]);
  chosen.depth = (await store.recall("depth")) ?? chosen.depth;
  chosen.turned = (await store.recall("turned")) ?? 0;
  await takeCarried();

  byId("turn-picture").addEventListener("click", () => {
    store.remember("turned", chosen.turned + 1);
    pad.change({ turned: chosen.turned + 1 });
  });
  document.addEventListener("click", () => (unlock(), stayAwake()));
  document.addEventListener("visibilitychange", () => (stayAwake(), server.nudge()));
  window.addEventListener("online", server.nudge);
  stayAwake();
  tappedAt = performance.now();
  show();
  setInterval(show, TICK_MS);
  server.run({ changed: show, refused });
}

start();
