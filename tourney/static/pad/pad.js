// The umpire's pad: what is on the screen, and what a tap does.
import { isUnlocked, unlock } from "../look/bell.js";
import { ask } from "../look/forms.js";
import { dialogsWork } from "../look/older.js";
import { isAwake, stayAwake } from "./awake.js";
import { dueClock, showClocks } from "./clocks.js";
import { button, byId, draw, root, say, setup } from "./dom.js";
import { expected } from "./expected.js";
import * as server from "./link.js";
import { showMenu } from "./menu.js";
import * as outbox from "./outbox.js";
import { showPanel } from "./panel.js";
import { refreshIfOld } from "./refresh.js";
import * as rules from "./rules.js";
import { showRuling, showSaved } from "./ruling.js";
import { logEntryFrom, fillIn } from "./sheet.js";
import * as store from "./store.js";
import { blankStroke } from "./strokes.js";
import { showSides, showTable } from "./table.js";
import { showTimeUp } from "./time-up.js";
import { showUnsent, takeCarried } from "./unsent.js";

// How long the pad waits for a ruling before it carries on without one.
const RULING_MS = 1500;
const TICK_MS = 200;
// A pad that was tapped more recently than this is still in use.
const QUIET_MS = 3000;

const { link } = server;
const heading = byId("title").textContent;
const chosen = { draft: blankStroke(), answers: [], depth: "strokes", turned: 0 };
let tappedAt = -Infinity;
let shownMatch = null;

const currentView = () => rules.current().view;
const recorded = () => server.shown().match;
const listeners = { changed: show, refused, canRule: rules.canRule, mayRule: rules.mayRule };

function compose() {
  const { view, unruled, changed } = rules.current();
  const at = server.now();
  const busy = unruled.length > 0 && (rules.canRule() || (link.online && performance.now() - tappedAt < RULING_MS));
  const stale = unruled.length > 0 && !busy;
  const isCutOff = stale || !(link.online || rules.canRule());
  const held = Boolean(view?.held) && link.online;
  const now = view && expected(view, busy ? [] : outbox.standing(unruled));
  const depth = !view || chosen.depth in view.depths ? chosen.depth : Object.keys(view.depths)[0];
  // A stroke clock means nothing to an umpire who is not entering strokes.
  if (now && depth !== "strokes") now.stroke_clock = null;
  const inTurn = view && !stale && ["start", "play"].includes(now.phase) && depth !== "score" ? view.turn : null;
  const notes = [say(isAwake() ? "awake" : "not_awake"), !store.isDurable() && say("no_storage")].filter(Boolean).join(" ");
  const offers = (key) => {
    const action = view.actions[key];
    if (!action || held || (isCutOff && action.needs_ruling)) return false;
    return stale ? view.phase !== "finished" : view.allowed.includes(action.entry.type);
  };
  const mayGoOn = !link.online && rules.canRule() && link.next && !link.next.isBegun && (!view || view.phase === "finished");
  return {
    ...chosen, view, link, busy, stale, held, changed, now, depth, notes, offers,
    upNext: mayGoOn ? link.next.screen.match : null,
    lit: chosen.draft.seat ?? inTurn,
    due: now?.phase === "play" ? dueClock(now, at) : undefined,
    grace: view?.grace_ends ? Math.ceil((view.grace_ends - at) / 1000) : null,
  };
}

function showHeader({ view, now, busy, stale, offers }) {
  draw(byId("title"), [view?.title], () => view?.title ?? heading);
  const warning =
    !store.isDurable() ? "no_storage"
    : now?.phase === "play" && !isUnlocked() ? "silent"
    : setup.urls.python && !rules.canRule() && (rules.mayRule() ? "loading" : "unable");
  draw(byId("warning"), [warning], () => warning && say(warning));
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
  const { view, now, stale, busy, held, lit, turned, depth } = screen;
  // The ruling is a moment away, and drawing the wait would only delay it.
  if (busy && rules.canRule()) return void (root.dataset.state = "busy");
  const canPick = now?.phase === "play" && depth === "strokes" && !now.paused && !now.bell && !held;
  const pick = (seat) => pad.change({ draft: { ...chosen.draft, seat: seat === chosen.draft.seat ? null : seat, newTurn: false } });
  const isSaved = link.fresh && link.online && !(view && outbox.ahead(view.id).length);
  const state = busy ? "busy" : stale ? "stale" : isSaved ? "fresh" : "ahead";
  Object.assign(root.dataset, { phase: now?.phase ?? "none", state, depth, online: link.online, rules: rules.canRule() ? "device" : "server" });
  showHeader(screen);
  showClocks(now, server.now());
  showSides(view, { lit, stale });
  showTable(view, { lit, turned, showsQueen: !stale && now?.phase === "play" && depth === "strokes", canPick: canPick && !busy, pick });
  for (const part of [showRuling, showSaved, showPanel, showMenu, showUnsent, showTimeUp]) part(screen, pad);
}

async function sendOff(written) {
  tappedAt = performance.now();
  show();
  await Promise.all([written, rules.canRule() && rules.keepUp(listeners)]);
  server.nudge();
}

async function undo() {
  const last = outbox.undoable(currentView().id);
  // With no ruling to be had, the simplest undo is never to send it.
  if (last && !last.tried && !rules.canRule() && (await outbox.withdraw(last))) return sendOff();
  return pad.enter({ ...logEntryFrom(currentView().actions.undo, []), undoes: last?.id });
}

const pad = {
  change(changes) {
    Object.assign(chosen, changes);
    show();
  },
  enter({ entry: logEntry, ...details }) {
    if (compose().busy && rules.canRule()) return rules.keepUp(listeners).then(() => pad.enter({ entry: logEntry, ...details }));
    Object.assign(chosen, { draft: blankStroke(), answers: [] });
    byId("menu").close();
    rules.noteTap();
    const at = new Date(server.now()).toISOString();
    const ticket = link.next?.isBegun ? link.next.ticket : undefined;
    return sendOff(outbox.add(recorded(), { ...details, ticket, entry: { at, ...logEntry } }));
  },
  beginNext: () => sendOff(server.keepNext({ ...link.next, isBegun: true })),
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
    const replace = (given) => pad.answer(key, given, action).then(() => pad.discard([record]));
    fillIn(action, replace, { answers, reason: record.reason, insist });
  },
  sendAgain: (records, changes) => sendOff(outbox.sendAgain(records, recorded(), changes)),
  discard: (records) => sendOff(outbox.remove(records)),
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
  const justNow = record?.form && record.match === currentView()?.id && !outbox.waiting().some((other) => other.number > record.number);
  if (justNow && record.serverSeq === undefined && !document.querySelector("dialog[open]")) pad.amend(record);
}

/** Whether a reload would lose nothing, and interrupt nobody. */
function isAtRest() {
  const isEntering = chosen.answers.length || JSON.stringify(chosen.draft) !== JSON.stringify(blankStroke()) || document.querySelector("dialog[open]");
  return store.isDurable() && link.online && !outbox.waiting().length && !isEntering && performance.now() - tappedAt > QUIET_MS;
}

async function catchUpWithOtherTabs() {
  await Promise.all([outbox.load(), link.online || server.recall()]);
  server.nudge();
}

async function start() {
  await Promise.all([store.open(), dialogsWork]);
  await Promise.all([outbox.load(), server.load(), rules.load()]);
  chosen.depth = (await store.recall("depth")) ?? chosen.depth;
  chosen.turned = (await store.recall("turned")) ?? 0;
  await takeCarried();

  byId("turn-picture").addEventListener("click", () => {
    store.remember("turned", chosen.turned + 1);
    pad.change({ turned: chosen.turned + 1 });
  });
  document.addEventListener("click", () => (unlock(), stayAwake(), byId("unsent").open && show()));
  document.addEventListener("visibilitychange", () => (stayAwake(), document.hidden || catchUpWithOtherTabs()));
  window.addEventListener("focus", catchUpWithOtherTabs);
  window.addEventListener("online", server.nudge);
  stayAwake();
  tappedAt = performance.now();
  show();
  const keepUp = () => (rules.keepUp(listeners), show());
  setInterval(keepUp, TICK_MS);
  setInterval(() => refreshIfOld(isAtRest), TICK_MS);
  server.run({ ...listeners, changed: keepUp });
}

start();
