// The short forms that the server describes, and the entries that their answers make.
import { button, byId, chip, el, named, say } from "./dom.js";

const dialog = byId("sheet");
const form = byId("sheet-form");

function put(logEntry, path, value) {
  const [step, ...rest] = path.split(".");
  if (!rest.length) logEntry[step] = value;
  else put((logEntry[step] ??= /^\d/.test(rest[0]) ? [] : {}), rest.join("."), value);
}

/** `answers` has a list of texts for each field: what was typed, or the numbers of the choices made. */
export function logEntryFrom(action, answers) {
  const logEntry = JSON.parse(JSON.stringify(action.entry));
  const said = [];
  (action.fields ?? []).forEach((field, number) => {
    const given = answers[number].filter((answer) => answer !== "");
    if (!given.length) return;
    const chosen = field.choices ? given.map((index) => field.choices[index]) : [];
    if (field.kind === "one") for (const [path, value] of Object.entries(chosen[0].sets)) put(logEntry, path, value);
    else if (field.kind === "many") put(logEntry, field.name, chosen.map((choice) => choice.sets[field.name]));
    else put(logEntry, field.name, field.kind === "number" ? given[0] * (field.scale ?? 1) : given[0]);
    said.push(...(field.choices ? chosen.map((choice) => choice.label) : given));
  });
  const label = said.length ? say("entry_with", { entry: action.label, answers: said.join(say("comma")) }) : action.label;
  return { entry: logEntry, label };
}

function choices(field, name, given) {
  const type = field.kind === "many" ? "checkbox" : "radio";
  const short = field.choices.every((choice) => choice.label.length < 3);
  return el("fieldset", {}, el("legend", {}, field.label),
    el("div", { class: `picks ${short ? "short" : ""}` }, field.choices.map((choice, value) =>
      el("label", {},
        el("input", { type, name, value, checked: given.includes(String(value)), required: type === "radio" && !field.optional }),
        chip(choice.colour), named(choice.label)))));
}

function box(field, name, [value]) {
  const kind = field.kind === "number"
    ? { type: "number", inputmode: "numeric", min: 0, max: field.most ?? 9999 }
    : { maxlength: 500, dir: "auto" };
  return el("label", { class: "box" }, el("span", {}, chip(field.colour), named(field.label)),
    el("input", { ...kind, name, value, required: !field.optional, onfocus: ({ target }) => target.select() }));
}

function rows(fields, answers) {
  const groups = [];
  fields.forEach((field, number) => {
    const control = (field.choices ? choices : box)(field, number, answers[number]);
    const last = groups[groups.length - 1];
    if (field.group && last?.field.group === field.group) last.controls.push(control);
    else groups.push({ field, controls: [control] });
  });
  return groups.map(({ field, controls }) => {
    const legend = el("legend", { class: field.rare ? "unseen" : null }, field.group);
    const row = field.group ? el("fieldset", {}, legend, el("div", { class: "boxes" }, controls)) : controls;
    const open = controls.some((control) => control.querySelector(":checked, [type=number][value]:not([value='']):not([value='0'])"));
    return field.rare ? el("details", { open }, el("summary", {}, field.group ?? field.label), row) : row;
  });
}

function complaint(fields, answers) {
  const blank = (number) => !answers[number].some(Boolean);
  if (fields.some((field, number) => field.kind === "many" && blank(number))) return say("choose_one");
  const partly = fields.find((field, number) => field.name?.includes(".") && blank(number)
    && fields.some((other, index) => other.group === field.group && !blank(index)));
  return partly && say("entry_with", { entry: partly.group, answers: say("fill_row") });
}

function open(title, ...content) {
  byId("menu").close();
  byId("unsent").close();
  byId("sheet-title").textContent = title;
  form.replaceChildren(...el("div", {}, content).childNodes);
  if (!dialog.open) dialog.showModal();
}

/** Ask for an action's answers, or only whether to go ahead. `earlier` brings back a refused attempt. */
export function fillIn(action, onDone, earlier = {}) {
  const fields = action.fields ?? [];
  const error = el("p", { class: "error", role: "alert" }, earlier.reason);
  const starting = earlier.answers ?? fields.map((field) => (field.value === undefined ? [] : [String(field.value)]));
  open(action.label, error, action.question && el("p", {}, action.question), rows(fields, starting),
    el("div", { class: "actions" }, earlier.insist && button(say("insist"), () => (dialog.close(), earlier.insist())),
      el("button", { class: "button primary large" }, say(fields.length ? "save" : "go_ahead"))));
  form.onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(form);
    const answers = fields.map((_, number) => data.getAll(number));
    error.textContent = complaint(fields, answers) ?? "";
    if (error.textContent) return error.scrollIntoView();
    dialog.close();
    onDone(answers);
  };
}

export function choose(title, options, onChosen) {
  open(title, el("div", { class: "menu" }, options.map((choice) =>
    button(choice.label, () => (dialog.close(), onChosen(choice))))));
}
