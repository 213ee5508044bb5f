import { Badge, Button, CopyButton, Group, Text, TextInput } from '@mantine/core';
import type { FeedView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { useWrite } from '../api/queries.js';
import { useHotel, useHotels } from '../hotels/hotels.js';
import { locale } from '../language.js';
import { nameOf } from '../session/people.js';
import { useUser } from '../session/session.js';
import { Failure } from '../shell/states.js';
import { Question } from '../subscriptions/Question.js';
import classes from '../subscriptions/subscriptions.module.css';

function useTitle({ kind, subjectId, name, hotelId }: FeedView): string {
  const { id } = useUser();
  const hotel = useHotels().hotels.find((each) => each.id === hotelId);
  if (kind === 'room') return hotel ? `${name}, ${hotel.name}` : name;
  if (kind === 'hotel') return t('All rooms of {{name}}', { name });
  return subjectId === id ? t('My bookings') : t('Bookings of {{name}}', { name });
}

export function FeedItem({ feed }: { feed: FeedView }): ReactNode {
  const { url, sight, owner, createdAt } = feed;
  const title = useTitle(feed);
  const [revoking, setRevoking] = useState(false);
  // A person's feed has no hotel, so all go by the one that is chosen.
  const day = new Date(createdAt).toLocaleDateString(locale, { dateStyle: 'medium', timeZone: useHotel().timeZone });
  return (
    <li className={classes.item}>
      <div className={classes.words}>
        <Group gap="xs">
          <Text fw={650}>{title}</Text>
          {sight === 'own' && (
            <Badge variant="light" color="orange">
              {t('With private details')}
            </Badge>
          )}
        </Group>
        <Text size="sm" c="dimmed">
          {url ? t('Made on {{day}}', { day }) : t('Made by {{name}} on {{day}}', { name: nameOf(owner), day })}
        </Text>
      </div>
      <Group gap={6} role="group" aria-label={title}>
        {url && <Ways url={url} />}
        <Button variant="default" size="xs" c="var(--mantine-color-error)" onClick={() => setRevoking(true)}>
          {t('Revoke')}
        </Button>
      </Group>
      {url && (
        <TextInput
          readOnly
          w="100%"
          size="xs"
          variant="filled"
          aria-label={t('Address of {{title}}', { title })}
          value={url}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
      {revoking && <Revocation id={feed.id} title={title} onClose={() => setRevoking(false)} />}
    </li>
  );
}

function Ways({ url }: { url: string }): ReactNode {
  return (
    <>
      <Button component="a" size="xs" href={url.replace(/^https?:/, 'webcal:')}>
        {t('Subscribe')}
      </Button>
      {/* A browser lends its clipboard only to a secure page. The address can still be selected. */}
      {isSecureContext && (
        <CopyButton value={url}>
          {({ copied, copy }) => (
            <Button variant="default" size="xs" onClick={copy}>
              {copied ? t('Copied') : t('Copy address')}
            </Button>
          )}
        </CopyButton>
      )}
    </>
  );
}

function Revocation({ id, title, onClose }: { id: string; title: string; onClose: () => void }): ReactNode {
  const revoke = useWrite('DELETE /feeds/{id}');
  return (
    <Question
      title={t('Revoke “{{title}}”?', { title })}
      answer={t('Revoke')}
      grave
      busy={revoke.isPending || revoke.isSuccess}
      onYes={() => revoke.mutate({ id })}
      onClose={onClose}
    >
      <Text size="sm">{t('Its address stops working for good. Calendars may keep what they have read.')}</Text>
      <Failure error={revoke.error} />
    </Question>
  );
}
