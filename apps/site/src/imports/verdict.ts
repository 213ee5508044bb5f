import type { ImportRow, Slot } from '@roomlog/contracts';

/** What became of a row. */
export interface Verdict extends Pick<ImportRow, 'result' | 'bookingId' | 'code' | 'detail'> {
  readonly clash?: Slot;
}

export function skipped(code: string, detail: string, bookingId?: string): Verdict {
  return { result: 'skipped', code, detail, bookingId };
}

export function refused(code: string, detail: string, clash?: Slot): Verdict {
  return { result: 'refused', code, detail, clash };
}
