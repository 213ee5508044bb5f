import type { NewRoom } from '@roomlog/contracts';
import { counter } from '../system/each-file.js';
import type { Chain } from './hotel-chain.js';

const nextHotel = counter();

/** A hotel in Berlin's zone for one test, whose plans would otherwise find other tests' rooms. Rooms go by their names. */
export async function ownHotel<Name extends string>(chain: Chain, rooms: Record<Name, Partial<NewRoom>>) {
  const hotelId = `own-${nextHotel()}`;
  const idOf = (name: string) => `${hotelId}-${name}`;
  const all = Object.entries<Partial<NewRoom>>(rooms).map(([name, room]) => ({ ...room, id: idOf(name), name }));
  await chain.system.addHotel(
    hotelId,
    all.filter(({ sections }) => !sections),
    'Europe/Berlin',
  );
  for (const { sections, ...hall } of all) {
    if (sections) await chain.room({ ...hall, hotelId, sections: sections.map(idOf) });
  }
  await chain.system.caughtUp();
  return { hotelId, ...(Object.fromEntries(all.map(({ id, name }) => [name, id])) as Record<Name, string>) };
}
