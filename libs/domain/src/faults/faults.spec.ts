import type { FaultRequest, Request } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { eventsOf } from '../outcome.js';
import { givenAlder } from '../testing/alder.js';
import { may } from '../testing/chain.js';
import { book, resultOf } from '../testing/requests.js';

const report = (roomId: string) => ({ type: 'ReportFault', roomId, item: 'Projector', severe: true }) as const;

function givenAFault() {
  const chain = givenAlder();
  chain.ask(report('alder'));
  const [faultId = ''] = chain.state.faults.all().keys();
  const ask = (type: FaultRequest['type'], fields: object = {}) =>
    chain.ask({ type, roomId: 'alder', faultId, ...fields } as Request);
  const result = (...step: Parameters<typeof ask>) => resultOf(ask(...step));
  return { chain, ask, result, fault: () => chain.state.faults.get(faultId)! };
}

test('a fault is reported in a room in service, and does not close it', () => {
  const { chain, fault } = givenAFault();
  chain.settle({ type: 'RetireRoom', roomId: 'birch' });

  expect(fault()).toMatchObject({
    hotelId: 'berlin',
    item: 'Projector',
    severe: true,
    status: 'open',
    reportedBy: 'ann',
  });
  expect([chain.result(report('birch')), chain.result(report('oak'))]).toEqual(['retired', 'not-found']);
  expect(chain.result(book(may(5, 9), may(5, 10)))).toBe('accepted');
});

test('it is assigned to someone, or to nobody again', () => {
  const { ask, fault } = givenAFault();

  ask('AssignFault', { to: 'bo' });
  expect([fault().status, fault().assignedTo]).toEqual(['assigned', 'bo']);
  ask('AssignFault', { to: null });
  expect([fault().status, fault().assignedTo]).toEqual(['open', undefined]);
});

test('a fixed one must be reopened first, and then goes back to its assignee', () => {
  const { ask, result, fault } = givenAFault();
  ask('AssignFault', { to: 'bo' });
  ask('FixFault', { withNote: true });

  expect(fault()).toMatchObject({ status: 'fixed', fixedAt: may(1), values: { remedy: expect.any(String) } });
  expect([result('FixFault'), result('AssignFault', { to: 'cy' }), result('RateFault', { severe: false })]).toEqual(
    Array(3).fill('wrong-fault-status'),
  );
  expect([result('ReopenFault'), result('ReopenFault')]).toEqual(['accepted', 'wrong-fault-status']);
  expect([fault().status, fault().assignedTo, fault().fixedAt]).toEqual(['assigned', 'bo', undefined]);
});

test('a step must name its room, and any version that it gives must be the last', () => {
  const { result, fault } = givenAFault();
  const rate = (fields: object) => result('RateFault', { severe: false, ...fields });

  expect([rate({ roomId: 'cedar' }), rate({ ifVersion: 1 }), rate({ ifVersion: 1 })]).toEqual([
    'not-found',
    'accepted',
    'stale-version',
  ]);
  expect(fault()).toMatchObject({ severe: false, version: 2 });
});

test('a photo that is replaced or removed is dropped, even once the fault is fixed', () => {
  const { ask, fault } = givenAFault();
  ask('SetFaultPhoto');
  ask('FixFault');

  for (const type of ['SetFaultPhoto', 'RemoveFaultPhoto'] as const) {
    const dropped = fault().values.photo;
    expect(dropped).toBeDefined();
    expect(eventsOf(ask(type))).toMatchObject([{ type: 'FaultChanged', dropped }]);
  }
  expect(fault().values.photo).toBeUndefined();
});
