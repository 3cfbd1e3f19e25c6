import { stemmer } from "stemmer";
import { getOrCreate } from "../../base/collections.ts";
import { wordsOf } from "../../base/text.ts";
import type { Tool } from "../../validator/schema.ts";
import type { Damage } from "./damage.ts";
import { interchangeable, isVerb } from "./synonyms.ts";
import { INVENTIONS, withWordExchanged } from "./wrong-names.ts";

/** Verbs for made-up names, each with the words that show a tool may already do it. */
const REQUESTS = Object.entries({
  delete: "remove erase drop destroy clear purge cancel discard forget rm trash close",
  archive: "backup compress zip close",
  restore: "recover undo revert reset rollback",
  duplicate: "copy clone fork",
  share: "send publish invite forward",
  translate: "translation language localize",
  encrypt: "cipher encode secure",
  subscribe: "subscription watch follow notify",
  lock: "freeze protect block",
  rename: "move edit update modify change set write",
}).map(([verb, others]) => ({
  verb,
  signs: [verb, "manage", ...others.split(" ")].map((word) => stemmer(word)),
}));

const FAR_VERBS = "get list create update delete search cancel check".split(" ");
const FAR_THINGS = `aquarium beehive chimney dentist drone elevator ferry forklift gondola greenhouse harbour
  horoscope kayak kennel laundry lighthouse locksmith mortgage orchard origami passport payroll pharmacy podcast
  raffle sauna sprinkler submarine tattoo telescope thermostat tractor trampoline turbine vaccine vineyard volcano
  voucher warranty wedding`.split(/\s+/);

type UnmatchedNames = {
  /** A tool's name with its verb exchanged for one that no tool offers for any of its other words. */
  near: Damage;
  /** Names about things that the catalog never mentions. */
  far: string[];
};

/** Names that should match no tool, judged by the words in the tools' definitions. */
export function unmatchedNamesFor(tools: readonly Tool[]): UnmatchedNames {
  const stems = new Map<string, string>();
  const stemOf = (word: string): string => getOrCreate(stems, word, stemmer);

  /** By each word of the catalog, the requests that some tool which uses the word may serve. */
  const offered = new Map<string, Set<string>>();
  for (const { name, description = "", parameters = {}, aliases = [] } of tools) {
    // An enum, such as a `method`, may offer what the description leaves out.
    const choices = JSON.stringify(parameters).match(/"enum":\[[^\]]*/g) ?? [];
    const used = new Set(wordsOf([name, description, ...aliases, ...choices].join(" ")).map(stemOf));
    const served = REQUESTS.filter(({ signs }) => signs.some((sign) => used.has(sign)));
    for (const stem of used) {
      const verbs = getOrCreate(offered, stem, () => new Set<string>());
      for (const { verb } of served) verbs.add(verb);
    }
  }

  const isUnknown = (word: string): boolean => !offered.has(stemOf(word));
  const things = FAR_THINGS.filter(isUnknown);
  return {
    near({ name }) {
      const words = wordsOf(name);
      const verb = words.find(isVerb);
      const subject = words
        .filter((word) => word !== verb)
        .flatMap((word) => [word, ...interchangeable(word)]);
      const unserved = REQUESTS.map((request) => request.verb).filter(
        (other) => subject.length > 0 && !subject.some((word) => offered.get(stemOf(word))?.has(other)),
      );
      return withWordExchanged(name, (word) => (word === verb ? unserved : []));
    },
    far: [
      ...INVENTIONS.filter((name) => wordsOf(name).every(isUnknown)),
      ...things.flatMap((thing) => FAR_VERBS.flatMap((verb) => [`${verb}_${thing}`, `${thing}_${verb}`])),
    ],
  };
}
