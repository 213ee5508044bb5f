import { deserialize, serialize } from 'node:v8';
import type { DecisionBody } from '@roomlog/contracts';
import { expect } from 'vitest';
import { Diary } from '../booking/diary.js';
import { fromSnapshot, toSnapshot } from '../partition/snapshot.js';
import { emptyPartition, evolve, type PartitionState } from '../partition/state.js';
import type { Chain } from './chain.js';

/** Registers, calendars and timers keep their entries private, where a comparison would not see them. */
export function contentsOf(state: PartitionState) {
  // Before the snapshot, which packs them.
  const [bookings, series, gatherings] = [state.bookings.all(), state.series.all(), state.gatherings.all()];
  const snapshot = toSnapshot(state);
  return {
    ...snapshot,
    bookings,
    series,
    gatherings,
    timers: [state.timers.next, ...state.timers.inOrder()],
    rooms: snapshot.rooms.map(([id, settings, packed, room]) => {
      const { calendar, equipped, waitlist, drafts } = new Diary(packed);
      return [id, settings, room, calendar.endingAfter(0), equipped.endingAfter(0), waitlist, drafts];
    }),
  };
}

/** @param cut chooses where the snapshot is taken */
export function expectToFoldAgain(chain: Chain, cut: number) {
  for (const [partition, history] of chain.histories.entries()) {
    const whole = emptyPartition(partition);
    let resumed = emptyPartition(partition);
    for (const [index, decision] of history.entries()) {
      if (index === cut % history.length) resumed = fromSnapshot(deserialize(serialize(toSnapshot(resumed))));
      for (const state of [whole, resumed]) evolve(state, JSON.parse(JSON.stringify(decision)) as DecisionBody);
    }
    expect(contentsOf(whole)).toEqual(contentsOf(chain.states[partition]!));
    expect(contentsOf(resumed)).toEqual(contentsOf(whole));
  }
}
