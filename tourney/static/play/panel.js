// The words and scores around the board. Every sentence comes from the server.

const RULINGS_KEPT = 12;
export const byId = (id) => document.getElementById(id);

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export function showSides({ sides, turn }, { yours }, words) {
  const own = new Set(yours.map((seat) => seat % sides.length));
  const cards = sides.map(({ name, colour, left, points, notes }, side) => {
    const chip = colour && Object.assign(make("span", `chip colour-${colour.key}`, colour.letter), { title: colour.name });
    const remaining = left !== null && points !== null && words.left.replace("{count}", left);
    const figure = make("strong", "figure", points ?? left, make("small", "", make("bdi", "", points === null ? words.to_go : words.points)));
    const about = make("span", "about", make("bdi", "", name), make("small", "", [own.size === 1 && own.has(side) && words.you, remaining, ...notes].filter(Boolean).join(" · ")));
    return make("li", turn !== null && turn % sides.length === side ? "in-turn" : "", chip, about, figure);
  });
  byId("sides").replaceChildren(...cards);
}

export function addRuling({ headline, detail, reason, clause }) {
  const list = byId("rulings");
  const why = reason && make("p", "why", reason, " ", clause && make("cite", "", clause));
  list.prepend(make("div", "", make("p", "", make("strong", "", headline), " ", detail), why));
  list.children[RULINGS_KEPT]?.remove();
  list.scrollTop = 0;
}

export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
