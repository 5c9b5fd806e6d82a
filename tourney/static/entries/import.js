// Stops an import that could only go wrong.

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
