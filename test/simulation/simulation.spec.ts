import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import * as planted from './planted.js';
import { Simulator } from './simulator.js';
import { FAULTS } from './world/weather.js';

const SEEDS = 200;

const MISHAPS = [
  'a batch is not confirmed',
  'a copy of a decision is skipped',
  "a rival's decision is skipped",
  'a snapshot is used',
  'a clock jumps ahead',
  'a clock jumps back',
  "a partition's clock is set back",
  'a caller is told 202',
  'a caller is turned away',
  'a caller retries with the key',
  'a caller asks the status URL',
  'a caller is answered twice',
  'a caller reads with a position',
];
const OUTCOMES = 'accepted pending duplicate late timed-out room-taken parts-blocked equipment-short no-room-free';
const ACCEPTED = `BookRoom BookEvent ChangeBooking SwapRooms RelocateBookings CancelBooking ConfirmHold ApproveRequest
  OpenDraft ChangeRoom RetireRoom CreateUser RetireUser EraseValues Tick`;
const EVENTS =
  'SeriesBooked SeriesChanged EventChanged RoomHeld WaitlistJoined SlotOffered BookingExpired MarkersWritten';

const each = (kind: string, names: string) => names.split(/\s+/).map((name) => `${kind}: ${name}`);

let simulator: Simulator;
beforeAll(async () => void (simulator = await Simulator.open()));
afterAll(() => simulator[Symbol.asyncDispose]());
afterEach(() => void vi.restoreAllMocks());

describe('the simulation', { timeout: 0 }, () => {
  test(`keeps every promise in ${SEEDS} runs, which meet every fault and outcome`, async ({ annotate }) => {
    for (let seed = 1; seed <= SEEDS; seed++) await simulator.play(seed);

    await annotate(simulator.report());
    const due = [
      ...FAULTS,
      ...MISHAPS,
      ...each('outcome', OUTCOMES),
      ...each('accepted', ACCEPTED),
      ...each('event', EVENTS),
    ];
    expect(due.filter((what) => !simulator.tally.has(what))).toEqual([]);
  });

  test('gives the same trace for the same seed, whatever was played before', async () => {
    const [first, other, again] = [await simulator.play(3), await simulator.play(4), await simulator.play(3)];

    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test.each([
    [
      'no offset check',
      planted.noOffsetCheck,
      /no message leaves before|no marker is written before|is missing or unreadable|does not link|every command gets a decision/,
    ],
    ['no duplicate check', planted.noDuplicateCheck, /a command is settled once/],
    ['answering before the commit', planted.answeringBeforeTheCommit, /an answer is final, and in the log/],
    ['a participant that times out by itself', planted.impatientParticipant, /a participant never gives up/],
    ['an erasure without markers', planted.noMarkers, /value is gone from the vault/],
  ])('catches %s, and names a seed that replays it', async (_, plant, promise) => {
    const tamper = plant() ?? undefined;
    const failureOf = (seed: number) => simulator.play(seed, tamper).then(() => '', String);
    let [seed, failure] = [0, ''];
    while (!failure && seed < SEEDS) failure = await failureOf(++seed);

    expect(failure).toMatch(promise);
    expect(failure).toContain(`npm run simulate -- --seed ${seed}\n`);
    expect(await failureOf(seed)).toBe(failure);
  });
});
