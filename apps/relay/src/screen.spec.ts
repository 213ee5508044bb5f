import type { ServerResponse } from 'node:http';
import { Cursor, frameOf, HEARTBEAT, type Outlet } from '@roomlog/streaming';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Pass } from './door.js';
import { Screen } from './screen.js';

test('a busy child relay still gets the heartbeats that its quiet screens need, but not a burst of them', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const sent: string[] = [];
  const outlet = { begin: () => {}, queue: (frame: string) => sent.push(frame) } as unknown as Outlet;
  const child = new Screen({} as ServerResponse, outlet, new Pass('Bearer token'), [], undefined);
  child.begin(new Cursor('log', [0]));
  const cursor = new Cursor('log', [1], new Map([[0, 0]]));

  vi.advanceTimersByTime(HEARTBEAT);
  child.tell({ cursor, event: { type: 'booking.confirmed', json: '{}' } }, 'a step');
  child.beat(cursor.whole);
  child.beat(cursor.whole);

  expect(sent).toEqual(['a step', frameOf(cursor.whole)]);
});
