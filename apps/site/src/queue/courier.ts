import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import type { Standing } from '@roomlog/contracts';
import { keyOf, MINUTE, REMEMBERED_FOR } from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import { Link } from '../link/link.js';
import { Replica } from '../replica/replica.js';
import { Answers, type Answer } from '../requests/answers.js';
import { Retries } from '../requests/retries.js';
import { Submitter } from '../requests/submitter.js';
import { Endings } from './endings.js';
import { isDoorStep, type Entry, type ReturnReason } from './entry.js';
import { QueueFile } from './queue-file.js';

const STANDINGS: Standing[] = ['member', 'desk', 'manager'];
const RETRY_AFTER = 1000;

/**
 * Takes the queue to the log, one request after the other. Each has a remembered id, so after a crash or a silence it is
 * simply sent again.
 */
@Injectable()
export class Courier {
  constructor(
    private readonly link: Link,
    private readonly file: QueueFile,
    private readonly replica: Replica,
    private readonly directory: DirectoryView,
    private readonly answers: Answers,
    private readonly retries: Retries,
    private readonly submitter: Submitter,
    private readonly endings: Endings,
  ) {
    link.onCut(() => file.changes.changed());
  }

  async run(): Promise<void> {
    const { file, link, replica } = this;
    while (!replica.stopped) {
      await file.changes.until(() => file.length > 0 || replica.stopped);
      await link.untilUp();
      const { value: next } = file.waiting().next();
      if (!next || replica.stopped) continue;
      try {
        await this.#deliver(next);
        if (file.length === 0) await file.scrub();
      } catch (error) {
        if (!(error instanceof Problem) && !replica.stopped)
          new Logger('Queue').warn(`Will try again: ${String(error)}`);
        await sleep(RETRY_AFTER, undefined, { ref: false });
      }
    }
  }

  async #deliver(entry: Entry): Promise<void> {
    const { id, actor, request, queuedAt, texts } = entry;
    // From before a crash, or from a retry at another site.
    const earlier = await this.answers.find(id);
    if (earlier && earlier.at > queuedAt - REMEMBERED_FOR) return this.#settle(entry, earlier);
    const reason = this.#reasonToReturn(entry);
    if (reason) return this.endings.end(id, reason);
    const marked = await this.file.change(id, ({ sent, end }) => (sent || end ? undefined : { sent: true }));
    if (!marked || marked.end) return;
    // A refusal as late would be final, so the deadline is the moment at which the log may forget another copy.
    const deadline = queuedAt + REMEMBERED_FOR;
    const submission = { id, remember: true, deadline, actor, request, personal: texts?.personal } as const;
    const answer = await this.submitter.submit(submission, MINUTE);
    if (answer) await this.#settle(entry, answer);
  }

  async #settle({ id, request, texts }: Entry, answer: Answer): Promise<void> {
    const isOwn = await this.retries.isAnswerTo({ request, personal: texts?.personal }, answer);
    await this.endings.end(id, isOwn ? answer : 'key-reused');
  }

  #reasonToReturn(entry: Entry): ReturnReason | undefined {
    if (entry.logId !== this.directory.state.log?.id) return 'log-replaced';
    if (Date.now() > entry.queuedAt + REMEMBERED_FOR) return 'queued-too-long';
    if (this.replica.halted.has(this.replica.partitionOf(keyOf(entry.request)))) return 'log-halted';
    // One that the log may have must be followed to its end.
    return entry.sent || this.#isStillAllowed(entry) ? undefined : 'forbidden';
  }

  /** Every right that a request can need goes with the standing that it records. */
  #isStillAllowed({ actor, request, about }: Entry): boolean {
    if (request.type === 'EndSession' || isDoorStep(request) || !about) return true;
    const screen = this.directory.state.screens.get(actor);
    if (screen) return !screen.revoked;
    const viewer = this.directory.viewer(actor);
    const had = STANDINGS.indexOf(request.standing ?? 'desk');
    return about.hotelIds.every((id) => viewer?.may('book', id) && STANDINGS.indexOf(viewer.standingAt(id)) >= had);
  }
}
