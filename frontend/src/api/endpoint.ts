import { isDesktop, native } from "./native";

/** Where the server is, and the token that it wants. */
export interface Endpoint {
  url: string;
  token: string;
}

/** Whether the page is at the address for paired devices. That for the server's own machine is plain HTTP. */
export const isDevice = location.protocol === "https:";

const tokenKey = "reins.token";
let ticket: string | null = null;

export function saveToken(token: string) {
  localStorage.setItem(tokenKey, token);
}

export function hasToken(): boolean {
  return !!localStorage.getItem(tokenKey);
}

/** Moves a token or ticket out of the address bar, and says whether there was one. */
export function takeCredentials(): boolean {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const token = fragment.get("token");
  if (!token && !fragment.has("ticket")) return false;
  if (token) saveToken(token);
  ticket = fragment.get("ticket");
  fragment.delete("token");
  fragment.delete("ticket");
  history.replaceState(null, "", fragment.size ? `#${fragment}` : location.pathname);
  return true;
}

/** Looks afresh, as the port and the token may have changed. Null means that the window knows of no server. */
export async function findEndpoint(): Promise<Endpoint | null> {
  if (isDesktop) return native.connection();
  if (ticket) {
    const response = await fetch("/ticket", { method: "POST", body: ticket });
    ticket = null;
    if (response.ok) saveToken(await response.text());
  }
  return { url: location.origin, token: localStorage.getItem(tokenKey) ?? "" };
}

export function fetchFrom({ url, token }: Endpoint, path: string, init?: RequestInit): Promise<Response> {
  return fetch(new URL(path, url), { ...init, headers: { Authorization: `Bearer ${token}` } });
}
