import {
  directoryEvent,
  type DirectoryEvent,
  type Event,
  type Feed,
  type Hotel,
  type Instant,
  type Room,
  type RoomType,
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
  };
}

/** They have yet to choose a password. */
export const isInvited = ({ kind, values }: User): boolean => !kind && values.passwordHash === undefined;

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
  else if (event.type === 'SessionEnded') directory.endedSessions.set(event.sessionId, event.expires);
  else directory.log = { id: event.logId, keys: event.keys };
}

function setFeed({ feeds }: Directory, feed: Feed): void {
  if (feed.revoked) feeds.delete(feed.id);
  else feeds.set(feed.id, feed);
}

function setUser({ users, usernames }: Directory, user: User): void {
  users.set(user.id, user);
  if (!user.retired) usernames.set(user.usernameHash, user.id);
  else if (usernames.get(user.usernameHash) === user.id) usernames.delete(user.usernameHash);
}
