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
    id: "no-validator",
    title: "With no validator",
    note: "SmolLM2-1.7B mails demir@example.com, an address that it made up. The tool answers “sent”.",
    load: () => import("./no-validator.json"),
  },
  {
    id: "bare-error",
    title: "With a bare error",
    note: "The same call is rejected as “Invalid value”. The model sends it twice more, and no mail goes out.",
    load: () => import("./bare-error.json"),
  },
  {
    id: "with-feedback",
    title: "With feedback",
    note: "Told where to look, it finds the customer. It then mails his id, is stopped again, and loses its way.",
    load: () => import("./with-feedback.json"),
  },
  {
    id: "name-for-an-id",
    title: "A mistake that no gate sees",
    note: "It passes a customer's name as her id. The user wrote that name, so the call runs, and fails.",
    load: () => import("./name-for-an-id.json"),
  },
];

/** Runs from `npm run bench:model`. A first reply that several policies shared has its true time only in one. */
export function loadSampleRuns(): Promise<SampleRun[]> {
  return Promise.all(
    RECORDED.map(async ({ load, ...about }) => ({ ...about, file: JSON.stringify((await load()).default) })),
  );
}
