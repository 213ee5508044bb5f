import { expect, test } from 'vitest';
import { book, dayIn, onBothLogs, problemOf } from './hotel-chain.js';
import { ownHotel } from './own-hotel.js';
import { apply, outlineOf, planFor } from './relocating.js';

const day = dayIn(10);
const morning = day('09:00', '12:00');

onBothLogs((chain) => {
  const meeting = (title: string, roomId: string, fields: object = {}) =>
    book(chain.admin, { title, roomId, ...morning, ...fields });

  test('each gets the closest fit that has its seats, its layout and the amenities of its room', async () => {
    const amenities = ['piano'];
    const { oak } = await ownHotel(chain, {
      oak: { capacity: 20, amenities: ['Piano'], layouts: { theatre: { capacity: 30 } } },
      bare: { capacity: 20 },
      small: { capacity: 5, amenities },
      same: { capacity: 20, amenities },
      large: { capacity: 90, amenities, layouts: { theatre: { capacity: 120 } } },
    });
    await meeting('Four', oak, { ...day('09:00', '10:00'), attendees: 4 });
    await meeting('Uncounted', oak, day('10:00', '11:00'));
    await meeting('Lecture', oak, { ...day('11:00', '12:00'), attendees: 4, layout: 'theatre' });

    const plan = await planFor(await chain.elsewhere(), { roomId: oak, ...morning });

    expect(outlineOf(plan)).toEqual({ Four: 'small', Uncounted: 'same', Lecture: 'large' });
    expect(plan.moves.map(({ seats }) => seats)).toEqual([5, 20, 120]);
  });

  test('buffers, sections and other halls are in the way, and none of them is a way out', async () => {
    const { a, c, ab, bc } = await ownHotel(chain, {
      a: { teardownMinutes: 30 },
      b: {},
      c: {},
      spare: { capacity: 50 },
      ab: { sections: ['a', 'b'], setupMinutes: 15 },
      bc: { sections: ['b', 'c'] },
    });
    await meeting('Clear', a, day('07:00', '07:30'));
    await meeting('Too close', a, day('08:00', '08:30'));
    await meeting('Beside', c, day('08:00', '09:00'));
    await meeting('Other hall', bc, day('10:00', '11:00'));
    await chain.admin.delete(`/bookings/${(await meeting('Cancelled', a, day('11:00', '12:00'))).id}`).expect(200);

    const plan = await planFor(chain.admin, { roomId: ab, ...morning, importance: 'high' });

    expect(outlineOf(plan)).toEqual({ 'Too close': 'spare', 'Other hall': 'c' });
    await apply(chain.admin, ab, plan, { title: 'Board', ...morning, importance: 'high' }).expect(201);
  });

  test('nobody is stranded by the choice of another', async () => {
    const { a, b, ab, far } = await ownHotel(chain, {
      a: {},
      b: {},
      ab: { sections: ['a', 'b'] },
      near: {},
      far: { capacity: 50 },
    });
    await meeting('Early', a, day('09:00', '11:00'));
    await meeting('Late', b, day('10:00', '12:00'));
    await meeting('Lunch', far, day('11:00', '13:00'));

    const plan = await planFor(chain.admin, { roomId: ab, ...morning });

    expect(outlineOf(plan)).toEqual({ Early: 'far', Late: 'near' });
    await apply(chain.admin, ab, plan).expect(200);
  });

  test.each([
    [40, { Small: 'c', Large: 'spare' }],
    [45, { Small: 'spare', Large: 'no-room-free' }],
  ])('one takes the section that a meeting of %i leaves, if it does leave', async (attendees, outline) => {
    const { a, ab, bc } = await ownHotel(chain, {
      a: {},
      b: {},
      c: {},
      spare: { capacity: 40 },
      ab: { sections: ['a', 'b'] },
      bc: { sections: ['b', 'c'], capacity: 50 },
    });
    await meeting('Small', a);
    await meeting('Large', bc, { attendees });

    const plan = await planFor(chain.admin, { roomId: ab, ...morning });

    expect(outlineOf(plan)).toEqual(outline);
    await apply(chain.admin, ab, plan).expect(200);
  });

  test("what cannot move is listed with the reason, and so is a colleague's draft, but not one's own", async () => {
    const { hotelId, oak, elm } = await ownHotel(chain, {
      oak: { amenities: ['Piano'] },
      elm: { amenities: ['Piano'] },
    });
    const clerk = await chain.user('desk', hotelId);
    await meeting('Begun', oak, dayIn(-2)('09:00', '10:00'));
    await meeting('Fixed', oak, { ...day('08:00', '09:00'), doNotMove: true });
    await meeting('Equal', oak, { ...day('09:00', '10:00'), importance: 'high' });
    await meeting('Stranded', oak, day('10:00', '11:00'));
    await meeting('Next door', elm, day('10:00', '11:00'));
    await clerk.agent.put(`/rooms/${oak}/draft`).send(day('11:00', '12:00')).expect(200);
    await chain.admin.put(`/rooms/${oak}/draft`).send(day('12:00', '13:00')).expect(200);
    const clearing = { roomId: oak, start: dayIn(-2).date, end: day.whole.to };

    const plan = await planFor(chain.admin, { ...clearing, importance: 'high' });

    const stays = { Begun: 'has-begun', Fixed: 'do-not-move', Stranded: 'no-room-free', draft: 'draft' };
    expect(outlineOf(plan)).toEqual({ ...stays, Equal: 'as-important' });
    expect(plan.staying[3]?.detail).toBe('No other room with 10 seats and "Piano" is left at that time.');
    expect(outlineOf(await planFor(chain.admin, clearing))).toEqual({ ...stays, Equal: 'elm' });
  });

  test('a free room needs no plan, and one too full for a single plan says so', async () => {
    const roomId = await chain.room();
    const year = { roomId, start: day.date, end: dayIn(300).date };
    expect(await planFor(chain.admin, year)).toEqual({ moves: [], staying: [] });

    await meeting('Daily', roomId, { rrule: 'FREQ=DAILY;COUNT=201' });

    expect(await problemOf(chain.admin.post('/relocations/preview').send(year))).toBe('422 too-much-to-plan');
  });

  test.each([
    [{ roomId: 'nowhere' }, '404 room-not-found'],
    [{ end: morning.start }, '422 empty-period'],
    [{ end: dayIn(400).date }, '422 too-long'],
    [{ layout: 'banquet' }, '422 layout-not-offered'],
    [{ importance: 'royal' }, '400 invalid-request'],
    [{ start: 'soon' }, '400 invalid-request'],
  ])('a plan for %j is refused', async (fields, problem) => {
    const asked = chain.admin.post('/relocations/preview').send({ roomId: 'alder', ...morning, ...fields });

    expect(await problemOf(asked)).toBe(problem);
  });
});
