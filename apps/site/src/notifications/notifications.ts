import { Injectable } from '@nestjs/common';
import type { Booking, Decision, Notification, NotificationView, Sight } from '@roomlog/contracts';
import { eventsOf, isBookingEvent } from '@roomlog/domain';
import { isAtLeast, sightOf } from '../access/privacy.js';
import { RoomSearch } from '../availability/room-search.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { hiddenIf, Notices, type News } from '../bookings/notices.js';
import { DirectoryView } from '../directory/directory-view.js';
import { decisionKey } from '../replica/entities.js';
import { PastDecisions } from '../replica/past-decisions.js';
import type { Values } from '../replica/personal-values.js';
import { Replica } from '../replica/replica.js';
import { Subscriptions, type Subscribed } from '../subscriptions/subscriptions.js';
import { formatPeriod, formatTime } from '../time/hotel-time.js';
import { BuildingNews, isOfBuilding } from './building-news.js';
import type { Contents, Reader } from './contents.js';
import { idOf } from './notification-id.js';

interface Sources {
  readonly reader: Reader;
  readonly today: ReadonlyMap<string, Booking>;
  readonly values: Values;
}

const CATCH_UP = 2000;

const keyOf = ({ events: [partition = 0, number = 0] = [] }: Notification): number => decisionKey(partition, number);

function stepsOf(notification: Notification, decision: Decision | undefined, most: number): News[] {
  if (!notification.events || !decision) return [];
  const events = eventsOf(decision);
  return notification.events.slice(2, 2 + most).flatMap((index) => {
    const event = events[index];
    return event && isBookingEvent(event) ? { event, decision } : [];
  });
}

/** The lesser of what they could see of it then and can see today. */
function sightFor({ reader, today }: Sources, booking: Booking): Sight {
  if (reader === 'customer') return 'meeting';
  const [then, now] = [sightOf(reader, booking), sightOf(reader, today.get(booking.id) ?? booking)];
  return isAtLeast(then, now) ? now : then;
}

/** Looks up what notifications point at. Inbox, stream, mail and webhooks all get it through the privacy filter here. */
@Injectable()
export class Notifications {
  constructor(
    private readonly directory: DirectoryView,
    private readonly replica: Replica,
    private readonly past: PastDecisions,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
    private readonly notices: Notices,
    private readonly subscriptions: Subscriptions,
    private readonly search: RoomSearch,
    private readonly building: BuildingNews,
  ) {}

  /** Partitions arrive in any order, so a post can be here before the decisions that it points at. This waits a little. */
  async canWord(notifications: readonly Notification[]): Promise<boolean> {
    const { numbers, halted, progress } = this.replica;
    const missing = (): number[] =>
      notifications.flatMap(({ events: [partition = 0, number = 0] = [] }) =>
        number > (numbers[partition] ?? 0) ? partition : [],
      );
    await progress.until(() => missing().every((partition) => halted.has(partition)), CATCH_UP);
    return missing().length === 0;
  }

  /**
   * It leaves out those that the reader may no longer see, and reminders of what is no longer to come.
   * @param most how many of each one's steps to word
   */
  async contentsFor(reader: Reader, notifications: readonly Notification[], most = 1): Promise<Contents[]> {
    await this.canWord(notifications);
    const contents = [
      ...(await this.#ofBookings(
        reader,
        notifications.filter((each) => !isOfBuilding(each)),
        most,
      )),
      ...(await this.building.contentsFor(reader, notifications.filter(isOfBuilding))),
    ];
    const worded = new Map(contents.map((each) => [each.notification, each]));
    return notifications.flatMap((each) => worded.get(each) ?? []);
  }

  async #ofBookings(reader: Reader, notifications: readonly Notification[], most: number): Promise<Contents[]> {
    const decisions = await this.past.withKeys(notifications.filter(({ events }) => events).map(keyOf));
    const steps = notifications.map((each) => stepsOf(each, decisions.get(keyOf(each)), most));
    const reminded = notifications.flatMap(({ kind, about }) => (kind === 'reminder' ? about : []));
    const bookings = await this.bookings.withIds([...steps.flat().map(({ event }) => event.booking.id), ...reminded]);
    const [ofSteps, ofReminders, subscriptions] = await Promise.all([
      this.notices.valuesOf(steps.flat()),
      this.views.valuesOf(reminded.length > 0 || reader === 'customer' ? bookings : []),
      this.subscriptions.withIds(notifications.flatMap(({ subscriptionId }) => subscriptionId ?? [])),
    ]);
    const today = new Map(bookings.map((booking) => [booking.id, booking]));
    const sources = { reader, today, values: new Map([...ofSteps, ...ofReminders]) };
    const byId = new Map(subscriptions.map((each) => [each.id, each]));
    return notifications.flatMap(
      (each, index) => this.#word(each, steps[index] ?? [], byId.get(each.subscriptionId ?? ''), sources) ?? [],
    );
  }

  #word(
    notification: Notification,
    steps: News[],
    subscription: Subscribed | undefined,
    sources: Sources,
  ): Contents | undefined {
    const { kind, at, hotelId, about, events = [], needs = 'slot' } = notification;
    const { reader, today, values } = sources;
    if (reader !== 'customer' && !reader.may('view', hotelId)) return undefined;
    const zone = this.directory.zoneOf(hotelId);
    const { name, topic, pattern, vacancy } = subscription?.terms ?? {};
    const view: NotificationView = {
      id: idOf(notification),
      kind,
      at: formatTime(at, zone),
      subscription: subscription ? { id: subscription.id, name, topic, pattern } : null,
    };
    const notices = steps.flatMap(({ event, decision }) => {
      const sight = sightFor(sources, event.booking);
      const news = { decision, event: hiddenIf(today.get(event.booking.id)?.private ?? false, event) };
      return isAtLeast(sight, needs) ? this.notices.noticeOf(news, values, sight) : [];
    });
    const booking = kind === 'reminder' ? today.get(about) : undefined;
    const customerId = today.get(about)?.values.customer;

    if (notices[0]) Object.assign(view, { notice: notices[0], more: events.length - 3 || undefined });
    else if (booking?.status === 'confirmed' && booking.start > Date.now())
      view.booking = this.views.viewAt(booking, values, sightFor(sources, booking));
    else if (kind === 'vacancy' && vacancy)
      view.vacancy = { hotelId, roomId: about, ...formatPeriod(this.search.periodAt(hotelId, vacancy), zone) };
    else return undefined;
    const customer = reader === 'customer' ? values.get(customerId ?? '')?.customer : undefined;
    return { notification, view, notices, subscription, customer: customer ?? undefined };
  }
}
