// Opens the game and runs it, unless the address asks for another notebook.

const GAME = "play.ipynb";

if ((new URLSearchParams(location.search).get("path") ?? GAME) === GAME) {
  while (!window.jupyterapp) await new Promise((resume) => setTimeout(resume, 50)); // No event announces it.
  const { commands, restored } = window.jupyterapp;
  await restored;
  const notebook = await commands.execute("docmanager:open", { path: GAME });
  await notebook.context.ready;
  await notebook.sessionContext.ready;
  await commands.execute("docmanager:open", { path: GAME }); // The next command acts on the tab that is in front.
  await commands.execute("notebook:run-all-cells");
}
