const { js, wasm } = document.getElementById("boot").dataset;

try {
  const { default: start } = await import(js);
  await start({ module_or_path: wasm });
} catch (error) {
  document.getElementById("loading")?.replaceChildren("AKS Designer could not be loaded. Check the connection, then reload.");
  // If the app got far enough to listen, it offers the design as a download.
  reportError(error);
}
