/** A text box grows sluggish past this many characters, so a longer paste is held as a file. */
export const MOST_EDITABLE = 100_000;
