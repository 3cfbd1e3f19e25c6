import { stringifyExact } from "../base/json/exact.ts";
import { byteLength } from "../base/json/measure.ts";
import { objectOr } from "../base/json/value.ts";
import { LIMITS } from "../base/limits.ts";
import { decode } from "../formats/decode.ts";
import { orThrow, refuse, schemaFailure } from "../formats/failure.ts";
import { readDocuments } from "../formats/read-document.ts";
import { WORKSPACE_MARKER } from "../validator/workspace-file.ts";
import { type OwnLesson, ownLessonSchema } from "./schema.ts";

const MARKER = "toolgate-lesson";

/** Goes up only when an older release would misread a file. */
const VERSION = 1;

const OTHER_FILES = new Map<unknown, string>([
  ["toolgate-run", "This is a run file. Import it in Runs, open it, and choose Make a lesson."],
  [WORKSPACE_MARKER, "This is a workspace file. Import it in the Catalog."],
]);

export function writeLessonFile(lesson: OwnLesson): string {
  const file = { format: MARKER, version: VERSION, ...lesson };
  const indented = `${stringifyExact(file, 2)}\n`;
  return byteLength(indented, LIMITS.requestBytes) > LIMITS.requestBytes ? stringifyExact(file) : indented;
}

/** @throws {FormatError} */
export function readLessonFile(input: string | Uint8Array): OwnLesson {
  const [first, second] = orThrow(readDocuments(orThrow(decode(input)).text)).documents;
  if (second) refuse("Import one lesson at a time.", second.lineOf([]));
  const { format, version } = objectOr(first?.value);
  if (!first || format !== MARKER)
    refuse(OTHER_FILES.get(format) ?? `This is not a lesson file: its \`format\` is not "${MARKER}".`);
  if (version !== VERSION) {
    const isNewer = Number.isInteger(version) && Number(version) > VERSION;
    refuse(
      isNewer
        ? `This lesson file is version ${version}, and this Toolgate reads up to version ${VERSION}. Update Toolgate to open it.`
        : "A lesson file needs a `version`: a whole number from 1.",
      first.lineOf(["version"]),
    );
  }
  const parsed = ownLessonSchema.safeParse(first.value);
  return parsed.success
    ? parsed.data
    : orThrow<never>(schemaFailure("This lesson", parsed.error, first.lineOf));
}
