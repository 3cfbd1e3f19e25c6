/** The name of an export from this workspace. */
export function fileNameFor(workspaceName: string, suffix: string): string {
  const words = workspaceName.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return `${words?.join("-") ?? "workspace"}.${suffix}`;
}
