import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from "@modelcontextprotocol/client";
import { messageOf } from "../outcome.ts";
import { type McpFailure, mcpFailure, type Target } from "./target.ts";
import { STREAM_ENDED } from "./transports.ts";

/** The server itself answered with an error, so the connection is sound. */
export function isErrorResponse(error: unknown): error is ProtocolError {
  return error instanceof ProtocolError && error.code !== STREAM_ENDED;
}

export function isTimeout(error: unknown): boolean {
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
}

/** How a server that speaks only the 2026-07-28 protocol refuses the older handshake. */
export function refusesHandshake(error: unknown): boolean {
  return isErrorResponse(error) || (error instanceof SdkHttpError && error.status === 400);
}

/** What went wrong, as a clause about the server: "it ...". */
export function explainMcpError(error: unknown, target: Target): McpFailure {
  if (isErrorResponse(error)) return mcpFailure(`it answered with error ${error.code}: ${error.message}`);
  if (error instanceof SdkHttpError) return statusFailure(error);
  if (isTimeout(error)) return mcpFailure("it did not answer in time");
  const code = codeOf(error);
  if (code === STREAM_ENDED || code === SdkErrorCode.ConnectionClosed || code === "UND_ERR_SOCKET") {
    return mcpFailure("url" in target ? "it dropped the connection" : "its process ended");
  }
  if (code === SdkErrorCode.ClientHttpUnexpectedContent) {
    return mcpFailure(`it did not answer as an MCP server. ${CHECK_ADDRESS}`);
  }
  const said = messageOf(error);
  if (error instanceof SdkError || typeof code !== "string") {
    return mcpFailure(
      error instanceof TypeError ? unreachable(said) : `its reply could not be used: ${said}`,
    );
  }
  return mcpFailure(
    "url" in target
      ? unreachable(code)
      : `its command could not be started (${code}). Check "command" and "cwd" in the config file`,
  );
}

const CHECK_ADDRESS = "Check the address: it must serve Streamable HTTP, and usually ends in /mcp";

function unreachable(cause: string): string {
  return `it could not be reached (${cause}). Check that it is running and that the address is right`;
}

function statusFailure({ status, data }: SdkHttpError): McpFailure {
  if (status === 401 || status === 403) {
    return { ...mcpFailure(`it refused access (${status}). It needs a valid token`), unauthorized: true };
  }
  if (status === 404 || status === 405)
    return mcpFailure(`it answered with status ${status}. ${CHECK_ADDRESS}`);
  // A gateway's HTML page adds nothing to the status.
  const said = typeof data.text === "string" && !data.text.trimStart().startsWith("<") ? data.text : "";
  return mcpFailure(`it answered with status ${status}${said && `: ${said}`}`);
}

/** The code of the innermost cause that has one. */
function codeOf(error: unknown): unknown {
  return error instanceof Error
    ? (codeOf(error.cause) ?? ("code" in error ? error.code : undefined))
    : undefined;
}
