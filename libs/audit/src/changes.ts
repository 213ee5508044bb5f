import type { AuditChange } from '@roomlog/contracts';
import type { Subject } from './subjects.js';

/** They follow from other fields, or only keep the books. */
const UNTOLD = new Set(
  `id version values usernameHash passwordSetIn waits waitingSince despite home limited own cancelledIn planned skipped
   horizon parts titleValue value after secret createdAt addedAt listedAt pairedAt reportedAt arrivedAt leftAt fixedAt`.split(
    /\s+/,
  ),
);

/** Texts and people are given by the ids of their vault values, which differ whenever they were entered anew. */
function fieldsOf(subject: Subject | undefined): Map<string, unknown> {
  const fields = new Map<string, unknown>(Object.entries(subject?.state ?? {}).filter(([name]) => !UNTOLD.has(name)));
  if (subject?.is === 'booking') for (const [name, id] of Object.entries(subject.state.values)) fields.set(name, id);
  if (subject?.is === 'user') {
    const { passwordHash, ...values } = subject.state.values;
    for (const [name, id] of Object.entries({ ...values, password: passwordHash })) fields.set(name, id);
    fields.delete('term');
    fields.set('expires', subject.state.term && new Date(subject.state.term.end).toISOString());
  }
  if (subject?.is === 'room' || subject?.is === 'hotel') {
    fields.delete('policy');
    for (const [name, rule] of Object.entries(subject.state.policy ?? {})) fields.set(`policy.${name}`, rule);
  }
  if (subject?.is === 'room')
    fields.set(
      'photos',
      subject.state.photos?.map(({ id }) => id),
    );
  if (subject?.is === 'floor') {
    fields.set('plan', subject.state.plan?.id);
    fields.set(
      'shapes',
      subject.state.shapes.map(({ roomId }) => roomId),
    );
  }
  // These would tell whose a private meeting is.
  if (subject?.is === 'visit') for (const name of ['bookingId', 'start', 'end']) fields.delete(name);
  if (subject?.is === 'subscription') fields.set('terms', subject.state.value);
  return fields;
}

const isUnset = (value: unknown): boolean => value === false || (Array.isArray(value) && value.length === 0);

/** Field by field. Without a `before`, all that it was made with. */
export function changesBetween(before: Subject | undefined, after: Subject): AuditChange[] {
  const [old, now] = [fieldsOf(before), fieldsOf(after)];
  return [...new Set([...now.keys(), ...old.keys()])]
    .map((field) => ({ field, before: old.get(field) ?? null, after: now.get(field) ?? null }))
    .filter(({ before: a, after: b }) => JSON.stringify(a) !== JSON.stringify(b))
    .filter(({ before: a, after: b }) => !((a === null && isUnset(b)) || (b === null && isUnset(a))));
}
