import { setOf } from "../../../base/text.ts";
import type { Offer } from "./names.ts";
import type { Profile } from "./profile.ts";
import { ARITHMETIC, SHELL_COMMANDS } from "./vocabulary/idioms.ts";

const shellCommands = setOf(SHELL_COMMANDS);
const arithmetic = setOf(ARITHMETIC);

/** Skills are named in lower case with hyphens, by their specification. */
const SKILL_NAME = /^[a-z\d]+(?:-[a-z\d]+)+$/;

const HOSTS = [
  {
    isHost: isShell,
    runs: (name: string) =>
      shellCommands.has(name.includes(" ") ? (name.split(" ", 1)[0] ?? "") : name.toLowerCase()),
    score: 0.55,
    reason: "the name is a command that a shell can run",
  },
  {
    isHost: ({ verbs, hasObject }: Profile) => verbs[0]?.base === "calculate" && !hasObject,
    runs: (name: string) => arithmetic.has(name),
    score: 0.55,
    reason: "the name is an operation that a calculator can do",
  },
  {
    isHost: loadsSkills,
    runs: (name: string) => SKILL_NAME.test(name),
    score: 0.46,
    reason: "the name looks like a skill's, and this tool loads skills",
  },
];

/** A model may call, as if it were a tool, something that a tool runs: `npm`, `multiply` or a skill. */
export function hostMatcher(
  profiles: readonly Profile[],
): (name: string, weight: number, offer: Offer) => void {
  const found = HOSTS.map(({ isHost }) => profiles.flatMap((profile, tool) => (isHost(profile) ? tool : [])));
  return (name, weight, offer) => {
    HOSTS.forEach(({ runs, score, reason }, at) => {
      if (runs(name)) offer(found[at], Math.min(0.9, score * weight), reason);
    });
  };
}

function isShell({ verbs, nouns, scope, describedVerbs, described, isBareVerb }: Profile): boolean {
  const subjects = [...nouns, ...scope, ...(isBareVerb ? described : described.slice(0, 3))];
  const runs = (verbs[0] ?? describedVerbs[0])?.actions[0] === "run";
  return runs && subjects.some(({ topic }) => topic === "shell");
}

/** A skill is a text of instructions, so `load_skill` and `get_skill_instructions` load one. */
function loadsSkills({ verbs, scope, nouns }: Profile): boolean {
  return (
    [...scope, ...nouns].some(({ stem }) => stem === "skill") &&
    nouns.every(({ stem }) => /^(?:skill|instruct)/.test(stem)) &&
    verbs.every(({ actions }) => actions.some((action) => /^(?:read|start|run)$/.test(action)))
  );
}
