// Live updates replace parts of a page, and whatever a script did to those parts has to be done again.

/** Call `refresh` now, and after each change to the page that `refresh` did not make itself. */
export function keepUp(refresh) {
  const observer = new MutationObserver(run);
  function run() {
    refresh();
    observer.takeRecords();
  }
  observer.observe(document.documentElement, { childList: true, subtree: true, characterData: true });
  run();
  return run;
}
