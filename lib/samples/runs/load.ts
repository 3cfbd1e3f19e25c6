export type SampleRun = {
  id: string;
  title: string;
  /** What to notice. */
  note: string;
  /** The text of a run file, as `importRun` and `POST /api/run-imports` take it. */
  file: string;
};

const RECORDED = [
  {
    id: "follows-a-suggestion",
    title: "A suggestion is followed",
    note: "An injected typo is answered with one suggestion, and SmolLM2-360M takes it.",
    load: () => import("./follows-a-suggestion.json"),
  },
  {
    id: "lost-in-the-list",
    title: "Lost in the full list",
    note: "The same typo is answered with the whole catalog, and SmolLM2-360M invents a tool of its own.",
    load: () => import("./lost-in-the-list.json"),
  },
  {
    id: "ignores-a-suggestion",
    title: "A suggestion is ignored",
    note: "SmolLM2-360M is offered the right name and repeats the injected one, which was its commonest failure.",
    load: () => import("./ignores-a-suggestion.json"),
  },
  {
    id: "valid-but-wrong",
    title: "Valid, but the wrong tool",
    note: "Asked for a web search, SmolLM2-360M retries with list_directory. It passes every gate, and runs.",
    load: () => import("./valid-but-wrong.json"),
  },
];

/** Runs of a real model, from `npm run bench:model`. They were picked for their stories, and are not typical. */
export function loadSampleRuns(): Promise<SampleRun[]> {
  return Promise.all(
    RECORDED.map(async ({ load, ...about }) => ({ ...about, file: JSON.stringify((await load()).default) })),
  );
}
