import { createHmac, randomBytes } from "node:crypto";
import { deleteSession, hasSession, insertSession } from "../store/sessions.ts";
import { bearerIn, isOwnToken, KEY_HEADER, TOKEN_HEADER } from "./access.ts";
import { ApiError } from "./errors.ts";
import { sharedServices } from "./open-services.ts";
import type { Services } from "./services.ts";
import type { Settings } from "./settings.ts";

export const SESSION_COOKIE = "toolgate_session";

const SESSION_SECONDS = 30 * 24 * 3600;

/** Refuses a request with neither the token nor a session. Only a session needs the database, and throws without it. */
export async function refuseUnsigned(headers: Headers, settings: Settings): Promise<ApiError | undefined> {
  if (!settings.token) return undefined;
  const offered = [
    bearerIn(headers.get("authorization")),
    headers.get(TOKEN_HEADER),
    headers.get(KEY_HEADER),
  ];
  if (offered.some((value) => isOwnToken(value ?? undefined, settings))) return undefined;
  const id = sessionIn(headers, settings);
  if (id) {
    const { db, clock } = await sharedServices();
    if (await hasSession(db, id, clock.now())) return undefined;
  }
  return new ApiError(
    "unauthorized",
    `Sign in, or send the server's token as 'Authorization: Bearer <token>' or '${TOKEN_HEADER}: <token>'.`,
  );
}

/** Starts a session for someone who knows the token, in place of any that they had, and gives its cookie. */
export async function signIn(services: Services, given: string, headers: Headers): Promise<string> {
  const { db, clock, settings } = services;
  if (!isOwnToken(given, settings)) throw new ApiError("unauthorized", "That is not this server's token.");
  await signOut(services, headers);
  const secret = randomBytes(32).toString("base64url");
  await insertSession(db, idOf(secret, given), clock.now(), SESSION_SECONDS * 1000);
  return cookie(secret, SESSION_SECONDS) + (headers.get("origin")?.startsWith("https:") ? "; Secure" : "");
}

/** Ends the request's session on every server, and gives the cookie that makes the browser forget it. */
export async function signOut({ db, settings }: Services, headers: Headers): Promise<string> {
  const id = sessionIn(headers, settings);
  if (id) await deleteSession(db, id);
  return cookie("", 0);
}

function sessionIn(headers: Headers, { token }: Settings): string | undefined {
  const secret = new RegExp(`(?:^|; *)${SESSION_COOKIE}=([^;]+)`).exec(headers.get("cookie") ?? "")?.[1];
  return secret && token && idOf(secret, token);
}

/** The database holds no cookie, and a new token ends every session. */
function idOf(secret: string, token: string): string {
  return createHmac("sha256", token).update(secret).digest("base64url");
}

function cookie(value: string, seconds: number): string {
  return `${SESSION_COOKIE}=${value}; Path=/; HttpOnly; SameSite=Lax; Max-Age=${seconds}`;
}
