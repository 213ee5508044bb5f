import { writeMessage } from '@roomlog/calendar';
import type { SendMailOptions } from 'nodemailer';
import type { Parcel } from '../deliveries/transport.js';
import type { Letter } from './letter.js';

/** The organiser is the mail's sender, and the one attendee its recipient, or calendar programs would not apply it. */
export function invitationPart(parcel: Parcel, { hotel }: Letter, from: string): SendMailOptions['icalEvent'] {
  const { invitation, address, recipient } = parcel;
  if (!invitation) return undefined;
  const people = {
    organizer: { name: hotel, address: /<([^<>]*)>\s*$/.exec(from)?.[1] ?? from },
    attendees: [{ name: recipient.name, address, kind: 'INDIVIDUAL', answer: 'ACCEPTED' }],
  };
  const { method } = invitation;
  const events = invitation.events.map((event) => ({ ...event, ...people }));
  return { method, filename: 'invite.ics', content: writeMessage({ method, events }) };
}
