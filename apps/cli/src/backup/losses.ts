import type { Archive } from '@roomlog/backup';

/** What to say of an archive whose log had lost values. */
export function lossesIn({ lost }: Archive): string | undefined {
  if (lost.length === 0) return undefined;
  const others = lost.length > 1 ? `, and ${lost.length - 1} more` : '';
  return `LOST: this backup lacks the value ${lost[0]}${others}. Keep any older one, and run "roomlog audit verify".`;
}
