import { DEFAULT_POLICY, type Hotel, type Policy, type PolicyChanges, type RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import { changedFields, mergedList } from '../../api/changes.js';
import { problemIn } from '../../api/problem.js';
import { asSentence } from '../register/objections.js';

/** What the editor holds. A field that a room leaves undefined is its hotel's. */
export interface Draft extends Policy {
  site?: string;
}

export interface Changes {
  policy?: PolicyChanges;
  site?: string | null;
}

export type Faults = Partial<Record<keyof Draft, string>>;

/** These mean the same as being unset, so they need no choice between the room's and the hotel's. */
const ADDS_NOTHING = { closures: [], ignoresHotelClosures: false } satisfies Policy;

export function draftOf(hotel: Hotel, room: RoomView | undefined): Draft {
  return room ? { ...ADDS_NOTHING, ...room.policy } : { ...DEFAULT_POLICY, ...hotel.policy, site: hotel.site ?? '' };
}

export function changesIn(draft: Draft, opened: Draft): Changes {
  const { site, ...fields } = changedFields(draft, opened);
  const policy = Object.entries(fields).map(([field, value]) => {
    const unset = JSON.stringify(value) === JSON.stringify(Reflect.get(ADDS_NOTHING, field));
    return [field, unset ? null : (value ?? null)];
  });
  return {
    ...(policy.length > 0 && { policy: Object.fromEntries(policy) }),
    ...(site !== undefined && { site: site.trim() || null }),
  };
}

/** Closures are sent whole, so the user's go on top of those stored. Having no id, a changed one counts as new. */
export function changesOver(stored: Policy | undefined, opened: Draft, changes: Changes): Changes {
  const closures = mergedList(
    { opened: opened.closures ?? [], edited: changes.policy?.closures ?? [], stored: stored?.closures ?? [] },
    ({ name, start, end, yearly = false }) => JSON.stringify([name, start, end, yearly]),
  );
  return { ...changes, policy: { ...changes.policy, closures: closures.length > 0 ? closures : null } };
}

/** What is half filled in, or makes no sense together. */
export function faultsIn({ openingHours, shortestMinutes, longestMinutes }: Policy): Faults {
  const faults: Faults = {};
  if (Array.isArray(openingHours)) {
    if (openingHours.length === 0) faults.openingHours = t('Choose at least one day.');
    if (openingHours.some(({ from, to }) => !from || !to)) faults.openingHours = t('Fill in every time.');
  }
  if (Number(longestMinutes) < Number(shortestMinutes))
    faults.longestMinutes = t('This is less than the shortest booking.');
  return faults;
}

/** The site's objections, by the field of the editor that each belongs to. */
export function objectionsTo(draft: Draft, error: unknown): Faults {
  const objections = (problemIn(error)?.errors ?? []).flatMap(({ field: path, message }) => {
    const [field = '', index] = path.replace(/^policy\./, '').split('.');
    if (!(field in draft)) return [];
    const value = draft[field as keyof Draft];
    // The site's words for these speak of minutes and of "none", which the editor does not show.
    if (typeof value === 'number') return [[field, value > 0 ? t('This is too long.') : t('Enter more than zero.')]];
    const closure = field === 'closures' ? draft.closures?.[Number(index)] : undefined;
    return [[field, closure ? `${closure.name}: ${message}` : asSentence(message)]];
  });
  return Object.fromEntries(objections);
}
