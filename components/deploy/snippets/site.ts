/** Where a snippet points: a workspace's address under `/api`, on a server that may be shared. */
export type Site = { base: string; needsToken: boolean };

export const TOKEN_HEADERS = {
  typescript: '{ "X-Toolgate-Token": process.env.TOOLGATE_TOKEN ?? "" }',
  python: '{"X-Toolgate-Token": os.environ["TOOLGATE_TOKEN"]}',
};

export function lines(...all: (string | false | undefined)[]): string {
  return all.filter((line) => typeof line === "string").join("\n");
}
