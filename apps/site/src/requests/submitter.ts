import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import {
  COMMAND_FORMAT,
  MAX_COMMAND_BYTES,
  type CommandRecord,
  type Instant,
  type Personal,
  type Request,
} from '@roomlog/contracts';
import { keyOf } from '@roomlog/domain';
import { LogSetupError } from '@roomlog/log';
import { Readiness } from '../health/readiness.js';
import { Problem } from '../http/problem.js';
import { Link } from '../link/link.js';
import { diskFull } from '../overload/disk-full.js';
import { Replica } from '../replica/replica.js';
import { SiteSettings } from '../site-settings.js';
import { Answers, type Answer } from './answers.js';
import { CommandOutbox } from './command-outbox.js';
import { problemOf } from './refusals.js';

/** Long enough for one aggregator to take over from another. */
const DEADLINE = 60_000;
const MAX_UNDECIDED = 20_000;

export interface Submission {
  readonly id: string;
  readonly remember?: true;
  /** In a minute, by default. */
  readonly deadline?: Instant;
  readonly actor: string;
  readonly request: Request;
  readonly personal?: Personal;
}

/** The only way in which a site writes: it produces a command, and waits to fold its decision. */
@Injectable()
export class Submitter {
  readonly #logger = new Logger('Commands');
  readonly #traces = Logger.isLevelEnabled('debug');
  readonly #run = randomBytes(6).toString('hex');
  #count = 0;

  constructor(
    private readonly settings: SiteSettings,
    private readonly replica: Replica,
    private readonly answers: Answers,
    private readonly readiness: Readiness,
    private readonly outbox: CommandOutbox,
    private readonly link: Link,
  ) {
    link.onCut(() => answers.waiters.dismissAll());
  }

  /** Ids ascend, which keeps the replica's index of them cheap. */
  newId(): string {
    return `${this.#run}-${(this.#count++).toString(36).padStart(7, '0')}`;
  }

  /** Resolves to nothing if no final decision comes in time. One may still come. */
  submit(submission: Submission, patience: number): Promise<Answer | undefined> {
    const key = keyOf(submission.request);
    const partition = this.replica.partitionOf(key);
    this.readiness.requireFollowed(partition);
    this.link.requireUp('and can queue only new bookings and check-ins. Nothing was changed');
    if (this.settings.log.disk?.isFull) throw diskFull();
    if (Math.max(this.answers.waiters.size, this.outbox.unsentTo(partition)) >= MAX_UNDECIDED) {
      throw new Problem(
        503,
        'overloaded',
        'Too many requests are waiting for the log. Nothing was changed: try again.',
      );
    }
    const value = this.recordOf(submission);
    const answer = this.answers.waiters.wait(submission.id, performance.now() + patience);
    this.outbox.send(partition, { key, value });
    return this.#traces ? this.#traced(submission, partition, answer) : answer;
  }

  /** Ids and the rules' own words, and nothing that anybody typed. */
  async #traced(
    { id, request }: Submission,
    partition: number,
    coming: Promise<Answer | undefined>,
  ): Promise<Answer | undefined> {
    const about = { command: id, site: this.settings.name };
    const sent = performance.now();
    this.#logger.debug({ message: 'Sent', ...about, type: request.type, partition });
    const answer = await coming;
    const milliseconds = Math.round(performance.now() - sent);
    this.#logger.debug({ message: 'Answered', ...about, outcome: answer?.outcome.status ?? 'undecided', milliseconds });
    return answer;
  }

  /** @throws {Problem} if it is too large for the log. */
  recordOf(submission: Submission): string {
    const { id, remember, deadline = Date.now() + DEADLINE, actor, request, personal } = submission;
    const { name: site } = this.settings;
    const command: CommandRecord = { v: COMMAND_FORMAT, id, remember, deadline, actor, site, request, personal };
    const value = JSON.stringify(command);
    // Its refusal by the aggregator would not name it. A character takes three bytes at most.
    if (3 * value.length > MAX_COMMAND_BYTES && Buffer.byteLength(value) > MAX_COMMAND_BYTES)
      throw problemOf({ reason: 'decision-too-large' });
    return value;
  }

  /** For the site's running work. It outlasts an outage, and resolves to whether the request was accepted. */
  async insist(request: Request): Promise<boolean> {
    return (await this.#finalAnswer(request)).outcome.status === 'accepted';
  }

  /** The log's time, a moment ago. */
  async askTheTime(): Promise<Instant> {
    return (await this.#finalAnswer({ type: 'Tick', roomId: this.replica.keyIn(this.replica.directoryPartition) })).at;
  }

  async #finalAnswer(request: Request): Promise<Answer> {
    for (let patience = 5000, id = this.newId(); !this.replica.stopped; patience = Math.min(2 * patience, DEADLINE)) {
      try {
        if (this.link.isCutOff) await this.link.untilUp();
        const answer = await this.submit({ id, actor: 'system', request }, patience);
        if (!answer) continue;
        if (answer.outcome.status === 'accepted' || answer.outcome.refusal.reason !== 'late') return answer;
        id = this.newId();
      } catch (error) {
        if (!(error instanceof Problem) || error.status !== 503) throw error;
      }
      // The clocks are wrong, the site is overloaded, or the partition has halted.
      await sleep(patience, undefined, { ref: false });
    }
    throw new Error('the site stopped');
  }

  /** For the site's first commands, which wait for as long as it takes. */
  async decide(actor: string, request: Request, personal?: Personal): Promise<Answer> {
    const submission = { id: this.newId(), remember: true, actor, request, personal } as const;
    while (!this.replica.stopped) {
      await this.link.untilUp();
      const answer = await this.submit(submission, 3000);
      if (answer?.outcome.status === 'refused' && answer.outcome.refusal.reason === 'late') {
        throw new LogSetupError("the log refuses this site's commands as late: check its clock against the brokers'");
      }
      if (answer) return answer;
      if (!this.replica.stopped) this.#logger.warn('Waiting for a decision. Is an aggregator running?');
    }
    throw new Error('the site stopped');
  }
}
