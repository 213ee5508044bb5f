import type { Decision } from '@roomlog/contracts';
import type { LogRecord } from '@roomlog/log';

/** All that a producer needs of the decision on one of its commands. */
export interface Gist {
  /** What follows the prefix in the command's id. */
  readonly serial: number;
  /** The reason of a refusal, or else the outcome's status. */
  readonly kind: string;
  readonly bookingId?: string;
}

const LINK = /^\{"v":\d+,"n":\d+,"prev":"/;
const HASH_LENGTH = 43;
const USUAL =
  /"outcome":\{"status":"(?:accepted","events":\[\{"type":"RoomBooked","booking":\{"id":"(\w{1,12})"|refused","refusal":\{"reason":"room-taken")/y;

/**
 * Picks a producer's decisions out of one partition. Hashing and parsing every record would be most of a producer's work,
 * so it only follows the links, and leaves damage to the site that checks the load.
 * @param head the hash of the last decision before the records.
 */
export function gistReader(idPrefix: string, head: string): (records: readonly LogRecord[]) => Gist[] {
  return (records) => {
    const gists: Gist[] = [];
    for (const { value } of records) {
      const text = value.toString('latin1');
      const prevAt = LINK.exec(text)?.[0].length;
      if (prevAt === undefined || text.slice(prevAt, prevAt + HASH_LENGTH) !== head) continue;
      head = text.slice(-HASH_LENGTH - '"}'.length, -'"}'.length);
      const gist = gistOf(text, idPrefix);
      if (gist) gists.push(gist);
    }
    return gists;
  };
}

function gistOf(text: string, idPrefix: string): Gist | undefined {
  const idAt = text.indexOf(idPrefix);
  if (idAt < 0) return undefined;
  USUAL.lastIndex = text.indexOf('"outcome":', idAt);
  const usual = text.endsWith('"command":{"id":"', idAt) && USUAL.exec(text);
  if (!usual) return parsed(JSON.parse(text) as Decision, idPrefix);
  const serial = Number(text.slice(idAt + idPrefix.length, text.indexOf('"', idAt)));
  return { serial, kind: usual[1] ? 'accepted' : 'room-taken', bookingId: usual[1] };
}

function parsed({ command, outcome }: Decision, idPrefix: string): Gist | undefined {
  if (!command?.id.startsWith(idPrefix)) return undefined;
  const event = outcome.status === 'accepted' ? outcome.events[0] : undefined;
  return {
    serial: Number(command.id.slice(idPrefix.length)),
    kind: outcome.status === 'refused' ? outcome.refusal.reason : outcome.status,
    bookingId: event?.type === 'RoomBooked' ? event.booking.id : undefined,
  };
}
