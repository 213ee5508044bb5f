import { Button, Group, Stack, Text } from '@mantine/core';
import type { GuestWish } from '@roomlog/contracts';
import { IconMailForward } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useChange } from '../api/queries.js';
import { Dialog } from '../shell/Dialog.js';
import { Empty } from '../shell/states.js';
import { formatDay, formatMoment } from '../time/wall-clock.js';
import { askHotel } from './client.js';
import { WishForm, type Choice } from './WishForm.js';

export function WishDialog({ onClose, ...choice }: Choice & { onClose: () => void }): ReactNode {
  const ask = useChange((body: GuestWish) => askHotel('POST /public/requests', { body }));
  return (
    <Dialog opened title={`${choice.room.name} · ${formatDay(choice.date)}`} onClose={onClose}>
      {/* It stays, so that a mistyped address can be put right. */}
      <div hidden={ask.isSuccess}>
        <WishForm {...choice} busy={ask.isPending} error={ask.error} onSend={ask.mutate} />
      </div>
      <div role="status">
        {ask.isSuccess && (
          <Empty icon={IconMailForward} title={t('Check your mail')}>
            <Stack>
              <Text style={{ overflowWrap: 'anywhere' }}>
                {t('We have sent a link to {{email}}. Please open it, and confirm your request by {{time}}.', {
                  email: ask.variables.email,
                  time: formatMoment(ask.data.confirmBy),
                })}
              </Text>
              <Text c="dimmed">{t('The room is not kept for you yet.')}</Text>
              <Group justify="center">
                <Button variant="default" onClick={ask.reset}>
                  {t('Change my details')}
                </Button>
                <Button autoFocus onClick={onClose}>
                  {t('Done')}
                </Button>
              </Group>
            </Stack>
          </Empty>
        )}
      </div>
    </Dialog>
  );
}
