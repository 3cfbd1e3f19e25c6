type Spelled<Value> = { text: string; value: Value; edits: number };

/** Typos allowed in a text of this length. In a very short one, any change makes another word. */
export function editsAllowed(length: number): number {
  if (length < 3) return 0;
  return length < 8 ? 1 : length < 20 ? 2 : 3;
}

/** Finds the texts within a few edits of another. Length and the set of letters rule out nearly all at once. */
export class SpellingIndex<Value> {
  private readonly byLength: { texts: string[]; values: Value[]; letters: number[] }[] = [];

  add(text: string, value: Value): void {
    const bucket = this.byLength[text.length] ?? { texts: [], values: [], letters: [] };
    this.byLength[text.length] = bucket;
    bucket.texts.push(text);
    bucket.values.push(value);
    bucket.letters.push(lettersOf(text));
  }

  near(wrong: string, most = editsAllowed(wrong.length)): Spelled<Value>[] {
    const found: Spelled<Value>[] = [];
    if (most === 0) return found;
    const wanted = lettersOf(wrong);
    for (let length = wrong.length - most; length <= wrong.length + most; length++) {
      const bucket = this.byLength[length];
      if (!bucket) continue;
      for (let index = 0; index < bucket.letters.length; index++) {
        const letters = bucket.letters[index] as number;
        if (hasMoreBits(letters & ~wanted, most) || hasMoreBits(wanted & ~letters, most)) continue;
        const text = bucket.texts[index] as string;
        const edits = editDistance(wrong, text, most);
        if (edits <= most && !areOpposites(wrong, text))
          found.push({ text, value: bucket.values[index] as Value, edits });
      }
    }
    return found;
  }
}

/** `unlock_door` is two edits from `lock_door`, and no typo of it. */
function areOpposites(a: string, b: string): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  let same = 0;
  while (same < shorter.length && shorter[same] === longer[same]) same++;
  return (
    /^(?:un|de|dis|non)$/.test(longer.slice(same, same + longer.length - shorter.length)) &&
    longer.endsWith(shorter.slice(same))
  );
}

function lettersOf(text: string): number {
  let bits = 0;
  for (let index = 0; index < text.length; index++) bits |= 1 << (text.charCodeAt(index) % 31);
  return bits;
}

function hasMoreBits(bits: number, count: number): boolean {
  let rest = bits;
  for (let cleared = 0; cleared < count; cleared++) rest &= rest - 1;
  return rest !== 0;
}

/** Edits between two texts, a swap of neighbours counting as one; or any number above `most`. */
export function editDistance(a: string, b: string, most: number, fromA = 0, fromB = 0): number {
  let i = fromA;
  let j = fromB;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(j)) {
    i++;
    j++;
  }
  const [restA, restB] = [a.length - i, b.length - j];
  if (restA === 0 || restB === 0) return restA + restB;
  if (most === 0 || Math.abs(restA - restB) > most) return most + 1;
  const isSwap = a[i] === b[j + 1] && a[i + 1] === b[j];
  return (
    1 +
    Math.min(
      editDistance(a, b, most - 1, i + 1, j + 1),
      editDistance(a, b, most - 1, i + 1, j),
      editDistance(a, b, most - 1, i, j + 1),
      isSwap ? editDistance(a, b, most - 1, i + 2, j + 2) : most,
    )
  );
}
