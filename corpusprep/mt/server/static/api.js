import { byId, element } from "./dom.js";

async function respond(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  if (sessionStorage.token) headers.Authorization = `Bearer ${sessionStorage.token}`;
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server does not answer. Your text is still here: try again.");
  });
  if (response.ok) return response;
  if (response.status === 401 && byId("unlock").hidden) {
    byId("unlock").hidden = false;
    byId("token").focus();
  }
  const refusal = await response.json().catch(() => ({ detail: response.statusText }));
  throw Object.assign(new Error(refusal.detail), { canInsist: refusal.can_insist });
}

export const call = async (method, path, body) => (await respond(method, path, body)).json();

export async function download(method, path, body) {
  const response = await respond(method, path, body);
  const name = response.headers.get("Content-Disposition").split('"')[1];
  const link = element("a", { href: URL.createObjectURL(await response.blob()), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
