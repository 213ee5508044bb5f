/** No schema goes deeper than seven. */
export const MAX_JSON_DEPTH = 32;
/** A schema finds every fault before it reports one, and a megabyte can hold a million. */
export const MAX_JSON_VALUES = 100_000;

/** Why parsed JSON is not worth holding against a schema, if so. */
export function excessIn(json: unknown): string | undefined {
  let values = 0;
  const check = (value: unknown, depth: number): string | undefined => {
    if (++values > MAX_JSON_VALUES) return `must hold at most ${MAX_JSON_VALUES} values`;
    if (typeof value !== 'object' || value === null) return undefined;
    if (depth > MAX_JSON_DEPTH) return `must be nested at most ${MAX_JSON_DEPTH} deep`;
    for (const inner of Array.isArray(value) ? value : Object.values(value)) {
      const excess = check(inner, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  };
  return check(json, 1);
}
