// Fills in what the ticked entries owe, until the desk types an amount of its own.
const form = document.getElementById("together");
let typed = false;

form?.addEventListener("input", ({ target }) => {
  const amount = form.elements.amount;
  if (target === amount) typed = amount.value !== "";
  if (typed || target.name !== "entries") return;
  const ticked = [...form.querySelectorAll("[data-owes]:checked")];
  const total = ticked.reduce((sum, box) => sum + Number(box.dataset.owes), 0);
  amount.value = total ? String(Number(total.toFixed(4))) : "";
});
