import { expect, test, vi } from 'vitest';
import { Cluster } from '../testing/simulation/cluster.js';
import { randomRun } from '../testing/simulation/runs.js';
import { toSnapshot } from './snapshot.js';

function decisionsOf(seed: number, packs: boolean): string[][] {
  // oxlint-disable-next-line typescript/unbound-method -- it is called on its cluster
  const { step } = Cluster.prototype;
  let cluster!: Cluster;
  using _ = vi.spyOn(Cluster.prototype, 'step').mockImplementation(function (this: Cluster, member) {
    // oxlint-disable-next-line typescript/no-this-alias -- the run does not give it away
    cluster = this;
    if (packs) toSnapshot(member.state);
    return step.call(this, member);
  });
  randomRun(seed, false, new Set());
  return cluster.members.map(({ decisions }) => decisions);
}

// Two aggregators that both own a partition have packed at different times, and should still write the same.
test.each([1, 2, 3, 4])('packing before every decision changes no byte of any (seed %i)', (seed) => {
  const plain = decisionsOf(seed, false);

  expect(plain.flat().length).toBeGreaterThan(200);
  expect(decisionsOf(seed, true)).toEqual(plain);
});
