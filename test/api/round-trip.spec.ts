import { IMPORT_TYPES, type BookingView, type ImportReport, type RoomView } from '@roomlog/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { counter } from '../system/each-file.js';
import { exported } from './exported.js';
import { book, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain({ sites: 1 });
const nextHotel = counter();

const QUARTER = 15 * 60_000;
/** Each with a moment at which its clocks go back, and one at which they go forward. */
const CLOCK_CHANGES = [
  ['Europe/Berlin', '2025-10-26T01:00Z', '2025-03-30T01:00Z'],
  ['America/St_Johns', '2025-11-02T04:30Z', '2025-03-09T05:30Z'],
  ['Australia/Lord_Howe', '2025-04-05T15:00Z', '2025-10-04T15:30Z'],
] as const;

// prettier-ignore
const AWKWARD = [
  '=', '+', '-', '@', "'", '"', ',', ';', ':', '|', '\\', '\\n', ' ', '/', '<b>', '&amp;', '_x0041_', '＝', '007', '1e5', '1/2',
  'TRUE', '#N/A', 'sep=;', 'Müller', '会議', '🎉', 'e\u0301', 'END:VEVENT', '\uFFFF', 'long '.repeat(7),
];
const textOf = (...more: string[]) =>
  fc
    .array(fc.constantFrom(...AWKWARD, ...more), { minLength: 1, maxLength: 5 })
    .map((pieces) => pieces.join('').trim())
    .filter(Boolean);
const sometimes = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 3 });

const details = fc.record({
  title: textOf(),
  note: sometimes(textOf('\n', '\n\n', '\t')),
  private: fc.boolean(),
  attendees: sometimes(fc.integer({ min: 1, max: 10 })),
  layout: sometimes(fc.constant('banquet')),
  customer: sometimes(
    fc.record({
      name: textOf(),
      phone: sometimes(fc.constantFrom('+49 30 1234', '0301234')),
      email: sometimes(fc.constant("o'neil+x@example.com")),
    }),
  ),
});
/** One after another in a room, from two hours before a change of the clocks, in quarters of an hour. */
const night = fc.array(fc.record({ gap: fc.nat(1), length: fc.integer({ min: 1, max: 3 }), details }), {
  minLength: 6,
  maxLength: 8,
});
const hotels = fc.record({
  changes: fc.constantFrom(...CLOCK_CHANGES),
  rooms: fc.uniqueArray(fc.record({ name: textOf(), nights: fc.tuple(night, night) }), {
    minLength: 2,
    maxLength: 2,
    selector: ({ name }) => name,
  }),
});

async function addHotel(zone: string, names: string[] = []): Promise<string> {
  const hotelId = `trip-${nextHotel()}`;
  const rooms = names.map((name, index) => ({
    id: `${hotelId}-${index}`,
    name,
    layouts: { banquet: { capacity: 10 } },
  }));
  await chain.system.addHotel(hotelId, rooms, zone);
  return hotelId;
}

async function importInto(hotelId: string, format: keyof typeof IMPORT_TYPES, file: Buffer): Promise<ImportReport> {
  const request = chain.admin.post('/imports').query({ hotelId, createRooms: true }).type(IMPORT_TYPES[format]);
  return (await request.send(file).expect(200)).body;
}

/** What a format holds of a hotel's bookings. */
async function held(hotelId: string, format: string) {
  const [site] = chain.system.sites;
  const rooms = await site.list<RoomView>('/rooms', { hotelId });
  const keep = ({ roomId, start, end, title, note, status, customer, attendees, layout, ...rest }: BookingView) => ({
    at: `${start} ${rooms.find(({ id }) => id === roomId)?.name}`,
    end,
    title,
    note,
    status,
    private: rest.private,
    ...(format !== 'ics' && { customer, attendees, layout }),
  });
  return (await site.list('/bookings', { hotelId })).map(keep).toSorted((a, b) => (a.at < b.at ? -1 : 1));
}

test('what is exported imports again to the same bookings, and books nothing twice where it came from', async () => {
  const property = fc.asyncProperty(hotels, async ({ changes: [zone, ...moments], rooms }) => {
    const home = await addHotel(
      zone,
      rooms.map(({ name }) => name),
    );
    const wishes = rooms.flatMap(({ nights }, room) =>
      nights.flatMap((meetings, index) => {
        let time = Date.parse(moments[index] ?? '') - 8 * QUARTER;
        const after = (quarters: number) => new Date((time += quarters * QUARTER)).toISOString();
        return meetings.map((each) => ({
          roomId: `${home}-${room}`,
          start: after(each.gap),
          end: after(each.length),
          ...each.details,
        }));
      }),
    );
    await Promise.all(wishes.map((wish) => book(chain.admin, wish)));

    for (const format of ['csv', 'xlsx', 'ics'] as const) {
      const file = await exported(chain.admin, '/exports/bookings', { hotelId: home, format });
      const empty = await addHotel(zone);

      expect(await importInto(empty, format, file), format).toMatchObject({ accepted: wishes.length });
      expect(await held(empty, format), format).toEqual(await held(home, format));
      const { rows } = await importInto(home, format, file);
      expect(
        rows.map(({ code }) => code),
        format,
      ).toEqual(wishes.map(() => 'already-booked'));
    }
  });

  await fc.assert(property, { seed: 2031, numRuns: Number(process.env.ROOMLOG_RUNS ?? 3), endOnFailure: true });
}, 280_000);
