import type { BookingView, Hotel, SheetField, SheetLine } from '@roomlog/contracts';
import { t } from 'i18next';
import { titleOf } from '../history/labels.js';
import { describeEquipment } from '../hotels/equipment.js';
import { layoutLabel } from '../rooms/layouts.js';
import { formatPeriodOn, type Day } from '../time/wall-clock.js';

export interface Setting {
  readonly date: Day;
  readonly hotel: Hotel;
  readonly roomName: (id: string) => string;
}

export function textsOf(booking: BookingView, { date, hotel, roomName }: Setting): Record<SheetField, string> {
  const { roomId, status, layout, attendees, equipment, catering = '', note = '' } = booking;
  return {
    time: formatPeriodOn(date, booking),
    room: roomName(roomId),
    title: titleOf(booking),
    status: status === 'held' ? t('Held, not confirmed') : '',
    layout: layout ? layoutLabel(layout) : '',
    attendees: attendees ? t('People: {{number}}', { number: attendees }) : '',
    equipment: describeEquipment(equipment, hotel),
    catering,
    note,
  };
}

export function turnRoundOf({ turnRound, booking }: SheetLine, { roomName }: Setting): string[] {
  if (!turnRound) return [];
  const { minutes, neededMinutes: needed, roomId, layout } = turnRound;
  const before = layout ? layoutLabel(layout) : t('as the room stands');
  return [
    needed > 0 ? t('{{minutes}} min, needs {{needed}}', { minutes, needed }) : t('{{minutes}} min', { minutes }),
    roomId !== booking.roomId && t('Move the walls, from {{room}}', { room: roomName(roomId) }),
    layout !== booking.layout && t('Rearrange, from {{layout}}', { layout: before }),
  ].filter((line) => typeof line === 'string');
}
