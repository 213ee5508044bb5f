import { deserialize, serialize } from 'node:v8';
import { decisionBody, MAX_COMMAND_BYTES, MAX_DECISION_BYTES, message } from '@roomlog/contracts';
import type { Command, DecisionBody, Message, Request } from '@roomlog/contracts';
import { z } from 'zod';
import { decide, openEpoch, refuseAsTooLarge, type Input } from '../../partition/decide.js';
import { decideFollowUp, nextTimer } from '../../partition/follow-ups.js';
import { keyOf, type Layout } from '../../partition/layout.js';
import { fromSnapshot, toSnapshot } from '../../partition/snapshot.js';
import { emptyPartition, evolve, unansweredMessages } from '../../partition/state.js';
import { messagesOf } from '../../reservations/commit.js';
import { may, MINUTE } from '../chain.js';

const [storedDecision, storedMessage] = [z.compile(decisionBody), z.compile(message)];

function stored(record: object, limit: number) {
  const text = JSON.stringify(record);
  if (Buffer.byteLength(text) > limit) throw new Error(`too large to store: ${text.slice(0, 500)}`);
  return text;
}

/** One partition. Its two topics and its snapshot outlive a crash, and its state and its unsent messages do not. */
export class Member {
  readonly commands: Input[] = [];
  readonly decisions: string[] = [];
  unsent: Message[] = [];
  state;
  #snapshot;

  constructor(readonly partition: number) {
    this.state = emptyPartition(partition);
    this.#snapshot = serialize(toSnapshot(this.state));
  }

  takeSnapshot() {
    this.#snapshot = serialize(toSnapshot(this.state));
  }

  crash(usesSnapshot: boolean) {
    this.state = usesSnapshot ? fromSnapshot(deserialize(this.#snapshot)) : emptyPartition(this.partition);
    for (const text of this.decisions.slice(this.state.number)) evolve(this.state, JSON.parse(text));
    this.unsent = [];
  }
}

/** Partitions that take one decision at a time, and the network between them. Nothing happens unless it is told to. */
export class Cluster {
  now = may(1);
  readonly members: Member[];
  readonly inFlight: Message[] = [];
  readonly submitted: Command[] = [];

  /** @param observe is shown every decision, in an order in which causes come first */
  constructor(
    readonly layout: Layout,
    private readonly observe: (decision: DecisionBody, partition: number, now: number) => void,
  ) {
    this.members = Array.from({ length: layout.partitions }, (_, partition) => new Member(partition));
    for (const member of this.members) this.#record(member, openEpoch(member.state, 'first'));
  }

  submit(request: Request, actor = 'ann') {
    const id = `command-${this.submitted.length}`;
    const command = { id, deadline: this.now + MINUTE, actor, site: 'lobby', request };
    this.submitted.push(command);
    this.produce(command);
    return command;
  }

  produce(command: Command) {
    this.#append(this.layout.partitionOf(keyOf(command.request)), { command });
  }

  deliver(sent: Message) {
    this.#append(sent.to, { message: storedMessage.parse(JSON.parse(stored(sent, MAX_COMMAND_BYTES - 32))) });
  }

  /** Says whether there was anything to decide. */
  step(member: Member) {
    const { state, commands } = member;
    const input = commands[state.offset + 1];
    const decision = decideFollowUp(state, this.layout, input) ?? (input && decide(state, input, this.layout));
    if (decision) this.#record(member, decision);
    return decision !== undefined;
  }

  send(member: Member) {
    this.inFlight.push(...member.unsent.splice(0));
  }

  repeat(member: Member) {
    this.inFlight.push(...unansweredMessages(member.state));
  }

  tick({ state }: Member) {
    const timer = nextTimer(state);
    return timer && timer.due <= this.now && this.submit({ type: 'Tick', roomId: timer.roomId });
  }

  /**
   * Runs without faults until nothing moves.
   * @param afterEach is called between a decision and the sending of its messages
   */
  drain(afterEach?: () => void) {
    for (let [round, busy] = [0, true]; busy; round++) {
      if (round === 20_000) throw new Error('it never comes to rest');
      busy = false;
      for (const member of this.members) {
        for (const sent of this.inFlight.splice(0)) this.deliver(sent);
        if (this.step(member)) {
          busy = true;
          afterEach?.();
        }
        this.send(member);
      }
      busy ||= this.inFlight.length > 0 || this.members.some((each) => each.commands.length > each.state.offset + 1);
    }
  }

  /** Makes good what was lost, as couriers do. */
  heal() {
    this.drain();
    for (let round = 0; this.members.some(({ state }) => unansweredMessages(state).length > 0); round++) {
      if (round === 100) throw new Error('some messages are never answered');
      for (const member of this.members) this.repeat(member);
      this.drain();
    }
  }

  fireTimers() {
    for (let round = 0; this.members.filter((member) => this.tick(member)).length > 0; round++) {
      if (round === 100) throw new Error('a timer stays due');
      this.drain();
    }
  }

  #append(partition: number, content: Input['content']) {
    const { commands } = this.members[partition]!;
    commands.push({ offset: commands.length, time: this.now, content });
  }

  #record(member: Member, made: DecisionBody) {
    const isRefusable = made.command && JSON.stringify(made).length > MAX_DECISION_BYTES;
    const decision = isRefusable ? refuseAsTooLarge(made) : made;
    const text = stored(decision, MAX_DECISION_BYTES - 256);
    member.decisions.push(text);
    evolve(member.state, decision);
    member.unsent.push(...messagesOf(decision));
    this.observe(storedDecision.parse(JSON.parse(text)), member.partition, this.now);
  }
}
