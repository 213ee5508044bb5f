import type { DeliveryFault, DeliveryView } from '@roomlog/contracts';
import { t } from 'i18next';

type Words = [fault: string, remedy: string];

function webhookRefusal(status = 0): Words {
  const fault = t('The receiver answered with HTTP {{status}}.', { status });
  if (status < 400) return [fault, t('Redirects are not followed. Give the subscription the final URL.')];
  if (status === 401 || status === 403) return [fault, t("Check that it has the subscription's current secret.")];
  if (status === 404 || status === 405) return [fault, t("Check the subscription's URL, which must take a POST.")];
  if (status === 410) return [fault, t('That switched the webhook off. Switch it on again in the subscription.')];
  if (status === 429) return [fault, t('It wants fewer requests. Narrow the subscription, or raise its limit.')];
  return [fault, t("The fault is at the receiver's end. Its own log should say more.")];
}

function ofWebhook({ code, status }: DeliveryFault): Words {
  switch (code) {
    case 'refused':
      return webhookRefusal(status);
    case 'timeout':
      return [t('The receiver did not answer in time.'), t('It should answer first, and do its work afterwards.')];
    case 'unreachable':
      return [t('The receiver could not be reached.'), t("Check that it is running, and the subscription's URL.")];
    case 'tls':
      return [
        t('No secure connection could be made.'),
        t("Check that the receiver's certificate is valid for its name."),
      ];
    case 'address-not-allowed':
      return [
        t('The URL leads to a private address.'),
        t('Use a public one, or ask whoever runs Roomlog to allow this one.'),
      ];
    case 'not-set-up':
      return [t('The webhook is not set up.'), t('Give the subscription a URL.')];
  }
}

/** SMTP's codes for a mailbox that is unknown, elsewhere, full or misspelt. */
const OF_THE_MAILBOX = [550, 551, 552, 553];

function ofMail({ code, status }: DeliveryFault): Words {
  const operator = t('Ask whoever runs Roomlog to check its mail settings.');
  switch (code) {
    case 'refused':
      return [
        status ? t('The mail server refused it, with code {{status}}.', { status }) : t('The mail server refused it.'),
        status && OF_THE_MAILBOX.includes(status) ? t("Check the recipient's address.") : operator,
      ];
    case 'timeout':
      return [t('The mail server did not answer in time.'), operator];
    case 'unreachable':
    case 'address-not-allowed':
      return [t('The mail server could not be reached.'), operator];
    case 'tls':
      return [t('No secure connection to the mail server could be made.'), operator];
    case 'not-set-up':
      return [t('Mail is not set up.'), operator];
  }
}

/** What went wrong, and what to do about it. */
export function explainFault(channel: DeliveryView['channel'], fault: DeliveryFault): Words {
  return channel === 'mail' ? ofMail(fault) : ofWebhook(fault);
}
