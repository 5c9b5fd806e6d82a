// Runs the server's own Python, off the page's thread. No rule is written here.

let tablet;

async function start({ python, rules }) {
  const bundle = fetch(rules).then((response) => (response.ok ? response.arrayBuffer() : Promise.reject(new Error(response.statusText))));
  const { loadPyodide } = await import(`${python}pyodide.mjs`);
  const [pyodide, archive] = await Promise.all([loadPyodide({ indexURL: python }), bundle]);
  pyodide.unpackArchive(archive, "zip");
  tablet = pyodide.runPython(`
    from pathlib import Path
    from tourney.pad.screen.tablet import Tablet
    Tablet(Path("catalog.mo").read_bytes())
  `);
}

function rule({ match, question }) {
  if (match) tablet.follow(match.facts, match.kept, match.rows);
  return tablet.rule(question);
}

self.onmessage = async ({ data }) => {
  try {
    const began = performance.now();
    const answer = tablet ? rule(data) : await start(data);
    self.postMessage({ answer, took: performance.now() - began });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
