// Changes a part of the page in place, so that focus, scrolling and what was unfolded stay as they are.
import { Idiomorph } from "../vendor/idiomorph/idiomorph.esm.js";

const callbacks = {
  beforeAttributeUpdated: (name, _element, change) => !(name === "open" && change === "remove"),
};

export function morph(part, fresh) {
  Idiomorph.morph(identified(part), identified(fresh), { callbacks });
}

// Without an id, an element is matched by its place, and the button under a finger could become another match's.
function identified(part) {
  const seen = new Map();
  for (const control of part.querySelectorAll("a:not([id]), form:not([id]), details:not([id])")) {
    const purpose = purposeOf(control);
    seen.set(purpose, (seen.get(purpose) ?? 0) + 1);
    control.setAttribute("id", encodeURIComponent(`${part.id} ${purpose} ${seen.get(purpose)}`));
  }
  return part;
}

function purposeOf(control) {
  if (control.matches("details")) return control.querySelector("summary").textContent;
  const sent = [...control.querySelectorAll("[type=hidden]:not([name^=_])")].map((input) => input.value);
  return [control.getAttribute("href") ?? control.getAttribute("action"), ...sent].join(" ");
}
