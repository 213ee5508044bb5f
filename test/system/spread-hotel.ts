import type { NewHotel, NewRoom } from '@roomlog/contracts';
import { DEFAULT_PARTITIONS, partitioner } from '@roomlog/log';
import { counter } from './each-file.js';
import { expect } from 'vitest';
import { finalAnswer } from './final-answer.js';
import type { System } from './start-system.js';

const nextHotel = counter();

/**
 * A hotel of a test's own, whose nth room lies in the nth partition, so that whatever spans rooms spans partitions. Each room
 * is named by its key, and so are a hall's sections.
 */
export async function spreadHotel<Name extends string>(
  system: System,
  rooms: Record<Name, Partial<NewRoom>>,
  hotel: Partial<NewHotel> = {},
): Promise<Record<Name | 'hotelId', string>> {
  const { partitions = DEFAULT_PARTITIONS } = system.options;
  const create = async (path: string, body: object): Promise<void> => {
    const { status, text } = await finalAnswer(system.sites[0], system.admin.post(path).send(body));
    expect(status, text).toBe(201);
  };
  const types = await system.sites[0].list<{ id: string }>('/room-types');
  if (!types.some(({ id }) => id === 'meeting')) await create('/room-types', { id: 'meeting', name: 'meeting' });
  const hotelId = `spread-${nextHotel()}`;
  const ids: Record<string, string> = { hotelId };
  await create('/hotels', { id: hotelId, name: hotelId, timeZone: 'Europe/Berlin', ...hotel });
  let created: Promise<void>[] = [];
  for (const [index, [name, room]] of Object.entries<Partial<NewRoom>>(rooms).entries()) {
    let id = `${hotelId}-${name}`;
    for (let n = 0; partitioner(partitions)(id) !== index % partitions; n++) id = `${hotelId}-${name}-${n}`;
    ids[name] = id;
    const sections = room.sections?.map((section) => ids[section] ?? section);
    if (sections) created = await Promise.all(created).then(() => []);
    created.push(create('/rooms', { id, hotelId, name, typeId: 'meeting', capacity: 10, ...room, sections }));
  }
  await Promise.all(created);
  await system.caughtUp();
  return ids;
}
