import { Injectable } from '@nestjs/common';
import type { MailroomRequest } from '@roomlog/contracts';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import { Submitter } from '../requests/submitter.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';
import { mailingOf, type Mailing } from './unsubscribe-link.js';
import type { UnsubscribePage } from './unsubscribe-page.js';

export const SWITCHES_AN_HOUR = 10;

const BAD_LINK: UnsubscribePage = {
  status: 404,
  heading: 'This link does not work',
  text: 'Part of it may have been cut off. Open it again from the mail, or copy all of it.',
};

const mailOf = ({ subscriptionId }: Mailing): string =>
  subscriptionId ? 'mail from this subscription' : 'mail about your bookings, such as confirmations and reminders';

function requestOf({ to, subscriptionId }: Mailing, on: boolean): MailroomRequest {
  if (subscriptionId) return { type: 'SwitchChannel', subscriptionId, channel: 'mail', on };
  return { type: 'SwitchLetters', recipient: to, on };
}

const button = (label: string, token: string, on: boolean): UnsubscribePage['button'] => ({
  label,
  query: new URLSearchParams(on ? { token, undo: 'true' } : { token }).toString(),
});

/** What the link in a mail does. Its token is all the authority there is, and is good for nothing else. */
@Injectable()
export class Unsubscribing {
  /** Each switch is a record in the log, for good. */
  readonly #limiter = new RateLimiterMemory({ points: SWITCHES_AN_HOUR, duration: 3600 });

  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
    private readonly submitter: Submitter,
  ) {}

  ask(token: string): UnsubscribePage {
    const mailing = mailingOf(token, this.directory);
    if (!mailing) return BAD_LINK;
    const text = `You will get no more ${mailOf(mailing)}. Your bookings stay as they are.`;
    return { status: 200, heading: 'Stop these mails?', text, button: button('Unsubscribe', token, false) };
  }

  async switch(token: string, on: boolean): Promise<UnsubscribePage> {
    const mailing = mailingOf(token, this.directory);
    if (!mailing) return BAD_LINK;
    if ((await this.#limiter.penalty(token)).consumedPoints > SWITCHES_AN_HOUR) {
      const text = 'This link has been used many times just now, so nothing was changed. Try again in an hour.';
      return { status: 429, retrySeconds: 3600, heading: 'Too many tries', text };
    }
    const again = button('Try again', token, on);
    switch (await this.#submit(mailing, on)) {
      case 'switched':
        return {
          status: 200,
          heading: on ? 'You are subscribed again' : 'You are unsubscribed',
          text: `You will ${on ? 'again get' : 'get no more'} ${mailOf(mailing)}.`,
          button: button(on ? 'Unsubscribe' : 'Undo', token, !on),
        };
      case 'gone':
        return { status: 200, heading: 'This subscription has ended', text: 'It sends no more mail.' };
      case 'undecided': {
        const text = 'Your wish has been passed on, but is not confirmed yet. To be sure, try again in a minute.';
        return { status: 202, retrySeconds: 60, heading: 'Not confirmed yet', text, button: again };
      }
      case 'failed':
        return {
          status: 503,
          retrySeconds: 1,
          heading: 'That did not work',
          text: 'Nothing was changed.',
          button: again,
        };
    }
  }

  async #submit(mailing: Mailing, on: boolean): Promise<'switched' | 'gone' | 'undecided' | 'failed'> {
    const submission = { id: this.submitter.newId(), actor: mailing.to, request: requestOf(mailing, on) };
    try {
      const answer = await this.submitter.submit(submission, this.settings.patience ?? DEFAULT_PATIENCE);
      if (!answer) return 'undecided';
      if (answer.outcome.status === 'accepted') return 'switched';
      return answer.outcome.refusal.reason === 'not-found' ? 'gone' : 'failed';
    } catch (error) {
      if (error instanceof Problem) return 'failed';
      throw error;
    }
  }
}
