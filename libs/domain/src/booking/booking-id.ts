// No I or O, which pass for 1 and 0.
const LETTERS = 'ABCDEFGHJKLMNPQRSTUVWXYZ';

function lettersOf(partition: number): string {
  const before = Math.floor(partition / LETTERS.length);
  return (before > 0 ? lettersOf(before - 1) : '') + LETTERS.charAt(partition % LETTERS.length);
}

/** A letter for the partition and the number of the decision, such as C001042: ordered, and easy to say. */
export function bookingId(partition: number, number: number): string {
  return lettersOf(partition) + String(number).padStart(6, '0');
}

export function occurrenceId(seriesId: string, number: number): string {
  return `${seriesId}-${number}`;
}

export function numberOf({ id }: { id: string }): number {
  return Number(id.slice(id.indexOf('-') + 1));
}

/** Of its series or its event, or its own. */
export function wholeIdOf(id: string): string {
  const dash = id.indexOf('-');
  return dash < 0 ? id : id.slice(0, dash);
}

/** The decision that made a booking, or its series. */
export function originOf(id: string): { partition: number; number: number } | undefined {
  const [, letters, digits] = /^([A-HJ-NP-Z]{1,3})(\d{6,15})(?:-\d+)?$/.exec(id) ?? [];
  if (!letters) return undefined;
  const partition = letters.split('').reduce((sum, letter) => (sum + 1) * LETTERS.length + LETTERS.indexOf(letter), -1);
  return { partition, number: Number(digits) };
}
