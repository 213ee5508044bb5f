import type { Message, Request } from '@roomlog/contracts';
import { expect } from 'vitest';
import type { Layout } from '../../partition/layout.js';
import { DAY, MINUTE } from '../chain.js';
import { contentsOf } from '../folding.js';
import { Dice } from '../random-requests.js';
import { Auditor } from './auditor.js';
import { Cluster, type Member } from './cluster.js';
import { someRequest } from './mixed-requests.js';
import { furnishing, LIMITS } from './model-hotel.js';

/* oxlint-disable vitest/no-standalone-expect -- tests call these */

export function diceFrom(seed: number) {
  let word = Math.imul(seed, 0x9e3779b1) | 1;
  const next = () => {
    word ^= word << 13;
    word ^= word >>> 17;
    word ^= word << 5;
    return word >>> 4;
  };
  return new Dice(Array.from({ length: 30_011 }, next));
}

/** A furnished hotel on a cluster, under the auditor's eyes. */
export class Run {
  readonly auditor: Auditor;
  readonly cluster: Cluster;

  constructor(layout: Layout, policy: object = LIMITS, reached?: Set<string>) {
    this.auditor = new Auditor(reached);
    this.cluster = new Cluster(layout, this.auditor.observe);
    for (const request of furnishing(policy)) this.settle(request);
  }

  settle(request: Request, actor?: string) {
    const { id } = this.cluster.submit(request, actor);
    this.cluster.drain();
    return this.auditor.outcomes.get(id);
  }

  comeToRest() {
    this.cluster.heal();
    this.cluster.fireTimers();
    this.auditor.inspect(this.cluster);
  }
}

function crash(member: Member, dice: Dice) {
  const before = contentsOf(member.state);
  if (dice.below(3) === 0) member.takeSnapshot();
  member.crash(dice.below(4) > 0);
  // The comparison is the slowest part of a run.
  if (dice.below(4) === 0) expect(contentsOf(member.state)).toEqual(before);
}

/** Without faults, messages are only delayed and reordered, and time stands still while anything is under way. */
export function randomRun(seed: number, hasFaults: boolean, reached: Set<string>) {
  const dice = diceFrom(seed);
  const partitions = dice.oneOf(2, 3, 4, 4);
  const homes = new Map<string, number>();
  const partitionOf = (key: string) => homes.get(key) ?? homes.set(key, dice.below(partitions)).get(key)!;
  const run = new Run({ partitions, partitionOf }, LIMITS, reached);
  const { cluster, auditor } = run;
  const { members, inFlight } = cluster;
  const delivered: Message[] = [];
  const pace = dice.oneOf(8, 20, 40);

  const fault = (member: Member) => {
    const roll = dice.below(20);
    if (roll < 2) crash(member, dice);
    else if (roll < 5) inFlight.splice(dice.below(inFlight.length || 1), 1);
    else if (roll < 10) inFlight.push(...delivered.slice(-1 - dice.below(dice.oneOf(5, 30, 1000))).slice(0, 1));
    else if (roll < 15) cluster.repeat(member);
    else if (roll < 16) cluster.produce(dice.oneOf(...cluster.submitted.slice(-5)));
    else if (roll < 19) cluster.tick(member);
    else cluster.now += dice.oneOf(1000, 10_000, 20_000, MINUTE);
  };

  for (let burst = 0; burst < 6; burst++) {
    for (let step = 0; step < 12 * pace; step++) {
      const member = dice.oneOf(...members);
      if (dice.below(pace) === 0) cluster.submit(...someRequest(dice, auditor.hotel, cluster.now));
      cluster.step(member);
      if (hasFaults && dice.below(8) === 0) fault(member);
      if (dice.below(4) > 0) cluster.send(member);
      for (const sent of inFlight.splice(dice.below(inFlight.length + 1), 1)) {
        cluster.deliver(sent);
        delivered.push(sent);
      }
    }
    if (!hasFaults) {
      cluster.drain();
      expect(members.flatMap(({ state }) => [...state.jobs.keys(), ...state.reserved.keys()])).toEqual([]);
    }
    if (!hasFaults || dice.below(2) === 0) run.comeToRest();
    cluster.now += dice.oneOf(0, 0, 2, 6, 45) * MINUTE;
  }
  run.comeToRest();
  // Every message once more, long after.
  if (hasFaults) inFlight.push(...delivered.filter(() => dice.below(4) === 0));
  cluster.now += 40 * DAY;
  run.comeToRest();
}
