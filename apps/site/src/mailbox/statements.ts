import type { Envelope, Invitation, InvitedItem, Sitting } from '@roomlog/calendar';
import { title as titleSchema, type Instant, type Statement } from '@roomlog/contracts';
import { asLine } from '../imports/fitting-text.js';

/** A statement of the mail in hand, with the texts that the log must not hold. */
export interface Said {
  readonly statement: Statement;
  readonly title: string;
  /** Of a series: its dates' own titles, and how it repeats. */
  readonly titles?: ReadonlyMap<Instant | undefined, string>;
  readonly repeats?: InvitedItem['repeats'];
  /** It takes whole days. */
  readonly allDay?: boolean;
  /** Why it cannot be booked. */
  readonly flaw?: string;
}

type RoomAt = (address: string) => string | undefined;

/** A calendar takes any text, and none. */
const titleOf = (text: string): string => asLine(text, titleSchema.maxLength ?? Infinity) || 'Meeting';

function roomsAt(addresses: readonly string[], roomAt: RoomAt): string[] {
  return [...new Set(addresses.flatMap((address) => roomAt(address) ?? []))];
}

/** The attendees decide if any is a room: the location may be left from before, or name the room that replaces one. */
function roomsOf({ attendees }: Envelope, location: string | undefined, roomAt: RoomAt): string[] {
  const invited = roomsAt(
    attendees.map(({ address }) => address),
    roomAt,
  );
  return invited.length > 0 ? invited : roomsAt(location?.split(/[\s,;:<>()"]+/) ?? [], roomAt);
}

const isOn = ({ status }: Sitting): boolean => status !== 'cancelled';

function statementOf(item: InvitedItem, cancels: boolean, roomAt: RoomAt): Statement {
  const { sequence, stamp = 0, occurrence, repeats, sittings } = item;
  const usual = sittings.find(({ overridden }) => !overridden) ?? sittings[0];
  const about = { sequence, stamp, date: occurrence?.recurrenceId, onward: occurrence?.andFuture || undefined };
  const rooms = roomsOf(item, usual?.room, roomAt);
  if (cancels) return { ...about, cancels, rooms, sittings: [] };
  return {
    ...about,
    rooms,
    private: sittings.some((sitting) => sitting.private) || undefined,
    sittings: sittings.filter(isOn).map(({ start, end, recurrenceId: date }) => ({ start, end, date })),
    zone: repeats?.zone,
    endless: item.cutAt === undefined ? undefined : true,
  };
}

/** They come with their series, so they are no older than it. */
function exceptionsTo(series: Statement, { overrides, sittings }: InvitedItem, roomAt: RoomAt): Said[] {
  return overrides.flatMap((override) => {
    const { recurrenceId: date, sequence, stamp = 0, attendees } = override;
    const sitting = sittings.find(({ recurrenceId }) => recurrenceId === date);
    if (!sitting) return [];
    const statement: Statement = {
      sequence: Math.max(sequence, series.sequence),
      stamp: Math.max(stamp, series.stamp),
      date,
      rooms: attendees.length > 0 ? roomsOf(override, sitting.room, roomAt) : series.rooms,
      private: sitting.private || undefined,
      sittings: isOn(sitting) ? [{ start: sitting.start, end: sitting.end, date }] : [],
    };
    return { statement, title: titleOf(sitting.title) };
  });
}

/** What a REQUEST or a CANCEL says. */
export function saidBy({ method, items }: Invitation, roomAt: RoomAt): Said[] {
  return items.flatMap((item) => {
    const statement = statementOf(item, method === 'CANCEL', roomAt);
    const title = titleOf(item.title);
    if (statement.cancels) return { statement, title };
    const titles = new Map(item.sittings.map((sitting) => [sitting.recurrenceId, titleOf(sitting.title)]));
    const said = {
      statement,
      title,
      titles,
      repeats: item.repeats,
      allDay: item.sittings[0]?.allDay,
      flaw: item.flaw?.detail,
    };
    return [said, ...exceptionsTo(statement, item, roomAt)];
  });
}
