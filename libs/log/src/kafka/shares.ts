/**
 * Shares the partitions evenly, and moves as few as it can, since a new owner must fold a partition before it decides.
 * @param held what each member has now.
 */
export function share(partitions: number, held: ReadonlyMap<string, readonly number[]>): Map<string, number[]> {
  const free = new Set(Array.from({ length: partitions }, (_, partition) => partition));
  const members = [...held]
    .toSorted(([, a], [, b]) => b.length - a.length)
    .map(([member, has], rank) => {
      const due = Math.floor(partitions / held.size) + (rank < partitions % held.size ? 1 : 0);
      const gets = has.filter((partition) => free.has(partition)).slice(0, due);
      for (const partition of gets) free.delete(partition);
      return { member, due, gets };
    });
  const rest = [...free];
  return new Map(members.map(({ member, due, gets }) => [member, [...gets, ...rest.splice(0, due - gets.length)]]));
}
