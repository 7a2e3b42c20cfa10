// Serves the built site from a sub-path on loopback, as a static host would.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";

export const FOLDER = process.env.AKS_SITE ?? "dist";
const PORT = Number(process.env.AKS_PORT ?? 4173);
const SUB_PATH = "/some/folder";

export const ORIGIN = `http://127.0.0.1:${PORT}`;
export const BASE_URL = `${ORIGIN}${SUB_PATH}/`;

/** The origins that serve the app. */
export const origins = new Set([ORIGIN]);

/** Serves a folder, on a free port unless one is given. */
export async function host(folder, port = 0) {
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer({ maxHeaderSize: 1 << 20 }, (request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  origins.add(origin);
  return { url: `${origin}${SUB_PATH}/`, stop: () => server.close().closeAllConnections() };
}

export default async function serve() {
  if (!existsSync(`${FOLDER}/index.html`)) throw new Error(`There is no site in ${FOLDER}. Run ./dev build.`);
  return (await host(FOLDER, PORT)).stop;
}
