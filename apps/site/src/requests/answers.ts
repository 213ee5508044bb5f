import { Injectable } from '@nestjs/common';
import type { Command, Decision, FinalOutcome, Instant } from '@roomlog/contracts';
import { Batcher } from '@roomlog/log';
import { LRUCache } from 'lru-cache';
import { decisionIn, decisionKey, type DecisionRow, type PersonalRow } from '../replica/entities.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { AnswerRow } from './answer.entity.js';
import { Waiters } from './waiters.js';

/** How a command ended. */
export interface Answer {
  readonly command: Command;
  readonly outcome: FinalOutcome;
  readonly at: Instant;
  /** The vault value that the command stored. */
  readonly value?: string;
  /** That value itself, if the answer was just folded. */
  readonly stored?: PersonalRow;
}

export function answersIn({ command, outcome, settles, at, value }: Decision, stored?: PersonalRow): Answer[] {
  const answers: Answer[] = settles?.map((settled) => ({ ...settled, at })) ?? [];
  if (command && (outcome.status === 'accepted' || outcome.status === 'refused'))
    answers.push({ command, outcome, at, value, stored });
  return answers;
}

/** A copy that arrives after its deadline is refused as late, which says nothing of how the first one ended. */
function isLate({ outcome }: Answer): boolean {
  return outcome.status === 'refused' && outcome.refusal.reason === 'late';
}

/** The final outcome of every command, whichever site sent it, and the callers who wait for one. */
@Injectable()
export class Answers implements Projection {
  readonly waiters = new Waiters<Answer>();
  /** Remembered commands whose answers may not be in the file yet. */
  readonly #recent = new LRUCache<string, true>({ max: 20_000 });
  /** The values of this site's pending commands, so that their answers need not wait for the file. */
  readonly #pending = new Map<string, PersonalRow>();
  readonly #stored = new Batcher<string, Answer[]>((ids) => this.#load(ids));

  constructor(
    replica: Replica,
    private readonly store: Store,
  ) {
    replica.project(this);
  }

  fold({ partition, decision, stored }: Folded): void {
    for (const answer of answersIn(decision, stored)) {
      const { id: commandId, remember } = answer.command;
      this.store.put(AnswerRow, { commandId, decision: decisionKey(partition, decision.n) });
      if (remember) this.#recent.set(commandId, true);
      const waited = this.#pending.get(commandId);
      if (waited) this.#pending.delete(commandId);
      this.waiters.tell(commandId, waited ? { ...answer, stored: waited } : answer);
    }
    const { command, outcome } = decision;
    if (command && stored && outcome.status === 'pending' && this.waiters.has(command.id))
      this.#pending.set(command.id, stored);
    if (command && outcome.status === 'duplicate' && this.waiters.has(command.id)) {
      // If the first copy is still pending, its settlement tells the waiters. If this fails, they are told 202.
      this.find(command.id).then(
        (first) => first && this.waiters.tell(command.id, first),
        () => {},
      );
    }
  }

  /** The newest answer to a command id. */
  async find(commandId: string): Promise<Answer | undefined> {
    await this.store.committed();
    return this.#findInFile(commandId);
  }

  /** The same for a remembered id, without a commit for one that is new, as nearly all are. */
  findRemembered(commandId: string): Promise<Answer | undefined> {
    return this.#recent.has(commandId) ? this.find(commandId) : this.#findInFile(commandId);
  }

  async #findInFile(commandId: string): Promise<Answer | undefined> {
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
        ?.push(...answersIn(decisionIn({ record })).filter(({ command }) => command.id === commandId));
    }
    return ids.map((id) => found.get(id)?.toSorted((a, b) => a.at - b.at) ?? []);
  }
}
