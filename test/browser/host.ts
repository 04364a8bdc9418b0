import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll } from "vitest";

/** Somebody else's site, on an origin of its own. */
export function useHost() {
  const files = new Map();
  const site = createServer(({ url }, response) => {
    const type = url.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(files.get(url));
  });
  const host = {
    url: "",
    /** Gives the file's address. */
    serve(text, extension = "html") {
      const path = `/${files.size}.${extension}`;
      files.set(path, extension === "html" ? `<!doctype html>${HEAD}<main>${text}</main>` : text);
      return host.url + path;
    },
  };
  beforeAll(async () => {
    await once(site.listen(0, "127.0.0.1"), "listening");
    host.url = `http://127.0.0.1:${site.address().port}`;
  });
  afterAll(() => {
    site.closeAllConnections();
    site.close();
  });
  return host;
}

const HEAD =
  '<html lang="en"><title>Host</title><meta name="viewport" content="width=device-width">';
