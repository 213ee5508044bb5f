import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import type { MailboxSettings } from '@roomlog/site';
import { createTransport, type Transporter } from 'nodemailer';
import { vi } from 'vitest';
import { TIED_TO_PARENT } from '../kafka/broker.js';
import { freePorts } from './free-ports.js';

const PROGRAM = '/usr/sbin/dovecot';
const PASSWORD = 'password of/the mailbox';
const WAIT = { timeout: 45_000, interval: 20 };

export const AUTHSERV_ID = 'mx.hotel.example';

/** For `describe.skipIf`. */
export const noDovecot = ![PROGRAM, '/usr/lib/dovecot/imap', '/usr/lib/dovecot/lmtp'].every(existsSync);
if (noDovecot) console.warn('The tests of the mailbox are skipped: install dovecot-imapd and dovecot-lmtpd.');

/** Dovecot will not keep mail as root. */
const account = (): { user: string; group: string; uid: number; gid: number } => {
  const user = userInfo().uid === 0 ? 'nobody' : userInfo().username;
  const id = (what: string): string => execFileSync('id', [what, user], { encoding: 'utf8' }).trim();
  return { user, group: id('-gn'), uid: Number(id('-u')), gid: Number(id('-g')) };
};

function configure(folder: string, imapPort: number, lmtpPort: number): void {
  const { user, group, uid, gid } = account();
  chmodSync(folder, 0o755);
  mkdirSync(join(folder, 'mail'));
  chownSync(join(folder, 'mail'), uid, gid);
  writeFileSync(
    join(folder, 'dovecot.conf'),
    `base_dir = ${folder}/run
    state_dir = ${folder}/state
    log_path = ${folder}/log
    protocols = imap lmtp
    listen = 127.0.0.1
    ssl = no
    default_login_user = ${user}
    default_internal_user = ${user}
    default_internal_group = ${group}
    first_valid_uid = 1
    mail_location = maildir:${folder}/mail/%n
    mail_fsync = never
    passdb {
      driver = passwd-file
      args = ${folder}/users
    }
    userdb {
      driver = static
      args = uid=${uid} gid=${gid} home=${folder}/mail/%n
    }
    service anvil {
      chroot =
    }
    service imap-login {
      chroot =
      inet_listener imap {
        port = ${imapPort}
      }
    }
    service lmtp {
      inet_listener lmtp {
        port = ${lmtpPort}
      }
    }
    `,
  );
  writeFileSync(join(folder, 'users'), `rooms@hotel.example:{PLAIN}${PASSWORD}\n`, { mode: 0o644 });
}

/** A real IMAP server on loopback, with one mailbox. Mail reaches it by LMTP, as from a receiving server. */
export class Dovecot implements AsyncDisposable {
  readonly #folder = mkdtempSync(join(tmpdir(), 'roomlog-dovecot-'));
  readonly #lmtp: Transporter;
  #process: ChildProcess | undefined;

  static async start(): Promise<Dovecot> {
    const [imapPort = 0, lmtpPort = 0] = await freePorts(2);
    const dovecot = new Dovecot(imapPort, lmtpPort);
    await dovecot.#run();
    return dovecot;
  }

  private constructor(
    private readonly imapPort: number,
    lmtpPort: number,
  ) {
    configure(this.#folder, imapPort, lmtpPort);
    const options = { host: '127.0.0.1', port: lmtpPort, lmtp: true, name: AUTHSERV_ID };
    this.#lmtp = createTransport(options);
  }

  get settings(): MailboxSettings {
    const imapUrl = `imap://rooms%40hotel.example@127.0.0.1:${this.imapPort}`;
    return { imapUrl, password: PASSWORD, authservId: AUTHSERV_ID };
  }

  /** In this order. */
  async deliver(...mails: string[]): Promise<void> {
    const envelope = { from: 'bounces@sender.example', to: 'rooms@hotel.example' };
    for (const raw of mails) await this.#lmtp.sendMail({ envelope, raw });
  }

  /** How many mails it holds, by the names of its files. */
  get mails(): { waiting: number; flagged: number } {
    const folders = ['new', 'cur'].map((name) => join(this.#folder, 'mail/rooms', name));
    const names = folders.filter(existsSync).flatMap((folder) => readdirSync(folder));
    const flagged = names.filter((name) => /:2,.*F/.test(name)).length;
    return { waiting: names.length - flagged, flagged };
  }

  /** Delivers, and waits until each mail is deleted or flagged. */
  async settle(...mails: string[]): Promise<void> {
    await this.deliver(...mails);
    // A file that is being renamed can be missed once.
    await vi.waitUntil(() => this.mails.waiting + this.mails.waiting === 0, WAIT);
  }

  /** Drops every connection. */
  kick(): void {
    execFileSync('doveadm', ['-c', join(this.#folder, 'dovecot.conf'), 'kick', 'rooms@hotel.example']);
  }

  async #run(): Promise<void> {
    const command = [PROGRAM, '-F', '-c', join(this.#folder, 'dovecot.conf')];
    this.#process = spawn('sh', ['-c', TIED_TO_PARENT, 'sh', ...command], { stdio: ['pipe', 'ignore', 'inherit'] });
    await vi.waitFor(() => this.#lmtp.verify(), WAIT);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const running = this.#process?.exitCode === null ? this.#process : undefined;
    running?.kill();
    if (running) await once(running, 'exit');
    await rm(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
