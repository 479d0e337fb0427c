import { ADMIN_TOKEN } from "./server.js";

/** Calls an admin route, and gives the reply's body. A string is sent as it is. */
export async function asAdmin({ url }, method, path, body) {
  const reply = await fetch(`${url}/api/v1/admin${path}`, {
    method,
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  const text = await reply.text();
  if (!reply.ok) throw new Error(`${method} ${path}: ${text}`);
  return text ? JSON.parse(text) : undefined;
}

/** The session of a new account, which can be made while sign-up is closed. */
export const makeAccount = (server, name) =>
  asAdmin(server, "POST", "/accounts", { name, password: "correct horse" });

/** A proxy's answer that stands for the server's, since loopback has no allowance to run out of. */
export const OVER_ALLOWANCE = {
  status: 429,
  headers: { "content-type": "application/problem+json", "retry-after": "5400" },
  body: JSON.stringify({
    code: "over_allowance",
    detail: "your address has added all that it may to this server for now; try again in 90 min",
  }),
};
