import { decisionBody, type Command, type DecisionBody, type Message, type Request } from '@roomlog/contracts';
import { decide, openEpoch, type Input } from '../partition/decide.js';
import { decideFollowUp } from '../partition/follow-ups.js';
import { keyOf, type Layout } from '../partition/layout.js';
import { emptyPartition, evolve } from '../partition/state.js';
import { messagesOf } from '../reservations/commit.js';

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

export const may = (day: number, hour = 0, minute = 0) => Date.UTC(2031, 4, day, hour, minute);

const HOMES: Record<string, number> = { directory: 0, alder: 1, cedar: 1, birch: 2 };
export const layout: Layout = { partitions: 3, partitionOf: (key) => HOMES[key] ?? 2 };

export const aRoom = (id: string) => ({ id, hotelId: 'berlin', name: id, typeId: 'board', capacity: 10 });
export const aHotel = (id: string) => ({ id, name: id, timeZone: 'Europe/Berlin' });

/** The partitions of one log, with time and the post in the test's hands. */
export class Chain {
  now = may(1);
  /** Messages that have been sent and not delivered. */
  readonly post: Message[] = [];
  readonly states = Array.from({ length: layout.partitions }, (_, partition) => emptyPartition(partition));
  readonly histories = this.states.map((): DecisionBody[] => []);
  #commands = 0;

  constructor() {
    for (const state of this.states) this.record(state.partition, openEpoch(state, 'first'));
  }

  stateOf(key: string) {
    return this.states[layout.partitionOf(key)]!;
  }

  command(request: Request, fields: Partial<Command> = {}): Command {
    const id = `command-${++this.#commands}`;
    return { id, deadline: this.now + MINUTE, actor: 'ann', site: 'lobby', request, ...fields };
  }

  ask(request: Request) {
    return this.submit(this.command(request));
  }

  submit(command: Command, partition = layout.partitionOf(keyOf(command.request))) {
    return this.take(partition, { command });
  }

  deliver(message: Message, partition = message.to) {
    return this.take(partition, { message });
  }

  /** Delivers the post, and the replies to it. */
  deliverAll() {
    const settlements = [];
    for (let message; (message = this.post.shift());) settlements.push(...(this.deliver(message).settles ?? []));
    return settlements;
  }

  /** The final outcome of a request. */
  settle(request: Request) {
    const { outcome } = this.ask(request);
    return outcome.status === 'pending' ? this.deliverAll().at(-1)?.outcome : outcome;
  }

  take(partition: number, content: Input['content']) {
    const state = this.states[partition]!;
    const input = { offset: state.offset + 1, time: this.now, content };
    for (let next; (next = decideFollowUp(state, layout, input));) this.record(partition, next);
    const decision = this.record(partition, decide(state, input, layout));
    for (let next; (next = decideFollowUp(state, layout));) this.record(partition, next);
    return decision;
  }

  record(partition: number, decision: DecisionBody) {
    // A decision that its readers refuse would halt them.
    decisionBody.parse(decision);
    evolve(this.states[partition]!, decision);
    this.histories[partition]!.push(decision);
    this.post.push(...messagesOf(decision));
    return decision;
  }
}

export function aChain(rooms = ['alder', 'birch', 'cedar'], chain = new Chain()) {
  chain.settle({ type: 'CreateHotel', hotel: aHotel('berlin') });
  chain.settle({ type: 'CreateRoomType', roomType: { id: 'board', name: 'Boardroom' } });
  for (const id of rooms) chain.settle({ type: 'CreateRoom', room: aRoom(id) });
  return chain;
}
