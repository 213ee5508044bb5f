import type { Move } from '@roomlog/contracts';
import type { Decide } from '@roomlog/domain';
import type { Log } from '@roomlog/log';
import { vi } from 'vitest';
import { Draft } from '../../apps/aggregator/src/draft.js';
import { Eraser } from '../../apps/aggregator/src/eraser.js';
import type { RunOptions } from './run.js';

/** Either spies on the product until the mocks are restored, or gives something to put around its rules. */
type Plant = () => RunOptions['tamper'] | void;

/** The aggregator believes that each batch has landed right behind its head. */
export const noOffsetCheck: Plant = () => {
  // oxlint-disable-next-line typescript/unbound-method -- it is called on a draft
  const { confirm } = Draft.prototype;
  vi.spyOn(Draft.prototype, 'confirm').mockImplementation(function (this: Draft, log, partition) {
    const append: Log['append'] = (...args) => log.append(...args).then(() => this['base'].nextOffset);
    return confirm.call(this, { append, appendsTogether: log.appendsTogether } as Log, partition);
  });
};

/** The rules take each copy for a command that they have not seen. */
export const noDuplicateCheck: Plant = () => (rules) => (state, input, layout) => {
  if (!('command' in input.content)) return rules(state, input, layout);
  const { command } = input.content;
  return { ...rules(state, { ...input, content: { command: { ...command, id: 'new' } } }, layout), command };
};

/** The aggregator tells the sites of a decision as it makes it. */
export const answeringBeforeTheCommit: Plant =
  () =>
  (rules, { sites }) =>
  (state, input, layout) => {
    const decision = rules(state, input, layout);
    const { command, outcome, at } = decision;
    if (command && (outcome.status === 'accepted' || outcome.status === 'refused')) {
      for (const machine of sites)
        void machine.call(async ({ answers }) => answers.waiters.tell(command.id, { command, outcome, at }));
    }
    return decision;
  };

/** A partition lets go of a room that another has held for five seconds. */
export const impatientParticipant: Plant =
  () =>
  (rules): Decide =>
  (state, input, layout) => {
    const decision = rules(state, input, layout);
    const overdue = [...state.reserved].flatMap(([key, { holder }]): Move[] => {
      if (!holder || holder.partition === state.partition || !decision.command) return [];
      if (!firstSeen.has(holder)) firstSeen.set(holder, input.time);
      const { partition, ticket } = holder;
      return input.time > firstSeen.get(holder)! + 5000 ? [{ type: 'Released', key, partition, ticket }] : [];
    });
    return overdue.length > 0 ? { ...decision, moves: [...(decision.moves ?? []), ...overdue] } : decision;
  };
const firstSeen = new WeakMap<object, number>();

/** The aggregator records that it has written the markers, and has not. */
export const noMarkers: Plant = () => void vi.spyOn(Eraser.prototype, 'erase').mockResolvedValue();
