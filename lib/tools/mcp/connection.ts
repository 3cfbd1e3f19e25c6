import { setTimeout as delay } from "node:timers/promises";
import { Client, type Tool as ServerTool, type Transport } from "@modelcontextprotocol/client";
import { markValue, unmarkValue } from "../../base/json/exact.ts";
import { findExcess } from "../../base/json/measure.ts";
import type { JsonObject } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { clip } from "../../base/text.ts";
import { failed, type ToolOutcome } from "../outcome.ts";
import { explainMcpError, isErrorResponse, isTimeout, refusesHandshake } from "./explain.ts";
import { listAll, pageSchema } from "./pages.ts";
import { outcomeOf } from "./result.ts";
import {
  type McpFailure,
  type McpResult,
  mcpFailure,
  type RedactValue,
  redactorFor,
  type Target,
} from "./target.ts";
import { HttpTransport, stdioTransport } from "./transports.ts";

/** `npx` may have to download a server before it starts. */
const TIMEOUT_MS = { stdio: 60_000, http: 15_000, listing: 60_000, ping: 3_000, goodbye: 1_000 };
/** A call is ended by its signal. This only lifts the client's own limit of a minute. */
const CALL_LIMIT_MS = 3_600_000;
/** Shorter secrets are not hidden in a tool listing: with the token `test`, `run_test` must keep its name. */
const SHORTEST_LISTED_SECRET = 12;
/** The pauses before a subscription that ended is opened again. They double from the first to the last. */
const RELISTEN_MS = { first: 250, last: 60_000 };
const KEPT_STDERR = 8_000;
const SHOWN_STDERR = 600;

export type McpCall = { name: string; arguments: JsonObject; parameters?: JsonObject };

/** One session with one server. Once it has failed or closed, it stays so. */
export class McpConnection {
  /** Why it can no longer be used. */
  failure: McpFailure | undefined;
  private client = newClient("legacy");
  private transport: Transport | undefined;
  private closing: Promise<void> | undefined;
  private stderr = "";
  private leftCallUnanswered = false;
  private hasListed = false;
  private readonly redact: RedactValue;

  constructor(
    private readonly target: Target,
    private readonly onToolsChanged: () => void,
  ) {
    this.redact = redactorFor(target);
  }

  get description(): string {
    const { name = "", version = "" } = this.client.getServerVersion() ?? {};
    return clip(this.redact(`${name} ${version}`.trim()), 100);
  }

  /** The older handshake goes first: nearly every server takes it, and a probe would start a command twice. */
  async open(): Promise<void> {
    try {
      await this.handshake().catch(async (error: unknown) => {
        if (!refusesHandshake(error)) throw error;
        await this.transport?.close();
        this.client = newClient("auto");
        await this.handshake();
      });
      this.client.onclose = () => this.fail(mcpFailure("its process ended"));
      if (this.announcesChanges && this.client.getProtocolEra() !== "legacy") await this.listen();
    } catch (error) {
      this.fail(explainMcpError(error, this.target));
    }
  }

  /** Detects an expired session or a stuck process before a call is sent, because a failed call is never resent. */
  async isAlive(): Promise<boolean> {
    const isInDoubt = this.leftCallUnanswered || this.transport?.sessionId !== undefined;
    if (!this.failure && isInDoubt && this.client.getProtocolEra() === "legacy") {
      this.leftCallUnanswered = false;
      return this.client.ping({ timeout: TIMEOUT_MS.ping }).then(() => true, isErrorResponse);
    }
    return !this.failure;
  }

  /** Every tool as the server sent it. The caller checks each, so that a bad one does not spoil the rest. */
  async listTools(): Promise<McpResult<unknown[]>> {
    this.hasListed = true;
    if (!this.client.getServerCapabilities()?.tools) return { ok: true, value: [] };
    const signal = AbortSignal.timeout(TIMEOUT_MS.listing);
    try {
      const listing = await listAll((params) =>
        this.client.request({ method: "tools/list", params }, pageSchema, { signal }),
      );
      const redact = redactorFor(this.target, SHORTEST_LISTED_SECRET);
      return listing.ok ? { ok: true, value: redact(unmarkValue(listing.value)) } : listing;
    } catch (error) {
      return this.failureOf(error);
    }
  }

  async callTool({ parameters, ...params }: McpCall, signal: AbortSignal): Promise<McpResult<ToolOutcome>> {
    // Nobody heard what changed before this connection was opened.
    if (!this.hasListed && this.announcesChanges) this.onToolsChanged();
    // Without a definition, the client may resend a call to correct its headers, and the tool could run twice.
    const toolDefinition = {
      name: params.name,
      inputSchema: { ...parameters, type: "object" },
    } as ServerTool;
    try {
      const options = { signal, timeout: CALL_LIMIT_MS, toolDefinition };
      const result = unmarkValue(await this.client.callTool(markValue(params), options));
      if (findExcess(result.structuredContent ?? null, LIMITS.requestBytes))
        result.structuredContent = undefined;
      return { ok: true, value: outcomeOf(result, this.redact) };
    } catch (error) {
      this.leftCallUnanswered ||= isTimeout(error);
      return isErrorResponse(error)
        ? { ok: true, value: failed(this.tidy(error.message)) }
        : this.failureOf(error);
    }
  }

  close(): Promise<void> {
    const isSound = !this.failure;
    this.failure ??= mcpFailure("the connection was closed");
    this.closing ??= this.end(isSound);
    return this.closing;
  }

  private get announcesChanges(): boolean {
    return this.client.getServerCapabilities()?.tools?.listChanged === true;
  }

  /** From revision 2026-07-28 on, a server announces changes only on a subscription. Its calls work without one. */
  private async listen(pauseMs: number = RELISTEN_MS.first): Promise<void> {
    const subscription = await this.client
      .listen({ toolsListChanged: true }, { timeout: TIMEOUT_MS.ping })
      .catch(() => undefined);
    const again = async (): Promise<void> => {
      const openedAt = Date.now();
      await subscription?.closed;
      const wasSteady = Date.now() - openedAt > RELISTEN_MS.last;
      await delay(wasSteady ? RELISTEN_MS.first : pauseMs, undefined, { ref: false });
      if (this.failure) return;
      await this.listen(wasSteady ? RELISTEN_MS.first : Math.min(pauseMs * 2, RELISTEN_MS.last));
      // A change in between was announced to nobody.
      if (!this.failure) this.onToolsChanged();
    };
    void again();
  }

  private async handshake(): Promise<void> {
    if (this.failure) return;
    this.client.setNotificationHandler("notifications/tools/list_changed", () => {
      if (!this.failure) this.onToolsChanged();
    });
    const events = {
      onBroken: (reason: string) => void this.fail(mcpFailure(reason)),
      // A change before now was announced to nobody.
      onListening: () => void (this.announcesChanges && this.onToolsChanged()),
      onStderr: (text: string) => {
        this.stderr = (this.stderr + text).slice(-KEPT_STDERR);
      },
    };
    const { target } = this;
    this.transport = "url" in target ? new HttpTransport(target, events) : stdioTransport(target, events);
    // The client's time limit leaves out the handshake's closing notification.
    const timer = setTimeout(
      () => events.onBroken("it did not answer in time"),
      TIMEOUT_MS["url" in target ? "http" : "stdio"],
    );
    await this.client.connect(this.transport).finally(() => clearTimeout(timer));
  }

  private async end(isSound: boolean): Promise<void> {
    const { transport } = this;
    if (isSound && transport instanceof HttpTransport) {
      // A courtesy: the server would otherwise keep the session until it expires.
      const goodbye = transport.terminateSession().catch(() => {});
      await Promise.race([goodbye, delay(TIMEOUT_MS.goodbye, undefined, { ref: false })]);
    }
    await transport?.close();
  }

  private failureOf(error: unknown): McpFailure {
    const explained = explainMcpError(error, this.target);
    // Other calls may be under way, and one bad reply must not cut them off.
    return this.failure ?? { ...explained, error: this.tidy(explained.error) };
  }

  private fail(cause: McpFailure): void {
    if (this.failure) return;
    const output = this.redact(this.stderr).trim().slice(-SHOWN_STDERR);
    this.failure = { ...cause, error: this.tidy(cause.error) + (output && `. Its last output: ${output}`) };
    this.close();
  }

  private tidy(text: string): string {
    return clip(this.redact(text), 1000);
  }
}

function newClient(mode: "legacy" | "auto"): Client {
  return new Client(
    { name: "toolgate", version: "1" },
    // Fulfilling a request for input would send the call a second time.
    { versionNegotiation: { mode }, inputRequired: { autoFulfill: false } },
  );
}
