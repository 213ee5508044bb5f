import { deserialize, serialize } from 'node:v8';
import { expect, test } from 'vitest';
import { fromSnapshot, toSnapshot } from '../partition/snapshot.js';
import type { PartitionState } from '../partition/state.js';
import { givenAlder } from '../testing/alder.js';

const contentsOf = ({ visits, faults }: PartitionState) => [...visits.all().values(), ...faults.all().values()];

test('visits and faults outlast one snapshot after another, and are decided on as before', () => {
  const chain = givenAlder();
  const { partition } = chain.stateOf('berlin');
  const state = () => chain.states[partition]!;
  const restart = () => (chain.states[partition] = fromSnapshot(deserialize(serialize(toSnapshot(state())))));
  const walkIn = (visitId: string) => chain.result({ type: 'ListVisitor', hotelId: 'berlin', visitId, terms: {} });
  for (const visitId of ['zoe', 'ada']) walkIn(visitId);
  for (const severe of [true, false]) chain.ask({ type: 'ReportFault', roomId: 'birch', severe });
  const [faultId = ''] = state().faults.all().keys();
  const before = contentsOf(state());

  restart();

  expect(new Set(contentsOf(state()))).toEqual(new Set(before));
  expect([
    walkIn('zoe'),
    walkIn('mia'),
    chain.result({ type: 'SignVisitorOut', hotelId: 'berlin', visitId: 'ada' }),
    chain.result({ type: 'FixFault', roomId: 'birch', faultId, ifVersion: 1 }),
  ]).toEqual(['already-exists', 'accepted', 'accepted', 'accepted']);

  restart();

  expect(['ada', 'mia', 'zoe'].map((id) => state().visits.get(id)?.status)).toEqual(['left', 'arrived', 'arrived']);
  expect([state().faults.get(faultId)?.status, contentsOf(state()).length]).toEqual(['fixed', 5]);
});
