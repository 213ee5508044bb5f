import { describe, expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { may } from '../testing/chain.js';
import { book, change, everyDays, step } from '../testing/requests.js';

function givenAMeeting(now: number, fields = {}) {
  const alder = givenAlder({ policy: { checkInMinutes: 15 } });
  const meeting = alder.booking(book(may(7, 10), may(7, 12), fields));
  alder.now = now;
  return { alder, meeting, release: step('ReleaseNoShow', meeting) };
}

describe('checking in', () => {
  test('opens half an hour before the start, and counts once', () => {
    const { alder, meeting } = givenAMeeting(may(7, 9, 29));
    expect(alder.refusal(step('CheckIn', meeting))).toEqual({ reason: 'too-early', from: may(7, 9, 30) });

    for (const minute of [30, 40]) {
      alder.now = may(7, 9, minute);
      expect(alder.result(step('CheckIn', meeting))).toBe('accepted');
    }
    expect(alder.read(meeting)).toMatchObject({ checkedInAt: may(7, 9, 30), version: 2 });
  });

  test('that was queued counts as of the arrival, which cannot lie ahead', () => {
    const { alder, meeting } = givenAMeeting(may(7, 13));
    const queued = (arrivedAt: number) => ({ ...step('CheckIn', meeting), arrivedAt, mayBackdate: true });
    expect([alder.result(queued(may(7, 9))), alder.result(queued(may(7, 10, 5)))]).toEqual(['too-early', 'accepted']);
    expect(alder.read(meeting)).toMatchObject({ checkedInAt: may(7, 10, 5) });

    const early = givenAMeeting(may(7, 9));
    expect(early.alder.result(queued(may(7, 10)))).toBe('too-early');
  });

  test('is in time until the release reaches the log', () => {
    const { alder, meeting, release } = givenAMeeting(may(7, 10, 40));

    expect([alder.result(step('CheckIn', meeting)), alder.result(release)]).toEqual(['accepted', 'not-a-no-show']);
  });

  test.each([
    ['lasts if the meeting starts a little earlier', may(7, 9, 50), 'not-a-no-show'],
    ['is needed again if it is put off', may(7, 11), 'accepted'],
  ])('%s', (_, start, result) => {
    const { alder, meeting, release } = givenAMeeting(may(7, 9, 45));
    alder.ask(step('CheckIn', meeting));
    alder.ask(change(meeting, { start }));
    alder.now = may(7, 11, 30);

    expect(alder.result(release)).toBe(result);
  });

  test('is for one confirmed occurrence', () => {
    const { alder, meeting } = givenAMeeting(may(7, 10), { holdUntil: may(8) });
    const series = alder.series(book(may(8), may(8, 1), { repeat: everyDays(1, may(8), 2) }));

    expect(alder.result(step('CheckIn', meeting))).toBe('wrong-status');
    expect(alder.result(step('CheckIn', series))).toBe('names-a-series');
  });
});

describe('a no-show', () => {
  test('is released from its deadline, and ends there', () => {
    const { alder, meeting, release } = givenAMeeting(may(7, 10, 14));
    expect(alder.refusal(release)).toEqual({ reason: 'too-early', from: may(7, 10, 15) });
    alder.now = may(7, 10, 20);

    expect(alder.booking(release)).toMatchObject({ status: 'no-show', start: may(7, 10), end: may(7, 10, 15) });
    expect(alder.refusal(step('CheckIn', meeting))).toEqual({ reason: 'wrong-status', status: 'no-show' });
    expect(alder.result(book(may(7, 10, 14), may(7, 11)))).toBe('room-taken');
    expect(alder.result(book(may(7, 10, 15), may(7, 11)))).toBe('accepted');
  });

  test('is never a paid function', () => {
    const { alder, release } = givenAMeeting(may(7, 11), { paid: true });

    expect(alder.result(release)).toBe('not-a-no-show');
  });

  test('is nobody who booked or confirmed after the start', () => {
    const { alder, meeting, release } = givenAMeeting(may(7, 10, 5), { holdUntil: may(8) });
    alder.ask(step('ConfirmHold', meeting));
    const walkIn = alder.booking(book(may(7, 10), may(7, 12), { roomId: 'cedar' }));
    alder.settle({ type: 'ChangeRoom', roomId: 'cedar', changes: { policy: { checkInMinutes: 15 } } });
    alder.now = may(7, 11);
    expect([alder.result(release), alder.result(step('ReleaseNoShow', walkIn))]).toEqual([
      'not-a-no-show',
      'not-a-no-show',
    ]);

    alder.now = may(7, 13, 5);
    expect(alder.booking(book(may(7, 13), may(7, 14))).checkedInAt).toBe(alder.now);
  });

  test('is off by default, and spares a meeting that began before it was set', () => {
    const alder = givenAlder();
    const release = step('ReleaseNoShow', alder.booking(book(may(7, 10), may(7, 12))));
    alder.now = may(7, 11);
    expect(alder.result(release)).toBe('not-a-no-show');

    alder.configure({ policy: { checkInMinutes: 15 } });
    expect(alder.result(release)).toBe('not-a-no-show');
  });

  test('is still one after some other change to the room', () => {
    const { alder, release } = givenAMeeting(may(7, 11));
    alder.configure({ capacity: 12 });

    expect(alder.result(release)).toBe('accepted');
  });
});

describe('a running meeting', () => {
  test('is extended as far as its neighbour and the opening hours allow', () => {
    const { alder, meeting } = givenAMeeting(may(7, 11));
    const extend = (minutes: number) => alder.result(step('ExtendBooking', meeting, { minutes }));
    alder.ask(book(may(7, 13), may(7, 14)));
    alder.configure({ teardownMinutes: 30, policy: { openingHours: [{ days: ['wed'], from: '11:00', to: '12:45' }] } });

    expect([extend(46), extend(31), extend(30)]).toEqual(['outside-opening-hours', 'room-taken', 'accepted']);
    expect(alder.read(meeting).end).toBe(may(7, 12, 30));
  });

  test.each([
    ['this minute', may(7, 10, 40) + 59_000, may(7, 10, 40)],
    ['its first minute, at the least', may(7, 10), may(7, 10, 1)],
  ])('ends early with %s, whatever the policy', (_, now, end) => {
    const { alder, meeting } = givenAMeeting(now);
    alder.configure({ policy: { shortestMinutes: 120, cancellationMinutes: 60 } });

    expect(alder.booking(step('EndEarly', meeting)).end).toBe(end);
  });

  test.each([
    [may(7, 9), 'too-early'],
    [may(7, 12), 'in-the-past'],
  ])('is not there to end at %i', (now, result) => {
    const { alder, meeting } = givenAMeeting(now);

    expect(alder.result(step('EndEarly', meeting))).toBe(result);
  });
});
