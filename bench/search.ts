import { isDeepStrictEqual } from 'node:util';
import { HOUR } from '../apps/cli/src/load/workload.js';
import { openYear } from './booked-year.js';
import { YEAR } from './booked-year/meetings.js';
import { servePeer } from './peer-server.js';
import type { SharedYear } from './shared-year.js';
import { ROOMS, type Server, type WithServer } from './workload.js';

export const SEARCHED_BOOKINGS = 1_000_000;
const CHECKS = 40;

const nothingToSettle = (): Promise<void> => Promise.resolve();

export function roomlogOn({ folder }: SharedYear): WithServer {
  return async (work) => {
    await using desk = await openYear(folder);
    return await work({ url: desk.site.urls[0], token: desk.token, settle: nothingToSettle });
  };
}

export function peerOn({ postgres }: SharedYear, poolSize: number): WithServer {
  return async (work) => {
    await using _database = await postgres.start(true);
    return await servePeer(postgres, poolSize, (server) => work({ ...server, settle: nothingToSettle }));
  };
}

/** To searches all over the year, within the opening hours: of the chain, and of one hotel. */
function answersOf({ url, token }: Server): Promise<unknown[]> {
  const search = async (n: number): Promise<unknown> => {
    const start = YEAR.start + (n * 9 * 24 + 8 + (n % 10)) * HOUR;
    const [from, to] = [start, start + HOUR].map((instant) => new Date(instant).toISOString());
    const scope = n % 4 === 0 ? `hotelId=${ROOMS[n * 20]?.hotelId}` : `limit=${ROOMS.length}`;
    const headers = { authorization: `Bearer ${token}` };
    const answer = await fetch(`${url}/api/v1/availability?start=${from}&end=${to}&${scope}`, { headers });
    if (!answer.ok) throw new Error(`a search was answered ${answer.status}: ${await answer.text()}`);
    return answer.json();
  };
  return Promise.all(Array.from({ length: CHECKS }, (_, n) => search(n)));
}

export async function checkAnswers(year: SharedYear): Promise<void> {
  if (!isDeepStrictEqual(await roomlogOn(year)(answersOf), await peerOn(year, 2)(answersOf)))
    throw new Error('Roomlog and the peer find different rooms');
}
