import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useEffect, useRef, type ReactNode } from 'react';
import { useBoard, type Lane } from './board.js';
import { takenFor } from './buffers.js';
import classes from './Lane.module.css';
import { dayAndTimesOf, overlap, timesOf, type Period } from './period.js';
import { useSketch } from './sketch.js';
import { swapPartnerOf } from './swap-partner.js';

interface Props {
  lane: Lane;
  /** Those that have the room, or block it. */
  bookings: readonly BookingView[];
  closed: readonly Period[];
}

/** The sketch, where it crosses this lane, with its times and what is drawn in its way. */
export function Outline({ lane: { room, axis }, bookings, closed }: Props): ReactNode {
  const { rights } = useBoard();
  const sketch = useSketch((each) => (each?.roomId === room.id && axis.shows(each) ? each : undefined));
  const label = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (sketch?.by === 'keys') label.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [sketch]);
  if (!sketch) return null;
  const { booking } = sketch;
  const meets = (periods: readonly Period[]): boolean => periods.some((period) => overlap(period, sketch));
  const others = bookings.filter(({ id }) => id !== booking?.id);
  const moves = booking !== undefined && booking.roomId !== room.id;
  const buffers = moves ? { ...room, ...(booking.layout && room.layouts?.[booking.layout]) } : (booking ?? room);
  const swaps = booking && swapPartnerOf(booking, sketch, others, rights);
  const obstacle = meets(takenFor(buffers, others)) ? t('taken') : meets(closed) ? t('closed') : undefined;
  const times = axis.days > 1 ? dayAndTimesOf(sketch) : timesOf(sketch);
  const words = swaps ? [t('Swap rooms')] : [moves && room.name, times, obstacle];
  return (
    <div className={classes.outline} style={axis.styleOf(sketch)} data-clash={swaps ? undefined : obstacle}>
      <span ref={label} data-sketch={sketch.grip}>
        {[...words, booking?.seriesId && t('this date only')].filter(Boolean).join(' · ')}
      </span>
    </div>
  );
}
