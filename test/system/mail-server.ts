import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { MailSettings } from '@roomlog/site';
import { simpleParser, type ParsedMail } from 'mailparser';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { vi } from 'vitest';

export interface ReceivedMail extends ParsedMail {
  /** Of the envelope. */
  readonly recipient: string;
  readonly overTls: boolean;
  /** Who signed in to send it. */
  readonly user?: string;
}

interface Refusal {
  readonly status: number;
  readonly at: 'RCPT' | 'DATA';
}

/** A real SMTP server on loopback, which keeps what it gets. */
export class MailServer implements AsyncDisposable {
  readonly mails: ReceivedMail[] = [];
  readonly #refusals = new Map<string, Refusal>();
  readonly #server: SMTPServer;

  /** With a `login` it takes no mail without that, and takes that only after STARTTLS, by a self-signed certificate. */
  static async start(login?: { user: string; password: string }): Promise<MailServer> {
    const server = new MailServer(login);
    await once(server.#server.listen(0, '127.0.0.1'), 'listening');
    return server;
  }

  private constructor(login?: { user: string; password: string }) {
    const signIn: SMTPServerOptions = {
      onAuth: ({ username, password }, _, done) =>
        username === login?.user && password === login?.password
          ? done(null, { user: username })
          : done(new Error('Wrong password')),
    };
    this.#server = new SMTPServer({
      ...(login ? signIn : { disabledCommands: ['AUTH', 'STARTTLS'] }),
      disableReverseLookup: true,
      closeTimeout: 1,
      onRcptTo: ({ address }, _, done) => done(this.#refusalOf(address, 'RCPT')),
      onData: (stream, { envelope, secure, user }, done) => {
        const recipient = envelope.rcptTo.map(({ address }) => address).join();
        simpleParser(stream).then((mail) => {
          const refusal = this.#refusalOf(recipient, 'DATA');
          if (!refusal) this.mails.push({ ...mail, recipient, overTls: secure, user: user || undefined });
          done(refusal);
        }, done);
      },
    });
    // A site that is killed leaves its connections broken.
    this.#server.on('error', () => {});
  }

  get url(): string {
    return `smtp://127.0.0.1:${(this.#server.server.address() as AddressInfo).port}`;
  }

  /** For `SiteSettings.mail`. Links lead nowhere: give their path and query to a site. */
  get settings(): MailSettings {
    return { smtpUrl: this.url, from: 'rooms@hotel.example', publicUrl: 'https://rooms.hotel.example' };
  }

  /** 4xx puts the sender off, and 5xx turns it away. */
  refuse(recipient: string, status = 550, at: Refusal['at'] = 'RCPT'): void {
    this.#refusals.set(recipient, { status, at });
  }

  accept(recipient: string): void {
    this.#refusals.delete(recipient);
  }

  to(recipient: string): ReceivedMail[] {
    return this.mails.filter((mail) => mail.recipient === recipient);
  }

  /** Waits for at least so many mails to a recipient, and gives all of theirs. */
  received(recipient: string, count = 1): Promise<ReceivedMail[]> {
    const check = (): ReceivedMail[] => {
      const mails = this.to(recipient);
      if (mails.length >= count) return mails;
      throw new Error(`${recipient} has only ${JSON.stringify(mails.map(({ subject }) => subject))}, not ${count}`);
    };
    return vi.waitFor(check, { timeout: 30_000, interval: 20 });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return new Promise((resolve) => this.#server.close(resolve));
  }

  #refusalOf(recipient: string, at: Refusal['at']): Error | undefined {
    const refusal = this.#refusals.get(recipient);
    if (refusal?.at !== at) return undefined;
    return Object.assign(new Error(`Not for ${recipient}`), { responseCode: refusal.status });
  }
}
