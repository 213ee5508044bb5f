import type { BookingNotice, NotificationView } from '@roomlog/contracts';
import type { Parcel } from '../../deliveries/transport.js';
import type { DirectoryView } from '../../directory/directory-view.js';

/** As much of it as the ways out ask for. */
export const directory = {
  state: {
    log: { id: 'log' },
    hotels: new Map([['berlin', { name: 'Lindenhof Berlin', timeZone: 'Europe/Berlin' }]]),
    rooms: new Map([
      ['alder', { name: 'Alder', capacity: 12 }],
      ['birch', { name: 'Birch', capacity: 20 }],
    ]),
  },
  derive: () => Buffer.alloc(32, 1),
} as unknown as DirectoryView;

export const onMay = (day: number, from = '09:00', to = '10:30') => {
  const date = new Date(Date.UTC(2041, 4, day)).toISOString().slice(0, 10);
  return { start: `${date}T${from}:00+02:00`, end: `${date}T${to}:00+02:00` };
};

export function aNotice(fields: Partial<BookingNotice> = {}): BookingNotice {
  const ann = { id: 'ann', name: 'Ann Meyer' };
  return {
    type: 'booking.confirmed',
    step: 'RoomBooked',
    status: 'confirmed',
    bookingId: 'b-17',
    hotelId: 'berlin',
    roomId: 'alder',
    ...onMay(6),
    version: 1,
    private: false,
    title: 'Quarterly review',
    customer: null,
    bookedBy: ann,
    actor: ann,
    at: onMay(1).start,
    site: 'site-1',
    ...fields,
  };
}

export function aParcel(
  notices = [aNotice()],
  view: Partial<NotificationView> = {},
  rest: Partial<Parcel> = {},
): Parcel {
  return {
    id: 'log_1',
    address: 'ann@hotel.example',
    recipient: { name: 'Ann Meyer', isCustomer: false },
    notification: { to: 'ann', channel: 'mail', kind: 'step', at: 0, hotelId: 'berlin', about: 'b-17' },
    view: { id: '1', kind: 'step', at: onMay(1).start, subscription: null, notice: notices[0], ...view },
    notices,
    ...rest,
  };
}
