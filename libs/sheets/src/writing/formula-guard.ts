/** What a spreadsheet would work out, with any apostrophes before it, so that the guard can be told from a text's own. */
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

/** CSV has no way to mark a cell as text, but no formula begins with an apostrophe. */
export const guarded = (text: string): string => (FORMULA.test(text) ? `'${text}` : text);

export const unguarded = (text: string): string => (text[0] === "'" && FORMULA.test(text) ? text.slice(1) : text);
