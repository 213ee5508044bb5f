import type { AuditChange, AuditEntry, AuditSubject } from '@roomlog/contracts';

type Cell = string | number | null | undefined;

function wordsFor(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'object' && 'withheld' in value) return `(${String(value.withheld)})`;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function describeChange({ field, before, after }: AuditChange): string {
  const [old, now] = [before, after].map((value) => wordsFor(value) || '(none)');
  return old === now || field === 'password'
    ? `${field} ${before === null ? 'set' : 'changed'}`
    : `${field}: ${old} → ${now}`;
}

const COLUMNS: Record<string, (entry: AuditEntry, subject: Partial<AuditSubject>) => Cell> = {
  // A spreadsheet would take 2/17 for a date.
  partition: ({ id }) => id.split('/')[0],
  decision: ({ id }) => id.split('/')[1],
  at: ({ at }) => at,
  askedAt: ({ askedAt }) => askedAt,
  kind: ({ kind }) => kind,
  action: ({ action }) => action,
  outcome: ({ outcome }) => outcome,
  actorId: ({ actor }) => actor?.id,
  actor: ({ actor }) => actor?.name,
  site: ({ site }) => site,
  subject: (_, { subject }) => subject,
  id: (_, { id }) => id,
  step: (_, { step }) => step,
  name: (_, { name }) => wordsFor(name),
  customer: (_, { customer }) => wordsFor(customer),
  hotelId: (_, { hotelId }) => hotelId,
  roomId: (_, { roomId }) => roomId,
  start: (_, { start }) => start,
  end: (_, { end }) => end,
  changes: (_, { changes }) => changes?.map(describeChange).join('\n'),
  reason: ({ reason, erasure }) => wordsFor(reason ?? erasure?.cause),
  erasedValues: ({ erasure }) => erasure?.values,
  refusal: ({ refusal }) => refusal,
  beatenBy: ({ beatenBy }) => beatenBy[0]?.id,
  winnerActorId: ({ beatenBy }) => beatenBy[0]?.actor?.id,
  winnerActor: ({ beatenBy }) => beatenBy[0]?.actor?.name,
  winnerSite: ({ beatenBy }) => beatenBy[0]?.site,
  winnerAskedAt: ({ beatenBy }) => beatenBy[0]?.askedAt,
  byMilliseconds: ({ beatenBy }) => beatenBy[0]?.byMilliseconds,
};

export interface AuditRow {
  readonly entry: AuditEntry;
  readonly subject: Partial<AuditSubject>;
}

const TIMES = new Set(['at', 'askedAt', 'start', 'end', 'winnerAskedAt']);
const TEXTS = new Set(['name', 'customer', 'changes', 'reason']);

/** For the writers of CSV and xlsx. Its times are the API's texts. */
export const AUDIT_SHEET = {
  name: 'Audit',
  columns: Object.entries(COLUMNS).map(([heading, cell]) => ({
    heading,
    width: TEXTS.has(heading) ? 36 : TIMES.has(heading) ? 20 : 15,
    shows: TIMES.has(heading) ? ('seconds' as const) : undefined,
    cell: ({ entry, subject }: AuditRow): Cell => cell(entry, subject),
  })),
};

/** A row for each subject. */
export function auditRowsOf(entry: AuditEntry): AuditRow[] {
  return (entry.subjects.length > 0 ? entry.subjects : [{}]).map((subject) => ({ entry, subject }));
}
