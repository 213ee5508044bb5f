import { LAYOUTS, type LayoutName, type RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import { layoutLabel } from '../rooms/layouts.js';
import { seatsOf } from '../rooms/seats.js';
import { formatDuration } from '../time/duration.js';

/** Those that the room offers, each with its name and its seats. */
export function layoutsOf({ layouts }: RoomView): { value: LayoutName; label: string }[] {
  return LAYOUTS.flatMap((value) => {
    const layout = layouts?.[value];
    return layout
      ? { value, label: t('{{layout}}, {{seats}}', { layout: layoutLabel(value), seats: seatsOf(layout) }) }
      : [];
  });
}

/** The time that staff need around a meeting. Empty if they need none. */
export function describeBuffers(room: RoomView, layout?: LayoutName): string {
  const { setupMinutes, teardownMinutes } = { ...room, ...(layout && room.layouts?.[layout]) };
  const buffers = [
    setupMinutes && t('Set-up {{time}}', { time: formatDuration(setupMinutes) }),
    teardownMinutes && t('Tear-down {{time}}', { time: formatDuration(teardownMinutes) }),
  ];
  return buffers.filter(Boolean).join(' · ');
}
