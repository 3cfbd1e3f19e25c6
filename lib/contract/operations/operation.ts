import type * as z from "zod";
import type { ErrorCode } from "../errors.ts";

/** One method of one route. The route parses its input by this, and the OpenAPI document is written from it. */
export type Operation = {
  method: "GET" | "POST" | "PATCH" | "DELETE";
  /** With parameters in braces. */
  path: `/api/${string}`;
  summary: string;
  description?: string;
  /** It needs no token. */
  isOpen?: boolean;
  query?: z.ZodObject;
  /** The request headers that it reads, each with what it is for. */
  headers?: Record<string, string>;
  /**
   * A JSON body, `file` for raw bytes, or `stream` for any number of them, which the handler reads itself. It reads
   * an `otlp` export too, whose errors are that protocol's.
   */
  body?: z.ZodType | "file" | "stream" | "otlp";
  /** Lifts the limit on the body's nesting, so that arguments nested too deeply get a verdict, not an error. */
  anyDepth?: boolean;
  /** An agent's request to its model. It has no route file, since the server answers it before Next is asked. */
  isProxied?: true;
  /** It changes what a workspace's proxy goes by, so it answers only once every server would see that. */
  changesProxy?: true;
  /** The status of success, when it is not 200. */
  status?: 201;
  reply?: z.ZodType;
  /** The data of each server-sent event. */
  events?: z.ZodType;
  /** The media types of a reply that is a file. */
  downloads?: readonly string[];
  /** Its own error codes. Those for a bad token, parameter or body are added to the document. */
  errors?: readonly ErrorCode[];
};

/** Operations by their `operationId`. */
export type Operations = Record<string, Operation>;

export type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & ParamsOf<Rest>
  : unknown;

/** The path parameters that count from 1. All others are ids. */
export type Counter = "step" | "number";

export const COUNTERS: ReadonlySet<string> = new Set<Counter>(["step", "number"]);
