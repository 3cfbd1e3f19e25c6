/** Matches a name in snake case, such as `x_api_key`, `aws_session_token` or `helicone_auth`. */
const CREDENTIAL =
  /(?:(?:^|_)(?:keys?|key_id|auth|authentication|pass|pat|pwd|jwt|bearer|sig|signature|dsn|connection_string|(?:api|auth|access)_tokens)|(?:api|access|secret|private)key|token|secrets?|password|passwd|passphrase|authorization|credentials?|cookies?)(?:_(?:value|json|base64|\d+))?$/;
const HARMLESS = /(?:^|_)(?:(?:cache|idempotency|partition|sort)_key|(?:bos|eos|pad|stop)_token)$/;

/** Whether a field, header, variable or option is named as a secret is: `API_TOKEN`, but not `MAX_TOKENS`. */
export function isCredential(name: string): boolean {
  const words = name.slice(-100).replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z\d]+/g, "_");
  return CREDENTIAL.test(words.toLowerCase()) && !HARMLESS.test(words.toLowerCase());
}
