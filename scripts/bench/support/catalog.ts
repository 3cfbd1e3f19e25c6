import type { Tool } from "../../../lib/validator/index.ts";

const words = (text: string): string[] => text.split(" ");

const VERBS = words("get list create update delete search archive export approve assign");
const NOUNS = words(
  "invoice ticket branch contact order message report calendar document payment " +
    "shipment alert dashboard comment release device contract survey expense playlist",
);
const SERVICES = words("acme borealis cobalt dune ember fjord granite harbor indigo juniper");
const PARTS = ["", ...words("_draft _history _owner _label _template _attachment _schedule _rule _link")];

/** Arguments that every tool of the catalog accepts. */
export const ARGUMENTS = { id: "A-1042", limit: 5, filter: { status: "open" } };

/** Up to 20,000 tools with names such as `acme_get_invoice`. Each has a schema of its own, so none is compiled for another. */
export function catalogOf(count: number): Tool[] {
  const phrases = PARTS.flatMap((part) =>
    SERVICES.flatMap((service) =>
      NOUNS.flatMap((noun) => VERBS.map((verb) => `${service}_${verb}_${noun}${part}`)),
    ),
  );
  return phrases.slice(0, count).map((name) => ({
    name,
    description: `Calls ${name.replaceAll("_", " ")}, and returns what the service answers.`,
    parameters: {
      type: "object",
      properties: {
        id: { type: "string", description: `The record that ${name} works on` },
        limit: { type: "integer", minimum: 1, maximum: 100 },
        filter: { type: "object", properties: { status: { enum: ["open", "closed"] } } },
      },
      required: ["id"],
    },
  }));
}
