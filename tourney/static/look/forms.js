// Forms ask first when they or their button have data-confirm.
import { keepUp } from "./changes.js";
import { dialogsWork } from "./older.js";

let confirmed = null;

/** Put a question in the page's dialog. Resolves to whether the answer was yes. */
export function ask(question) {
  const dialog = document.getElementById("confirm");
  dialog.querySelector("p").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

async function confirmFirst(event) {
  const { target: form, submitter } = event;
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (!question || confirmed === form) return;
  event.preventDefault();
  event.stopPropagation();
  // A live update may replace or reuse the form while the question is open. What is sent is what was asked about.
  const asked = snapshot(form, submitter);
  if (!(await ask(question))) return;
  const unchanged = form.isConnected && snapshot(form, submitter).isEqualNode(asked);
  confirmed = unchanged ? form : document.body.appendChild(asked);
  confirmed.requestSubmit(unchanged && submitter?.form === form ? submitter : null);
  confirmed = null;
}

function snapshot(form, submitter) {
  const copy = Object.assign(form.cloneNode(), { hidden: true });
  if (submitter?.hasAttribute("formaction")) copy.setAttribute("action", submitter.formAction);
  const values = [...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])];
  for (const [name, value] of values) {
    // A form with a file chosen counts as in use, so it is never replaced.
    if (!(value instanceof File)) copy.append(Object.assign(document.createElement("input"), { name, type: "hidden", value }));
  }
  return copy;
}

// data-show-when="format=swiss,groups" shows a part of a form only for those answers, and sends it only then.
function showWhatApplies() {
  for (const part of document.querySelectorAll("form fieldset[data-show-when]")) {
    const [name, wanted] = part.dataset.showWhen.split("=");
    const answers = new FormData(part.form).getAll(name);
    part.hidden = part.disabled = !wanted.split(",").some((value) => answers.includes(value));
  }
}

function reveal(field) {
  for (let node = field; node; node = node.parentElement) {
    if (node.matches("details")) node.open = true;
    if (node.matches("dialog:not([open])")) node.showModal();
  }
}

document.addEventListener("submit", confirmFirst, { capture: true });
document.addEventListener("change", keepUp(showWhatApplies));
// The browser cannot point out a field that is folded away.
document.addEventListener("invalid", ({ target }) => reveal(target), { capture: true });

const refused = document.querySelector('[aria-invalid="true"]:not(:disabled)');
dialogsWork.then(() => {
  reveal(refused);
  refused?.focus();
});
