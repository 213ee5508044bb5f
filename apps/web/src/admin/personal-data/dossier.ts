import type { BookingView, DataSubject, Dossier } from '@roomlog/contracts';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../../api/client.js';
import { saveFile } from '../../exports/save-file.js';
import { isOver } from '../../history/labels.js';
import { stands } from '../../history/next-steps.js';

/** Each of these has the site read all its personal data, and the answer should not linger in the page. */
export const ON_DEMAND = { gcTime: 0, staleTime: Infinity, refetchInterval: false } as const;

export function useDossier(body: DataSubject): UseQueryResult<Dossier> {
  return useQuery({
    queryKey: ['POST /personal-data/export', body],
    queryFn: () => api('POST /personal-data/export', { body }),
    placeholderData: keepPreviousData,
    ...ON_DEMAND,
  });
}

/** A series or an event counts once. */
export const bookingsWithTexts = ({ entries }: Dossier): number =>
  new Set(entries.map(({ bookingId }) => bookingId)).size;

export const stillToCome = ({ bookings }: Dossier): BookingView[] =>
  bookings.filter((booking) => stands(booking) && !isOver(booking));

/** The file's name leaves the person's out, as a browser keeps a list of downloads. */
export function download(dossier: Dossier): void {
  const content = new Blob([JSON.stringify(dossier, null, 2)], { type: 'application/json' });
  saveFile(content, `personal-data-${dossier.exportedAt.slice(0, 10)}.json`);
}
