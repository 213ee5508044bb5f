import { name as roomName, type ImportRoom, type NewRoom, type Room } from '@roomlog/contracts';
import { sha256 } from '@roomlog/log';
import type { Place } from './file-rows.js';
import { asLine } from './fitting-text.js';
import type { ImportOptions } from './import-options.js';
import { refused, skipped, type Verdict } from './verdict.js';

/** A file does not say how large a room is. */
const SEATS = 10;

export type PlannedRoom = Omit<NewRoom, 'typeId'>;

/** Where the rows of a place go, or why they go nowhere. */
export type Destination = { readonly name: string } & (
  | { readonly result: 'found'; readonly roomId: string }
  | { readonly result: 'created'; readonly roomId: string; readonly room: PlannedRoom }
  | { readonly result: 'unknown' | 'skipped'; readonly verdict: Verdict }
);

const loosely = (name: string): string => name.normalize('NFKC').toLowerCase().replaceAll(/\s/g, '');

const OTHER_HOTEL = skipped('room-left-out', 'It is at another hotel. Import the file there too.');

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** MRBS writes `Area/Room` in a calendar, and has a column for each in a table. */
function partsOf({ area, room }: Place): { area: string; room: string } {
  const [, before, after] = area ? [] : (/^([^/]*[^/\s])\/(\S.*)$/s.exec(room) ?? []);
  return before && after ? { area: before, room: after } : { area, room };
}

/** Its id follows from its name, so a later import finds it, even if it has been renamed. */
function plannedRoom(hotelId: string, name: string, place: Place): PlannedRoom {
  const words = name
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/\p{Mark}/gu, '')
    .match(/[a-z\d]+/g) ?? ['room'];
  const hash = sha256(JSON.stringify([hotelId, name, place.id])).slice(0, 8);
  const capacity = Math.max(SEATS, place.attendees);
  const layouts = Array.from(place.layouts, (layout) => [layout, { capacity }] as const);
  return {
    id: `${words.join('-').slice(0, 40)}-${hash}`,
    hotelId,
    name: asLine(name, roomName.maxLength ?? Infinity) || 'Room',
    capacity,
    layouts: layouts.length > 0 ? Object.fromEntries(layouts) : undefined,
  };
}

/** Finds a room for each name in a file. Where it would have to guess, it finds none. */
export function planRooms(
  places: readonly Place[],
  rooms: readonly Room[],
  options: ImportOptions,
): Map<Place, Destination> {
  const { hotel, createRooms } = options;
  const inService = rooms.filter(({ retired }) => !retired);
  const byId = new Map(rooms.map((room) => [room.id, room]));
  const byName = groupBy(inService, ({ name }) => name);
  const byLooseName = groupBy(inService, ({ name }) => loosely(name));
  const written = new Set(places.map(({ room }) => room));
  const namesakes = groupBy(places.map(partsOf), ({ room }) => loosely(room));
  const shared = new Set(
    [...namesakes].filter(([, all]) => new Set(all.map(({ area }) => loosely(area))).size > 1).map(([room]) => room),
  );

  const isThisHotel = (name = ''): boolean => [hotel.id, hotel.name].map(loosely).includes(loosely(name));
  // Of an export of the whole chain it takes its own part, as hotels give their rooms the same names.
  const takesOwnPart = places.some((place) => isThisHotel(place.hotel));

  function candidates(place: Place, name: string, planned: PlannedRoom): readonly Room[] {
    const { area, room } = partsOf(place);
    const whole = area ? `${area}/${room}` : room;
    const withId = (id: string): Room[] | undefined => (byId.has(id) ? [byId.get(id) as Room] : undefined);
    const exact = withId(place.id) ?? withId(planned.id) ?? byName.get(whole) ?? byName.get(name) ?? withId(name);
    if (exact) return exact;
    const isOwn = isThisHotel(area);
    const bare = isOwn || !shared.has(loosely(room)) ? byLooseName.get(loosely(room)) : undefined;
    const alike = byLooseName.get(loosely(whole)) ?? bare ?? [];
    // An empty hotel would get a room for each spelling, and so must one whose import broke off.
    return createRooms && !isOwn ? alike.filter((each) => !written.has(each.name)) : alike;
  }

  function destinationOf(place: Place): Destination {
    const needsArea = place.area && shared.has(loosely(place.room));
    const name = needsArea ? `${place.area}/${place.room}` : place.room || place.id;
    const chosen = options.rooms.get(name);
    if (chosen) return { name, result: 'found', roomId: chosen };
    if (chosen === null) return { name, result: 'skipped', verdict: skipped('room-left-out', 'Its room is left out.') };
    if (takesOwnPart && place.hotel && !isThisHotel(place.hotel) && !byId.has(place.id))
      return { name, result: 'skipped', verdict: OTHER_HOTEL };
    const room = plannedRoom(hotel.id, name, place);
    const [found, another] = candidates(place, name, room);
    if (found && !another) return { name, result: 'found', roomId: found.id };
    if (!found && createRooms) return { name, result: 'created', roomId: room.id, room };
    const detail = found
      ? `Several of this hotel's rooms could be "${room.name}". Set rooms to say which.`
      : `This hotel has no room "${room.name}". Set rooms to say which it is, or createRooms to add it.`;
    return { name, result: 'unknown', verdict: refused('room-not-found', detail) };
  }

  return new Map(places.map((place) => [place, destinationOf(place)]));
}

export function viewOfPlan(plan: ReadonlyMap<Place, Destination>): ImportRoom[] {
  const views = new Map<string, ImportRoom>();
  for (const [{ rows }, destination] of plan) {
    const { name, result } = destination;
    const roomId = 'roomId' in destination ? destination.roomId : undefined;
    const key = `${roomId} ${name}`;
    views.set(key, { name, result, roomId, rows: rows + (views.get(key)?.rows ?? 0) });
  }
  return [...views.values()];
}
