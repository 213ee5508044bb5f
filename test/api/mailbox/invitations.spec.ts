import type { BookingView } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { noDovecot } from '../../system/dovecot.js';
import { addressOf, invitation, passed, type Mail, type Version } from './calendars.js';
import { day, PostRoom, slot, time } from './post-room.js';

describe.skipIf(noDovecot)('inviting a room, with Dovecot', () => {
  const hotel = new PostRoom(['alder', 'birch', 'cedar', 'Dome', 'elm']);
  const take = (roomId: string, period: object) =>
    hotel.system.admin
      .post('/bookings')
      .send({ roomId, ...period, title: 'Secret merger', private: true })
      .expect(201);

  test('books what Outlook, Google and Apple send, and accepts from the room', async () => {
    const { id, from } = await hotel.organiser();
    const rooms = ['alder'];

    const replies = await hotel.post(
      from,
      invitation(
        { product: 'outlook', from, uid: '040000008200E000' },
        { ...slot(7, 9), rooms, title: 'Büro\\, 会議' },
      ),
      invitation({ product: 'google', from, uid: 'a1@google.com' }, { ...slot(7, 10), rooms, more: ['CLASS:PRIVATE'] }),
      invitation({ product: 'apple', from, uid: '8153F823-B9F1' }, { start: day(8), end: day(9), rooms, title: '' }),
      invitation(
        { product: 'outlook', from, uid: 'located' },
        { ...slot(7, 9), rooms: [], more: [`LOCATION:Dome (${addressOf('DOME')})`] },
      ),
    );

    expect(await hotel.diaryOf(id)).toEqual([
      `Dome ${time(7, 9)} Planning`,
      `alder ${time(7, 9)} Büro, 会議`,
      `alder ${time(7, 10)} Planning`,
      `alder ${time(8, 0)} Meeting`,
    ]);
    const bookings = await hotel.bookingsOf(id);
    expect(bookings.filter((each) => each.private)).toHaveLength(1);
    expect(bookings[0]).toMatchObject({ via: 'calendar' });
    expect(replies.map(({ answer }) => answer)).toEqual(['ACCEPTED', 'ACCEPTED', 'ACCEPTED', 'ACCEPTED']);
    const [{ event, text, mail } = replies[0]!] = replies;
    expect(event?.parent?.getFirstPropertyValue('method')).toBe('REPLY');
    expect(event?.getFirstPropertyValue('uid')).toBe('040000008200E000');
    expect(event?.getFirstPropertyValue('attendee')).toBe(`mailto:${addressOf('alder')}`);
    expect(text).toContain(bookings.find(({ title }) => title?.startsWith('Büro'))?.id);
    expect(mail.headers.get('auto-submitted')).toBe('auto-replied');
    expect(hotel.dovecot.mails).toEqual({ waiting: 0, flagged: 0 });
    expect(JSON.stringify(await hotel.system.decisions())).not.toMatch(/firm\.example|Planning|040000008200E000/);
    await hotel.system.admin
      .get('/rooms/Dome')
      .expect(({ body }) => expect(body).toMatchObject({ address: addressOf('dome') }));
  });

  test('each room answers for itself, and a decline offers others and gives nothing away', async () => {
    const { id, from } = await hotel.organiser();
    const mail: Mail = { product: 'google', from, uid: 'two-rooms' };
    await take('birch', slot(10, 9));
    const first = invitation(mail, { ...slot(10, 9), rooms: ['alder', 'birch'] });

    const replies = await hotel.post(from, first, first);

    expect(replies).toMatchObject([
      { room: 'alder', answer: 'ACCEPTED' },
      { room: 'birch', answer: 'DECLINED' },
    ]);
    expect(replies[1]?.text).toContain('Another booking has this room');
    expect(replies[1]?.text).toContain(addressOf('cedar'));
    expect(replies[1]?.text).toMatch(/this room on .*, 10:00–11:00/);
    expect(replies[1]?.text).not.toContain('merger');

    await hotel.post(from, invitation(mail, { ...slot(10, 9), rooms: ['cedar'], stamp: 1 }));
    expect(await hotel.diaryOf(id)).toEqual([`cedar ${time(10, 9)} Planning`]);
  });

  test('an update changes the same booking, and one that is refused gives up the old time', async () => {
    const { id, from } = await hotel.organiser();
    const mail: Mail = { product: 'outlook', from, uid: 'moving' };
    const rooms = ['alder'];
    await take('alder', slot(11, 15));

    await hotel.post(
      from,
      invitation(mail, { ...slot(11, 9), rooms }),
      invitation(mail, { ...slot(11, 11), rooms, sequence: 2, title: 'Later' }),
      invitation(mail, { ...slot(11, 10), rooms, sequence: 1, stamp: 9 }),
    );
    expect(await hotel.bookingsOf(id)).toMatchObject([{ version: 2, title: 'Later' }]);

    const replies = await hotel.post(from, invitation(mail, { ...slot(11, 15), rooms, sequence: 3 }));
    expect(replies).toMatchObject([
      { answer: 'DECLINED', text: expect.stringContaining('released at the earlier time') },
    ]);
    expect(await hotel.diaryOf(id)).toEqual([]);
  });

  test('is tentative while it awaits approval, and tells of a booking that may not be cancelled', async () => {
    const { id, from } = await hotel.organiser();
    const policy = { approval: true, cancellationMinutes: 30 * 24 * 60 };
    await hotel.system.admin.patch('/rooms/elm').send({ policy }).expect(200);
    const mail: Mail = { product: 'apple', from, uid: 'approval' };
    const version = { ...slot(12, 9), rooms: ['elm'] };

    expect(await hotel.post(from, invitation(mail, version))).toMatchObject([{ answer: 'TENTATIVE' }]);
    const [request] = await hotel.bookingsOf(id, 'requested');
    await hotel.system.admin.post(`/bookings/${request?.id}/approve`).send({}).expect(200);
    await hotel.smtp.received(from, 2);

    const [notice] = await hotel.post(from, invitation({ ...mail, method: 'CANCEL' }, { ...version, sequence: 1 }));
    expect(notice?.text).toMatch(/stays booked on .* can be given up until 30 days before/);
  });

  test('a series is booked as one, its taken dates are each declined, and it moves as one', async () => {
    const { id, from } = await hotel.organiser();
    const mail: Mail = { product: 'outlook', from, uid: 'weekly' };
    const weekly = { rooms: ['birch'], rrule: 'FREQ=WEEKLY;COUNT=5' };
    const { body } = await take('birch', slot(28, 9));

    const replies = await hotel.post(from, invitation(mail, { ...weekly, ...slot(14, 9), exdates: [time(21, 9)] }));

    expect(replies).toMatchObject([
      { answer: 'ACCEPTED', dates: [], text: expect.stringContaining('except on one date') },
      { answer: 'DECLINED', dates: [Date.parse((body as BookingView).start)] },
    ]);
    expect(await hotel.diaryOf(id)).toEqual([14, 35, 42].map((days) => `birch ${time(days, 9)} Planning`));
    const [{ seriesId } = { seriesId: '' }] = await hotel.bookingsOf(id);

    await hotel.post(from, invitation(mail, { ...weekly, ...slot(14, 13), sequence: 1, title: 'Lunch' }));
    expect(await hotel.diaryOf(id)).toEqual([14, 21, 28, 35, 42].map((days) => `birch ${time(days, 13)} Lunch`));
    expect((await hotel.bookingsOf(id)).filter((each) => each.id.startsWith(`${seriesId}-`))).toHaveLength(4);
  });

  test('a series that is split for "this and following" keeps the room, even if its second half comes first', async () => {
    const { id, from } = await hotel.organiser();
    const mail: Mail = { product: 'google', from, uid: 'split@google.com' };
    const daily = (count: number) => ({ rooms: ['Dome'], rrule: `FREQ=DAILY;COUNT=${count}` });

    await hotel.post(
      from,
      invitation(mail, { ...slot(20, 9), ...daily(4) }),
      invitation({ ...mail, uid: 'split_R1@google.com' }, { ...slot(22, 9), ...daily(2), title: 'Review' }),
      invitation(mail, { ...slot(20, 9), ...daily(2), sequence: 1 }),
    );

    const titles = ['Planning', 'Planning', 'Review', 'Review'];
    expect(await hotel.diaryOf(id)).toEqual(titles.map((title, index) => `Dome ${time(20 + index, 9)} ${title}`));
  });

  test('takes changed dates that come with their series, and leaves what staff did to other dates', async () => {
    const { id, from } = await hotel.organiser();
    const mail: Mail = { product: 'apple', from, uid: 'together' };
    const rooms = ['Dome'];
    const moved = { ...slot(31, 15), rooms: ['alder'], date: time(31, 9), title: 'Elsewhere' };
    await hotel.post(from, invitation(mail, { ...slot(30, 9), rooms, rrule: 'FREQ=DAILY;COUNT=3' }, moved));
    const [first] = await hotel.bookingsOf(id);
    await hotel.system.admin.delete(`/bookings/${first?.id}`).expect(200);

    await hotel.post(from, invitation(mail, { ...slot(32, 11), rooms, date: time(32, 9), sequence: 1 }));

    expect(await hotel.diaryOf(id)).toEqual([`Dome ${time(32, 11)} Planning`, `alder ${time(31, 15)} Elsewhere`]);
  });

  test("an endless series follows its organiser's clocks, up to the room's horizon", async () => {
    const { id, from } = await hotel.organiser();
    await hotel.system.admin
      .patch('/rooms/cedar')
      .send({ policy: { horizonDays: 400 } })
      .expect(200);
    const version = { ...slot(17, 9), rooms: ['cedar'], rrule: 'FREQ=WEEKLY' };

    const replies = await hotel.post(
      from,
      invitation({ product: 'outlook', from, uid: 'ever', zone: 'America/New_York' }, version),
    );

    const bookings = await hotel.bookingsOf(id);
    const there = new Intl.DateTimeFormat('en-GB', { timeZone: 'America/New_York', timeStyle: 'short' });
    expect(bookings).toHaveLength(55);
    expect(new Set(bookings.map(({ start }) => there.format(new Date(start))))).toEqual(new Set(['09:00']));
    expect(new Set(bookings.map(({ start }) => start.slice(11, 16)))).toEqual(new Set(['14:00', '15:00']));
    expect(new Set(bookings.map(({ seriesId }) => seriesId))).toEqual(new Set([expect.any(String)]));
    expect(replies).toMatchObject([{ answer: 'ACCEPTED', text: expect.stringContaining('has no end') }]);
  });

  test('mail that is not authenticated, is automatic or is no invitation is flagged and never answered', async () => {
    const { id, from } = await hotel.organiser();
    const version: Version = { ...slot(3, 9), rooms: ['alder'] };
    const mail: Mail = { product: 'outlook', from, uid: 'doubtful' };
    const genuine = passed('firm.example');
    const withHeaders = (...headers: string[]): string => invitation({ ...mail, headers }, version);
    const doubtful = [
      withHeaders(),
      withHeaders(genuine.replaceAll('pass', 'fail'), genuine),
      withHeaders(passed('elsewhere.example')),
      withHeaders(genuine, 'From: other@firm.example'),
      withHeaders(genuine).replace('From: ', 'From: other@firm.example, '),
      withHeaders(genuine, 'Auto-Submitted: auto-replied'),
      withHeaders(genuine, `X-Padding: ${'x'.repeat(900)}\r\n`.repeat(1200).trim()),
      withHeaders(genuine) + `\r\n${'x'.repeat(1022)}`.repeat(25 * 1024),
      invitation({ ...mail, method: 'REPLY' }, version),
      invitation({ ...mail, from: 'wordy@firm.example' }, { ...version, title: 'x'.repeat(40_000) }),
      `${genuine}\r\nFrom: ${from}\r\n\r\nIs the room free?`,
    ];

    const replies = await hotel.post(from, ...doubtful, invitation(mail, { ...version, ...slot(3, 11) }));

    expect(replies).toMatchObject([{ answer: 'ACCEPTED' }]);
    expect(hotel.dovecot.mails.flagged).toBe(doubtful.length);
    expect(await hotel.diaryOf(id)).toEqual([`alder ${time(3, 11)} Planning`]);
  });

  test("nobody books without the right, or reaches another's meeting by its UID or address", async () => {
    const [owner, rival, auditor] = [
      await hotel.organiser(),
      await hotel.organiser(),
      await hotel.organiser({ role: 'auditor' }),
    ];
    const claimant = await hotel.system.addUser({ role: 'member' });
    const claim = (email: string) => claimant.agent.patch('/sessions/current/mail').send({ email }).expect(200);
    const version: Version = { ...slot(4, 9), rooms: ['alder'] };
    const by = (from: string, more?: Partial<Mail>, sequence = 0): string =>
      invitation({ product: 'google', from, uid: 'shared', ...more }, { ...version, sequence });
    const stranger = 'stranger@firm.example';

    await claim(owner.from);
    const replies = await hotel.post(
      rival.from,
      by(owner.from),
      by(rival.from, { method: 'CANCEL' }, 1),
      by(rival.from, { method: 'CANCEL', organizer: owner.from }, 1),
      by(rival.from, { organizer: owner.from }, 2),
      by(auditor.from),
    );
    await claim(stranger);
    const toStranger = await hotel.post(stranger, by(stranger));

    expect(await hotel.diaryOf(owner.id)).toEqual([`alder ${time(4, 9)} Planning`]);
    expect(replies).toMatchObject([{ answer: 'DECLINED', text: expect.stringContaining('Only the organiser') }]);
    expect(toStranger).toMatchObject([{ answer: 'DECLINED', text: expect.stringContaining('cannot book this room') }]);
    expect(toStranger[0]?.text).not.toMatch(/Another booking|instead/);
    expect(hotel.smtp.to(auditor.from).map(({ text }) => text)).toEqual([toStranger[0]?.text]);
  });

  test('says why an invitation cannot be read or booked', async () => {
    const { from } = await hotel.organiser();
    const version: Version = { ...slot(5, 9), rooms: ['alder'] };

    const replies = await hotel.post(
      from,
      invitation({ product: 'google', from, uid: '' }, version),
      invitation({ product: 'google', from, uid: 'long' }, { ...version, rrule: 'FREQ=DAILY;COUNT=5000' }),
    );

    expect(replies).toMatchObject([
      { answer: undefined, text: expect.stringContaining('no UID') },
      { answer: 'DECLINED', text: expect.stringContaining('1,000') },
    ]);
  });
});
