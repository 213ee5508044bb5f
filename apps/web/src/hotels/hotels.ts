import type { Hotel } from '@roomlog/contracts';
import { createContext, use } from 'react';

export interface Hotels {
  /** Those in service at which the user has a role. */
  readonly hotels: readonly Hotel[];
  /** The one in the URL, or else the last one chosen at this desk. There is none before the first is added. */
  readonly hotel: Hotel | undefined;
}

export const HotelsContext = createContext<Hotels>({ hotels: [], hotel: undefined });

export function useHotels(): Hotels {
  return use(HotelsContext);
}

/** For the pages under `deskRoute`, which shows them only once there is a hotel. */
export function useHotel(): Hotel {
  const { hotel } = useHotels();
  if (!hotel) throw new Error('there is no hotel');
  return hotel;
}
