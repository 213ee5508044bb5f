import { Injectable } from '@nestjs/common';
import type { Command, Decision, FinalOutcome, Instant } from '@roomlog/contracts';
import { Batcher } from '@roomlog/log';
import { decisionKey, type DecisionRow } from '../replica/entities.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { AnswerRow } from './answer.entity.js';

/** How a command ended. */
export interface Answer {
  readonly command: Command;
  readonly outcome: FinalOutcome;
  readonly at: Instant;
  /** The vault value that the command stored. */
  readonly value?: string;
}

type Waiter = (answer: Answer) => void;

function answersIn({ command, outcome, settles, at, value }: Decision): Answer[] {
  const answers: Answer[] =
    settles?.map((settled) => ({ command: settled.command, outcome: settled.outcome, at })) ?? [];
  if (command && (outcome.status === 'accepted' || outcome.status === 'refused'))
    answers.push({ command, outcome, at, value });
  return answers;
}

/** A copy that arrives after its deadline is refused as late, which says nothing of how the first one ended. */
function isLate({ outcome }: Answer): boolean {
  return outcome.status === 'refused' && outcome.refusal.reason === 'late';
}

/** The final outcome of every command, whichever site sent it, and the callers who wait for one. */
@Injectable()
export class Answers implements Projection {
  readonly #waiters = new Map<string, Waiter[]>();
  readonly #stored = new Batcher<string, Answer[]>((ids) => this.#load(ids));

  constructor(
    replica: Replica,
    private readonly store: Store,
  ) {
    replica.project(this);
  }

  get waiting(): number {
    return this.#waiters.size;
  }

  fold({ partition, decision }: Folded): void {
    for (const answer of answersIn(decision)) {
      const commandId = answer.command.id;
      // An id with two answers in one commit keeps both, so the rows do not depend on when commits happen.
      const key = this.store.uncommitted(AnswerRow, commandId) ? `${commandId} ${partition} ${decision.n}` : commandId;
      this.store.put(AnswerRow, key, { commandId, decision: decisionKey(partition, decision.n) });
      this.#tell(answer);
    }
    const { command, outcome } = decision;
    if (command && outcome.status === 'duplicate' && this.#waiters.has(command.id)) {
      // If the first copy is still pending, its settlement tells the waiters. If this fails, they are told 202.
      this.find(command.id).then(
        (first) => first && this.#tell(first),
        () => {},
      );
    }
  }

  waitFor(commandId: string, waiter: Waiter): void {
    const waiters = this.#waiters.get(commandId);
    if (waiters) waiters.push(waiter);
    else this.#waiters.set(commandId, [waiter]);
  }

  stopWaiting(commandId: string, waiter: Waiter): void {
    const others = this.#waiters.get(commandId)?.filter((other) => other !== waiter);
    if (others?.length) this.#waiters.set(commandId, others);
    else this.#waiters.delete(commandId);
  }

  #tell(answer: Answer): void {
    const waiters = this.#waiters.get(answer.command.id);
    if (!waiters) return;
    this.#waiters.delete(answer.command.id);
    for (const waiter of waiters) waiter(answer);
  }

  /** The newest answer to a command id. */
  async find(commandId: string): Promise<Answer | undefined> {
    if (this.store.uncommitted(AnswerRow, commandId)) await this.store.committed();
    const answers = await this.#stored.add(commandId);
    return answers.findLast((answer) => answer.command.remember || !isLate(answer)) ?? answers.at(-1);
  }

  async #load(ids: string[]): Promise<Answer[][]> {
    const rows = await this.store.database.read<DecisionRow & AnswerRow>(
      `SELECT commandId, record FROM answer JOIN decision ON key = answer.decision
       WHERE commandId IN (SELECT value FROM json_each(?))`,
      [JSON.stringify(ids)],
    );
    const found = new Map<string, Answer[]>(ids.map((id) => [id, []]));
    for (const { commandId, record } of rows) {
      found
        .get(commandId)
        ?.push(
          ...answersIn(JSON.parse(record.toString()) as Decision).filter(({ command }) => command.id === commandId),
        );
    }
    return ids.map((id) => found.get(id)?.toSorted((a, b) => a.at - b.at) ?? []);
  }
}
