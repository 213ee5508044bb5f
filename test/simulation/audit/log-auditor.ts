import { hash } from 'node:crypto';
import type { Command, CommandRecord, Decision, Event, FinalOutcome, MessageRecord } from '@roomlog/contracts';
import { eventsOf } from '@roomlog/domain';
import type { LogRecord, Topic } from '@roomlog/log';
import { Auditor, demand, none } from '../../../libs/domain/src/testing/simulation/auditor.js';
import type { World } from '../world/world.js';
import { Secrets } from './secrets.js';
import { Turns } from './turns.js';

export interface Entry {
  readonly decision: Decision;
  readonly events: readonly Event[];
}

export const reasonOf = (outcome: Decision['outcome']) =>
  outcome.status === 'refused' ? outcome.refusal.reason : outcome.status;

/** Watches the log as it is written. It finds each chain for itself, and shows the decisions to the hotel's auditor. */
export class LogAuditor {
  readonly chains: Entry[][];
  readonly secrets = new Secrets();
  /** The latest time that any partition has gone by. */
  latest = 0;
  readonly #rules = new Auditor();
  readonly #turns = new Turns();
  readonly #commands: Partial<CommandRecord & MessageRecord>[][];
  readonly #asked = new Map<string, Command>();

  constructor(
    private readonly world: World,
    partitions: number,
  ) {
    this.chains = Array.from({ length: partitions }, () => []);
    this.#commands = this.chains.map(() => []);
  }

  get hotel() {
    return this.#rules.hotel;
  }

  outcomeOf(commandId: string): FinalOutcome | undefined {
    return this.#rules.outcomes.get(commandId);
  }

  readonly witness = (topic: Topic, partition: number, { key, value }: LogRecord) => {
    const text = value.toString();
    if (topic === 'vault') return this.secrets.noteStored(key!, text);
    if (topic === 'commands') return void this.#commands[partition]!.push(JSON.parse(text));

    none(Secrets.in(text), 'no decision holds personal data');
    const decision = JSON.parse(text) as Decision;
    const covered = text.slice(0, text.lastIndexOf(',"hash":'));
    demand(hash('sha256', covered, 'base64url') === decision.hash, 'every decision is sealed', text);
    const chain = this.chains[partition]!;
    const head = chain.at(-1)?.decision;
    if (decision.n !== chain.length + 1 || (head && decision.prev !== head.hash)) {
      const isCopy = chain[decision.n - 1]?.decision.hash === decision.hash;
      return this.world.tally.add(isCopy ? 'a copy of a decision is skipped' : "a rival's decision is skipped");
    }
    const entry = { decision, events: eventsOf(decision) };
    chain.push(entry);
    this.#tell(partition, entry);
    this.#checkInput(partition, decision, head?.offset ?? -1);
    this.#turns.observe(partition, decision);
    this.secrets.observe(entry, this.#commands[partition]![decision.offset]);
    const { command, at } = decision;
    if (decision.timerOf || (command && at <= command.deadline)) this.latest = Math.max(this.latest, at);
    this.#rules.observe(decision, partition, this.latest);
  };

  #tell(partition: number, { decision, events }: Entry) {
    const { n, command, message, outcome, settles = [], hash: seal } = decision;
    const input = command ? `${command.request.type} ${command.id}` : (message?.body.type ?? 'no input');
    const ends = settles.map((each) => `, and ${each.command.id} is ${reasonOf(each.outcome)}`).join('');
    const steps = events.map((event) => ('booking' in event ? `${event.type} ${event.booking.id}` : event.type));
    this.world.note(
      `decision ${partition}.${n} ${seal.slice(0, 6)}: ${input} ${reasonOf(outcome)}${ends} ${steps.join()}`,
    );
    const { tally } = this.world;
    for (const each of [...(command ? [{ command, outcome }] : []), ...settles]) {
      tally.add(`outcome: ${reasonOf(each.outcome)}`);
      if (each.outcome.status === 'accepted') tally.add(`accepted: ${each.command.request.type}`);
    }
    for (const event of events) tally.add(`event: ${event.type}`);
    if (decision.setsClockBack) tally.add("a partition's clock is set back");
  }

  #checkInput(partition: number, decision: Decision, last: number) {
    const { command, message, offset } = decision;
    const sent = this.#commands[partition]![offset];
    const isInTurn = command
      ? offset === last + 1 && sent?.id === command.id && sent.actor === command.actor
      : offset === last + (message ? 1 : 0);
    demand(isInTurn, 'each command is decided once, in the order of its partition', decision, sent);
    if (command) this.#asked.set(command.id, command);
    if (!message) return;
    const sender = this.chains[message.from.partition]![message.from.decision - 1]?.decision;
    const wasSent = sender?.sends?.some(({ to, body }) => to === message.to && body.type === message.body.type);
    demand(wasSent === true, 'no message leaves before its decision is confirmed', message, sender);
  }

  /** Once the log has fallen quiet. */
  inspect(now: number) {
    for (const [partition, chain] of this.chains.entries()) {
      const { length } = this.#commands[partition]!;
      demand(chain.at(-1)?.decision.offset === length - 1, 'every command gets a decision', partition);
    }
    none(
      [...this.#asked.values()].filter(({ id }) => !this.outcomeOf(id)),
      'every command is settled',
    );
    this.#turns.inspect();
    this.#rules.inspectBookings(now, Math.max(now, this.latest));
  }
}
