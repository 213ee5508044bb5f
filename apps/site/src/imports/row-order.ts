import type { Sitting } from '@roomlog/calendar';
import { customer, note, optionalEmail, title, type Customer, type RequestOf } from '@roomlog/contracts';
import type { Order } from '../bookings/orders.js';
import { asLine, asParagraphs } from './fitting-text.js';

const LONGEST = {
  title: title.maxLength ?? Infinity,
  note: note.maxLength ?? Infinity,
  name: customer.shape.name.maxLength ?? Infinity,
  phone: 64,
};

export interface RowOrder extends Order<RequestOf<'BookRoom'>> {
  /** How the booking differs from its row. */
  readonly remark?: string;
}

function customerOf({ name = '', phone = '', email = '' }: NonNullable<Sitting['customer']>): Customer | undefined {
  const known = [name, email, phone].map((text) => asLine(text, LONGEST.name)).find(Boolean);
  if (!known) return undefined;
  const address = optionalEmail.safeParse(email).data;
  return { name: known, phone: asLine(phone, LONGEST.phone) || undefined, email: address || undefined };
}

/** The request that a manager would have made of the row. */
export function orderOf(sitting: Sitting, roomId: string, key: string): RowOrder {
  const { start, end, layout, attendees } = sitting;
  const line = asLine(sitting.title, LONGEST.title);
  const guest = sitting.customer && customerOf(sitting.customer);
  const [remarks, notes] = [[] as string[], [sitting.note]];
  if (sitting.status === 'tentative') remarks.push('It was tentative, and is booked as confirmed.');
  if (line.length < sitting.title.length && sitting.title.length > LONGEST.title) {
    remarks.push('Its title is shortened, and goes on in its note.');
    notes.unshift(sitting.title);
  }
  if (sitting.customer?.email && !guest?.email) {
    remarks.push('Its mail address is not one, and is in its note.');
    notes.unshift(sitting.customer.email);
  }
  const whole = notes.filter(Boolean).join('\n\n');
  if (whole.length > LONGEST.note) remarks.push('Its note is shortened.');
  const text = asParagraphs(whole, LONGEST.note) || undefined;
  return {
    request: {
      type: 'BookRoom',
      roomId,
      standing: 'manager',
      start,
      end,
      layout,
      attendees,
      private: sitting.private,
      withNote: text ? true : undefined,
      via: 'import',
      source: { key },
    },
    personal: { title: line || 'Untitled', customer: guest, note: text },
    remark: remarks.join(' ') || undefined,
  };
}
