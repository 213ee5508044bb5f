import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { BookingEvent, DecisionBody, Outcome } from '@roomlog/contracts';
import { CHAIN_START, openKafkaLog, seal, sha256 } from '@roomlog/log';
import { expect, onTestFinished, test } from 'vitest';
import { brokers, uniquePrefix } from '../kafka/shared-broker.js';

const EXAMPLE = fileURLToPath(new URL('../../examples/accepted-bookings.js', import.meta.url));

function booked(id: string, more: Partial<BookingEvent> = {}) {
  const slot = { id, roomId: 'hall', hotelId: 'grand', start: 1000, end: 2000, seriesId: 'S' };
  const rest = { status: 'confirmed', version: 1, private: false, bookedBy: 'pms' } as const;
  const booking = { ...slot, ...rest, values: { title: '0-1-1', customer: '0-1-1' } };
  return { status: 'accepted' as const, events: [{ type: 'RoomBooked' as const, booking, ...more }] };
}

const body = (outcome: Outcome): DecisionBody => ({ rules: 1, at: 0, epoch: 1, offset: 0, outcome });

test.skipIf(!brokers)('the example reads only what counts, and stops at a newer format', async () => {
  const prefix = uniquePrefix();
  const log = await openKafkaLog({ brokers: brokers!, prefix, partitions: 1, fsync: false, create: true });
  onTestFinished(() => log.close());
  const request = { type: 'BookRoom', roomId: 'hall', start: 1000, end: 2000 } as const;
  const command = { id: 'one', deadline: 0, actor: 'pms', site: 'lobby', request };
  const first = seal(body(booked('FIRST')), CHAIN_START);
  const rival = seal(body(booked('RIVAL')), CHAIN_START);
  const rivalsChild = seal(body(booked('RIVALS-CHILD')), rival);
  const refused = seal(body({ status: 'refused', refusal: { reason: 'late' } }), first);
  const pending = seal({ ...body({ status: 'pending' }), command }, refused);
  const settles = [{ of: pending.number, command, outcome: booked('S-1', { repeats: [[2, 1, 3000, 4000, 0]] }) }];
  const settled = seal({ ...body({ status: 'accepted', events: [] }), settles }, pending);
  const covered = seal(body(booked('NEWER')), settled)
    .text.replace(/^\{"v":\d+/, '{"v":99')
    .replace(/,"hash":.*/, '');
  const newer = { text: `${covered},"hash":"${sha256(covered)}"}` };
  const records = [
    first,
    first,
    rival,
    rivalsChild,
    { text: 'stray bytes' },
    refused,
    pending,
    settled,
    settled,
    newer,
  ];
  await log.append(
    'events',
    0,
    records.map(({ text }) => ({ key: 'hall', value: text })),
  );

  const ending = await promisify(execFile)(process.execPath, [EXAMPLE, String(brokers), prefix], {
    timeout: 50_000,
  }).catch((error: { code: number; stdout: string; stderr: string }) => error);

  expect(ending).toMatchObject({ code: 1, stderr: expect.stringContaining('decision 5 has format 99') });
  const steps = ending.stdout.split('\n').filter((line) => line.startsWith('{"id"'));
  expect(steps.map((line) => JSON.parse(line))).toMatchObject([
    { id: 'FIRST', start: 1000 },
    { id: 'S-1', start: 1000 },
    { id: 'S-2', start: 3000 },
  ]);
});
