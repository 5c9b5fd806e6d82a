// Shows that a long sheet is being worked on, and how far its import has got.

const POLL_MS = 250;

async function follow(address, panel) {
  try {
    const { done, total } = await (await fetch(address)).json();
    if (total) {
      Object.assign(panel.querySelector("progress"), { max: total, value: done });
      panel.querySelector(".figure").textContent = `${done} / ${total}`;
    }
  } catch {
    // The form's own answer will say what went wrong.
  }
  if (!panel.hidden) setTimeout(follow, POLL_MS, address, panel);
}

window.addEventListener("submit", ({ target: form, defaultPrevented }) => {
  const panel = form.querySelector("[data-working]");
  if (!panel?.hidden || defaultPrevented) return;
  panel.hidden = false;
  if (form.dataset.progress) setTimeout(follow, POLL_MS, form.dataset.progress, panel);
});

window.addEventListener("pageshow", () => {
  for (const panel of document.querySelectorAll("[data-working]")) panel.hidden = true;
});

// A file past the limit is refused before it is sent over a slow network.
document.querySelector("[data-most-bytes]")?.addEventListener("change", ({ target: input }) => {
  const tooLarge = input.files[0]?.size > Number(input.dataset.mostBytes);
  input.setCustomValidity(tooLarge ? input.dataset.tooLarge : "");
  input.reportValidity();
});

// The import follows the preview that is shown, so a choice that is not in it yet must not be lost.
document.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "choices") return;
  document.querySelector("#go button")?.setAttribute("disabled", "");
  document.querySelector("[data-stale]")?.removeAttribute("hidden");
});
