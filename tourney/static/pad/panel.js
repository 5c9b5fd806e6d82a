// The part of the pad that asks for whatever comes next.
import { formatClock } from "../look/time.js";
import { button, byId, chip, draw, el, named, say, setup } from "./dom.js";
import { strokePanel } from "./strokes.js";

const prompt = (text, ...beside) => el("div", { class: "prompt" }, el("h2", { id: "prompt" }, text), beside);
const wayOut = (href, label) => el("p", {}, el("a", { class: "button", href }, label));
const hint = (text) => text && el("p", { class: "hint" }, text);

export function actionButton(screen, pad, key, kind = "") {
  return key && screen.offers(key) && button(screen.view.actions[key].label, () => pad.act(key), { kind, off: screen.busy });
}

export function depthSwitch({ view, depth }, pad) {
  const depths = Object.entries(view.depths);
  return depths.length > 1 && el("div", { class: "line depths" }, depths.map(([key, label]) =>
    button(label, () => pad.setDepth(key), { pressed: key === depth })));
}

/** The last of the big buttons is the main one. */
function tall(screen, pad, keys) {
  const offered = keys.filter(screen.offers);
  return offered.length > 0 && el("div", { class: "tall" }, offered.map((key) => actionButton(screen, pad, key, key === offered[offered.length - 1] ? "big primary" : "big")));
}

const line = (screen, pad, keys) => el("div", { class: "line" }, keys.map((key) => actionButton(screen, pad, key)));

function beforePlay(screen, pad) {
  const { view, now, stale, grace, notes } = screen;
  const waiting = grace === null ? "" : grace > 0 ? say("grace", { time: formatClock(grace * 1000) }) : say("grace_over");
  return now.phase === "toss"
    ? [prompt(say("toss")), el("p", { id: "grace", class: "hint" }, waiting), tall(screen, pad, ["draw_toss", "toss"]), line(screen, pad, ["walkover", "missing_partner"])]
    : [prompt(stale ? say("start") : view.next, actionButton(screen, pad, "breaker")), tall(screen, pad, ["start"]), depthSwitch(screen, pad), hint(notes)];
}

/** Three taps: the winner, the men left, the queen. */
function boardPanel(screen, pad) {
  const { view, answers, busy } = screen;
  const { fields } = view.actions.board;
  const field = fields[answers.length];
  const answer = (number) => {
    const given = [...answers, [String(number)]];
    return given.length < fields.length ? pad.change({ answers: given }) : pad.answer("board", given);
  };
  return [
    prompt(field.label, answers.length ? button(say("back"), () => pad.change({ answers: answers.slice(0, -1) })) : beside(screen, pad)),
    el("div", { class: `tall answers of-${field.choices.length}` }, field.choices.map((choice, number) =>
      button([chip(choice.colour), named(choice.label)], () => answer(number), { kind: "big", off: busy, key: `answer-${number}` }))),
    depthSwitch(screen, pad),
  ];
}

function beside(screen, pad) {
  const { view, now, due, draft, lit, stale } = screen;
  if (due) return actionButton(screen, pad, due.action, "primary");
  if (draft.seat !== null && lit === now.lastSeat) {
    return button(say("new_turn"), () => pad.change({ draft: { ...draft, newTurn: !draft.newTurn } }), { pressed: draft.newTurn });
  }
  return !stale && actionButton(screen, pad, view.offer);
}

function inPlay(screen, pad) {
  const { view, now, due, depth, lit, stale } = screen;
  if (now.paused) return [prompt(say("paused")), tall(screen, pad, ["resume"])];
  if (depth === "score") {
    return [prompt(due?.prompt && !due.last_stroke ? due.prompt : say("clock_only")), tall(screen, pad, ["game", "result"]), depthSwitch(screen, pad)];
  }
  if (depth === "boards") return boardPanel(screen, pad);
  if (now.bell) return [prompt(say("bell")), tall(screen, pad, [now.board_clock ? "board_time_up" : "time_up"])];
  const whose = lit === null ? say("who_struck") : stale || lit !== view.turn ? say("to_play", { player: view.seats[lit].name }) : view.next;
  return [prompt(due?.prompt || whose, beside(screen, pad)), strokePanel(screen, pad)];
}

function content(screen, pad) {
  const { view, now, stale, held, upNext, link } = screen;
  if (upNext) {
    const sides = upNext.sides.map((side) => side.name).join(say("comma"));
    const begin = button(say("begin_next"), pad.beginNext, { kind: "big primary" });
    return [prompt(say("up_next", { match: upNext.title })), hint(sides), el("div", { class: "tall" }, begin)];
  }
  if (!view) return prompt(link.barred || link.table?.previous || say(link.table ? "no_match" : "connecting"));
  if (held) return [prompt(say("held")), el("div", { class: "tall" }, button(say("take_over"), pad.takeOver, { kind: "big" }))];
  if (now.phase === "toss" || now.phase === "start") return beforePlay(screen, pad);
  if (now.phase === "play") return inPlay(screen, pad);
  if (now.phase === "typed") return prompt(say(stale ? "typed" : "saving"));
  if (now.phase === "finished") return [prompt(view.next), setup.back ? wayOut(...setup.back) : hint(say("then_next"))];
  if (stale && now.phase !== "idle") return [prompt(say(screen.offers("result") ? "counting" : "offline")), tall(screen, pad, ["result"])];
  return [prompt(view.next, actionButton(screen, pad, view.offer)), tall(screen, pad, view.main)];
}

export function showPanel(screen, pad) {
  const { grace, link, ...steady } = screen;
  const shown = [steady, link.barred, Boolean(link.table), link.table?.previous, grace === null || grace > 0];
  draw(byId("panel"), shown, () => content(screen, pad));
  // The countdown changes on its own, so that the buttons stay put.
  if (grace > 0 && byId("grace")) byId("grace").textContent = say("grace", { time: formatClock(grace * 1000) });
}
