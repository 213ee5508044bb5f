import type { Closure, Customer, Equipment, Grant, Hotel, Importance, LayoutName, Layouts } from '@roomlog/contracts';
import { WEEKDAYS, type Opening, type RoomView, type Stock, type Withheld } from '@roomlog/contracts';
import { t } from 'i18next';
import { describeRoles, placeOf } from '../admin/users/roles.js';
import { describeEquipment } from '../hotels/equipment.js';
import { layoutLabel } from '../rooms/layouts.js';
import { importanceLabel } from '../rules/importance.js';
import { ruleName } from '../rules/rule-names.js';
import { formatDuration } from '../time/duration.js';
import { formatMoment, weekdayName } from '../time/wall-clock.js';

/** What puts names to ids. */
export interface Premises {
  readonly hotels: readonly Hotel[];
  readonly rooms: readonly RoomView[];
}

export const roomNameIn = ({ rooms }: Premises, roomId: string): string =>
  rooms.find(({ id }) => id === roomId)?.name ?? roomId;

export const isWithheld = (value: unknown): value is Withheld =>
  typeof value === 'object' && value !== null && 'withheld' in value;

function statusName(status: string): string {
  const names: Record<string, string> = {
    confirmed: t('Confirmed'),
    held: t('Held'),
    'no-show': t('No-show'),
    requested: t('Awaiting approval'),
    waiting: t('On the waitlist'),
    cancelled: t('Cancelled'),
    declined: t('Declined'),
    expired: t('Expired'),
  };
  return names[status] ?? status;
}

const each =
  <Item>(describe: (item: Item) => string) =>
  (items: Item[]): string =>
    items.map(describe).join('; ');

export function describeValue(field: string, value: unknown, premises: Premises, hotelId?: string): string {
  if (isWithheld(value)) return value.withheld === 'erased' ? t('(erased)') : t('(not shown)');
  if (value === null && field.startsWith('policy.')) return t('Not set');
  if (value === null || (Array.isArray(value) && value.length === 0) || value === 'none') return t('None');
  if (typeof value === 'boolean') return value ? t('Yes') : t('No');
  if (typeof value === 'number') return /minutes/i.test(field) ? formatDuration(value) : String(value);
  const hotel = premises.hotels.find(({ id }) => id === hotelId);
  const roomName = (id: string): string => roomNameIn(premises, id);
  const describers: Record<string, (value: never) => string> = {
    start: formatMoment,
    end: formatMoment,
    holdUntil: formatMoment,
    checkedInAt: formatMoment,
    status: statusName,
    roomId: roomName,
    sections: each(roomName),
    hotelId: (id: string) => hotel?.name ?? id,
    layout: layoutLabel,
    layouts: (layouts: Layouts) =>
      Object.entries(layouts)
        .map(([name, { capacity }]) => `${layoutLabel(name as LayoutName)} ${capacity}`)
        .join('; '),
    importance: (importance: Importance) => importanceLabel(importance),
    overrode: each(ruleName),
    photos: (ids: string[]) => String(ids.length),
    bookedFor: ({ name }: { name: string }) => name,
    customer: (customer: Customer) => Object.values(customer).filter(Boolean).join(', '),
    roles: each((grant: Grant) => `${describeRoles()[grant.role].name}, ${placeOf(grant, premises.hotels)}`),
    equipment: (items: Equipment | Stock) => describeEquipment(items, hotel),
    'policy.bookableBy': (role: Grant['role']) => describeRoles()[role].name,
    'policy.closures': each(
      ({ name, start, end }: Closure) => `${name}, ${formatMoment(start)} – ${formatMoment(end)}`,
    ),
    'policy.openingHours': (hours: Opening[] | 'always') =>
      hours === 'always' ? t('Always open') : each(describeOpening)(hours),
  };
  const plainly = (): string =>
    [value]
      .flat()
      .map((item) => (typeof item === 'string' ? item : JSON.stringify(item)))
      .join(', ');
  return (describers[field] ?? plainly)(value as never);
}

function describeOpening({ days, from, to }: Opening): string {
  return `${days.map((day) => weekdayName(WEEKDAYS.indexOf(day), 'short')).join(', ')} ${from}–${to}`;
}
