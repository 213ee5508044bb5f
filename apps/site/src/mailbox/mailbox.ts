import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import { DAY, MINUTE } from '@roomlog/domain';
import type { ImapFlow } from 'imapflow';
import { LRUCache } from 'lru-cache';
import { OtherAnswer, Undecided } from '../http/problem.js';
import { Link } from '../link/link.js';
import { Watch } from '../replica/watch.js';
import { SiteSettings, type MailboxSettings } from '../site-settings.js';
import { folderOf, imapOptionsOf } from './imap.js';
import { MAX_MAIL_BYTES } from './incoming.js';
import { Reception, type Fate } from './reception.js';

const BY_UID = { uid: true };
const FIRST_PAUSE = 250;
/** It also looks this often without being told to, which finds a dead connection. */
const LONGEST_PAUSE = MINUTE;

/** For how long a mail lets later ones go first, if it may have overtaken one of them. */
const YIELDS_FOR = 30_000;

const mustWait = (error: unknown): boolean =>
  error instanceof Undecided || (error instanceof OtherAnswer && error.status === 503);

/** Works through the rooms' mailbox, which is its only queue: a mail stays there until it has been dealt with. */
@Injectable()
export class Mailbox {
  readonly #logger = new Logger('Mailbox');
  readonly #stopping = new AbortController();
  readonly #changes = new Watch();
  readonly #firstSeen = new LRUCache<string, number>({ max: 1000 });
  #client: ImapFlow | undefined;
  #hasNews = false;
  #pause = FIRST_PAUSE;
  #complaint: string | undefined;

  constructor(
    private readonly settings: SiteSettings,
    private readonly link: Link,
    private readonly reception: Reception,
  ) {}

  async run(): Promise<void> {
    const { mailbox } = this.settings;
    if (!mailbox) return;
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      await this.#attend(mailbox).catch((error: unknown) => this.#complain(error));
      this.#client?.close();
      await sleep(this.#nextPause(), undefined, { signal }).catch(() => {});
    }
  }

  /** A mail that is under way is taken up again at the next start. */
  stop(): void {
    this.#stopping.abort();
    this.#client?.close();
    this.#changes.changed();
  }

  async #attend(mailbox: MailboxSettings): Promise<void> {
    const { ImapFlow } = await import('imapflow');
    this.#stopping.signal.throwIfAborted();
    const client = (this.#client = new ImapFlow(imapOptionsOf(mailbox)));
    const wake = (): void => {
      this.#hasNews = true;
      this.#changes.changed();
    };
    client.on('exists', wake).on('flags', wake).on('close', wake);
    client.on('error', (error: unknown) => this.#complain(error));
    await client.connect();
    await client.mailboxOpen(folderOf(mailbox));
    while (client.usable) {
      await this.link.untilUp();
      this.#hasNews = false;
      const isDone = await this.#workThrough(client, mailbox);
      if (isDone) [this.#pause, this.#complaint] = [FIRST_PAUSE, undefined];
      if (this.#hasNews) continue;
      // The next command ends it.
      client.idle().catch(() => {});
      await this.#changes.until(() => this.#hasNews, isDone ? LONGEST_PAUSE : this.#nextPause());
    }
  }

  /** In the order of arrival. Resolves to whether nothing is left to try again. */
  async #workThrough(client: ImapFlow, { authservId }: MailboxSettings): Promise<boolean> {
    const uids = await client.search({ flagged: false }, BY_UID);
    if (!uids) throw new Error('the server would not list the mail');
    let isDone = true;
    for (const uid of uids.map(String)) {
      const fate = await this.#fateOf(client, uid, authservId);
      if (fate === 'waits') return false;
      if (fate === 'unanswered' || fate === 'early') isDone = false;
      else if (fate) await this.#file(client, uid, fate);
    }
    return isDone;
  }

  /** Nothing, if another site has taken it meanwhile. */
  async #fateOf(client: ImapFlow, uid: string, serverId: string): Promise<Fate | 'waits' | undefined> {
    const outline = await client.fetchOne(uid, { size: true, internalDate: true }, BY_UID);
    if (!outline) return undefined;
    if ((outline.size ?? 0) > MAX_MAIL_BYTES) return { because: 'it is too large' };
    const mail = await client.fetchOne(uid, { source: { maxLength: MAX_MAIL_BYTES } }, BY_UID);
    if (!mail || !mail.source) return undefined;
    const firstSeen = this.#firstSeen.get(uid) ?? performance.now();
    this.#firstSeen.set(uid, firstSeen);
    try {
      const fate = await this.reception.receive(mail.source, serverId, performance.now() < firstSeen + YIELDS_FOR);
      const isOld = new Date(outline.internalDate ?? Date.now()).getTime() < Date.now() - 3 * DAY;
      return fate === 'unanswered' && isOld ? { because: 'its reply could not be sent' } : fate;
    } catch (error) {
      if (mustWait(error) || this.link.isCutOff || this.#stopping.signal.aborted) return 'waits';
      // Its message could quote the mail.
      const { name, stack = '' } = error as Error;
      return { because: `it caused an error: ${name} ${/^ +(at .*)$/m.exec(stack)?.[1] ?? ''}` };
    }
  }

  async #file(client: ImapFlow, uid: string, fate: 'handled' | Exclude<Fate, string>): Promise<void> {
    if (fate !== 'handled') this.#logger.warn(`Flagged mail ${uid}, as ${fate.because}`);
    const done =
      fate === 'handled' ? client.messageDelete(uid, BY_UID) : client.messageFlagsAdd(uid, ['\\Flagged'], BY_UID);
    if (!(await done)) throw new Error('the server would not delete or flag a mail');
  }

  #nextPause(): number {
    return (this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE));
  }

  /** Once for each cause. */
  #complain(error: unknown): void {
    const { message, authenticationFailed, mailboxMissing } = error as Error & Record<string, unknown>;
    const refusal = authenticationFailed
      ? 'the user or the password is wrong'
      : mailboxMissing && 'there is no such folder';
    const complaint = typeof refusal === 'string' ? refusal : message;
    if (complaint !== this.#complaint && !this.#stopping.signal.aborted)
      this.#logger.warn(`Cannot read the mailbox: ${complaint}`);
    this.#complaint = complaint;
  }
}
