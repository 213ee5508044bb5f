import { Injectable } from '@nestjs/common';
import { GUEST_ACTOR } from '@roomlog/contracts';
import type { DirectoryEvent, Person, Personal, Room, User, UserView } from '@roomlog/contracts';
import { emptyDirectory, evolveDirectory, isDirectoryEvent, isInvited, type RoomRules } from '@roomlog/domain';
import { MoreThan } from 'typeorm';
import { Viewer } from '../access/caller.js';
import { FeedRow } from '../feeds/entities.js';
import { sortedById } from '../http/paging.js';
import { personalIn, PersonalValues } from '../replica/personal-values.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { ConfirmedAddresses } from '../users/confirmed-addresses.js';
import {
  EndedSessionRow,
  FloorRow,
  HotelRow,
  LogRow,
  RoomRow,
  RoomTypeRow,
  ScreenRow,
  UserRow,
  withoutNulls,
} from './entities.js';
import { RuleBook } from './rule-book.js';
import { deriveFrom, type Purpose } from './secrets.js';

/** The directory at this site. Every request needs it, so all of it is in memory as well as in the file. */
@Injectable()
export class DirectoryView implements Projection {
  readonly state = emptyDirectory();
  readonly #values = new Map<string, Personal>();
  /** Sorted by id: the chain's rooms under `undefined`, and each hotel's under its id. */
  #rooms: Map<string | undefined, Room[]> | undefined;
  readonly #hallsBySection = new Map<string, Set<string>>();
  ruleBook = new RuleBook({
    room: (id) => this.state.rooms.get(id),
    hotel: (id) => this.state.hotels.get(id),
    hallsAround: (id) => this.#hallsBySection.get(id) ?? [],
  });

  constructor(
    replica: Replica,
    private readonly store: Store,
    private readonly values: PersonalValues,
    private readonly confirmed: ConfirmedAddresses,
  ) {
    replica.project(this);
  }

  async load(): Promise<void> {
    const { entities } = this.store.database;
    const restore = (event: DirectoryEvent): void => this.#evolve(event);
    for (const log of await entities.find(LogRow)) restore({ type: 'LogOpened', logId: log.logId, keys: log.keys });
    for (const hotel of await entities.find(HotelRow)) restore({ type: 'HotelCreated', hotel: withoutNulls(hotel) });
    for (const roomType of await entities.find(RoomTypeRow)) restore({ type: 'RoomTypeCreated', roomType });
    for (const room of await entities.find(RoomRow)) restore({ type: 'RoomCreated', room: withoutNulls(room) });
    for (const user of await entities.find(UserRow)) restore({ type: 'UserCreated', user: withoutNulls(user) });
    for (const feed of await entities.findBy(FeedRow, { revoked: false }))
      restore({ type: 'FeedCreated', feed: withoutNulls(feed) });
    for (const floor of await entities.findBy(FloorRow, { removed: false }))
      restore({ type: 'FloorCreated', floor: withoutNulls(floor) });
    for (const screen of await entities.find(ScreenRow)) restore({ type: 'ScreenAdded', screen: withoutNulls(screen) });
    for (const { sessionId, expires } of await entities.findBy(EndedSessionRow, { expires: MoreThan(Date.now()) })) {
      restore({ type: 'SessionEnded', sessionId, expires });
    }
    const ids = [...this.state.users.values()].flatMap(({ values }) => Object.values(values));
    if (this.state.log) ids.push(this.state.log.keys);
    for (const [id, value] of await this.values.read(ids)) this.#values.set(id, value);
  }

  fold({ stored, events }: Folded): void {
    for (const event of events) {
      if (event.type === 'ValuesErased') for (const id of event.values) this.#values.delete(id);
      if (!isDirectoryEvent(event)) continue;
      // The value of a room or a floor is a picture, which stays in the file.
      if ('room' in event) this.#rooms = undefined;
      else if (stored && !('floor' in event)) this.#values.set(stored.id, personalIn(stored));
      this.#evolve(event);
      this.#put(event);
    }
  }

  #evolve(event: DirectoryEvent): void {
    evolveDirectory(this.state, event);
    if ('room' in event || 'hotel' in event) this.ruleBook = new RuleBook(this.ruleBook.premises);
    if (!('room' in event)) return;
    const { id: hallId, sections = [] } = event.room;
    for (const id of sections)
      this.#hallsBySection.set(id, (this.#hallsBySection.get(id) ?? new Set<string>()).add(hallId));
  }

  #put(event: DirectoryEvent): void {
    const { store } = this;
    if ('hotel' in event) store.put(HotelRow, event.hotel);
    else if ('roomType' in event) store.put(RoomTypeRow, event.roomType);
    else if ('room' in event) store.put(RoomRow, { amenities: [], photos: [], ...event.room });
    else if ('user' in event) store.put(UserRow, event.user);
    else if ('feed' in event) store.put(FeedRow, event.feed);
    else if ('floor' in event) store.put(FloorRow, event.floor);
    else if ('screen' in event) store.put(ScreenRow, event.screen);
    else if (event.type === 'SessionEnded') store.put(EndedSessionRow, event);
    else {
      store.update('DELETE FROM log');
      store.put(LogRow, event);
    }
  }

  rooms(hotelId?: string): readonly Room[] {
    if (!this.#rooms) {
      const all = sortedById(this.state.rooms.values());
      this.#rooms = new Map([[undefined, all]]);
      for (const room of all) {
        const ofHotel = this.#rooms.get(room.hotelId);
        if (ofHotel) ofHotel.push(room);
        else this.#rooms.set(room.hotelId, [room]);
      }
    }
    return this.#rooms.get(hotelId) ?? [];
  }

  rulesOf(room: Room): RoomRules {
    return this.ruleBook.rulesIn(room.id);
  }

  /** A booking can arrive moments before its hotel, from another partition. Its times are then given in UTC. */
  zoneOf(hotelId: string): string {
    return this.state.hotels.get(hotelId)?.timeZone ?? 'UTC';
  }

  key(name: 'tokenKey' | 'usernameKey'): string {
    const key = this.state.log && this.#values.get(this.state.log.keys)?.[name];
    if (!key) throw new Error('the log has no keys yet');
    return key;
  }

  /** The users, without the API keys. */
  people(): User[] {
    return [...this.state.users.values()].filter(({ kind }) => kind !== 'key');
  }

  /** Nobody, once the user is retired or the API key has expired. */
  viewer(userId: string): Viewer | undefined {
    const user = this.state.users.get(userId);
    return user && !user.retired && (!user.term || user.term.end > Date.now()) ? new Viewer(user) : undefined;
  }

  /** A secret or a pseudonym that every site can work out, and nobody else. */
  derive(purpose: Purpose, subject: string): Buffer {
    return deriveFrom(this.key('tokenKey'), purpose, subject);
  }

  detailOf(user: User, field: keyof User['values']): string {
    return this.#values.get(user.values[field] ?? '')?.[field] ?? '';
  }

  /** Their address, if it is known to be theirs. Only such a one may stand for them. */
  confirmedAddressOf(user: User): string | undefined {
    const address = this.detailOf(user, 'email');
    return address && this.confirmed.has(user, address) ? address : undefined;
  }

  /** An erased user goes by their id, and so does an actor that is no user, such as a program that produces commands. */
  nameOf(actor: string): Person {
    if (actor === GUEST_ACTOR) return { id: actor, name: 'Online guest' };
    const user = this.state.users.get(actor);
    return { id: actor, name: (user ? this.detailOf(user, 'name') : this.state.screens.get(actor)?.name) || actor };
  }

  viewOf(user: User): UserView {
    const { id, roles, retired, kind } = user;
    const email = this.detailOf(user, 'email') || undefined;
    const invited = isInvited(user) || undefined;
    return {
      id,
      username: this.detailOf(user, 'username'),
      name: this.detailOf(user, 'name'),
      email,
      emailUnconfirmed: email && !this.confirmedAddressOf(user) ? true : undefined,
      roles,
      retired,
      kind,
      invited,
    };
  }
}
