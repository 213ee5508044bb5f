import { setMaxListeners } from 'node:events';
import { Injectable, Logger } from '@nestjs/common';
import type { SendMailOptions, Transporter } from 'nodemailer';
import { SEND_LIMIT, type Failure, type Parcel, type Transport } from '../deliveries/transport.js';
import { DirectoryView } from '../directory/directory-view.js';
import { guestLinkIn } from '../guests/letter-link.js';
import { SiteSettings, type MailSettings } from '../site-settings.js';
import { codeAttached } from './code-picture.js';
import { composeLetter } from './compose-letter.js';
import { invitationPart } from './invitation-part.js';
import { letterAsHtml } from './letter-html.js';
import { letterAsText } from './letter-text.js';
import type { Letter } from './letter.js';
import { failureOf, smtpOptionsOf, type SmtpError } from './smtp.js';
import { unsubscribeUrl } from './unsubscribe-link.js';

/** Not the sender's domain, which may differ between the sites that try one mail. */
const messageId = (id: string): string => `<${id}@roomlog.invalid>`;

const AUTOMATIC = { 'Auto-Submitted': 'auto-generated', 'X-Auto-Response-Suppress': 'OOF, AutoReply' };

interface Addressee {
  readonly name: string;
  readonly address: string;
}

function messageWith(letter: Letter, from: string, to: Addressee): SendMailOptions {
  return {
    from: from.includes('<') ? from : { name: letter.hotel, address: from },
    to,
    subject: letter.subject,
    text: letterAsText(letter),
    html: letterAsHtml(letter),
  };
}

/** Sends notifications as letters, through this site's mail server. */
@Injectable()
export class Mailer implements Transport {
  readonly #logger = new Logger('Mail');
  readonly #closing = new AbortController();
  #pool: Promise<Transporter> | undefined;
  #complaint: string | undefined;

  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
  ) {
    setMaxListeners(0, this.#closing.signal);
  }

  send(parcel: Parcel): Promise<Failure | undefined> {
    return this.#send((mail) => this.#messageOf(parcel, mail));
  }

  /** For a letter that somebody is waiting for. It is tried once, and nothing of it is kept. */
  sendNow(to: Addressee, letter: Letter, more?: SendMailOptions): Promise<Failure | undefined> {
    return this.#send(({ from }) => ({ ...messageWith(letter, from, to), headers: AUTOMATIC, ...more }));
  }

  async #send(
    messageOf: (mail: MailSettings) => SendMailOptions | Promise<SendMailOptions>,
  ): Promise<Failure | undefined> {
    const { mail } = this.settings;
    if (!mail) return { fault: { code: 'not-set-up' } };
    const sending = new AbortController();
    const abort = (): void => sending.abort();
    const limit = setTimeout(abort, SEND_LIMIT);
    this.#closing.signal.addEventListener('abort', abort);
    try {
      const pool = await this.#open(mail);
      await pool.sendMail({ ...(await messageOf(mail)), signal: sending.signal });
      this.#complaint = undefined;
      return undefined;
    } catch (error) {
      if (sending.signal.aborted) return { fault: { code: 'timeout' } };
      this.#complain(error as SmtpError);
      return failureOf(error as SmtpError);
    } finally {
      clearTimeout(limit);
      this.#closing.signal.removeEventListener('abort', abort);
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    (await this.#pool)?.close();
  }

  #open({ smtpUrl }: MailSettings): Promise<Transporter> {
    this.#closing.signal.throwIfAborted();
    return (this.#pool ??= import('nodemailer').then(({ createTransport }) => createTransport(smtpOptionsOf(smtpUrl))));
  }

  async #messageOf(parcel: Parcel, { from, publicUrl }: MailSettings): Promise<SendMailOptions> {
    const { state } = this.directory;
    const unsubscribe = unsubscribeUrl(publicUrl, parcel.notification, this.directory);
    const letter = composeLetter(parcel, state, { app: publicUrl, unsubscribe });
    const thread = letter.thread && messageId(`${letter.thread}.${state.log?.id}`);
    // A guest's link can cancel, so it stays out of the invitation: calendars get shared.
    const action = letter.action ?? guestLinkIn(parcel, publicUrl, this.directory);
    return {
      ...messageWith({ ...letter, action }, from, { name: parcel.recipient.name, address: parcel.address }),
      messageId: messageId(parcel.id),
      icalEvent: invitationPart(parcel, letter, from),
      attachments: await codeAttached(letter.code),
      inReplyTo: thread,
      references: thread,
      headers: {
        ...AUTOMATIC,
        // Left unfolded, as some providers cannot read it otherwise.
        'List-Unsubscribe': { prepared: true, value: `<${unsubscribe}>` },
        'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
      },
    };
  }

  /** Tells the operator, once, what the fault's code cannot. What a server says of a mail can quote an address. */
  #complain({ code, message, command, responseCode }: SmtpError): void {
    if (command === 'RCPT TO' || command === 'DATA' || this.#closing.signal.aborted) return;
    const complaint = responseCode || code === 'EENVELOPE' ? `${command} failed with ${responseCode ?? code}` : message;
    if (complaint !== this.#complaint) this.#logger.warn(`Cannot send mail: ${complaint}`);
    this.#complaint = complaint;
  }
}
