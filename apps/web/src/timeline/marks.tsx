import type { BookingView } from '@roomlog/contracts';
import { IconHourglass, IconLock, IconPin, IconRepeat, IconUserCheck, IconUserX, type Icon } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';

interface Mark {
  readonly icon: Icon;
  readonly label: () => string;
  readonly fits: (booking: BookingView) => boolean;
}

/** What sets a booking apart. Colour is taken: it tells the room's type. */
export const MARKS: readonly Mark[] = [
  { icon: IconHourglass, label: () => t('Held'), fits: ({ status }) => status === 'held' },
  { icon: IconUserCheck, label: () => t('Checked in'), fits: ({ checkedInAt }) => checkedInAt !== undefined },
  { icon: IconUserX, label: () => t('No-show'), fits: ({ status }) => status === 'no-show' },
  { icon: IconRepeat, label: () => t('Series'), fits: ({ seriesId }) => seriesId !== undefined },
  { icon: IconPin, label: () => t('Do not move'), fits: ({ doNotMove }) => doNotMove === true },
  { icon: IconLock, label: () => t('Private'), fits: (booking) => booking.private },
];

export const marksOf = (booking: BookingView): Mark[] => MARKS.filter(({ fits }) => fits(booking));

export function Marks({ booking, size }: { booking: BookingView; size: number }): ReactNode {
  return marksOf(booking).map(({ icon: Picture, label }) => (
    <Picture key={label()} size={size} stroke={2.2} role="img" aria-label={label()} />
  ));
}
