// Fills in what the set-up forms can know: a preset's settings, and the organizer's time zone.

document.addEventListener("change", ({ target }) => {
  const fill = target.selectedOptions?.[0]?.dataset.fill;
  if (!fill) return;
  for (const [name, value] of Object.entries(JSON.parse(fill))) target.form.elements[name].value = value ?? "";
  target.form.dispatchEvent(new Event("change", { bubbles: true }));
});

// The usual fee is one game's. Any other is free until the organizer types a fee.
const fee = document.querySelector("[data-usual-for]");
const followPreset = ({ target }) => {
  if (target === fee) fee.form.removeEventListener("change", followPreset);
  if (target.name === "preset") fee.value = target.value.startsWith(fee.dataset.usualFor) ? fee.defaultValue : "0";
};
if (!document.querySelector(".notice.bad")) fee?.form.addEventListener("change", followPreset);

// Some browsers still give these zones their old names.
const RENAMED = { "Asia/Calcutta": "Asia/Kolkata", "Asia/Katmandu": "Asia/Kathmandu" };

const zones = document.querySelector("select[data-guess-zone]");
if (zones) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const own = RENAMED[timeZone] ?? timeZone;
  if ([...zones.options].some((option) => option.value === own)) zones.value = own;
}
