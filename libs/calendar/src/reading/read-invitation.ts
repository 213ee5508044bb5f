import { UnreadableFile } from '../schedule.js';
import { entriesOf, type Entry, type ReadingOptions } from './entries.js';
import { instantOf, type CalendarEvent } from './event.js';
import { attempt, Flaw } from './flaw.js';
import { unfold } from './folding.js';
import type { Envelope, Invitation, InvitedItem, Participant } from './invitation.js';
import type { Property } from './properties.js';

function addressOf(uri: string): string {
  return uri.toLowerCase().replace(/^mailto:\s*/, '');
}

function participantOf({ value, parameters }: Property): Participant {
  const { cn, cutype, partstat, email, 'sent-by': sentBy } = parameters;
  return {
    // Apple names people by a URL of its own, and gives the address beside it.
    address: addressOf(/^mailto:/i.test(value) ? value : (email ?? value)),
    ...(email && { email: addressOf(email) }),
    ...(cn && { name: cn }),
    ...(cutype && { kind: cutype.toUpperCase() }),
    ...(partstat && { answer: partstat.toUpperCase() }),
    ...(sentBy && { sentBy: addressOf(sentBy) }),
  };
}

function envelopeOf(event: CalendarEvent): Envelope {
  const stamp = event.properties.first('DTSTAMP');
  const organizer = event.properties.first('ORGANIZER');
  return {
    sequence: event.sequence,
    ...(stamp && { stamp: instantOf(event.moment(stamp)) }),
    ...(organizer && { organizer: participantOf(organizer) }),
    attendees: event.properties.all('ATTENDEE').map(participantOf),
  };
}

function invitedItem({ item, event, overrides }: Entry): InvitedItem {
  // Or else what was meant for one date would be done to the whole series.
  if (item.flaw && !item.occurrence && event.properties.first('RECURRENCE-ID')) {
    throw new Flaw(item.flaw.code, item.flaw.detail);
  }
  return {
    ...item,
    ...envelopeOf(event),
    overrides: overrides.map((override) => ({ ...envelopeOf(override.event), recurrenceId: override.recurrenceId })),
  };
}

/** Throws an UnreadableFile unless it is clear which event, and which version of it, the message is about. */
export function readInvitation(text: string, options: ReadingOptions): Invitation {
  const items: InvitedItem[] = [];
  let method: string | undefined;
  let wholes = 0;
  for (const entry of entriesOf(unfold(text), options)) {
    const item = attempt(() => invitedItem(entry));
    if (item instanceof Flaw) throw new UnreadableFile(`The invitation cannot be read. ${item.message}`);
    if (!item.occurrence) wholes++;
    if (wholes > 1 || item.uid !== (items[0] ?? item).uid) {
      throw new UnreadableFile('The invitation is for more than one event.');
    }
    method ??= entry.event.component.calendar.method;
    items.push(item);
  }
  const [first] = items;
  if (!first) throw new UnreadableFile('The invitation holds no event.');
  const { uid, sequence, stamp, organizer, attendees } = first;
  if (!uid) throw new UnreadableFile('The invitation has no UID.');
  return { method, uid, sequence, stamp, organizer, attendees, items };
}
