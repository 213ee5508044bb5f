import { Anchor, Button, Text, ThemeIcon } from '@mantine/core';
import type { DeliveryView } from '@roomlog/contracts';
import { IconMail, IconWebhook } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotels } from '../hotels/hotels.js';
import classes from '../inbox/inbox.module.css';
import { SubscriptionName } from '../inbox/SubscriptionName.js';
import { useRoomNames } from '../rooms/room-names.js';
import { nameOf } from '../session/people.js';
import { useUser } from '../session/session.js';
import { formatMoment } from '../time/wall-clock.js';
import { explainFault } from './faults.js';

function headlineOf({ channel, user, kind }: DeliveryView, own: boolean): string {
  if (!user) return kind === 'visit' ? t('Mail to a visitor') : t('Mail to the customer');
  if (channel === 'mail') return own ? t('Mail to you') : t('Mail to {{name}}', { name: nameOf(user) });
  return own ? t('Your webhook') : t('Webhook of {{name}}', { name: nameOf(user) });
}

function progressOf({ status, attempts, triedAt, nextAttempt, fault }: DeliveryView): string {
  const tried =
    triedAt &&
    t('{{count}} attempts, the last on {{time}}.', {
      count: attempts,
      time: formatMoment(triedAt),
      defaultValue_one: '{{count}} attempt, on {{time}}.',
    });
  const next =
    fault && nextAttempt
      ? t('The next is on {{time}}.', { time: formatMoment(nextAttempt) })
      : t('Waiting for its turn.');
  return [tried, status === 'pending' && next].filter(Boolean).join(' ');
}

interface Props {
  delivery: DeliveryView;
  busy: boolean;
  onResend: () => void;
}

export function DeliveryRow({ delivery, busy, onResend }: Props): ReactNode {
  const { channel, status, kind, hotelId, about, user, subscription, queuedAt, fault } = delivery;
  const own = useUser().id === user?.id;
  const roomName = useRoomNames(hotelId);
  const hotel = useHotels().hotels.find(({ id }) => id === hotelId);
  const Picture = channel === 'mail' ? IconMail : IconWebhook;
  const [trouble, remedy] = fault && status !== 'delivered' ? explainFault(channel, fault) : [];
  return (
    <li className={classes.row}>
      <ThemeIcon
        variant="default"
        size={32}
        radius="xl"
        c={status === 'failed' ? 'var(--mantine-color-error)' : 'dimmed'}
      >
        <Picture size={18} stroke={1.7} />
      </ThemeIcon>
      <div className={classes.words}>
        <Text inherit fw={600}>
          {headlineOf(delivery, own)}
          {own && subscription && (
            <>
              {' · '}
              <Anchor
                inherit
                underline="always"
                renderRoot={(props) => <Link to="/subscriptions/$id" params={{ id: subscription.id }} {...props} />}
              >
                {subscription.name ?? <SubscriptionName id={subscription.id} />}
              </Anchor>
            </>
          )}
        </Text>
        {kind === 'vacancy' ? (
          t('{{room}} came free', { room: roomName(about) })
        ) : kind === 'visit' || kind === 'fault' ? (
          { visit: t('About a visit'), fault: t('About a fault') }[kind]
        ) : (
          <Anchor inherit renderRoot={(props) => <Link to="/bookings/$id" params={{ id: about }} {...props} />}>
            {kind === 'reminder'
              ? t('Reminder of booking {{id}}', { id: about })
              : t('About booking {{id}}', { id: about })}
          </Anchor>
        )}
        {trouble && (
          <div>
            <Text span inherit c="var(--mantine-color-error)">
              {trouble}
            </Text>{' '}
            {remedy}
          </div>
        )}
        <div>{progressOf(delivery)}</div>
        <div className={classes.small}>
          {[t('Queued {{time}}', { time: formatMoment(queuedAt) }), hotel?.name].filter(Boolean).join(' · ')}
        </div>
        {(status === 'failed' || (status === 'pending' && fault)) && (
          <Button variant="default" size="xs" mt={6} disabled={busy} onClick={onResend}>
            {status === 'failed' ? t('Send again') : t('Try now')}
          </Button>
        )}
      </div>
    </li>
  );
}
