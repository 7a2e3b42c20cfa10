// Runs before the first paint. A release's page holds the starter design, drawn at build time.
{
  const CURRENT = "aks-designer.current";
  let hasDraft = false;
  try {
    hasDraft = Boolean(sessionStorage.getItem(CURRENT) ?? localStorage.getItem(CURRENT));
    // The app must open what this page shows, even if another tab saves a draft meanwhile.
    if (!hasDraft) sessionStorage.setItem(CURRENT, "");
  } catch {
    // Storage is blocked, so there is no draft to open.
  }
  // A stored release starts at once, and drawing the screen twice would only hold it up.
  const isStored = Boolean(navigator.serviceWorker?.controller);
  const showsStarter = !isStored && !hasDraft && ["", "#/basics"].includes(location.hash);
  document.documentElement.classList.toggle("shows-starter", showsStarter);
  // Marks what the user changes, for boot.js to hand to the app.
  addEventListener("input", ({ target }) => {
    if (target instanceof HTMLElement && target.closest("#first-screen")) target.dataset.changed = "";
  });
}
