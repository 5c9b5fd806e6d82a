// Entering a stroke: one tap for a miss or a plain pot, and a few taps and one button for anything else.
import { button, chip, el, named, say, tint } from "./dom.js";
import { choose } from "./sheet.js";

export const blankStroke = () => ({ seat: null, newTurn: false, counts: {}, queen: false, striker: false, foul: null, untouched: false });

const QUEEN = { key: "red", letter: "Q" };

/** With the counts out of date, colours that change between boards are named by whose they are. */
function nameOf(man, index, { view, stale, lit }) {
  if (!stale || !man.owner) return man.colour.name;
  return lit === null ? man.owner : say(view.seats[lit].side === index ? "own" : "opposing");
}

function outcome(draft, screen) {
  const men = screen.view.men.map((man, index) => draft.counts[index] && `${nameOf(man, index, screen)} ×${draft.counts[index]}`);
  const marks = ["queen", "striker", "untouched"].map((key) => draft[key] && say(key));
  return [...men, ...marks, draft.foul?.label].filter(Boolean).join(say("comma"));
}

function record(draft, screen, pad) {
  const { view, lit } = screen;
  const logEntry = {
    type: "stroke",
    seat: lit,
    new_turn: draft.newTurn,
    pocketed: view.men.map((_, index) => draft.counts[index] ?? 0),
    queen: draft.queen,
    striker: draft.striker,
    improper: Boolean(draft.foul),
    touched: !draft.untouched,
    ...draft.foul?.sets,
  };
  pad.enter({ entry: logEntry, label: say("stroke_by", { player: view.seats[lit].name, outcome: outcome(draft, screen) || say("nothing") }) });
}

function plainStrokes(screen, pad, off) {
  const { view, draft, lit, stale } = screen;
  const pots = view.owned ? [view.seats[lit]?.side] : view.men.keys();
  return [
    button(say("nothing"), () => record(draft, screen, pad), { kind: "big", off }),
    [...pots].map((index, order) => {
      const man = view.men[index];
      const plain = !man || (stale && man.owner);
      return button(plain ? say("one_own") : man.one, () => record({ ...draft, counts: { [index]: 1 } }, screen, pad), {
        kind: `big pot ${plain ? "" : tint(man.colour)}`,
        off: off || (!stale && !man.left),
        key: `pot-${order}`,
      });
    }),
  ];
}

export function strokePanel(screen, pad) {
  const { view, draft, lit, stale, busy } = screen;
  const off = busy || lit === null;
  const edit = (changes) => pad.change({ draft: { ...draft, ...changes } });
  const toggle = (key, content, barred = false) =>
    button(content, () => edit({ [key]: !draft[key] }), { pressed: draft[key], off: off || barred, key });
  const men = view.men.map((man, index) => {
    const count = draft.counts[index] ?? 0;
    const most = stale ? view.men_each : man.left;
    const content = [!(stale && man.owner) && chip(man.colour), named(nameOf(man, index, screen)), count > 0 && el("b", { class: "times" }, count)];
    return button(content, () => edit({ counts: { ...draft.counts, [index]: (count + 1) % (most + 1) } }), {
      pressed: count > 0, off: off || !most, key: `man-${index}`, "data-repeats": true,
    });
  });
  const nameFoul = () => (draft.foul ? edit({ foul: null }) : choose(say("which_foul"), view.faults, (foul) => edit({ foul })));
  const composed = outcome(draft, screen);
  const clear = () => edit({ ...blankStroke(), seat: draft.seat, newTurn: draft.newTurn });
  return [
    el("div", { class: "tall" }, composed
      ? [el("p", { class: "composed" }, composed), button(say("clear"), clear)]
      : plainStrokes(screen, pad, off)),
    el("p", { class: "hint roomy" }, say("else")),
    el("div", { class: "line men" }, men, view.unbroken && toggle("untouched", say("untouched"))),
    el("div", { class: "line marks" },
      toggle("queen", [chip(QUEEN), say("queen")], !stale && view.queen.where !== "board"),
      toggle("striker", say("striker")),
      button(say("other_foul"), nameFoul, { pressed: Boolean(draft.foul), off }),
      button(say("record"), () => record(draft, screen, pad), { kind: "primary record", off: off || !composed })),
  ];
}
