import type { BookingView, SeriesView } from '@roomlog/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { read } from '../api/queries.js';
import { hasBegun } from './labels.js';
import { stands } from './next-steps.js';

interface InSeries {
  readonly series: SeriesView | undefined;
  /** The booking itself or, under a series' own id, the occurrence that speaks for it. */
  readonly subject: BookingView | undefined;
}

/** The next that stands; failing that, the next that could be restored, or the last. */
function leadOf({ occurrences }: SeriesView): string | undefined {
  const toCome = occurrences.filter((each) => !hasBegun(each));
  return (toCome.find(stands) ?? toCome[0] ?? occurrences.at(-1))?.id;
}

export function useSeries(booking: BookingView): InSeries {
  const otherId = booking.series ? leadOf(booking.series) : booking.seriesId;
  const { data: other } = useQuery({
    ...read('GET /bookings/{id}', { id: otherId ?? '' }),
    enabled: otherId !== undefined,
    placeholderData: keepPreviousData,
  });
  return booking.series ? { series: booking.series, subject: other } : { series: other?.series, subject: booking };
}
