import { LIVE_STATUSES, type Feed, type Instant, type Room } from '@roomlog/contracts';
import { DAY, midnightBefore } from '@roomlog/domain';
import type { Viewer } from '../access/caller.js';
import { USUAL_LENGTH } from '../bookings/entities.js';
import { atHotels } from '../bookings/filters.js';
import { join, type Condition } from '../bookings/selection.js';
import type { DirectoryView } from '../directory/directory-view.js';

export const DAYS_BACK = 90;
export const MAX_FEED_EVENTS = 50_000;

/** A place on a waitlist is its owner's business, and takes no room. */
export const statusesIn = ({ kind }: Feed): readonly string[] => [
  ...LIVE_STATUSES,
  'requested',
  ...(kind === 'person' ? ['waiting'] : []),
];

/** A room is also taken by a hall around it, and a hall by its sections. */
function roomsSharing(roomId: string, rooms: readonly Room[]): string[] {
  const floorOf = ({ id, sections = [] }: Pick<Room, 'id' | 'sections'>): string[] => [id, ...sections];
  const floor = new Set(floorOf(rooms.find(({ id }) => id === roomId) ?? { id: roomId }));
  return rooms.filter((room) => floorOf(room).some((id) => floor.has(id))).map(({ id }) => id);
}

function scopeOf(feed: Feed, owner: Viewer, directory: DirectoryView): [index: string, ...Condition[]] {
  const { kind, subjectId, hotelId, sight } = feed;
  if (kind === 'hotel') return ['booking_by_hotel', atHotels([subjectId])];
  if (kind === 'room') {
    const rooms = roomsSharing(subjectId, directory.rooms(hotelId));
    return ['booking_by_room', ['roomId IN (SELECT value FROM json_each(?))', JSON.stringify(rooms)]];
  }
  const isOwn = subjectId === owner.id;
  const hotels = owner.hotelsWhere(isOwn ? 'view' : 'serve');
  const conditions: Condition[] = [['? IN (bookedBy, bookedFor)', subjectId]];
  if (hotels !== 'all') conditions.push(atHotels(hotels));
  // Even as a bare slot, it would tell whose a private booking is.
  if (!isOwn && sight === 'public') conditions.push(['NOT private']);
  return [hotels !== 'all' && hotels.length === 1 ? 'booking_by_hotel' : 'booking_by_start', ...conditions];
}

/** Gives one row, whose `entries` are the id and the version of each booking, by its start, as JSON. */
export function selectionOf(
  feed: Feed,
  owner: Viewer,
  directory: DirectoryView,
  now: Instant,
  most = MAX_FEED_EVENTS,
): Condition {
  // The window moves once a day, so that an ETag lasts.
  const today = midnightBefore(now);
  const from = today - DAYS_BACK * DAY;
  const [index, ...scope] = scopeOf(feed, owner, directory);
  const statuses: Condition = ['+status IN (SELECT value FROM json_each(?))', JSON.stringify(statusesIn(feed))];
  const [where, ...parameters] = join([...scope, statuses, ['"end" > ?', from]], 'AND');
  const sql = `SELECT json_group_array(json_array(id, version) ORDER BY start, id) AS entries FROM (
      SELECT * FROM (
        SELECT id, version, start FROM booking INDEXED BY ${index} WHERE start >= ? AND ${where}
        UNION ALL SELECT id, version, start FROM booking INDEXED BY booking_long
        WHERE "end" - "start" > ${USUAL_LENGTH} AND start < ? AND ${where}
      ) ORDER BY abs(start - ?), id LIMIT ?
    )`;
  const since = from - USUAL_LENGTH;
  return [sql, since, ...parameters, since, ...parameters, today, most];
}
