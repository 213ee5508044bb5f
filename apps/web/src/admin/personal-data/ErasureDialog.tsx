import { Alert, Button, Checkbox, Group, List, Stack, Text } from '@mantine/core';
import type { DataSubject, Dossier, ErasureView } from '@roomlog/contracts';
import { IconAlertTriangle } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { useWrite } from '../../api/queries.js';
import { nameOf } from '../../session/people.js';
import { Dialog } from '../../shell/Dialog.js';
import { Failure } from '../../shell/states.js';
import { bookingsWithTexts, stillToCome } from './dossier.js';
import type { Ticked } from './Entries.js';

interface Props {
  subject: DataSubject;
  ticked: Ticked;
  dossier: Dossier;
  onErased: (outcome: ErasureView) => void;
  onClose: () => void;
}

type Lines = (string | false | undefined)[];

function whatGoes({ customers, user }: Ticked, dossier: Dossier): Lines {
  const [bookings, subscriptions] = [
    bookingsWithTexts(dossier),
    new Set(dossier.subscriptions.map(({ id }) => id)).size,
  ];
  return [
    user && t('Their name, username, email and password as a user. They can no longer sign in.'),
    customers.length > 0 && t('Their name, phone, email and ID number as a customer.'),
    bookings > 0 &&
      t('Every version of the titles, notes and reasons of {{count}} bookings.', {
        count: bookings,
        defaultValue_one: 'Every version of the title, notes and reasons of {{count}} booking.',
      }),
    subscriptions > 0 &&
      t('{{count}} subscriptions that are theirs or name them.', {
        count: subscriptions,
        defaultValue_one: '{{count}} subscription that is theirs or names them.',
      }),
  ];
}

function whatStays({ user }: Ticked, { mentions }: Dossier): Lines {
  const count = new Set(mentions.map(({ bookingId }) => bookingId)).size;
  return [
    t('The times, rooms and numbers of all bookings.'),
    user && t('What they did and booked as a user, under their id.'),
    count > 0 &&
      t('{{count}} bookings that mention them, which you did not tick.', {
        count,
        defaultValue_one: '{{count}} booking that mentions them, which you did not tick.',
      }),
    t('Mail that was sent, and earlier backups for as long as they are kept.'),
  ];
}

export function ErasureDialog({ subject, ticked, dossier, onErased, onClose }: Props): ReactNode {
  const { mutate, error, isPending } = useWrite('POST /personal-data/erase');
  const [understood, setUnderstood] = useState(false);
  const names = new Set([...ticked.customers.map(({ name }) => name), ...(ticked.user ? [nameOf(ticked.user)] : [])]);
  const count = stillToCome(dossier).length;
  return (
    <Dialog
      opened
      onClose={() => isPending || onClose()}
      title={t('Erase {{name}}?', { name: [...names].join(' / ') })}
    >
      <Stack>
        <Consequences heading={t('What goes')} lines={whatGoes(ticked, dossier)} />
        <Consequences heading={t('What stays')} lines={whatStays(ticked, dossier)} />
        {count > 0 ? (
          <Alert role="note" color="orange" icon={<IconAlertTriangle />}>
            {t('{{count}} future bookings will lose their name. They are not cancelled, and keep their rooms.', {
              count,
              defaultValue_one: '{{count}} future booking will lose its name. It is not cancelled, and keeps its room.',
            })}
          </Alert>
        ) : (
          <Text size="sm">{t('No future booking is affected.')}</Text>
        )}
        <Checkbox
          color="red"
          label={t('I understand that this cannot be undone')}
          checked={understood}
          onChange={({ target }) => setUnderstood(target.checked)}
        />
        <Failure error={error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" disabled={isPending} onClick={onClose}>
            {t('Keep')}
          </Button>
          <Button
            color="red"
            disabled={!understood}
            loading={isPending}
            onClick={() => mutate({ body: subject }, { onSuccess: onErased })}
          >
            {t('Erase for good')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}

function Consequences({ heading, lines }: { heading: string; lines: Lines }): ReactNode {
  return (
    <div>
      <Text size="sm" fw={600}>
        {heading}
      </Text>
      <List size="sm" spacing={2} mt={4}>
        {lines.map((line) => line && <List.Item key={line}>{line}</List.Item>)}
      </List>
    </div>
  );
}
