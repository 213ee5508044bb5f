import { hash } from 'node:crypto';
import type { Booking, Customer } from '@roomlog/contracts';
import { customerOf, titleOf } from '../bookings/booking-views.js';
import { USUAL_LENGTH } from '../bookings/entities.js';
import type { Values } from '../replica/personal-values.js';
import { beginningsOf, digitGroupsOf, digitsOf, wordsOf } from './words.js';

/** The indexed columns. `tags` lets the index itself narrow a common word down to a room, say. */
export interface Words {
  readonly number: string;
  readonly title: string;
  readonly note: string;
  readonly name: string;
  readonly phone: string;
  readonly tags: string;
}

type TagKind = 'hotel' | 'room' | 'booker' | 'customer' | 'status' | 'public' | 'long';

/** One token, whatever the id's case and punctuation, that no word can equal. */
export function tag(kind: TagKind, id = ''): string {
  return `§${kind}${Buffer.from(id).toString('hex')}`;
}

/** The same for one person, however their name and phone were typed. */
export function customerTag({ name, phone = '', idNumber = '' }: Customer): string {
  const identity = [wordsOf(name), digitsOf(phone) || wordsOf(idNumber)];
  return tag('customer') + hash('sha256', JSON.stringify(identity)).slice(0, 16);
}

/** In characters. A note is indexed again for each of a thousand occurrences. */
const SHARED_NOTE = 300;

const tokensOf = (text = ''): string => wordsOf(text).flatMap(beginningsOf).join(' ');

export function wordsFor(booking: Booking, values: Values): Words {
  const title = titleOf(booking, values);
  const customer = customerOf(booking, values);
  const note = values.get(booking.values.note ?? '')?.note;
  const tags = [
    tag('hotel', booking.hotelId),
    tag('room', booking.roomId),
    tag('booker', booking.bookedBy),
    tag('status', booking.status),
  ];
  if (booking.bookedFor) tags.push(tag('booker', booking.bookedFor));
  if (customer) tags.push(customerTag(customer));
  if (!booking.private) tags.push(tag('public'));
  if (booking.end - booking.start > USUAL_LENGTH) tags.push(tag('long'));
  return {
    // An occurrence's number is one token, which that of its series starts.
    number: `${booking.id} ${booking.id.replace(/^\D+/, '')}`.replaceAll('-', 'x'),
    title: tokensOf(title),
    note: tokensOf((booking.seriesId ?? booking.eventId) ? note?.slice(0, SHARED_NOTE) : note),
    name: tokensOf(customer?.name),
    phone: digitGroupsOf(digitsOf(customer?.phone ?? '')),
    tags: tags.join(' '),
  };
}
