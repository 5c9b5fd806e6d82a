// The racked board on the lobby.
import { Stage } from "./stage.js";

const canvas = document.getElementById("poster");
const table = JSON.parse(canvas.dataset.table);
const discs = table.rack.map((disc) => ({ ...disc, colour: ["white", "black"][disc.colour] ?? "queen" }));
const stage = new Stage(canvas, table, table.base_lines.map(() => ({ name: "" })));
stage.lay({ discs, turn: 0 });
stage.set({ aim: { place: 0.68, angle: 106, power: 0.7 } });
