import {
  directoryEvent,
  type DirectoryEvent,
  type Event,
  type Feed,
  type Floor,
  type Hotel,
  type Instant,
  type Refusal,
  type Room,
  type RoomType,
  type Screen,
  type Subject,
  type User,
} from '@roomlog/contracts';
import { typesOf } from '../partition/layout.js';

/** The chain's hotels, rooms and people. The directory's partition decides on it, and every site keeps a copy. */
export interface Directory {
  /** `keys` is the vault value that holds the keys for tokens and usernames. */
  log: { readonly id: string; readonly keys: string } | undefined;
  readonly hotels: Map<string, Hotel>;
  readonly roomTypes: Map<string, RoomType>;
  readonly rooms: Map<string, Room>;
  readonly users: Map<string, User>;
  /** The user behind each hash, of those not retired. */
  readonly usernames: Map<string, string>;
  /** Sessions that were signed out, and when each would have expired. */
  readonly endedSessions: Map<string, Instant>;
  /** Those not revoked. */
  readonly feeds: Map<string, Feed>;
  /** Those not removed. */
  readonly floors: Map<string, Floor>;
  /** The revoked too, as they have acted. */
  readonly screens: Map<string, Screen>;
}

export function emptyDirectory(): Directory {
  return {
    log: undefined,
    hotels: new Map(),
    roomTypes: new Map(),
    rooms: new Map(),
    users: new Map(),
    usernames: new Map(),
    endedSessions: new Map(),
    feeds: new Map(),
    floors: new Map(),
    screens: new Map(),
  };
}

/** They have yet to choose a password. */
export const isInvited = ({ kind, values }: User): boolean => !kind && values.passwordHash === undefined;

export function outOfService(
  all: ReadonlyMap<string, { retired: boolean }>,
  subject: Subject,
  id: string,
): Refusal | undefined {
  const found = all.get(id);
  return found && !found.retired ? undefined : { reason: found ? 'retired' : 'not-found', subject, id };
}

const EVENTS = typesOf(directoryEvent);

export function isDirectoryEvent(event: Event): event is DirectoryEvent {
  return EVENTS.has(event.type);
}

export function evolveDirectory(directory: Directory, event: DirectoryEvent): void {
  if ('hotel' in event) directory.hotels.set(event.hotel.id, event.hotel);
  else if ('roomType' in event) directory.roomTypes.set(event.roomType.id, event.roomType);
  else if ('room' in event) directory.rooms.set(event.room.id, event.room);
  else if ('user' in event) setUser(directory, event.user);
  else if ('feed' in event) setFeed(directory, event.feed);
  else if ('floor' in event) setFloor(directory, event.floor);
  else if ('screen' in event) directory.screens.set(event.screen.id, event.screen);
  else if (event.type === 'SessionEnded') directory.endedSessions.set(event.sessionId, event.expires);
  else directory.log = { id: event.logId, keys: event.keys };
}

function setFeed({ feeds }: Directory, feed: Feed): void {
  if (feed.revoked) feeds.delete(feed.id);
  else feeds.set(feed.id, feed);
}

function setFloor({ floors }: Directory, floor: Floor): void {
  if (floor.removed) floors.delete(floor.id);
  else floors.set(floor.id, floor);
}

function setUser({ users, usernames }: Directory, user: User): void {
  users.set(user.id, user);
  if (!user.retired) usernames.set(user.usernameHash, user.id);
  else if (usernames.get(user.usernameHash) === user.id) usernames.delete(user.usernameHash);
}
