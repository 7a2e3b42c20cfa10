// Serves the built site from a sub-path on loopback, as a static host would.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";

const FOLDER = process.env.AKS_SITE ?? "dist";
const PORT = Number(process.env.AKS_PORT ?? 4173);
const SUB_PATH = "/some/folder";

export const ORIGIN = `http://127.0.0.1:${PORT}`;
export const BASE_URL = `${ORIGIN}${SUB_PATH}/`;

export default async function serve() {
  if (!existsSync(`${FOLDER}/index.html`)) throw new Error(`There is no site in ${FOLDER}. Run ./dev build.`);
  const files = sirv(FOLDER, { etag: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  });
  await once(server.listen(PORT, "127.0.0.1"), "listening");
  return () => server.close().closeAllConnections();
}
