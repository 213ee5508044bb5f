import { expect, test } from 'vitest';
import { asOccurrences, eventsIn, makeFeed, occurrencesOf, readFeed, unfolded } from '../api/feed-reader.js';
import { book } from '../api/hotel-chain.js';
import { inUtc, on, playOnBothLogs, until } from './case-hotel.js';

playOnBothLogs((stage) => {
  async function readElsewhere(feed: { path: string }): Promise<string> {
    await stage.system.caughtUp();
    return readFeed(stage.system.sites[1], feed);
  }

  test('a calendar file is whole and on time', async () => {
    const { alder: roomId } = await stage.hotel();
    const { A } = stage.agents;
    for (const [title, day] of Object.entries({ One: '01-14', Two: '07-15', Three: '07-16' }))
      await book(A, { roomId, title, ...on(day, '09:30', '10:30') });

    const text = await readElsewhere(await makeFeed(A, { kind: 'room', subjectId: roomId }));

    expect(text).toMatch(/^BEGIN:VCALENDAR\r\n([^\r\n]+\r\n)+$/);
    const events = eventsIn(text);
    expect(new Set(events.map(({ uid }) => uid)).size).toBe(3);
    expect(events.map(({ summary, start }) => [summary, inUtc(start.toISOString())])).toEqual([
      ['One', '01-14 08:30Z'],
      ['Two', '07-15 07:30Z'],
      ['Three', '07-16 07:30Z'],
    ]);
  });

  test('private on every surface: the room feed', async () => {
    const { alder: roomId } = await stage.hotel();
    const { A, B } = stage.agents;
    const details = { title: 'Project Heron', note: 'severance terms' };
    await book(A, { roomId, ...on('04-09', '10:00', '12:00'), ...details, private: true });
    const terms = { kind: 'room', subjectId: roomId } as const;
    const inFull = { ...terms, sight: 'own' } as const;

    for (const feed of [await makeFeed(B, terms), await makeFeed(B, inFull), await makeFeed(A, terms)]) {
      const text = await readElsewhere(feed);
      expect(eventsIn(text)).toMatchObject([{ summary: 'Taken', class: 'PRIVATE' }]);
      expect(unfolded(text)).not.toMatch(/Heron|severance|user-/);
    }
    expect(eventsIn(await readElsewhere(await makeFeed(A, inFull)))).toMatchObject([
      { summary: details.title, description: expect.stringContaining(details.note) },
    ]);
  });

  test('a second parser reads a feed to the same occurrences: exceptions, moves, clock changes and awkward text', async () => {
    const { hotelId, alder: roomId, birch } = await stage.hotel();
    const { A } = stage.agents;
    const title = `Müller, "Q4"; C:\\plans 会議 ${'🎉'.repeat(40)}`;
    const { id } = await book(A, {
      roomId,
      title,
      ...on('03-17', '10:00', '11:00'),
      rrule: `FREQ=WEEKLY;${until('11-03')}`,
    });
    await A.delete(`/bookings/${id}-2`).expect(200);
    await A.patch(`/bookings/${id}-3`)
      .send({ roomId: birch, ...on('04-01', '15:00', '17:00') })
      .expect(200);
    await A.patch(`/bookings/${id}-4`).send({ title: 'END:VEVENT' }).expect(200);
    await book(A, { roomId, ...on('03-30', '01:00', '04:00') });
    await book(A, { roomId, ...on('10-26', '02:30+02:00', '02:30+01:00') });

    const text = await readElsewhere(await makeFeed(A, { kind: 'hotel', subjectId: hotelId }));

    const [bookings, rooms] = [
      await stage.bookings({ hotelId }),
      await stage.system.sites[0].list<{ id: string; name: string }>('/rooms', { hotelId }),
    ];
    expect(bookings).toHaveLength(35);
    const nameOf = (wanted: string) => rooms.find((room) => room.id === wanted)?.name ?? '';
    expect(occurrencesOf(eventsIn(text))).toEqual(asOccurrences(bookings, nameOf));
  });
});
