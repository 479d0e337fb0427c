// A bad network between a client and its server.

import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { buffer } from "node:stream/consumers";

/**
 * `fateOf(request, earlierRequests)` says what becomes of each request: nothing (it passes),
 * "drop request", "drop reply", "cut reply", "hang", or a `{ status, headers, body }` to answer with.
 */
export async function startProxy(test, server, fateOf = () => {}) {
  const requests = [];
  const proxy = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const body = await buffer(incoming);
    const request = { method, url, headers, body: body.length ? JSON.parse(body) : undefined };
    const fate = fateOf(request, [...requests]);
    requests.push(request);
    if (fate === "hang") return;
    if (fate === "drop request") return outgoing.destroy();
    if (fate?.status) return outgoing.writeHead(fate.status, fate.headers).end(fate.body);

    const upstream = forward(server.url + url, { method, headers, agent: false }, async (reply) => {
      const text = await buffer(reply);
      if (fate === "drop reply") return outgoing.destroy();
      outgoing.writeHead(reply.statusCode, reply.headers);
      if (fate === "cut reply") outgoing.write(text.subarray(0, 9), () => outgoing.destroy());
      else outgoing.end(text);
    });
    upstream.on("error", () => outgoing.destroy()).end(body);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  test.after(() => proxy.close().closeAllConnections());
  return { url: `http://127.0.0.1:${proxy.address().port}`, requests };
}

/** The first attempt at each of these requests takes effect, but its reply never arrives. */
export const dropFirstReplyTo = (method, ending) => (request, earlier) => {
  const matches = (other) => other.method === method && other.url.endsWith(ending);
  return matches(request) && !earlier.some(matches) ? "drop reply" : undefined;
};
