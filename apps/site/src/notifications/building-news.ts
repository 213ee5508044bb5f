import { Injectable } from '@nestjs/common';
import type { Booking, Notification, NotificationView, VisitView } from '@roomlog/contracts';
import { bystandersSightOf, seesVisit } from '../access/privacy.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { DirectoryView } from '../directory/directory-view.js';
import { FaultQueries } from '../faults/fault-queries.js';
import { FaultViews } from '../faults/fault-views.js';
import { formatTime } from '../time/hotel-time.js';
import { VisitQueries } from '../visits/visit-queries.js';
import { VisitViews } from '../visits/visit-views.js';
import type { Contents, Reader } from './contents.js';
import { idOf } from './notification-id.js';

export const isOfBuilding = ({ kind }: Notification): boolean => kind === 'visit' || kind === 'fault';

/** A letter that is overtaken on its way is not sent. */
function stillHolds({ news }: Notification, { status, end }: VisitView): boolean {
  if (news === 'arrived') return true;
  return Date.parse(end) > Date.now() && status === (news === 'called-off' ? 'cancelled' : 'expected');
}

/** Words notifications of visits and faults, as those stand now. */
@Injectable()
export class BuildingNews {
  constructor(
    private readonly directory: DirectoryView,
    private readonly visits: VisitQueries,
    private readonly visitViews: VisitViews,
    private readonly faults: FaultQueries,
    private readonly faultViews: FaultViews,
    private readonly bookings: BookingQueries,
    private readonly bookingViews: BookingViews,
  ) {}

  async contentsFor(reader: Reader, notifications: readonly Notification[]): Promise<Contents[]> {
    if (notifications.length === 0) return [];
    const ids = notifications.map(({ about }) => about);
    const isCustomer = reader === 'customer';
    const visible = (await this.visits.withIds(ids)).filter((visit) => isCustomer || seesVisit(reader, visit));
    const visits = new Map((await this.visitViews.viewsOf(visible)).map((view) => [view.id, view]));
    const faultViews = isCustomer ? [] : await this.faultViews.viewsOf(await this.faults.withIds(ids), reader);
    const faults = new Map(faultViews.map((view) => [view.id, view]));
    const titles = await this.#titlesOf(isCustomer ? visible.flatMap(({ bookingId }) => bookingId ?? []) : []);
    return notifications.flatMap((notification) => {
      const { kind, news, at, hotelId, about } = notification;
      const [visit, fault] = kind === 'visit' ? [visits.get(about)] : [undefined, faults.get(about)];
      if (visit ? !stillHolds(notification, visit) : !fault || isCustomer || !reader.may('view', hotelId)) return [];
      const time = formatTime(at, this.directory.zoneOf(hotelId));
      const view: NotificationView = { id: idOf(notification), kind, news, at: time, subscription: null, visit, fault };
      const customer = (isCustomer && visit?.visitor) || undefined;
      return { notification, view, notices: [], customer, meeting: titles.get(visit?.bookingId ?? '') };
    });
  }

  /** A visitor is told what anyone in the lobby could read. */
  async #titlesOf(bookingIds: readonly string[]): Promise<Map<string, string | undefined>> {
    const bookings = await this.bookings.withIds(bookingIds);
    const values = await this.bookingViews.valuesOf(bookings);
    const titleOf = (booking: Booking): string | undefined =>
      this.bookingViews.viewAt(booking, values, bystandersSightOf(booking)).title ?? undefined;
    return new Map(bookings.map((booking) => [booking.id, titleOf(booking)]));
  }
}
