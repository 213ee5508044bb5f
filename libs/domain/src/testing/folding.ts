import { deserialize, serialize } from 'node:v8';
import type { DecisionBody } from '@roomlog/contracts';
import { expect } from 'vitest';
import { fromSnapshot, toSnapshot } from '../partition/snapshot.js';
import { emptyPartition, evolve, type PartitionState } from '../partition/state.js';
import type { Chain } from './chain.js';

/** Calendars and timers keep their entries private, where a comparison would not see them. */
export const contentsOf = (state: PartitionState) => ({
  ...toSnapshot(state),
  timers: [state.timers.next, ...state.timers.inOrder()],
  diaries: Array.from(state.rooms.values(), ({ diary }) => [
    diary.calendar.endingAfter(0),
    diary.waitlist,
    diary.drafts,
  ]),
});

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
