/** The fields that the user changed. Sending the others would undo what a colleague has done to them meanwhile. */
export function changedFields<Fields extends object>(now: Fields, before: NoInfer<Partial<Fields>>): Partial<Fields> {
  const changed = Object.entries(now).filter(
    ([field, value]) => JSON.stringify(value) !== JSON.stringify(before[field as keyof Fields]),
  );
  return Object.fromEntries(changed) as Partial<Fields>;
}
