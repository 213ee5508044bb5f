import type { VEvent } from 'node-ical';
import { afterAll, describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import { MailServer, type ReceivedMail } from '../system/mail-server.js';
import { on, YEAR } from '../cases/case-hotel.js';
import { bookEvent } from './across-rooms.js';
import { asOccurrences, eventsIn, occurrencesOf, unfolded } from './feed-reader.js';
import { book, bookingsOf, take, useHotelChain, type Chain } from './hotel-chain.js';

const server = await MailServer.start();
afterAll(() => server[Symbol.asyncDispose]());

const invitationIn = (mail?: ReceivedMail) =>
  mail?.attachments.find(({ contentType }) => contentType === 'text/calendar');

/** Outlook wants the method in the part's type too, and iTIP allows one UID. */
function opened(mail?: ReceivedMail) {
  const part = invitationIn(mail);
  const text = part?.content.toString() ?? '';
  const method = /^METHOD:(\w+)\r$/m.exec(text)?.[1];
  const [event, ...others] = eventsIn(text);
  expect(part?.headers.get('content-type')).toMatchObject({ params: { method } });
  expect(others).toEqual([]);
  return { text, method, event };
}

let addresses = 0;

/** A recipient's calendar. As RFC 5546 has it, a message counts only if its SEQUENCE is higher than the last for its UID. */
class ModelCalendar {
  readonly email = `invitee-${++addresses}@guests.example`;
  readonly events = new Map<string, VEvent>();
  readonly sequences = new Map<string, number>();
  readonly texts: string[] = [];

  /** Waits for the next letter, applies it, and gives its method. */
  async next(): Promise<string | undefined> {
    const index = this.texts.length;
    const { text, method, event } = opened((await server.received(this.email, index + 1))[index]);
    this.texts.push(unfolded(text));
    if (!event || Number(event.sequence) <= (this.sequences.get(event.uid) ?? -1)) return 'ignored';
    this.sequences.set(event.uid, Number(event.sequence));
    if (method === 'CANCEL') this.events.delete(event.uid);
    else this.events.set(event.uid, event);
    return method;
  }

  get occurrences() {
    return occurrencesOf(this.events.values());
  }
}

async function aMember(chain: Chain, role: 'member' | 'desk' = 'member') {
  const [user, calendar] = [await chain.user(role), new ModelCalendar()];
  await user.agent.patch('/sessions/current/mail').send({ email: calendar.email }).expect(200);
  async function expectInStep(method = 'REQUEST'): Promise<void> {
    expect(await calendar.next()).toBe(method);
    expect(calendar.occurrences).toEqual(asOccurrences(await bookingsOf(user.agent, { bookedBy: 'me' })));
  }
  return { ...user, calendar, expectInStep };
}

describe.each(bothLogs)('$name', ({ options, skip }) => {
  describe.skipIf(skip)('letters with invitations', () => {
    const chain = useHotelChain({ ...options, settings: () => ({ mail: server.settings }) });
    oneBooking(chain);
    if (options.log === 'embedded') severalDates(chain);
  });
});

function oneBooking(chain: Chain) {
  test('a calendar follows a booking through a hold, a move, a cancellation and a restore', async () => {
    const [{ agent, name, calendar, expectInStep }, roomId, other] = [
      await aMember(chain),
      await chain.room(),
      await chain.room(),
    ];
    const hold = { holdUntil: `${YEAR}-05-01T12:00`, note: 'Pays late' };

    const { id } = await book(agent, { roomId, ...on('05-06', '09:00', '10:00'), ...hold });
    expect(await calendar.next()).toBe('REQUEST');
    expect(calendar.occurrences).toMatchObject([{ status: 'TENTATIVE' }]);
    await take(agent, id, 'confirm');
    await expectInStep();
    await agent
      .patch(`/bookings/${id}`)
      .send({ roomId: other, ...on('05-07', '11:00', '12:30') })
      .expect(200);
    await expectInStep();
    await take(agent, id, 'cancel');
    await expectInStep('CANCEL');
    await take(agent, id, 'restore');
    await expectInStep();

    expect([...calendar.sequences.values()]).toEqual([4]);
    for (const text of calendar.texts) {
      expect(text).toContain(`ORGANIZER;CN=Hotel berlin:mailto:${server.settings.from}\r\n`);
      expect(text).toMatch(new RegExp(`^ATTENDEE;CN=${name};.*RSVP=FALSE:mailto:${calendar.email}`, 'm'));
      expect(text).not.toContain('Pays late');
    }
  });
}

function severalDates(chain: Chain) {
  test('a calendar follows a series over the clock changes, through exceptions and a new rule', async () => {
    const [{ agent, calendar, expectInStep }, roomId, other] = [
      await aMember(chain),
      await chain.room(),
      await chain.room(),
    ];
    const change = (id: string, body: object) => agent.patch(`/bookings/${id}`).send(body).expect(200);

    const { id } = await book(agent, {
      roomId,
      ...on('03-17', '10:00', '11:00'),
      rrule: 'FREQ=WEEKLY;BYDAY=MO;COUNT=34',
    });
    await expectInStep();
    expect(calendar.texts[0]).toContain(`RRULE:FREQ=WEEKLY;BYDAY=MO;UNTIL=${YEAR}1103T090000Z`);
    expect(calendar.texts[0]).not.toMatch(/RECURRENCE-ID|EXDATE/);
    for (const step of [
      () => take(agent, `${id}-4`, 'cancel'),
      () => change(`${id}-3`, { roomId: other, title: 'Away, once', ...on('04-01', '15:00', '17:00') }),
      () => take(agent, `${id}-1`, 'cancel'),
      () => change(`${id}-6`, { ...on('04-22', '14:00', '15:30'), scope: 'following' }),
      () => take(agent, `${id}-4`, 'restore'),
      () => take(agent, `${id}-30`, 'cancel', { scope: 'following' }),
      () => change(id, { rrule: 'FREQ=WEEKLY;BYDAY=TU;COUNT=8' }),
    ]) {
      await step();
      await expectInStep();
    }
  });

  test("a customer's calendar has only their own dates, and is emptied by a cancellation", async () => {
    const [calendar, roomId, clerk] = [new ModelCalendar(), await chain.room(), await aMember(chain, 'desk')];
    const customer = { name: 'Hopper, "Grace"', email: calendar.email };
    const { id } = await book(clerk.agent, {
      roomId,
      ...on('06-02', '10:00', '11:00'),
      customer,
      rrule: 'FREQ=DAILY;COUNT=3',
    });
    await calendar.next();
    const another = { title: 'Rival', customer: { name: 'Another' } };
    await clerk.agent.patch(`/bookings/${id}-2`).send(another).expect(200);

    await chain.admin
      .patch(`/bookings/${id}-3`)
      .send(on('06-04', '12:00', '13:00'))
      .expect(200);
    await calendar.next();
    expect(calendar.occurrences.map(({ title }) => title)).toEqual(['Review', 'Review']);
    await take(clerk.agent, id, 'cancel');

    expect([await calendar.next(), calendar.occurrences]).toEqual(['CANCEL', []]);
    expect(calendar.texts.join()).not.toContain('Rival');
    // The clerk hears only of what others do, so a calendar of theirs would miss the cancellation.
    expect((await server.received(clerk.calendar.email)).map(invitationIn)).toEqual([undefined]);
  });

  test('an event is one entry, with its programme', async () => {
    const [{ agent, calendar }, left, right] = [await aMember(chain), await chain.room(), await chain.room()];
    const keynote = { roomId: left, title: 'Keynote', ...on('09-01', '09:00', '10:00') };
    const { id } = await bookEvent(agent, [keynote, { roomId: right, ...on('09-01', '09:00', '17:00') }]);
    const [start, end] = ['07:00', '15:00'].map((time) => Date.parse(`${YEAR}-09-01T${time}Z`));

    await calendar.next();
    expect(calendar.occurrences).toMatchObject([{ start, end, title: 'Summit', location: `${left}, ${right}` }]);
    expect(calendar.texts[0]).toContain(`09:00–10:00 · ${left} · Keynote`);
    await take(agent, `${id}-2`, 'cancel');
    await calendar.next();
    expect(calendar.occurrences).toMatchObject([{ start, title: 'Summit', location: left }]);
    await take(agent, `${id}-1`, 'cancel');
    expect([await calendar.next(), calendar.occurrences]).toEqual(['CANCEL', []]);
  });
}
