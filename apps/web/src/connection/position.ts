let seen: string | undefined;

/** All that this page has seen, so that another site never shows it less. */
export function position(): string | undefined {
  return seen;
}

export function advancePosition(received: string | null): void {
  if (!received) return;
  const [logId, ...numbers] = received.split('.');
  const [seenId, ...seenNumbers] = seen?.split('.') ?? [];
  const merged = numbers.map((number, index) => Math.max(Number(number), Number(seenNumbers[index] ?? 0)));
  seen = logId === seenId ? [logId, ...merged].join('.') : received;
}

export function forgetPosition(): void {
  seen = undefined;
}
