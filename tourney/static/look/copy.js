// A [data-copy] button copies that attribute's text, and says data-copied for a moment.

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http has no clipboard API, but a selection can still be copied.
    const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    holder.className = "unseen";
    button.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    button.focus();
    return copied;
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  if (!(await copy(button.dataset.copy, button))) {
    button.closest(".copy-link")?.querySelector("input").select();
    return;
  }
  const label = button.querySelector("[aria-live]") ?? button;
  const { copied } = button.dataset;
  if (!copied || label.textContent === copied) return;
  const before = label.textContent;
  label.textContent = copied;
  setTimeout(() => (label.textContent = before), 2000);
});
