import { setOf } from "./lexicon.ts";
import type { Offer } from "./names.ts";
import type { Profile } from "./profile.ts";
import { SHELL_COMMANDS } from "./vocabulary/idioms.ts";

const shellCommands = setOf(SHELL_COMMANDS);

/** Skills are named in lower case with hyphens, by their specification. */
const SKILL_NAME = /^[a-z\d]+(?:-[a-z\d]+)+$/;

/** A model may call, as if it were a tool, something that a tool runs: a shell's command, or a skill. */
export function commandOrSkillMatcher(
  profiles: readonly Profile[],
): (name: string, weight: number, offer: Offer) => void {
  const shells = profiles.flatMap((profile, tool) => (isShell(profile) ? tool : []));
  const loaders = profiles.flatMap((profile, tool) => (loadsSkills(profile) ? tool : []));
  return (name, weight, offer) => {
    if (shellCommands.has(name.split(" ", 1)[0] ?? ""))
      offer(shells, Math.min(0.9, 0.55 * weight), "the name is a command that a shell can run");
    if (SKILL_NAME.test(name))
      offer(
        loaders,
        Math.min(0.9, 0.46 * weight),
        "the name looks like a skill's, and this tool loads skills",
      );
  };
}

function isShell({ verbs, nouns, describedVerbs, described, isBareVerb }: Profile): boolean {
  const runs = (verbs[0] ?? describedVerbs[0])?.actions.includes("run");
  return (
    Boolean(runs) &&
    (isBareVerb ? described : [...nouns, ...described.slice(0, 4)]).some(({ topic }) => topic === "shell")
  );
}

function loadsSkills({ verbs, nouns }: Profile): boolean {
  const isAboutSkills =
    nouns.some(({ stem }) => stem === "skill") && nouns.every(({ stem }) => /^(?:skill|instruct)/.test(stem));
  return (
    isAboutSkills &&
    verbs.every(({ actions }) => actions.some((action) => /^(?:read|start|run)$/.test(action)))
  );
}
