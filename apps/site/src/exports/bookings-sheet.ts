import type { BookingView } from '@roomlog/contracts';
import { instantsAt } from '@roomlog/domain';
import { clockText, type Sheet, type SheetCell } from '@roomlog/sheets';
import { clockOf, nameIn, offsetIn, yesOrNo, type Names } from './cells.js';

/** A date cell has no offset, so in the hour that happens twice a time is a text that has one. */
function timeCell(time: string, zone: string): SheetCell {
  const clock = clockOf(time);
  return instantsAt(clock.getTime(), zone).length > 1 ? clockText(clock) + offsetIn(time) : clock;
}

/** It takes views, so it tells no more than the privacy filter has let through. An import knows these headings. */
export function bookingsSheet(names: Names): Sheet<BookingView> {
  const { hotels, rooms } = names.state;
  const zoneOf = ({ hotelId }: BookingView): string => names.zoneOf(hotelId);
  function equipmentOf({ hotelId, equipment }: BookingView): string | undefined {
    const stock = hotels.get(hotelId)?.equipment;
    return equipment
      ?.map(({ id, count }) => `${count} × ${stock?.find((item) => item.id === id)?.name ?? id}`)
      .join(', ');
  }
  return {
    name: 'Bookings',
    columns: [
      { heading: 'Room', width: 22, cell: ({ roomId }) => nameIn(rooms, roomId) },
      { heading: 'Start', width: 18, shows: 'minutes', cell: (booking) => timeCell(booking.start, zoneOf(booking)) },
      { heading: 'End', width: 18, shows: 'minutes', cell: (booking) => timeCell(booking.end, zoneOf(booking)) },
      { heading: 'Title', width: 36, cell: ({ title, erased }) => title ?? (erased ? 'Erased' : 'Taken') },
      { heading: 'Status', width: 11, cell: ({ status }) => status },
      { heading: 'Private', width: 8, cell: (booking) => yesOrNo(booking.private) },
      { heading: 'Customer', width: 24, cell: ({ customer }) => customer?.name },
      { heading: 'Phone', width: 18, cell: ({ customer }) => customer?.phone },
      { heading: 'Email', width: 26, cell: ({ customer }) => customer?.email },
      { heading: 'Attendees', width: 10, cell: ({ attendees }) => attendees },
      { heading: 'Layout', width: 11, cell: ({ layout }) => layout },
      { heading: 'Equipment', width: 20, cell: equipmentOf },
      { heading: 'Note', width: 40, cell: ({ note }) => note },
      { heading: 'Paid', width: 6, cell: ({ paid }) => (paid ? 'yes' : undefined) },
      { heading: 'Booked by', width: 20, cell: ({ bookedBy }) => bookedBy?.name },
      { heading: 'Booked for', width: 20, cell: ({ bookedFor }) => bookedFor?.name },
      { heading: 'Hotel', width: 22, cell: ({ hotelId }) => nameIn(hotels, hotelId) },
      { heading: 'Time zone', width: 18, cell: zoneOf },
      { heading: 'Booking ID', width: 14, cell: ({ id }) => id },
      { heading: 'Series ID', width: 11, cell: ({ seriesId }) => seriesId },
      { heading: 'Event ID', width: 11, cell: ({ eventId }) => eventId },
      { heading: 'Room ID', width: 20, cell: ({ roomId }) => roomId },
    ],
  };
}
