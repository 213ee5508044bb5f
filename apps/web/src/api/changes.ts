/** The fields that the user changed. Sending the others would undo what a colleague has done to them meanwhile. */
export function changedFields<Fields extends object>(now: Fields, before: NoInfer<Partial<Fields>>): Partial<Fields> {
  const changed = Object.entries(now).filter(
    ([field, value]) => JSON.stringify(value) !== JSON.stringify(before[field as keyof Fields]),
  );
  return Object.fromEntries(changed) as Partial<Fields>;
}

export interface Versions<Item> {
  /** As the user found it. */
  opened: readonly Item[];
  /** As the user left it. */
  edited: readonly Item[];
  /** As it is now, after whatever colleagues have saved. */
  stored: readonly Item[];
}

/** For a list that can only be sent whole: the stored one, with just this user's additions, changes and removals. */
export function mergedList<Item extends object>(versions: Versions<Item>, keyOf: (item: Item) => string): Item[] {
  const byKey = (items: readonly Item[]): Map<string, Item> => new Map(items.map((item) => [keyOf(item), item]));
  const [opened, edited, stored] = [byKey(versions.opened), byKey(versions.edited), byKey(versions.stored)];
  const own = [...edited].flatMap(([key, item]) => {
    const changes = changedFields(item, opened.get(key) ?? {});
    const current = stored.get(key);
    if (current) return [{ ...current, ...changes }];
    return Object.keys(changes).length > 0 ? [item] : [];
  });
  return [...own, ...versions.stored.filter((item) => !opened.has(keyOf(item)) && !edited.has(keyOf(item)))];
}
