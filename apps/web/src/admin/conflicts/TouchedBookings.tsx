import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import type { Touched } from '@roomlog/contracts';
import { IconCalendarCheck, IconCalendarExclamation } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { closedRoomsAmong } from './closed-rooms.js';
import { ConflictList } from './ConflictList.js';
import { RelocationOffers } from './RelocationOffers.js';

type Props = { touched: Touched } & (
  { onBack: () => void; onSave: () => void; busy: boolean } | { onDone: () => void }
);

/** The bookings that a change of settings would leave in conflict or, once it is saved, has left so. */
export function TouchedBookings(props: Props): ReactNode {
  const [relocated, setRelocated] = useState<readonly string[]>([]);
  const items = props.touched.items.filter(({ id }) => !relocated.includes(id));
  const total = props.touched.count - (props.touched.items.length - items.length);
  const title =
    'onDone' in props
      ? t('Saved. {{count}} bookings now conflict with the rules', {
          count: total,
          defaultValue_one: 'Saved. One booking now conflicts with the rules',
        })
      : t('{{count}} bookings would conflict with this change', {
          count: total,
          defaultValue_one: 'One booking would conflict with this change',
        });
  return (
    <Stack gap="xs">
      {total === 0 ? (
        <Alert icon={<IconCalendarCheck />} title={t('Saved. Every meeting has another room')} />
      ) : (
        <Alert color="orange" icon={<IconCalendarExclamation />} title={title}>
          {t('No booking is cancelled. Each stays, and is listed under Conflicts until you move or cancel it.')}{' '}
          {'onSave' in props && closedRoomsAmong(items).length > 0 && t('Once this is saved, you can relocate them.')}
        </Alert>
      )}
      {'onDone' in props && (
        <RelocationOffers
          conflicts={items}
          onMoved={(moved) => setRelocated([...relocated, ...moved.map(({ id }) => id)])}
        />
      )}
      {items.length > 0 && <ConflictList conflicts={items} inForm />}
      {total > items.length && (
        <Text size="sm" c="dimmed">
          {t('and {{count}} more', { count: total - items.length, defaultValue_one: 'and one more' })}
        </Text>
      )}
      <Group justify="flex-end" gap="xs" mt="xs">
        {'onDone' in props ? (
          <Button autoFocus onClick={props.onDone}>
            {t('Done')}
          </Button>
        ) : (
          <>
            <Button variant="default" autoFocus data-autofocus disabled={props.busy} onClick={props.onBack}>
              {t('Back')}
            </Button>
            <Button loading={props.busy} onClick={props.onSave}>
              {t('Save anyway')}
            </Button>
          </>
        )}
      </Group>
    </Stack>
  );
}
